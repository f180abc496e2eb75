"""What a sheet's file says beyond its cells' values. Rows and columns count from 0, at A1."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nbcore.messages import Notice, listed, quoted


class Merge(NamedTuple):
    """The first and last rows and columns of a merged cell."""

    top: int
    left: int
    bottom: int
    right: int

    def moved(self, down: int, across: int) -> "Merge":
        return Merge(self.top + down, self.left + across, self.bottom + down, self.right + across)

    def __str__(self) -> str:
        start = f"{column_letters(self.left)}{self.top + 1}"
        return f"{start}:{column_letters(self.right)}{self.bottom + 1}"


@dataclass
class SheetDetails:
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    # By column and then row: the digits of whole numbers that are too long for a float.
    digits: dict[int, dict[int, str]] = field(default_factory=dict)
    # By column and then row: the width to which a format such as 00000 pads a number, or 0.
    widths: dict[int, bytearray] = field(default_factory=dict)


def add_run(runs: list[range], start: int, stop: int) -> None:
    """Neighbours are joined, so that a million filtered rows make few runs."""
    if runs and runs[-1].stop == start:
        start = runs.pop().start
    runs.append(range(start, stop))


def column_letters(place: int) -> str:
    """
    >>> column_letters(0), column_letters(27)
    ('A', 'AB')
    """
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_place(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number - 1


def hidden_notices(
    details: SheetDetails, rows: range, columns: range, headings: Sequence[str]
) -> list[Notice]:
    """For what is hidden among the `rows` and `columns` in use, which `headings` stand over."""
    hidden_columns = [
        column_letters(place) + (f" ({quoted(heading, 30)})" if heading.strip() else "")
        for place, heading in zip(columns, headings, strict=True)
        if any(place in run for run in details.hidden_columns)
    ]
    runs = [
        used
        for run in details.hidden_rows
        if (used := range(max(run.start, rows.start), min(run.stop, rows.stop)))
    ]
    spans = (f"{run.start + 1:,}" + (f"–{run.stop:,}" if len(run) > 1 else "") for run in runs)
    parts = []
    if hidden_columns:
        parts.append(f"column{'s' * (len(hidden_columns) > 1)} {listed(hidden_columns)}")
    if runs:
        parts.append(f"row{'s' * (sum(map(len, runs)) > 1)} {listed(spans)}")
    message = (
        f"What is hidden in the sheet was read with the rest: {'; '.join(parts)}. "
        "To leave it out, delete it in a copy of the sheet."
    )
    return [Notice(message)] if parts else []
