"""A table of typed columns, with the story of how it was read."""

import difflib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from nbcore.arrays import Ints
from nbcore.messages import Notice, Refusal, listed, names, quoted
from nbcore.tables.column import Column
from nbcore.tables.formula_guard import unguarded
from nbcore.tables.labels import name_key, tidy
from nbcore.tables.options import Reading


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Typed columns, as `read_table` gives them. Any function that takes `data` takes one.

    `len(table)` is the number of rows, `names` the columns' names, and `notices` says what was
    decided or left out in reading.

    >>> import nbcore
    >>> table = nbcore.read_table("penguins.csv")
    >>> len(table), table.names[:2]
    (344, ('species', 'island'))
    """

    name: str
    row_count: int
    columns: tuple[Column, ...]
    # Gives each row's cells as they were typed, for an export.
    typed_rows: Callable[[], Iterator[Sequence[str]]]
    reading: Reading = field(default_factory=Reading)
    file_notices: tuple[Notice, ...] = ()
    # A DataFrame's own row labels, so that predictions line up with it.
    index: "pd.Index[Any] | None" = None
    # Whether it is one case from a form, which has the model's columns and not the file's.
    is_typed: bool = False

    def __len__(self) -> int:
        return self.row_count

    def __repr__(self) -> str:
        return f"Table({self.name!r}, {self.row_count} rows, {len(self.columns)} columns)"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def notices(self) -> tuple[Notice, ...]:
        remarks = (notice for column in self.columns for notice in column.notices())
        return (*self.file_notices, *remarks)

    @property
    def source(self) -> "Table":
        """The table as it was read, before any preparing step."""
        return self

    def row_number(self, row: int) -> int:
        """What people call the row at this position: from 1, and as in the file."""
        return self.columns[0].row_number(row)

    def source_rows(self, rows: Ints) -> Ints:
        """Where these rows were in the table as it was read."""
        kept = self.columns[0].source_rows
        return rows if kept is None else kept[rows]

    def find(self, name: str) -> Column | None:
        """The column of that name, or the only one that differs just by case or spacing."""
        alike = self._by_key.get(name_key(name), [])
        exact = [column for column in alike if column.name == name]
        return (exact or alike)[0] if exact or len(alike) == 1 else None

    def column(self, name: str) -> Column:
        if found := self.find(name):
            return found
        near = difflib.get_close_matches(name, self.names, 1) if self.reading.has_header else []
        hint = f"Did you mean {quoted(near[0])}?" if near else f"It has {names(self.names, 12)}."
        raise Refusal(f"{quoted(self.name)} has no column {quoted(name)}. {hint}")

    def renamed(self, new_names: Mapping[str, str]) -> "Table":
        """The table with some columns under new names, which its reading options remember."""
        # A name from a command line may hold bytes that are no text.
        wanted = {
            self.column(old).name: tidy(new).encode(errors="replace").decode()
            for old, new in new_names.items()
        }
        result = [wanted.get(name, name) for name in self.names]
        for old, new in wanted.items():
            if not new or result.count(new) > 1:
                fault = f"another column is named {quoted(new)}" if new else "the name is empty"
                raise Refusal(f"{quoted(old)} was not renamed: {fault}. Choose another name.")
        options = self.reading.options
        first_name = {new: old for old, new in options.renames.items() if new in self.names}
        renames = {
            first_name.get(old, old): new for old, new in zip(self.names, result, strict=True)
        }
        options = replace(options, renames={old: new for old, new in renames.items() if old != new})
        columns = tuple(
            replace(column, name=wanted[column.name], is_named=True, first_name=column.heading)
            if column.name in wanted
            else column
            for column in self.columns
        )
        return replace(self, columns=columns, reading=replace(self.reading, options=options))

    @cached_property
    def _by_key(self) -> dict[str, list[Column]]:
        groups: dict[str, list[Column]] = {}
        for column in self.columns:
            groups.setdefault(name_key(column.name), []).append(column)
        return groups


def unique_names(headings: Sequence[str]) -> tuple[list[str], list[Notice]]:
    """A name for each column: `Column 3` where it has none, `dose (2)` where it is a repeat."""
    wanted = [" ".join(tidy(unguarded(heading)).split()) for heading in headings]
    taken = set(wanted)
    copies: dict[str, int] = {}
    result, repeats = [], []
    for place, heading in enumerate(wanted, 1):
        name = base = heading or f"Column {place}"
        if heading in copies or (not heading and name in taken):
            while name in taken:
                copies[base] = copies.get(base, 1) + 1
                name = f"{base} ({copies[base]})"
            if heading:
                repeats.append(f"{quoted(base)} is now {quoted(name)}")
        if heading:
            copies.setdefault(heading, 1)
        taken.add(name)
        result.append(name)
    message = f"Some columns share a heading, and all are kept: the later {listed(repeats)}."
    return result, [Notice(message)] if repeats else []
