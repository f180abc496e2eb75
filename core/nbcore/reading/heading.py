"""A header, which may take several rows, and the lines that a rule looks for one in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from nbcore.messages import Cure, Notice
from nbcore.reading.dialect import Record
from nbcore.tables.declared import Declared
from nbcore.tables.missing import MissingWords


@dataclass(frozen=True)
class Heading:
    records: Sequence[Record]
    names: list[str]
    # If it is in a known program's form: whose, and what was made of it.
    meaning: str = ""
    declared: Mapping[int, Declared] = field(default_factory=dict)

    def notice(self) -> Notice:
        first, last = self.records[0].line, self.records[-1].line
        lines = f"Line {first:,} was" if first == last else f"Lines {first:,}–{last:,} were"
        return Notice(f"{lines} read as {self.meaning}.", Cure.CHANGE_READING)


@dataclass(frozen=True)
class Lines:
    """A line that may be the first of a header, at place 0, and all that follow it."""

    records: Sequence[Record]
    width: int
    missing: MissingWords

    def cells(self, index: int) -> list[str]:
        """A cell for each column. A line that is absent, damaged or too wide has none."""
        if index >= len(self.records):
            return []
        record = self.records[index]
        if record.broken or record.reach > self.width:
            return []
        cells = list(map(_plain, record.cells))
        return (cells + [""] * self.width)[: self.width]

    def columns(self, start: int) -> list[list[str]]:
        """Each column's values, in the rows from `start` up to any repeat of the header."""
        below = takewhile(lambda each: each.cells != self.records[0].cells, self.records[start:])
        rows = [each.cells for each in below if len(each.cells) == self.width]
        return [
            [_plain(row[place]) for row in rows if not self.missing.among_numbers(row[place])]
            for place in range(self.width)
        ]

    def follows_a_gap(self, index: int) -> bool:
        return index < len(self.records) and self.records[index].start > self.records[index - 1].end


def _plain(cell: str) -> str:
    return " ".join(cell.split())
