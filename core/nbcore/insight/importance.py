"""How much each column matters: how far the model lets it move the odds, and what it tells alone.

The two differ. Tuned mode gives a column that repeats another no weight, however much it tells;
and a column of many rare values moves the odds by luck, though it tells nothing.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from nbcore.arrays import Floats, Ints, divided, logs_of
from nbcore.insight.rates import pair_cells
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.model.dataset import Dataset
from nbcore.model.hints import information
from nbcore.model.trained import Trained
from nbcore.progress import Progress, stage, unwatched, watched

# Past this the row is settled anyway, and one far value must not outweigh all the other rows.
MOST_FACTOR = 1000
# The gain of a column with no more values is the textbook's. With more, luck's part is taken off.
FEW_VALUES = 5
# A move counts in full while luck's share of the gain is up to the first, and from the second not.
_LUCKY = (0.5, 0.9)
# In log-odds: what stands for an endless bar, and a shortfall that is worth a word.
_RULED_OUT, _NOTICED = 700, math.log(1.25)
_MOST_RANGES, _SHUFFLES = 32, 4
# Words that tell less than this of rows that they were not fitted on are taken for noise.
_LEAST_FRESH_GAIN = 0.02
# The fewest and the most rows that are looked at, and the cells that bound them in between.
_MOVED_ROWS, _MOVED_CELLS = (200, 10_000), 10_000_000
_COUNTED_ROWS, _COUNTED_CELLS = (5_000, 200_000), 2_000_000


@dataclass(frozen=True)
class Gain:
    """In bits: the classes' `entropy`, what a column takes off it, and what a shuffled one does."""

    entropy: float
    bits: float
    luck: float
    is_textbook: bool
    # How often a column of noise would gain as much, by the G-test.
    chance: float

    @property
    def share(self) -> float:
        """Of the uncertainty about the class, from 0 to 1."""
        luck = 0 if self.is_textbook else self.luck
        left = self.entropy - luck
        return min(round(max(self.bits - luck, 0) / left, 12), 1) if left > 1e-9 else 0.0


@dataclass(frozen=True)
class Importance:
    # The mean length of the column's bar in a waterfall, in log-odds.
    move: float
    # The part of that which is not put down to luck.
    sound_move: float
    # That part, as a share of all the columns'. The measurements together give theirs away.
    influence: float
    # None for the measurements together, which have no values to count.
    gain: Gain | None
    # Whether some bars are so far past `MOST_FACTOR` that the true mean is longer.
    is_capped: bool


Importances = Mapping[str, Importance]
# A dataset has one model, but for its threshold. Several views and the report ask for the same.
_KNOWN: WeakKeyDictionary[Dataset, Importances] = WeakKeyDictionary()


def importances(result: Trained, progress: Progress = unwatched) -> Importances:
    """By term, the most important first."""
    dataset, model = result.dataset, result.model
    if dataset not in _KNOWN:
        breadth = len(model.columns)
        moved = _sample(dataset, _MOVED_CELLS // (breadth * len(model.classes)), _MOVED_ROWS)
        counted = _sample(dataset, _COUNTED_CELLS // breadth, _COUNTED_ROWS)
        moves = _moves(result, moved, stage(progress, 0, 0.5))
        found: dict[str, Importance] = {}
        random = np.random.default_rng(0)
        shuffles = [random.permutation(len(counted)) for _ in range(_SHUFFLES)]
        for name, term in watched(model.by_name.items(), stage(progress, 0.5, 1)):
            if term.domain.is_text:
                gain: Gain | None = _gain_of_words(dataset.learners[name].on(moved))
            elif term.is_naive:
                gain = _gain(_codes(dataset.learners[name].on(counted)), counted, shuffles)
            else:
                cells = pair_cells(result, name, counted)
                gain = None if cells is None else _gain(cells, counted, shuffles)
            move, is_capped = moves[name]
            found[name] = Importance(move, move * _sound_share(term, gain), 0, gain, is_capped)
        _KNOWN[dataset] = _ranked(found)
    return _KNOWN[dataset]


def rated(ranked: Importances) -> Importances:
    """Those whose values have rates."""
    return {name: each for name, each in ranked.items() if each.gain}


def bar_lengths(ranked: Importances) -> Floats:
    """In proportion to each column's influence, from 0 to 1."""
    influences = np.array([each.influence for each in ranked.values()])
    return divided(influences, influences.max())


def _ranked(found: Importances) -> Importances:
    total = sum(each.sound_move for each in rated(found).values()) or 1
    shared = {name: replace(x, influence=x.sound_move / total) for name, x in rated(found).items()}
    order = sorted(shared, key=lambda name: (-found[name].sound_move, -found[name].move))
    return {name: shared.get(name, found[name]) for name in (*order, *found)}


def _sample(dataset: Dataset, wanted: int, bounds: tuple[int, int]) -> TrainingRows:
    return dataset.rows.sample(min(max(wanted, bounds[0]), bounds[1]))


def _moves(
    result: Trained, rows: TrainingRows, progress: Progress
) -> dict[str, tuple[float, bool]]:
    """Each with whether the cap shortens it. The odds are between a row's two leading classes."""
    model, data, each = result.model, result.data_of(rows), np.arange(len(rows))
    known = model.known(data, len(rows))
    joints = model.log_likelihoods(data, len(rows), stage(progress, 0, 0.5))
    joints += logs_of(model.priors)[:, None]
    winner, runner_up = np.argsort(-joints, axis=0, kind="stable")[:2]
    moves: dict[str, tuple[float, bool]] = {}
    for name, term in watched(model.by_name.items(), stage(progress, 0.5, 1)):
        logs = term.log_factor(term.cells(data), known)
        with np.errstate(invalid="ignore"):  # A cell may rule out both.
            shifts = np.nan_to_num(np.abs(logs[winner, each] - logs[runner_up, each]))
        move, true_move = (
            float(np.average(np.minimum(shifts, most), weights=rows.weights))
            for most in (math.log(MOST_FACTOR), _RULED_OUT)
        )
        moves[name] = move, true_move > move + _NOTICED
    return moves


def _sound_share(term: Term, gain: Gain | None) -> float:
    # A tuned shape has earned its weight on rows that it had not seen, perhaps beside others.
    if (
        not (gain and term.is_naive)
        or gain.is_textbook
        or (term.adjustment and term.domain.is_numeric)
    ):
        return 1.0
    beyond_luck = np.interp(gain.luck / gain.bits, _LUCKY, (1, 0)) if gain.bits > 0 else 0
    # On few rows luck gains much too, but a column that leaves no uncertainty has earned its move.
    return max(float(beyond_luck), gain.share)


def _codes(learner: Learner) -> Ints:
    """Each row's value from 0 up, or the range that holds its number; -1 where it has none."""
    is_known = ~learner.domain.missing(learner.data)
    _, places, counts = np.unique(learner.data[is_known], return_inverse=True, return_counts=True)
    ranges = max(math.isqrt(len(places)) // 3, FEW_VALUES + 1, 2 * learner.rows.class_count)
    ranges = min(ranges, _MOST_RANGES)
    if learner.domain.is_numeric and len(counts) > ranges:
        middles = (np.cumsum(counts) - counts / 2) / len(places)
        # A class that is rarer than a range may fill one of the tails by itself.
        rarest = learner.rows.class_shares[learner.rows.class_shares > 0].min()
        tails = [rarest, 1 - rarest] if rarest < 1 / (2 * ranges) else []
        cuts = np.sort([*np.arange(1, ranges) / ranges, *tails])
        places = np.searchsorted(cuts, middles, side="right")[places]
    codes = np.full(len(is_known), -1)
    codes[is_known] = places
    return codes


def _gain(codes: Ints, rows: TrainingRows, shuffles: list[Ints]) -> Gain:
    from scipy.special import chdtrc  # Late, since scipy is slow to load.

    size, total = int(codes.max()) + 1, rows.class_counts.sum()

    def bits(values: Ints) -> float:
        """A missing cell says nothing, so the gain of the others counts for their share."""
        counts = rows.tally(values, max(size, 1))
        within = _bits(counts) - _bits(counts.sum(axis=0))
        return max(float((_bits(counts.sum(axis=1)) - within) / total), 0)

    luck = float(np.mean([bits(codes[order]) for order in shuffles]))
    gain, cases = bits(codes), total if rows.has_counts else len(rows)
    freedom = max((size - 1) * (np.count_nonzero(rows.class_counts) - 1), 1)
    chance = float(chdtrc(freedom, 2 * math.log(2) * cases * gain))
    return Gain(_entropy(rows), gain, luck, size <= FEW_VALUES, chance)


def _gain_of_words(learner: Learner) -> Gain:
    """Texts have no levels to count. Luck is what a fit gains on its own rows and not on others."""
    rows, entropy = learner.rows, _entropy(learner.rows)
    fresh = information(learner.score_left_out(), rows)
    own = max(information(learner.fit().score(learner.data), rows), fresh)
    luck = entropy * (own - fresh) / max(1 - fresh, 1e-9)
    return Gain(entropy, entropy * own, luck, False, chance=float(fresh < _LEAST_FRESH_GAIN))


def _entropy(rows: TrainingRows) -> float:
    return _bits(rows.class_shares)


def _bits(counts: Floats) -> float:
    """Their entropy, times their sum."""
    some = counts[counts > 0]
    return float(some @ np.log2(some.sum() / some))
