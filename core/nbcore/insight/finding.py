"""Finds a value in a table's cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Ints, Mask, blocks
from nbcore.progress import Progress, unwatched, watched
from nbcore.tables.column import Column
from nbcore.tables.labels import label_key
from nbcore.tables.numbers import read_number


@dataclass(frozen=True, eq=False)
class Found:
    rows: Ints
    # For each column that has it, in their order: whether each row's cell does.
    cells: Mapping[str, Mask]


def find(columns: Sequence[Column], text: str, progress: Progress = unwatched) -> Found:
    """The numbers that equal it, and the other cells that contain it in any letter case."""
    key, cells = label_key(text), {}
    readings = filter(None, (read_number(text, mark) for mark in ".,"))
    # A comma is taken for a decimal mark only where nothing else makes a number of the text.
    number = next(readings, None)
    for column in watched(columns, progress):
        if column.type != "number":
            holds = _containing(column, key, progress)
        elif number is None:
            continue
        elif column.unit == "%":  # They are shown as percentages, and held as fractions.
            holds = np.isclose(100 * column.numbers().values, number.value, 1e-13, 0)
        else:
            holds = column.numbers().values == number.value
            if column.numbers().are_too_long:  # The numbers have lost their last digits.
                holds = _containing(column, key, progress)
        if holds.any():
            cells[column.name] = holds
    anywhere = np.zeros(len(next(iter(cells.values()), ())), bool)
    for holds in cells.values():
        anywhere |= holds
    return Found(np.flatnonzero(anywhere), cells)


def column_named(names: Sequence[str], text: str) -> str | None:
    """The one of that name; else the first whose name contains it."""
    key = label_key(text)
    alike = [name for name in names if key in label_key(name)]
    return min(alike, key=lambda name: label_key(name) != key, default=None)


def _containing(column: Column, key: str, progress: Progress) -> Mask:
    labels = column.labels()
    holds = np.zeros(len(labels.texts) + 1, bool)
    for block in blocks(len(labels.texts)):
        progress(0)
        texts = labels.texts[block]
        if key in label_key(" ".join(texts)):  # One search clears most blocks.
            holds[:-1][block] = [key in label_key(text) for text in texts]
    return holds[labels.codes]
