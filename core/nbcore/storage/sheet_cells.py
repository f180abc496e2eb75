"""What a column's cells are in a workbook: numbers, dates, times and booleans, or else text."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats
from nbcore.formatting import exact
from nbcore.tables.codes import FLOAT_DIGITS
from nbcore.tables.column import Column
from nbcore.tables.date_values import read_clock, read_dates
from nbcore.tables.dates import is_date
from nbcore.tables.decimal_mark import OTHER_MARK
from nbcore.tables.numbers import PLAIN, Number, read_number

# Leading zeros, more digits than a spreadsheet keeps, or a telephone number.
_CODE = re.compile(r"[-+]?(?:0\d+|\d{16,})(?:[.,]0*)?|\+\d{7,}")
# From here on, a number with no format is shown as 1.23457E+11.
_SHOWN_IN_FULL = 1e11
_GROUPED = re.compile(r"\d\W\d{3}")
_DAY = timedelta(days=1)
_DAY_ZERO = datetime(1899, 12, 30)
# Excel takes 1900 for a leap year, so programs disagree about the days before this.
_FIRST_DAY = datetime(1900, 3, 1)
_BOOLEANS = {"true": True, "false": False}


class SheetValue(NamedTuple):
    """`shape` is a number format, and `letters` about how wide it shows the value."""

    value: float | bool
    shape: str = ""
    letters: int = 0


Converter = Callable[[str, int], SheetValue | None]
"""From a cell as typed, and its row, to its value; or to None where it stays text."""


def converter_for(column: Column) -> Converter:
    if column.type == "time":
        return _looked_up(_times(column.cells().texts))
    if column.type == "text":
        return _looked_up(_booleans(column.labels().texts))
    # A date column may hold day numbers, or the likes of 20240131.
    if column.type == "date" and any(map(is_date, column.labels().texts)):
        return _looked_up(_dates(column.cells().texts))
    numbers = column.numbers()
    if _holds_codes(column):
        return _looked_up({})
    return partial(_number, numbers.values, numbers.decimal or ".")


def class_converter(classes: Sequence[str], target: Column | None) -> Converter:
    """Classes are stored as the `target` column's cells are, so that the two can be compared."""
    are_numbers = (target is None or target.type == "number") and all(
        PLAIN["."].fullmatch(name) and exact(float(name)) == name and not _CODE.fullmatch(name)
        for name in classes
    )
    if are_numbers and not (target and _holds_codes(target)):
        return _looked_up({name: SheetValue(float(name)) for name in classes})
    return _looked_up(_booleans(classes))


def _looked_up(values: Mapping[str, SheetValue]) -> Converter:
    by_key = {cell.strip().lower(): value for cell, value in values.items()}
    return lambda cell, _: by_key.get(cell.strip().lower()) if by_key else None


def _holds_codes(column: Column) -> bool:
    """One code makes all the column text, as 00501 does 10001, so that it sorts as one."""
    values = column.numbers().values
    if np.any(np.nan_to_num(values) % 1):
        return False
    return any(_CODE.fullmatch(cell.strip()) for cell in column.cells().texts)


def _booleans(labels: Sequence[str]) -> dict[str, SheetValue]:
    """Only where the column has no other word, and no `True` that is kept apart from `TRUE`."""
    words = {label.lower() for label in labels}
    if len(words) < len(labels) or not words <= _BOOLEANS.keys():
        return {}
    return {word: SheetValue(_BOOLEANS[word]) for word in words}


def _dates(cells: Iterable[str]) -> dict[str, SheetValue]:
    days = {
        cell: moment - _DAY_ZERO
        for cell, moment in read_dates(cells).items()
        if moment >= _FIRST_DAY
    }
    shape = "yyyy-mm-dd"
    if any(span % _DAY for span in days.values()):
        shape += f" hh:mm:{_seconds_shape(days.values())}"
    return {cell: SheetValue(span / _DAY, shape, len(shape)) for cell, span in days.items()}


def _times(cells: Iterable[str]) -> dict[str, SheetValue]:
    spans = {cell: span for cell in cells if (span := read_clock(cell)) is not None}
    hours = "[h]" if any(span >= _DAY for span in spans.values()) else "hh"
    shape = f"{hours}:mm:{_seconds_shape(spans.values())}"
    if all("m" in cell.lower() for cell in spans):
        shape = f"{shape[1:]} AM/PM"
    return {cell: SheetValue(span / _DAY, shape, len(shape)) for cell, span in spans.items()}


def _seconds_shape(spans: Iterable[timedelta]) -> str:
    return "ss.000" if any(span.microseconds for span in spans) else "ss"


def _number(values: Floats, decimal: str, cell: str, row: int) -> SheetValue | None:
    """`values` are the model's, which say how a cell such as `1,234` or `12%` was meant."""
    cell, meant = cell.strip(), float(values[row])
    if _CODE.fullmatch(cell):
        return None
    for mark in (decimal, OTHER_MARK[decimal]):
        number = read_number(cell, mark)
        if number is None or not abs(number.value) <= limits.MAGNITUDE:
            continue
        if meant == number.value or (number.unit == "%" and meant == number.value / 100):
            return _formatted(cell, number, mark, is_fraction=meant == number.value / 100)
        # A code for no answer is missing to the model, but a number all the same.
        if math.isnan(meant) and mark == decimal:
            return _formatted(cell, number, mark, is_fraction=True)
    return None


def _formatted(cell: str, number: Number, mark: str, *, is_fraction: bool) -> SheetValue | None:
    value, unit = number
    if PLAIN[mark].fullmatch(cell) and (abs(value) < _SHOWN_IN_FULL or "e" in cell.lower()):
        return SheetValue(value)
    whole, _, fraction = cell.replace(unit, "").partition(mark)
    if sum(map(str.isdigit, whole)) > FLOAT_DIGITS:
        return None
    decimals = min(sum(map(str.isdigit, fraction)), FLOAT_DIGITS)
    shape = ("#,##0" if _GROUPED.search(whole) else "0") + ("." + "0" * decimals) * bool(decimals)
    if re.search(r"\d[eE][-+]?\d", cell):
        shape = "0.00E+00"
    if unit == "%" and is_fraction:
        # Dividing would give 0.0007000000000000001 for 0.07%.
        value, shape = float(f"{value / 100:.15g}"), f"{shape}%"
    elif unit:
        shape = _with_sign(shape, unit, cell)
    if cell.startswith("("):
        shape = f"{shape};({shape})"
    return SheetValue(value, shape, len(cell) + 1)


def _with_sign(shape: str, sign: str, cell: str) -> str:
    """On the side where the cell has it."""
    if any(map(str.isdigit, cell.partition(sign)[0])):
        return f'{shape}"{" " * (sign != "%")}{sign}"'
    return f'"{sign}{" " * sign[-1].isalpha()}"{shape}'
