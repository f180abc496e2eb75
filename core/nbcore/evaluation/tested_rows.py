"""The different rows that a test holds, and how much luck there is in a sum over them."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.held_out import HeldOutPredictions


@dataclass(frozen=True, eq=False)
class TestedRows:
    """Each row once, however often it was tested. It is small enough to keep with every run."""

    __test__ = False

    rows: Ints
    truth: Ints
    # Each row's share of the test, unless all are equal.
    shares: Floats | None
    groups: Ints | None
    # How many independent rows they are worth; and whether a row stands for its share of those.
    size: float
    has_counts: bool
    # Whether rows that were tested also helped to train the models of others.
    share_training: bool

    @classmethod
    def of(cls, tested: HeldOutPredictions) -> Self:
        rows, firsts = np.unique(tested.rows, return_index=True)
        totals = np.bincount(tested.rows, tested.weights)[rows]
        groups = tested.groups
        return cls(
            rows.astype(np.int32),
            tested.truth[firsts].astype(np.int16),
            None if totals.min() == totals.max() else totals / totals.sum(),
            None if groups is None else np.unique(groups[firsts], return_inverse=True)[1],
            tested.sample_size,
            tested.has_counts,
            tested.has_several_splits,
        )

    @property
    def each(self) -> Floats:
        """Each row's share of the test."""
        return np.full(len(self.rows), 1 / len(self.rows)) if self.shares is None else self.shares

    def are(self, other: "TestedRows") -> bool:
        return np.array_equal(self.rows, other.rows) and np.array_equal(self.truth, other.truth)

    def luck(self, parts: Floats) -> float:
        """The standard deviation of a sum of one part for each row, if each is 0 on average.

        Where rows train one another's models, each pair of rows enters twice. For a sum that is all
        luck, that doubles the variance.
        """
        parts = parts.astype(float)
        if self.groups is not None:
            parts = np.bincount(self.groups, parts).astype(float)
        is_several = self.has_counts and self.groups is None
        squares = parts**2 / (self.each * self.size if is_several else 1)
        return math.sqrt(squares.sum() * (1 + self.share_training))
