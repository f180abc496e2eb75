"""Steps on rows and cells: finding copies, pointing at one row, and correcting a cell."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import exact
from nbcore.formulas.spelling import literal_text, name_text
from nbcore.messages import Refusal, quoted
from nbcore.progress import Watch
from nbcore.tables.column import Column
from nbcore.tables.decimal_mark import DecimalRule
from nbcore.tables.labels import Coded, to_labels
from nbcore.tables.missing import MissingWords
from nbcore.tables.table import Table
from nbcore.tables.typed import CellRules, from_cells

# A row is pointed at by so many other cells at most, and by no longer texts.
_MOST_CELLS, _LONGEST_TEXT, _COLUMNS_TRIED = 4, 100, 50


def first_copies(columns: Sequence[Column], row_count: int, watch: Watch) -> Ints:
    """The rows that repeat no earlier one."""
    hashes = np.zeros(row_count, np.uint64)
    for column in columns:
        watch()
        hashes = pd.util.hash_array(hashes ^ _keys(column).astype(float).view(np.uint64))
    # Only rows that share a hash can be copies, and those are compared cell by cell.
    rows = np.flatnonzero(pd.Series(hashes).duplicated(keep=False))
    groups = np.zeros(len(rows), np.int64)
    for column in columns:
        watch()
        codes, levels = pd.factorize(_keys(column)[rows])
        groups = pd.factorize(groups * len(levels) + codes)[0]
    return np.delete(np.arange(row_count), rows[pd.Series(groups).duplicated().to_numpy()])


def _keys(column: Column) -> Floats | Ints:
    """Equal where the cells are."""
    if column.is_numeric:
        numbers = column.numbers()
        if not (numbers.is_spelled or len(numbers.strays) or len(numbers.limits)):
            return np.nan_to_num(numbers.values + 0.0, nan=np.inf)
    return column.labels().codes


def pointing_at(table: Table, row: int, name: str | None = None) -> str:
    """A condition that holds in that row alone, and only while its cell of `name` is as now.

    It rests on the row's own cells, so that it still finds the row in a file that has changed.
    """
    usable = [x for x in table.columns[:_COLUMNS_TRIED] if x.name != name and _can_point(x, row)]
    alike = {x: _same(x, row) for x in usable}
    # Labels and whole numbers read better than a measurement that happens to be unique.
    usable.sort(key=lambda x: (np.count_nonzero(alike[x]), x.is_numeric and _is_fraction(x, row)))
    chosen, rows = list[Column](), np.ones(len(table), bool)
    for column in usable:
        if len(chosen) < _MOST_CELLS and np.any(rows & ~alike[column]):
            chosen.append(column)
            rows &= alike[column]
    if name and (_can_point(own := table.column(name), row) or own.missing()[row]):
        chosen.append(own)
        rows &= _same(own, row)
    conditions = [_condition(each, row) for each in chosen]
    if np.count_nonzero(rows) > 1 or not conditions:
        conditions.insert(0, f"row() = {table.row_number(row)}")
    return " and ".join(conditions)


def _is_fraction(column: Column, row: int) -> bool:
    return bool(column.numbers().values[row] % 1)


def _can_point(column: Column, row: int) -> bool:
    if column.type == "number":
        numbers = column.numbers()
        return not (np.isnan(numbers.values[row]) or numbers.are_too_long)
    return column.type == "text" and 0 < len(column.labels().text(row)) <= _LONGEST_TEXT


def _same(column: Column, row: int) -> Mask:
    if not column.is_numeric:
        return np.isin(column.labels().codes, column.labels().codes[row])
    values = column.numbers().values
    return np.isnan(values) if np.isnan(values[row]) else np.isin(values, values[row])


def _condition(column: Column, row: int) -> str:
    name = name_text(column.name)
    if column.type == "number" and not np.isnan(value := column.numbers().values[row]):
        return f"{name} = {exact(value)}"
    text = "" if column.is_numeric else column.labels().text(row)
    return f"{name} = {literal_text(text)}" if text else f"missing({name})"


def typed_cell(column: Column, row: int) -> str:
    """Even one that counts as missing, so that it can be mended."""
    if column.cells_at_hand:
        return column.cells().text(row).strip()
    return column.shown(row)


def corrected(table: Table, column: Column, row: int, value: str) -> Column:
    """`value` is read as the table's own cells were."""
    reading = table.reading
    decimal = DecimalRule(reading.decimal or ".", proven=reading.decimal is not None)
    rules = CellRules(MissingWords(reading.missing), decimal, reading.keep_case)
    if len(value) > limits.ROW_BYTES:
        raise Refusal(f"The new value is longer than {limits.ROW_BYTES:,} characters. Shorten it.")
    cell = from_cells(column.name, Coded(np.zeros(1, np.int32), [value]), rules)
    cells = cache(lambda: _with_cell(column.cells(), row, value))
    if column.is_numeric and not rules.missing.among_numbers(value):
        _check_number(column, cell, value)
    if column.cells_at_hand:
        is_text = column.declared.type == "text" or column.is_computed
        new = from_cells(column.name, cells(), rules, is_text=is_text)
        return replace(
            column, type=new.type, cells=new.cells, labels=new.labels, numbers=new.numbers
        )
    values = column.numbers().values.copy()
    values[row] = cell.numbers().values[0]
    labels = cache(lambda: to_labels(cells(), rules.missing, rules.keep_case))
    return replace(column.with_values(values), cells=cells, labels=labels)


def _check_number(column: Column, cell: Column, value: str) -> None:
    wanted = ""
    if column.type == "time":
        wanted = "" if cell.type == "time" else "a time, such as 9:30"
    elif np.isnan(cell.numbers().values[0]):
        wanted = "a number"
    elif cell.numbers().unit not in ("", column.unit) or (column.unit == "%" and "%" not in value):
        wanted = f"a number with {quoted(column.unit)}" if column.unit else "a plain number"
    if wanted:
        raise Refusal(
            f"{quoted(column.name)} takes {wanted}, not {quoted(value, 24)}. Mend it, or leave it "
            "empty for a missing cell."
        )


def _with_cell(cells: Coded, row: int, value: str) -> Coded:
    texts: Sequence[str] = [*cells.texts, value]
    codes = cells.codes.astype(np.int32)
    codes[row] = texts.index(value)
    return Coded(codes, texts).without_unused()
