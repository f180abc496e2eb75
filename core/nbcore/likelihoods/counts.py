"""Additive smoothing, which categories and words share.

P(value | class) = (n + α) / (N + αV), where n counts the value in the class, N counts all the
class's values, and V is the number of different values seen in training.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Learner, Likelihood
from nbcore.likelihoods.domains.base import Entries
from nbcore.likelihoods.rows import Folds

# Fractional weights that are taken from their own sum may leave this share of it as rounding error.
_ROUNDING = 1e-12


def log_share(count: Floats, total: Floats | float, distinct: Any, smoothing: float) -> Floats:
    # The log of 0 is meant: without smoothing, a value never seen in a class rules it out.
    with np.errstate(divide="ignore", invalid="ignore"):
        share: Floats = np.log((count + smoothing) / (total + smoothing * distinct))
    return share


class CountsLearner(Learner):
    """Tests a family that only counts by taking rows out of its counts, with no new pass."""

    @abstractmethod
    def counts(self, picks: Ints | slice) -> Floats:
        """The counts of the rows at these indices, in any shape that `from_counts` takes."""

    @abstractmethod
    def from_counts(self, counts: Floats) -> Likelihood: ...

    @abstractmethod
    def counts_by_class(self) -> Iterable[Floats]:
        """For each class in turn, its count of each code."""

    def fit(self) -> Likelihood:
        return self.from_counts(self.counts(slice(None)))

    def fit_without_each(self, folds: Folds) -> Iterator[Likelihood]:
        everything = self.counts(slice(None))
        # Counts are whole numbers, so taking a fold's away is exact.
        return (self.from_counts(everything - self.counts(test)) for test in folds.tests)

    def score_left_out(self) -> Floats:
        entries, size = self.domain.entries(self.data), len(self.rows)
        rows, owners = entries.rows, self.rows.truth[entries.rows]
        overall, leaving, elsewhere = self._left_out(entries)
        length = np.bincount(rows, leaving, size)[rows]
        distinct = np.count_nonzero(overall) - np.bincount(rows, elsewhere == 0, size)[rows]
        scores = np.empty((self.rows.class_count, size))
        for owner, own_counts in enumerate(self.counts_by_class()):
            count = own_counts[entries.codes] - leaving * (owners == owner)
            total = own_counts.sum() - length * (owners == owner)
            borrows = total <= _ROUNDING * own_counts.sum()
            count = np.where(borrows, elsewhere, count)
            total = np.where(borrows, overall.sum() - length, total)
            logs = np.where(elsewhere > 0, log_share(count, total, distinct, self.smoothing), 0)
            scores[owner] = np.bincount(rows, logs * entries.times, size)
        return scores

    def count_unseen_left_out(self) -> int:
        entries = self.domain.entries(self.data)
        known = np.bincount(entries.rows, self._left_out(entries)[2] > 0)
        return int(np.count_nonzero((np.bincount(entries.rows) > 0) & (known == 0)))

    def _left_out(self, entries: Entries) -> tuple[Floats, Floats, Floats]:
        """Each code's count; and for each entry, how much of that goes with its row, and stays."""
        amounts = self.rows.weighted(entries.times, entries.rows)
        overall = np.bincount(entries.codes, amounts).astype(float)
        leaving = entries.times * self.rows.case_weights[entries.rows]
        return overall, leaving, overall[entries.codes] - leaving
