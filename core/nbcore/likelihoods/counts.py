"""Additive smoothing, which categories and words share.

P(value | class) = (n + α) / (N + αV), where n counts the value in the class, N counts all the
class's values, and V is the number of different values seen in training.
"""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import Learner, Likelihood
from nbcore.likelihoods.domains.base import Entries
from nbcore.likelihoods.rows import Folds
from nbcore.likelihoods.tabulation import Ratio, spelled

# Fractional weights that are taken from their own sum may leave this share of it as rounding error.
_ROUNDING = 1e-12
_SIMPLE_DENOMINATOR = 10**6


def log_share(count: Floats, total: Floats | float, distinct: Any, smoothing: float) -> Floats:
    # The log of 0 is meant: without smoothing, a value never seen in a class rules it out.
    with np.errstate(divide="ignore", invalid="ignore"):
        share: Floats = np.log((count + smoothing) / (total + smoothing * distinct))
    return share


@lru_cache
def as_written(number: float) -> Fraction:
    """The fraction that a float stands for.

    >>> as_written(0.1), as_written(1 / 6)
    (Fraction(1, 10), Fraction(1, 6))
    """
    simple = Fraction(number).limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if math.isclose(simple, number, rel_tol=1e-15) else Fraction(repr(number))


class Share(NamedTuple):
    """One P(value | class), as the four numbers that it is made from.

    >>> [str(each) for each in Share(3, 9, 3, 1).ratios], Share(3, 9, 3, 0.5).whole_parts
    (['(3 + 1)/(9 + 3)', '4/12'], (7, 21))
    """

    found: float
    total: float
    distinct: int
    smoothing: float

    @property
    def top(self) -> float:
        return self.found + self.smoothing

    @property
    def bottom(self) -> float:
        return self.total + self.smoothing * self.distinct

    @property
    def ratios(self) -> tuple[Ratio, ...]:
        counted = Ratio.of(self.found, self.total)
        if not self.smoothing:
            return (counted,)
        above, below = spelled(self.smoothing)[0], spelled(self.smoothing * self.distinct)[0]
        sums = Ratio(f"{counted.top} + {above}", f"{counted.bottom} + {below}")
        return sums, Ratio.of(self.top, self.bottom)

    @property
    def whole_parts(self) -> tuple[int, int]:
        """For whole counts: a numerator and a denominator, not reduced."""
        added, scale = as_written(self.smoothing).as_integer_ratio()
        return int(self.found) * scale + added, int(self.total) * scale + added * self.distinct


class Counted(Likelihood):
    """A likelihood that is made of shares of counts, and so can be worked in fractions."""

    smoothing: float
    # For each code, whether training saw it.
    seen: Mask

    @abstractmethod
    def share(self, owner: int, code: int) -> Share:
        """Of a code that training saw, in the class at that place."""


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

    def score_left_out(self, first: int | None = None) -> Floats:
        scores: Floats = self.left_out_at(np.array([self.smoothing]), first)[0]
        return scores

    def left_out_at(self, smoothings: Floats, first: int | None) -> Floats:
        """`score_left_out` under each of several `smoothings`."""
        every, size = self.learned_entries(), first or len(self.rows)
        overall = np.bincount(every.codes, self.rows.weighted(every.times, every.rows)).astype(
            float
        )
        scored = slice(np.searchsorted(every.rows, size))
        entries = Entries(every.rows[scored], every.codes[scored], every.times[scored])
        rows, owners = entries.rows, self.rows.truth[entries.rows]
        # How much of each entry's code goes with its row; and whether the code is forgotten then.
        leaving = entries.times * self.rows.case_weights[rows]
        elsewhere, goes = overall[entries.codes] - leaving, ~self.outlasts_its_row(every)[scored]

        def of_row(values: Floats | Mask) -> Floats:
            return np.bincount(rows, values, size)[rows].astype(float)

        distinct = np.count_nonzero(overall) - of_row(goes)
        # A least count can forget a code that other rows have, and their counts of it go too.
        length, forgotten = of_row(leaving), of_row(elsewhere * goes)
        scores = np.empty((len(smoothings), self.rows.class_count, size))
        for owner, own_counts in enumerate(self.counts_by_class()):
            count = own_counts[entries.codes] - leaving * (owners == owner)
            total = own_counts.sum() - length * (owners == owner)
            if forgotten.any():
                total -= of_row(count * goes)
            borrows = total <= _ROUNDING * own_counts.sum()
            count = np.where(borrows, elsewhere, count)
            total = np.where(borrows, overall.sum() - length - forgotten, total)
            for line, smoothing in zip(scores, smoothings.tolist(), strict=True):
                logs = np.where(goes, 0, log_share(count, total, distinct, smoothing))
                line[owner] = np.bincount(rows, logs * entries.times, size)
        return scores

    def codes_learned(self) -> Ints:
        return self.learned_entries().codes

    def count_unseen_left_out(self) -> int:
        learned, size = self.learned_entries(), len(self.rows)
        known = np.bincount(learned.rows, self.outlasts_its_row(learned), size)
        return int(np.count_nonzero(~self.domain.missing(self.data) & (known == 0)))

    def learned_entries(self) -> Entries:
        """Those of the data whose codes the fit on all the rows knows."""
        entries: Entries = self.domain.entries(self.data)
        return entries

    def outlasts_its_row(self, entries: Entries) -> Mask:
        """Whether each entry's code is still known to a fit that lacks one case of its row."""
        overall = np.bincount(entries.codes, self.rows.weighted(entries.times, entries.rows))
        stays: Mask = overall[entries.codes] > entries.times * self.rows.case_weights[entries.rows]
        return stays
