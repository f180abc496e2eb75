"""The folds within a split's training rows, on which every choice of Tuned mode is tried."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from nbcore.arrays import Ints, Singles
from nbcore.likelihoods.rows import TrainingRows

FOLDS = 3


@dataclass(frozen=True, eq=False)
class InnerFolds:
    rows: TrainingRows
    of_row: Ints

    @classmethod
    def dealt(cls, rows: TrainingRows) -> "InnerFolds":
        """The `rows` are in random order, and each class's are dealt out in turn."""
        order, turns = np.argsort(rows.truth, kind="stable"), np.arange(len(rows))
        if rows.groups is not None:  # A group takes one turn, and so stays on one side.
            turns = pd.factorize(rows.groups[order])[0]
        of_row = np.empty(len(rows), np.intp)
        of_row[order] = turns % FOLDS
        return cls(rows, of_row)

    def first(self, count: int) -> "InnerFolds":
        if count >= len(self.rows):
            return self
        return InnerFolds(self.rows.within(slice(count)), self.of_row[:count])

    @property
    def can_judge(self) -> bool:
        return len(self.rows) >= 3 * FOLDS and len(np.unique(self.of_row)) == FOLDS

    def __iter__(self) -> Iterator[tuple[Ints, Ints]]:
        """Each fold's training rows and held-out rows."""
        for fold in range(FOLDS):
            yield np.flatnonzero(self.of_row != fold), np.flatnonzero(self.of_row == fold)

    @cached_property
    def training_weights(self) -> Singles:
        """Of shape (folds, rows): each row's weight, or 0 in the fold that holds it out."""
        trains = self.of_row != np.arange(FOLDS)[:, None]
        return np.asarray(self.rows.weighted(trains), np.float32)

    def held_out(self, by_fold: Singles) -> Singles:
        """From (folds, classes, rows) to (classes, rows): each row by the fit that lacked it."""
        picked: Singles = np.einsum("fkr,fr->kr", by_fold, self._holds)
        return picked

    @cached_property
    def _holds(self) -> Singles:
        return np.equal(self.of_row, np.arange(FOLDS)[:, None]).astype(np.float32)
