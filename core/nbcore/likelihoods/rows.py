"""The rows that a model learns from, with their classes, weights and groups; and splits of them.

A whole weight is a count: the row stands for so many *cases*, which a split may part. A row with
any other weight is one case. A split never parts a group.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from nbcore import limits
from nbcore.arrays import Counts, Floats, Ints, Mask, as_counts
from nbcore.likelihoods.grouping import Grouping


@dataclass(frozen=True, eq=False)
class Split:
    """The cases to test and to train on, each by rising index. With no `train`: all the others."""

    test: Ints
    train: Ints | None = None


@dataclass(frozen=True, eq=False)
class TrainingRows:
    """The table's rows at `positions`, and their classes. With no `weights`, each counts once."""

    positions: Ints
    truth: Ints
    class_count: int
    weights: Floats | None = None
    groups: Ints | None = None
    # Whether they are all the table's rows in order, so that no column need be copied.
    is_whole_table: bool = False
    # Whether a group's rows are alike in every column. With no groups, each row is such a set.
    are_copies: bool = False
    # How many cases each such set holds.
    set_sizes: Floats | None = None

    def __len__(self) -> int:
        return len(self.truth)

    def of(self, column: Any) -> Any:
        """These rows of a whole column."""
        return column if self.is_whole_table else column[self.positions]

    @cached_property
    def by_class(self) -> Grouping:
        return Grouping(self.truth, self.class_count)

    @cached_property
    def class_counts(self) -> Counts:
        return as_counts(np.bincount(self.truth, self.weights, self.class_count))

    @property
    def class_shares(self) -> Floats:
        shares: Floats = self.class_counts / self.class_counts.sum()
        return shares

    def in_class(self) -> Mask:
        """Of shape (classes, rows)."""
        return np.equal(np.arange(self.class_count)[:, None], self.truth)

    def weighted(self, values: Any, rows: Ints | slice = slice(None)) -> Any:
        """Each value times the weight of its row."""
        return values if self.weights is None else values * self.weights[rows]

    def by_cases(self, values: Floats, rows: Ints) -> Floats:
        """Each value times the number of cases that its row stands for, whatever they weigh."""
        cases = self.weights if self.has_counts else self.set_sizes
        return values if cases is None else values * cases[rows]

    def tally(self, codes: Ints, size: int) -> Floats:
        """The weight of each code in each class, of shape (classes, size). Below 0 is no code."""
        cells = self.truth * (size + 1) + np.maximum(codes, -1) + 1
        counts = np.bincount(cells, self.weights, self.class_count * (size + 1))
        return counts.reshape(self.class_count, -1)[:, 1:].astype(float)

    def within(self, picks: Ints | slice) -> "TrainingRows":
        weights = None if self.weights is None else self.weights[picks]
        groups = None if self.groups is None else self.groups[picks]
        sizes = None if self.set_sizes is None else self.set_sizes[picks]
        positions, truth = self.positions[picks], self.truth[picks]
        return TrainingRows(
            positions, truth, self.class_count, weights, groups, False, self.are_copies, sizes
        )

    def without_copies(self) -> tuple["TrainingRows", Ints]:
        """One row for each set of copies of a class, with all its weight; and each row's set."""
        assert self.groups is not None
        keys = self.groups * self.class_count + self.truth
        _, firsts, sets = np.unique(keys, return_index=True, return_inverse=True)
        weights = np.bincount(sets, self.weights).astype(float)
        sizes = weights if self.has_counts else np.bincount(sets).astype(float)
        return replace(self.within(firsts), weights=weights, groups=None, set_sizes=sizes), sets

    @cached_property
    def has_counts(self) -> bool:
        """Whether the weights are all whole, so that a row may be several cases."""
        are_sets = self.are_copies and self.groups is None
        return self.weights is not None and not are_sets and not np.any(self.weights % 1)

    @cached_property
    def case_weights(self) -> Floats:
        """The weight that goes when one case of each row is left out."""
        return np.ones(len(self)) if self.weights is None or self.has_counts else self.weights

    def without_one(self, row: int) -> "TrainingRows":
        """Less one case of the row at that index."""
        weights = np.ones(len(self)) if self.weights is None else self.weights.copy()
        weights[row] -= self.case_weights[row]
        return replace(self, weights=weights).within(np.flatnonzero(weights))

    @property
    def cases(self) -> "TrainingRows":
        """Each row as often as its count says."""
        return self._repeated if self.has_counts else self

    @cached_property
    def _repeated(self) -> "TrainingRows":
        assert self.weights is not None
        bundle = math.ceil(self.weights.sum() / limits.CASES)
        times = np.ceil(self.weights / bundle).astype(np.intp)
        weights = np.full(times.sum(), float(bundle))
        weights[np.cumsum(times) - 1] = self.weights - (times - 1) * bundle
        cases = self.within(np.repeat(np.arange(len(self)), times))
        return replace(cases, weights=weights if bundle > 1 else None)

    def of_cases(self, picks: Ints) -> "TrainingRows":
        """The rows that these cases are of, each weighing what its picked cases do."""
        picked = self.cases.within(picks)
        if not self.has_counts:
            return picked
        _, firsts, rows = np.unique(picked.positions, return_index=True, return_inverse=True)
        weights = np.bincount(rows, picked.weights).astype(float)
        return replace(picked.within(firsts), weights=weights)

    def training(self, split: Split) -> "TrainingRows":
        if split.train is None and not len(split.test):
            return self
        if split.train is not None:
            return self.of_cases(split.train)
        return self.of_cases(np.delete(np.arange(len(self.cases)), split.test))

    def sample(self, most: int) -> "TrainingRows":
        """A fixed random choice of at most so many cases, in their order."""
        size = len(self.cases)
        picks = np.random.default_rng(0).choice(size, min(size, most), replace=False)
        return self.cases.within(np.sort(picks)).rescaled()

    def rescaled(self) -> "TrainingRows":
        """With a mean weight of 1, for methods that judge by how many rows they have."""
        weights = self.weights
        return self if weights is None else replace(self, weights=weights / weights.mean())

    def tested(self, splits: Sequence[Split]) -> tuple[Mask, bool]:
        """Which cases the splits test, and whether they test any twice."""
        tested = np.zeros(len(self.cases), bool)
        for split in splits:
            tested[split.test] = True
        return tested, bool(sum(len(split.test) for split in splits) > np.count_nonzero(tested))

    def effective_size(self, picks: Mask | slice = slice(None)) -> float:
        """How many independent rows of weight 1 would tell as much as these (Kish, 1965)."""
        if self.groups is not None:
            members = np.unique(self.groups[picks], return_inverse=True)[1]
            sizes = np.bincount(members, None if self.weights is None else self.weights[picks])
            shares = sizes / sizes.sum()
            return round(float(1 / (shares @ shares)), 9)
        if self.weights is None:
            return len(self.truth[picks])
        weights = self.weights[picks]
        shares = weights / weights.sum()
        return float(weights.sum() if self.has_counts else 1 / (shares @ shares))


@dataclass(frozen=True, eq=False)
class Folds:
    """Sets of unweighted rows, by index, that share no row and are held out in turn."""

    rows: TrainingRows
    tests: Sequence[Ints]

    @cached_property
    def of_row(self) -> Ints:
        """Each row's fold. Those in none make a last one."""
        folds = np.full(len(self.rows), len(self.tests), np.int32)
        for number, test in enumerate(self.tests):
            folds[test] = number
        return folds

    @cached_property
    def cells(self) -> Grouping:
        """The rows by fold, then class."""
        classes = self.rows.class_count
        return Grouping(self.of_row * classes + self.rows.truth, (len(self.tests) + 1) * classes)
