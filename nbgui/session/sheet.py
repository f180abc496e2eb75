"""The cells of a table that is being typed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from nbcore.messages import Refusal
from nbcore.tables.numbers import is_number

MOST_ROWS, MOST_COLUMNS, MOST_LETTERS = 2_000, 100, 2_000_000
"""Undo and recovery keep a sheet at every change, which must take no noticeable time."""
LIMIT = (
    f"The editor holds up to {MOST_ROWS:,} rows, {MOST_COLUMNS} columns and "
    f"{MOST_LETTERS:,} characters."
)
Block = Sequence[Sequence[str]]


def too_large() -> Refusal:
    return Refusal(f"{LIMIT} Keep a larger table in a spreadsheet, and open its file.")


@dataclass(frozen=True)
class Sheet:
    """Row 0 holds the headings. It ends at its last filled row and column: all beyond is blank."""

    rows: tuple[tuple[str, ...], ...] = ()
    # The name that each column has in the open table, so that choices follow a new heading.
    old_names: tuple[str, ...] = ()

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]], old_names: Sequence[str] = ()) -> Self:
        """The rows may be of any lengths. Raises a Refusal past the limit."""
        kept = list(rows)
        while kept and not any(kept[-1]):
            kept.pop()
        width = max(map(len, kept), default=0)
        while width and not any(row[width - 1] for row in kept if len(row) >= width):
            width -= 1
        letters = sum(map(len, map("".join, kept)))
        if len(kept) > MOST_ROWS + 1 or width > MOST_COLUMNS or letters > MOST_LETTERS:
            raise too_large()
        return cls(tuple(_fitted(row, width) for row in kept), _fitted(old_names, width))

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.old_names)

    @property
    def headings(self) -> tuple[str, ...]:
        return self.rows[0] if self.rows else ()

    @property
    def row_count(self) -> int:
        """Of the table that it makes."""
        return sum(map(any, self.rows[1:]))

    @property
    def filled_columns(self) -> list[int]:
        return [at for at in range(self.width) if any(row[at] for row in self.rows)]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if row < self.height and column < self.width else ""

    def block(self, rows: range, columns: range) -> Block:
        return [[self.cell(row, column) for column in columns] for row in rows]

    def with_block(self, top: int, left: int, block: Block) -> Self:
        rows: list[Sequence[str]] = [*self.rows, *[()] * (top + len(block) - self.height)]
        for at, cells in enumerate(block, top):
            rows[at] = (*_fitted(rows[at], left), *cells, *rows[at][left + len(cells) :])
        return self.of(rows, self.old_names)

    def with_rows(self, at: int, count: int) -> Self:
        """Blank ones, before the row that is there."""
        return self.of((*self.rows[:at], *[()] * count, *self.rows[at:]), self.old_names)

    def without_rows(self, rows: range) -> Self:
        return self.of((*self.rows[: rows.start], *self.rows[rows.stop :]), self.old_names)

    def with_columns(self, at: int, count: int) -> Self:
        return self._spliced(at, at, ("",) * count)

    def without_columns(self, columns: range) -> Self:
        return self._spliced(columns.start, columns.stop, ())

    def completion(self, row: int, column: int, typed: str) -> str:
        """The commonest other value of the column that begins so; none if one is just so."""
        if not (row and typed.strip()) or column >= self.width or is_number(typed):
            return ""
        start, others = typed.lower(), (*self.rows[1:row], *self.rows[row + 1 :])
        found = Counter(x[column] for x in others if x[column][: len(typed)].lower() == start)
        if any(len(value) == len(typed) for value in found):
            return ""
        return next((value for value, _ in found.most_common() if "\n" not in value), "")

    def first_difference(self, other: "Sheet") -> tuple[int, int] | None:
        for row, (own, theirs) in enumerate(zip_longest(self.rows, other.rows, fillvalue=())):
            if own != theirs:
                for column, (one, two) in enumerate(zip_longest(own, theirs, fillvalue="")):
                    if one != two:
                        return row, column
        return None

    def _spliced(self, start: int, stop: int, new: tuple[str, ...]) -> Self:
        names, *rows = (row[:start] + new + row[stop:] for row in (self.old_names, *self.rows))
        return self.of(rows, names)


def _fitted(cells: Sequence[str], width: int) -> tuple[str, ...]:
    """A tuple that fits is not copied, so sheets share their unchanged rows."""
    return tuple(cells[:width]) + ("",) * (width - len(cells))
