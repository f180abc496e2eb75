"""One typed column of a table."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Literal

import numpy as np

from nbcore.arrays import Floats, Ints, Mask, Span
from nbcore.formatting import exact, figure
from nbcore.messages import Notice, quoted
from nbcore.tables.dates import date_keys
from nbcore.tables.declared import Declared
from nbcore.tables.labels import Coded, Labels, in_order
from nbcore.tables.numbers import LIMIT, PLAIN

ColumnType = Literal["number", "time", "text", "date"]
PythonType = Literal["str", "int", "float", "bool"]
_LONG_TAIL = re.compile(r"-?\d*\.(?P<zeros>0*)[1-9]\d{9,}")
_COMPUTED_DIGITS = 7


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` are NaN where a cell is missing or, as at the rows in `strays`, is no number."""

    values: Floats
    strays: Ints
    remarks: tuple[Notice, ...] = ()
    # The decimal mark that the cells used, if any did.
    decimal: str | None = None
    # The one sign or unit that they carried. With “%”, the values are fractions.
    unit: str = ""
    # The rows of cells such as <0.5, whose values are those limits.
    limits: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    # The width that leading zeros fill them to, if any; whether `values` lost their last digits.
    padded_width: int = 0
    are_too_long: bool = False
    known_span: Span | None = None

    @cached_property
    def span(self) -> Span:
        return self.known_span or Span.of(self.values)

    @property
    def is_spelled(self) -> bool:
        """Whether the cells' text tells them apart, as of 007 and 7, where `values` do not."""
        return bool(self.padded_width or self.are_too_long)


@dataclass(frozen=True, eq=False, repr=False)
class Column:
    """Any column can be seen as typed, as labels or as numbers.

    Each view is worked out on its first use and then kept, because a million numbers cost far
    more as text. The view that matches `type` is always at hand.
    """

    name: str
    type: ColumnType
    cells: Callable[[], Coded]
    labels: Callable[[], Labels]
    numbers: Callable[[], Numbers]
    # Whether `cells` answers at once, with no second pass over the source.
    cells_at_hand: bool = True
    is_named: bool = True
    # The name that the file gave it, if the user has given it another. It still shows its meaning.
    first_name: str = ""
    declared: Declared = field(default_factory=Declared)
    # What a DataFrame's cells are in Python.
    python_type: PythonType | None = None
    # Where each row was in the table as it was read, if some have been left out since.
    source_rows: Ints | None = None
    # The column with those rows still in it.
    whole: "Column | None" = None
    # Whether a formula made it, under a new name or in place of an earlier column.
    made: Literal["new", "in place"] | None = None
    # Whether a formula gave its numbers, whose last digits are then rounding.
    is_computed: bool = False

    def __repr__(self) -> str:
        return f"Column({self.name!r}, {self.type})"

    @property
    def heading(self) -> str:
        return self.first_name or self.name

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "time")

    @property
    def unit(self) -> str:
        return self.numbers().unit if self.is_numeric else ""

    def row_number(self, row: int) -> int:
        return int(row if self.source_rows is None else self.source_rows[row]) + 1

    def missing(self) -> Mask:
        if self.is_numeric:
            numbers = self.numbers()
            is_complete, values = numbers.span.is_complete, numbers.values
            return np.zeros(len(values), bool) if is_complete else np.isnan(values)
        return self.labels().codes < 0

    def without(self, rows: Mask | Ints) -> "Column":
        """The column with the numbers of these rows missing."""
        values = self.numbers().values.copy()
        values[rows] = np.nan
        return self.with_values(values)

    def with_values(self, values: Floats) -> "Column":
        numbers = replace(self.numbers(), values=values, known_span=None)
        return replace(self, numbers=lambda: numbers)

    def take(self, rows: Ints) -> "Column":
        """Just these rows, which may repeat."""

        def numbers() -> Numbers:
            whole = self.numbers()
            strays, limits = (
                np.flatnonzero(np.isin(rows, x)) for x in (whole.strays, whole.limits)
            )
            values = whole.values[rows]
            return replace(whole, values=values, strays=strays, limits=limits, known_span=None)

        cells, labels = (cache(partial(_taken, view, rows)) for view in (self.cells, self.labels))
        return replace(self, cells=cells, labels=labels, numbers=cache(numbers))

    def shown(self, row: int) -> str:
        """The cell as it was understood, or nothing where it counts as missing."""
        if not self.is_numeric:
            return self.labels().text(row)
        value = float(self.numbers().values[row])
        if value != value:
            return ""
        typed = self.cells().text(row).strip() if self.cells_at_hand else ""
        if self.type == "time" or LIMIT.match(typed):
            return typed
        if self.numbers().unit == "%":
            return f"{100 * value:.14g}%"
        if self.is_computed and value % 1:
            return figure(value, _COMPUTED_DIGITS)
        return typed if PLAIN["."].fullmatch(typed) and float(typed) == value else exact(value)

    def brief(self, row: int) -> str:
        """As `shown`, for a sentence: a quotient's long tail is rounded to six digits."""
        text = self.shown(row)
        if self.is_numeric and (tail := _LONG_TAIL.fullmatch(text)):
            return exact(round(float(text), len(tail["zeros"]) + 6))
        return text

    def sort_keys(self) -> Floats:
        """Numbers in the order of the cells; NaN, which sorts last, where one is missing."""
        if self.is_numeric:
            return self.numbers().values
        labels = self.labels()
        keys = labels.texts if self.type == "text" else date_keys(labels.texts)
        codes = in_order(Coded(labels.codes, [key.casefold() for key in keys])).codes
        return np.where(codes < 0, np.nan, codes)

    def notices(self) -> list[Notice]:
        view = self.numbers() if self.is_numeric else self.labels()
        return self.with_subject(view.remarks)

    def with_subject(self, remarks: tuple[Notice, ...]) -> list[Notice]:
        subject = f"In {quoted(self.name)}, "
        return [replace(r, message=subject + r.message, columns=(self.name,)) for r in remarks]


def _taken(view: Callable[[], Coded], rows: Ints) -> Labels:
    whole = view()
    taken = Coded(whole.codes[rows], whole.texts).without_unused()
    return replace(taken, remarks=whole.remarks) if isinstance(whole, Labels) else taken
