"""Adds the terms of several columns that earn their place, and shares out the say among all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Singles
from nbcore.likelihoods.base import Learner
from nbcore.progress import Watch
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss
from nbcore.tuning.measurements import FoundBell, find_bell
from nbcore.tuning.mixing import ADDITION_PULL, TEMPERATURE_PULL, best_mix, best_temperature
from nbcore.tuning.pairs import FoundPair, find_pairs


@dataclass(frozen=True, eq=False)
class Together:
    # What multiplies each column's weight and corrections. It undoes any overconfidence too.
    exponents: Floats
    bell: FoundBell | None = None
    bell_exponent: float = 0.0
    pairs: Sequence[FoundPair] = ()
    pair_exponent: float = 0.0


def tempered(terms: Singles, loss: Loss) -> Together:
    """With no term of several columns. `terms` are the columns' held-out log-factors."""
    exponent = best_temperature(terms.sum(axis=0), loss)[0]
    return Together(np.full(len(terms), exponent))


def find_together(
    learners: Sequence[Learner], terms: Singles, folds: InnerFolds, loss: Loss, watch: Watch
) -> Together:
    """If none earns its place, the outcome is that of `tempered`."""
    parts, is_in_bell = {"outside": terms.sum(axis=0)}, np.zeros(len(terms), bool)
    exponents = {"outside": best_temperature(parts["outside"], loss)[0]}
    if bell := find_bell(learners, folds, loss, parts["outside"], watch):
        # The bell says again what its own columns say, and nothing of the others.
        is_in_bell[bell.columns] = True
        outside, inside = (terms[each].sum(axis=0) for each in (~is_in_bell, is_in_bell))
        parts = {"outside": outside, "inside": inside, "bell": bell.scores}
        exponents = _mixed(parts, loss)
    scores = np.sum([exponents[name] * each for name, each in parts.items()], axis=0)
    if pairs := find_pairs(learners, folds, loss, scores, watch):
        parts["pairs"] = np.sum([each.scores for each in pairs], axis=0)
        exponents = _mixed(parts, loss)
    of_bell, of_pairs = exponents.get("bell", 0), exponents.get("pairs", 0)
    of_columns = np.where(is_in_bell, exponents.get("inside", 0), exponents["outside"])
    return Together(
        of_columns, bell if of_bell else None, of_bell, pairs if of_pairs else (), of_pairs
    )


def _mixed(parts: Mapping[str, Singles], loss: Loss) -> dict[str, float]:
    """The bell's exponent is drawn towards 0, and the others towards 1."""
    usual, pulls = np.array(
        [(0, ADDITION_PULL) if x == "bell" else (1, TEMPERATURE_PULL) for x in parts]
    ).T
    found = best_mix(np.array([list(parts.values())]), loss, usual, pulls)[0][0]
    return dict(zip(parts, found.tolist(), strict=True))
