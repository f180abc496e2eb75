"""Measures of a set of predictions. One that is undefined (0 out of 0) is NaN."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from nbcore.arrays import Counts, Floats, Ints, as_counts, divided

LEAST_PROBABILITY = 1e-15
_FEW_TRIALS = 10
Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Confusion:
    """`counts[i, j]` rows of class `i` were predicted to be of class `j`."""

    counts: Counts

    @classmethod
    def of(
        cls, truth: Ints, predicted: Ints, size: int, weights: Floats | None = None
    ) -> "Confusion":
        cells = np.bincount(truth * size + predicted, weights, size**2)
        return cls(as_counts(cells).reshape(size, size))

    @property
    def total(self) -> float:
        return cast(float, self.counts.sum().item())

    @property
    def right(self) -> float:
        return cast(float, self.counts.trace().item())

    @property
    def accuracy(self) -> float:
        return min(self.right / self.total, 1.0)  # Sums of weights can round past it.

    @property
    def support(self) -> Counts:
        """The rows that truly are of each class."""
        support: Counts = self.counts.sum(axis=1)
        return support

    @property
    def shares(self) -> Floats:
        """Each class's share of the rows."""
        return self.support / self.total

    @property
    def baseline(self) -> float:
        """The accuracy of always guessing the commonest class."""
        return float(self.shares.max())

    @cached_property
    def row_shares(self) -> Floats:
        """Each cell's share of its true class."""
        return _ratio(self.counts, self.support[:, None])

    @property
    def precision(self) -> Floats:
        return _ratio(self.counts.diagonal(), self.counts.sum(axis=0))

    @property
    def recall(self) -> Floats:
        return _ratio(self.counts.diagonal(), self.support)

    @property
    def f1(self) -> Floats:
        return _ratio(2 * self.counts.diagonal(), self.support + self.counts.sum(axis=0))

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that were tested."""
        return float(np.nanmean(self.recall))

    def cost(self, prices: Floats) -> float:
        """`prices` has the cost of one row in each cell."""
        return float((self.counts * prices).sum())


def _ratio(part: Counts, whole: Counts) -> Floats:
    return np.where(whole > 0, divided(part, whole), np.nan)


def surprises(posteriors: Floats, truth: Ints) -> Floats:
    """For each row, −ln P(true class)."""
    return -np.log(np.maximum(posteriors[np.arange(len(truth)), truth], LEAST_PROBABILITY))


def wilson_interval(share: float, trials: float) -> tuple[float, float]:
    """The 95% score interval for a share (Wilson, 1927), which holds up near 0 and 1."""
    if share in (0, 1) and trials < _FEW_TRIALS:  # There it is too narrow, so the exact end serves.
        least = 0.025 ** (1 / trials)
        return (least, 1.0) if share else (0.0, 1 - least)
    pull = Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    radius = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return 0.0 if share == 0 else centre - radius, 1.0 if share == 1 else centre + radius


@dataclass(frozen=True)
class Spread:
    """The accuracy of each fold or repeat."""

    accuracies: tuple[float, ...]

    @property
    def deviation(self) -> float:
        return float(np.std(self.accuracies, ddof=1))
