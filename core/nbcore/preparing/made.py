"""Columns that are worked out, and read from no file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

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
    if unit == "%":
        return Labels(codes, [f"{100 * value:.15g}%" for value in distinct.tolist()])
    return Labels(codes, [f"{exact(value)} {unit}".strip() for value in distinct.tolist()])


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

    def view(whole: Callable[[], Coded]) -> Labels:
        coded = whole()
        return Coded(np.where(rows, -1, coded.codes), coded.texts).without_unused()

    def numbers() -> Numbers:
        whole = column.without(rows).numbers()
        strays, limits = (each[~rows[each]] for each in (whole.strays, whole.limits))
        return replace(whole, strays=strays, limits=limits)

    cells, labels = cache(lambda: view(column.cells)), cache(lambda: view(column.labels))
    return replace(column, cells=cells, labels=labels, numbers=cache(numbers))
