"""From a table's columns to the model's, by their meanings and the user's choices on cells."""

from collections.abc import Iterable, Mapping

import numpy as np

from nbcore.messages import Cure, Notice, counted, listed, quoted
from nbcore.model.recipe import Recipe
from nbcore.tables.column import Column
from nbcore.tables.meanings.base import Meaning


def understood(columns: Mapping[str, Column], meanings: Iterable[Meaning]) -> dict[str, Column]:
    """The columns, and what the meanings make of them. A product may take its source's place."""
    result = dict(columns)
    for meaning in meanings:
        if columns.keys() & set(meaning.sources):
            result |= zip(meaning.products, meaning.make(columns), strict=True)
    return result


def as_modelled(column: Column, name: str, recipe: Recipe, *, as_is: bool) -> Column:
    """A column as the model's column of that `name`. `as_is`, a cell such as <0.5 is no number."""
    # Those were the zeros of the column that a formula has replaced, and it has seen to them.
    if name in recipe.zeros_missing and column.made != "in place":
        column = column.without(column.numbers().values == 0)
    if as_is and len(limits := column.numbers().limits):
        column = column.without(limits)
    return column


def limit_notices(columns: Iterable[Column]) -> list[Notice]:
    """For columns that are modelled as numbers."""
    found = {}
    for column in columns:
        numbers = column.numbers()
        if len(rows := numbers.limits[~np.isnan(numbers.values[numbers.limits])]):
            cells = f"{counted(len(rows), 'cell')}, such as {quoted(column.shown(rows[0]), 24)}"
            found[column.name] = f"{quoted(column.name)} ({cells})"
    message = f"Results beyond a limit count at that limit: {listed(found.values())}."
    return [Notice(message, Cure.LIMITS_MISSING, tuple(found))] if found else []
