"""The posteriors of rows that the model had not seen, beside those rows' true classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask, logs_of
from nbcore.evaluation.metrics import Confusion
from nbcore.evaluation.ranking import each_split
from nbcore.evaluation.split_models import SplitModels
from nbcore.messages import Notice, Refusal
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.tables.column import Column
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class HeldOutPredictions:
    """The arrays have one *entry* for each time that a row was tested."""

    table: Table
    # The model's columns in `table`, by the model's names.
    columns: Mapping[str, Column]
    # The model's classes, then any that only a test file has.
    classes: tuple[str, ...]
    rows: Ints
    truth: Ints
    # How much of the row's weight was tested, if rows have weights.
    weights: Floats | None
    splits: Ints
    posteriors: Floats
    # How many independent rows the entries are worth; and whether any case is among them twice.
    sample_size: float
    has_repeats: bool
    notices: tuple[Notice, ...]
    # The model that scored a split, by its number. None: the model of all the training rows did.
    model_of: SplitModels | None = None
    # In a separate table: for each column that has any, the rows that lie far outside training.
    far: Mapping[str, Mask] = field(default_factory=dict)
    # The encoded cells of every row of `table`, unless the models differ in their codes.
    data: Mapping[str, Any] = field(default_factory=dict)
    # Whether the weights count cases. For each entry: its group; whether training holds its twin.
    has_counts: bool = False
    groups: Ints | None = None
    twins: Mask | None = None

    @property
    def has_several_splits(self) -> bool:
        return bool(self.splits[-1] > 0)

    @property
    def times(self) -> Floats:
        """How much each entry counts, also where rows have no weights."""
        return np.ones(len(self.rows)) if self.weights is None else self.weights

    def confusion(self, chosen: Ints) -> Confusion:
        """With these answers for the entries."""
        return Confusion.of(self.truth, chosen, len(self.classes), self.weights)

    @cached_property
    def in_file_order(self) -> Ints:
        """The entries by their rows; those of one row, by their splits."""
        return np.argsort(self.rows, kind="stable")

    def within(self, picks: Mask) -> "HeldOutPredictions":
        """Just these entries."""
        names = ("rows", "truth", "weights", "splits", "posteriors", "groups", "twins")
        arrays = {name: each[picks] for name in names if (each := getattr(self, name)) is not None}
        share = float(np.average(picks, weights=self.weights))
        return replace(self, sample_size=max(share * self.sample_size, 1), **arrays)

    def log_joints(self, entries: Ints, model: NaiveBayes) -> Floats:
        """Of shape (classes, entries), which are in order. `model` stands in for no `model_of`."""
        parts = []
        for some in (entries[at] for at in each_split(self.splits[entries])):
            own = self.model_of(int(self.splits[some[0]])) if self.model_of else model
            data = own.data_for(self.rows[some], self.columns, self.data)
            parts.append(own.log_likelihoods(data, len(some)) + logs_of(own.priors)[:, None])
        return np.hstack(parts)

    def means(self, values: Floats, keys: Ints) -> tuple[Ints, Floats, Floats]:
        """The different `keys` of the entries, each with its mean of `values`, and its weight."""
        totals = np.bincount(keys, self.weights)
        sums = np.bincount(keys, values if self.weights is None else values * self.weights)
        used = np.flatnonzero(totals)
        return used, sums[used] / totals[used], totals[used].astype(float)


def check_size(entries: int, class_count: int) -> None:
    if entries * class_count > limits.POSTERIORS:
        raise Refusal(
            f"This test would give {entries:,} × {class_count} posteriors, and the limit is "
            f"{limits.POSTERIORS:,}. Test on a smaller share, or with fewer repeats."
        )
