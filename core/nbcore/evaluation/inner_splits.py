"""Splits within a split's training rows, for a search. They keep apart what the test does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from nbcore.evaluation.order import in_order
from nbcore.evaluation.splits import by_column
from nbcore.likelihoods.rows import Split, TrainingRows
from nbcore.messages import Refusal
from nbcore.model.selection import INNER_FOLDS, whole_groups
from nbcore.tables.table import Table


def inner_splits(table: Table, reserved: Mapping[str, str], cases: TrainingRows) -> Sequence[Split]:
    """`reserved` is the scheme's. Where its column no longer parts these cases, it is not used."""
    if name := reserved.get("order"):
        for folds in range(INNER_FOLDS - 1, 0, -1):
            with suppress(Refusal):
                return in_order(table.column(name), cases, 0, folds)
    if name := reserved.get("folds"):
        with suppress(Refusal):
            tests = [each.test for each in by_column(table.column(name), cases.positions)]
            dealt = (tests[at::INNER_FOLDS] for at in range(min(len(tests), INNER_FOLDS)))
            return [Split(np.sort(np.concatenate(each))) for each in dealt]
    return whole_groups(cases)
