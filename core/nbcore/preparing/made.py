"""Columns that are worked out, and read from no file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import pandas as pd

from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import exact
from nbcore.tables.column import Column, Numbers
from nbcore.tables.labels import Coded, Labels, label_key
from nbcore.tables.meanings.base import labelled
from nbcore.tables.yes_no import NO, YES


def number_column(values: Floats, unit: str = "") -> Column:
    numbers = Numbers(values, np.empty(0, np.intp), unit=unit)
    labels = cache(lambda: spelled(values, unit))
    return Column("", "number", labels, labels, lambda: numbers, False, is_computed=True)


def spelled(values: Floats, unit: str = "") -> Labels:
    codes, distinct = pd.factorize(values + 0.0)
    return Labels(codes, [number_text(value, unit) for value in distinct.tolist()])


def number_text(value: float, unit: str) -> str:
    return f"{100 * value:.15g}%" if unit == "%" else f"{exact(value)} {unit}".strip()


def text_column(codes: Ints, texts: Sequence[str], keep_case: bool) -> Column:
    """Texts that are one label go by the first of their spellings. An empty one is missing."""
    places: dict[str, int] = {"": -1}
    kept: list[str] = []
    new_codes = []
    for text in texts:
        new_codes.append(code := places.setdefault(label_key(text, keep_case), len(kept)))
        if code == len(kept):
            kept.append(text.strip())
    return labelled("", Coded(codes, texts).recoded(np.array(new_codes, np.intp)), kept)


def truth_column(truths: Floats) -> Column:
    """From 1, 0 and NaN."""
    column = labelled("", np.nan_to_num(truths, nan=-1).astype(np.int32), [NO, YES])
    numbers = Numbers(truths, np.empty(0, np.intp))
    return replace(column, numbers=lambda: numbers)


def blanked(column: Column, rows: Mask) -> Column:
    """With those cells missing, however it is seen."""
    # Each view starts from the first column, so that many steps make no deep chain of calls.
    if isinstance(earlier := column.cells, _Without):
        column, rows = earlier.column, rows | earlier.rows

    def numbers() -> Numbers:
        whole = column.without(rows).numbers()
        strays, limits = (each[~rows[each]] for each in (whole.strays, whole.limits))
        return replace(whole, strays=strays, limits=limits)

    cells, labels = (_Without(column, view, rows) for view in (column.cells, column.labels))
    return replace(column, cells=cells, labels=labels, numbers=cache(numbers))


@dataclass(eq=False)
class _Without:
    """One view of a column, less some rows' cells."""

    column: Column
    view: Callable[[], Coded]
    rows: Mask

    def __call__(self) -> Labels:
        return self._labels

    @cached_property
    def _labels(self) -> Labels:
        coded = self.view()
        return Coded(np.where(self.rows, -1, coded.codes), coded.texts).without_unused()
