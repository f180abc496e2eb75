"""Which kind an estimator gives a column: its type decides, and only strings are looked into."""

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nbcore.arrays import Ints
from nbcore.messages import Refusal, names
from nbcore.model.kinds import in_force, suggest_kinds
from nbcore.model.recipe import COLUMN_LISTS, IGNORE
from nbcore.tables.column import Column
from nbcore.tables.table import Table


def column_options(
    given: Mapping[str, Any], frame: pd.DataFrame, table: Table, cases: Ints | None
) -> dict[str, Any]:
    """A recipe's options on columns, from an estimator's parameters. The `table` is the `frame`'s.

    `cases` has each row as often as it counts, if there are weights.
    """
    # A name comes before a position; and of two columns with one name, the first has it.
    known = dict(enumerate(table.names)) | dict(
        zip(frame.columns[::-1], table.names[::-1], strict=True)
    )

    def name_of(key: Any) -> str:
        if key not in known:
            raise Refusal(
                f"X has no column {key!r}. Give a position from 0 to {len(table.columns) - 1}, or "
                f"a name: {names(table.names, 12)}."
            )
        return known[key]

    lists = {option: list(map(name_of, _several(given[option]))) for option in COLUMN_LISTS}
    typed = _by_type(table, list(frame.dtypes), cases)
    if isinstance(own := given["kinds"] or {}, str):
        kinds = dict.fromkeys(table.names, own)
    else:
        kinds = typed | {name_of(key): kind for key, kind in own.items()}
    if dates := [x.name for x in table.columns if x.type == "date" and x.name not in kinds]:
        warnings.warn(
            f"Dates are no evidence, and were left out: {names(dates)}. Make a month or an age of "
            'them first, or give them the kind "ignore".',
            stacklevel=3,
        )
    kinds |= _of_strings(table, {*kinds, *dates}, lists["as_is"], cases)
    # Or −999 could be missing in one fold, and one-hot columns one column in another.
    return lists | {"kinds": kinds, "as_is": list(dict.fromkeys([*typed, *lists["as_is"]]))}


def _several(keys: Any) -> Iterable[Any]:
    return keys if pd.api.types.is_list_like(keys) else [keys]


def _by_type(table: Table, dtypes: Sequence[Any], cases: Ints | None) -> dict[str, str]:
    """For numbers, booleans and categoricals, whatever their names and values look like."""
    kinds = {}
    for column, dtype in zip(table.columns, dtypes, strict=True):
        if isinstance(dtype, pd.CategoricalDtype):
            kinds[column.name] = "categorical"
        elif dtype.kind == "b":
            kinds[column.name] = "bernoulli"
        elif dtype.kind in "fiu":
            kinds[column.name] = "bernoulli" if _is_flag(column, cases) else "gaussian"
    return kinds


def _of_strings(
    table: Table, settled: Collection[str], as_is: Collection[str], cases: Ints | None
) -> dict[str, str]:
    """For the columns that are not `settled`: as in any table, but none is left out."""
    columns = [each for each in table.columns if each.name not in settled]
    if cases is not None:
        columns = [each.take(cases) for each in columns]
    rest = replace(table, columns=tuple(columns), row_count=len(table if cases is None else cases))
    kinds = {}
    for name, suggestion in in_force(suggest_kinds(rest), {}, as_is).items():
        kind = suggestion.fallback if suggestion.kind == IGNORE else suggestion.kind
        # To name a kind that a meaning does not suit would undo the meaning.
        if suggestion.meaning is None or suggestion.meaning.suits(kind):
            kinds[name] = kind
    return kinds


def _is_flag(column: Column, cases: Ints | None) -> bool:
    values = column.numbers().values if cases is None else column.numbers().values[cases]
    return all(
        np.all((part == 0) | (part == 1) | np.isnan(part)) for part in (values[:100], values)
    )
