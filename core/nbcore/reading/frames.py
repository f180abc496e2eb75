"""A pandas DataFrame becomes a table. Its types and its missing cells are taken as they are."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nbcore.formatting import exact
from nbcore.messages import Refusal, quoted
from nbcore.tables.codes import FLOAT_DIGITS
from nbcore.tables.column import Column, PythonType
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.number_column import finished
from nbcore.tables.table import Table, unique_names
from nbcore.tables.typed import CellRules, from_cells, from_numbers

_RULES = CellRules(MissingWords(own=()))
_PYTHON_TYPES: dict[str, PythonType] = {
    "integer": "int",
    "floating": "float",
    "mixed-integer-float": "float",
    "boolean": "bool",
}


def from_frame(data: pd.DataFrame) -> Table:
    if data.empty:
        raise Refusal("The DataFrame is empty. Give one with rows and columns.")
    names, notices = unique_names([str(name) for name in data.columns])
    columns = tuple(map(_column, names, (series for _, series in data.items())))
    return Table(
        "the DataFrame",
        len(data),
        columns,
        lambda: ([column.cells().text(row) for column in columns] for row in range(len(data))),
        file_notices=tuple(notices),
        index=data.index,
    )


def _column(name: str, series: "pd.Series[Any]") -> Column:
    is_text = isinstance(series.dtype, pd.CategoricalDtype)
    held = pd.api.types.infer_dtype(series.cat.categories if is_text else series)
    python_type = _PYTHON_TYPES.get(held, "str")
    if series.dtype.kind in "fiu":
        # No copy is needed: while `series` is held, pandas copies before it changes the frame.
        values = np.ascontiguousarray(series.astype(float).to_numpy(), np.float64)
        numbers = finished(values, np.empty(0, np.intp), str, _RULES.missing, None)
        if python_type == "float" or numbers.span.size < 10**FLOAT_DIGITS:
            column = from_numbers(name, numbers, partial(_cells, series), _RULES)
            return replace(column, python_type=python_type)
    if held.startswith(("mixed", "unknown")):
        _refuse_collections(name, series)
    column = from_cells(name, _cells(series), _RULES, is_text=is_text)
    kind = "date" if series.dtype.kind == "M" else column.type
    return replace(column, type=kind, python_type=python_type)


def _refuse_collections(name: str, series: "pd.Series[Any]") -> None:
    for row, cell in enumerate(series):
        if pd.api.types.is_list_like(cell):
            raise Refusal(
                f"The DataFrame's column {quoted(name)} holds a {type(cell).__name__} in row "
                f"{row + 1:,}, but a cell takes one value. Drop the column, spread it over "
                "several, or join each cell's items with “;”."
            )


def _cells(series: "pd.Series[Any]") -> Coded:
    codes, values = pd.factorize(series)
    texts = [exact(value) if isinstance(value, float) else str(value) for value in values]
    return Coded(codes.astype(np.int32), texts)
