"""The groups of labelled rows that are held out in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbcore.arrays import Ints
from nbcore.likelihoods.grouping import Grouping


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Each of `tests` lists its rows in rising order. Folds share no row; repeats may."""

    tests: Sequence[Ints]
    are_folds: bool
    truth: Ints
    class_count: int

    def __len__(self) -> int:
        return len(self.tests)

    def training_rows(self, number: int) -> Ints:
        kept = np.ones(len(self.truth), bool)
        kept[self.tests[number]] = False
        return np.flatnonzero(kept)

    def partitions(self) -> Iterator["HeldOut"]:
        """The same splits in as few groups as can be, where those of a group share no row."""
        if self.are_folds or len(self) == 1:
            yield self
        else:
            yield from (HeldOut([test], True, self.truth, self.class_count) for test in self.tests)

    @cached_property
    def cells(self) -> Grouping:
        """For a partition: its rows by split, then class. Untested rows make a last split."""
        parts = np.full(len(self.truth), len(self), np.int32)
        for number, test in enumerate(self.tests):
            parts[test] = number
        return Grouping(parts * self.class_count + self.truth, (len(self) + 1) * self.class_count)
