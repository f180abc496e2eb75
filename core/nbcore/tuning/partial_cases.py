"""Weights for rows in which only some columns are known, from rows with cells blanked at random.

A column's tuned term allows for what the others say. As they go, it gives way to the column's
term *alone*: as a rule, its plain likelihood. Each column counts for as much as it tells, so one
that tells nothing is not missed.
"""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Mask, Singles
from nbcore.progress import Watch
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss, centred
from nbcore.tuning.mixing import best_mix
from nbcore.tuning.together import Together

# The shares of a usual row's other columns at which exponents are set. Straight lines join them.
SHARES = np.array([0, 0.1, 0.3, 0.6, 1])
# Where the fit starts, and what it is drawn towards: the tuned terms', and those of terms alone.
_LIKELY_TUNED, _LIKELY_ALONE = SHARES, np.array([1, 0.5, 0.25, 0.1, 0])
# The shares of its cells that a blanked row may keep. Few, so that rows can be scored together.
_KEPT = (0.04, 0.1, 0.2, 0.35, 0.55, 0.8)
_PULL, _FIXED = 4.0, 1e9
# A few exponents need no more blanked rows than these, and get fewer where rows are costly.
_ROWS, _MOST_WORK, _MOST_REPEATS = (300, 1_200), 600_000, 4
# In total log-loss: what a column alone must gain on its plain likelihood.
_CLEAR_GAIN = 2.0
# Strengths are whole numbers up to this, so that their sums are exact.
_STRONGEST = 100


@dataclass(frozen=True, eq=False)
class Blend:
    """The exponents at each of the `SHARES` but the last, where they are those of full rows."""

    # By column: its strength; and that of the others together, in a usual row that has it.
    strengths: Floats
    others: Floats
    # The strength of a usual row.
    usual: float
    # Of shape (shares, columns): for a column's tuned term, and for its plain likelihood.
    tuned: Floats
    plain: Floats
    bell: Floats
    pairs: Floats


def likely_blend(is_known: Mask) -> Blend:
    """Where the rows are too few to try anything on. `is_known` has the shape (columns, rows)."""
    strengths, nothing = np.where(is_known.any(axis=1), 1.0, 0.0), np.zeros(len(SHARES) - 1)
    tuned, plain = (np.outer(each[:-1], strengths) for each in (_LIKELY_TUNED, _LIKELY_ALONE))
    return Blend(strengths, *_usual(strengths, is_known), tuned, plain, nothing, nothing)


def fitted_blend(
    tuned: Singles,
    plain: Singles,
    is_known: Mask,
    together: Together,
    folds: InnerFolds,
    loss: Loss,
    watch: Watch,
) -> Blend:
    """`tuned` and `plain` are each column's held-out scores, of shape (columns, classes, rows)."""
    of_tuned, of_plain, gains = _each_alone(tuned, plain, loss, watch)
    strengths = np.ceil(_STRONGEST * gains / gains.max()) * is_known.any(axis=1)
    others, usual = _usual(strengths, is_known)
    picks, is_kept = _blanked(is_known, folds, together)
    known = strengths @ is_kept
    by_column = _near((known - strengths[:, None]) / np.maximum(others, 1)[:, None]) * is_kept
    by_row = _near(known / max(usual, 1))[:, None]

    def summed(terms: Singles, exponents: Floats) -> Singles:
        amounts = by_column * exponents.astype(np.float32)[:, None]
        return (amounts.transpose(2, 0, 1) @ terms.transpose(2, 0, 1)[picks]).transpose(1, 2, 0)

    watch()
    parts = [summed(tuned, together.exponents), summed(tuned, of_tuned) + summed(plain, of_plain)]
    parts += [by_row * each for each in _joint_scores(together, folds, picks, is_kept)]
    ones = np.ones(len(SHARES))
    likely = (
        _LIKELY_TUNED,
        _LIKELY_ALONE,
        together.bell_exponent * ones,
        together.pair_exponent * ones,
    )
    # Full rows keep their weights, and a column with no other is its term alone.
    pulls = np.full((len(likely), len(SHARES)), _PULL)
    pulls[:, -1] = pulls[:2, 0] = _FIXED
    watch()
    trial, blanked = np.concatenate(parts)[None], Loss(folds.rows.within(picks))
    found = best_mix(trial, blanked, np.ravel(likely), pulls.ravel())[0]
    a, b, bell, pairs = found.reshape(pulls.shape)[:, :-1].round(4)
    exponents = np.outer(a, together.exponents) + np.outer(b, of_tuned)
    return Blend(strengths, others, usual, exponents, np.outer(b, of_plain), bell, pairs)


def _each_alone(
    tuned: Singles, plain: Singles, loss: Loss, watch: Watch
) -> tuple[Floats, Floats, Floats]:
    """For each column: the exponents of its tuned term and of its likelihood; and its gain."""
    size = max(_MOST_WORK // plain[..., 0].size, _ROWS[0])
    if size < len(loss.rows):
        tuned, plain, loss = (
            tuned[..., :size],
            plain[..., :size],
            Loss(loss.rows.within(slice(size))),
        )
    watch()
    exponents, totals = best_mix(np.stack([tuned, plain], axis=1), loss, (0, 1), _PULL)
    is_better = totals < loss.total(plain) - _CLEAR_GAIN
    of_tuned, of_plain = np.where(is_better[:, None], exponents, (0, 1)).T
    return of_tuned, of_plain, np.maximum(loss.total(0 * plain[0]) - totals, 0) + 1


def _usual(strengths: Floats, is_known: Mask) -> tuple[Floats, float]:
    """The median strength of each column's others, where it is known; and that of whole rows."""
    known = strengths @ is_known
    order = np.argsort(known)
    so_far = is_known[:, order].cumsum(axis=1)
    middles = order[(2 * so_far >= so_far[:, -1:]).argmax(axis=1)]
    others = np.maximum(known[middles] - strengths, 0) * (strengths > 0)
    return others, float(known[order[(len(known) - 1) // 2]])


def _blanked(is_known: Mask, folds: InnerFolds, together: Together) -> tuple[Ints, Mask]:
    """Some rows, perhaps several times over, and the cells that each keeps: from few to all."""
    rows, width = folds.rows, len(together.bell.columns) if together.bell else 0
    work = rows.class_count * (len(is_known) + 4 * len(SHARES) + width**2 // 4)
    size = min(int(np.clip(_MOST_WORK // work, *_ROWS)), _MOST_REPEATS * len(rows))
    picks, random = np.arange(size) % len(rows), np.random.default_rng(0)
    turns = (random.random((len(is_known), size)) - is_known[:, picks]).argsort(axis=0).argsort(0)
    counts = np.maximum(np.round(random.choice(_KEPT, size) * is_known[:, picks].sum(axis=0)), 2)
    return picks, is_known[:, picks] & (turns < counts)


def _near(shares: Floats) -> Singles:
    """How much of each of the `SHARES`, along a new first axis, these lie between."""
    places = np.interp(shares, SHARES, steps := np.arange(len(SHARES), dtype=np.float32))
    distances: Singles = np.abs(np.subtract.outer(steps, places.astype(np.float32)))
    return np.maximum(1 - distances, 0)


def _joint_scores(
    together: Together, folds: InnerFolds, picks: Ints, is_kept: Mask
) -> tuple[Singles, Singles]:
    """The held-out scores of the bell and of all pairs, in the picked rows with these cells."""
    of_bell, of_pairs = np.zeros((2, folds.rows.class_count, len(picks)), np.float32)
    for pair in together.pairs:
        of_pairs += pair.scores[:, picks] * is_kept[[*pair.columns]].all(axis=0)
    if bell := together.bell:
        z = np.where(is_kept[bell.columns].T, bell.z[picks], np.nan)
        for fold, bells in enumerate(bell.by_fold):
            held = np.flatnonzero(folds.of_row[picks] == fold)
            of_bell[:, held] = centred(bells.log_densities(z[held]))
    return of_bell, of_pairs
