"""Adds the terms of several columns that earn their place, and shares out the say among all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Singles
from nbcore.likelihoods.base import Learner
from nbcore.progress import Watch
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss
from nbcore.tuning.measurements import BELL_PULL, FoundBell, find_bell
from nbcore.tuning.mixing import best_mix
from nbcore.tuning.pairs import FoundPair, find_pairs
from nbcore.tuning.regularization import TEMPERATURE_PULL


@dataclass(frozen=True, eq=False)
class Together:
    # What multiplies each column's weight and corrections. It undoes any overconfidence too.
    exponents: Floats
    bell: FoundBell | None = None
    bell_exponent: float = 0.0
    pairs: Sequence[FoundPair] = ()
    pair_exponent: float = 0.0


def alone(terms: Singles, loss: Loss) -> Together:
    """With no term of several columns. `terms` are the columns' held-out log-factors."""
    exponent = best_mix(terms.sum(axis=0)[None, None], loss, 1, TEMPERATURE_PULL)[0].item()
    return Together(np.full(len(terms), exponent))


def find_together(
    learners: Sequence[Learner],
    terms: Singles,
    without: Together,
    folds: InnerFolds,
    loss: Loss,
    watch: Watch,
) -> Together:
    """`without` is the outcome if none earns its place."""
    total = terms.sum(axis=0)
    # Where not all the columns can be tried, those that move the odds most are.
    order = np.argsort([-np.abs(each).mean() for each in terms], kind="stable").tolist()
    best_first = {at: learners[at] for at in order}
    bell = find_bell(best_first, folds, loss, total, watch)
    is_in_bell = np.isin(np.arange(len(terms)), bell.columns if bell else [])
    # The bell says again what its own columns say, and nothing of the others.
    within = terms[is_in_bell].sum(axis=0)
    parts = np.array([total - within, within, bell.scores if bell else within, 0 * total])
    usual, pulls = (1, 1, 0, 1), (TEMPERATURE_PULL, TEMPERATURE_PULL, BELL_PULL, TEMPERATURE_PULL)
    scores = np.float32(without.exponents[0]) * total
    if bell:
        exponents = best_mix(parts[None], loss, usual, pulls)[0][0]
        scores = np.tensordot(exponents.astype(np.float32), parts, 1)
    if pairs := find_pairs(best_first, folds, loss, scores, watch):
        parts[3] = sum(each.scores for each in pairs)
        exponents = best_mix(parts[None], loss, usual, pulls)[0][0]
    if not (bell or pairs):
        return without
    outside, inside, of_bell, of_pairs = exponents.tolist()
    bell, pairs = bell if of_bell else None, pairs if of_pairs else []
    return Together(np.where(is_in_bell, inside, outside), bell, of_bell, pairs, of_pairs)
