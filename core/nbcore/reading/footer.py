"""Finds the lines under a table that are no rows: totals, notes and an instrument's details."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from nbcore.messages import Cure, Notice
from nbcore.reading.dialect import Dialect, Record
from nbcore.reading.footer_words import CAPTION, NOTE_MARK, STATISTIC, TOTAL, summary_label
from nbcore.reading.header import AS_DATA, AS_HEADING, Verdict, verdict
from nbcore.reading.layout import Layout
from nbcore.tables.dates import is_date
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import is_number
from nbcore.tables.options import SPACES

_MOST_LINES = 60
_ROWS_COMPARED = 50
# In a narrower table, the last cell is too much of a row to be overlooked.
_LEAST_FILLED_PLACE = 3
_MISSING = MissingWords(None)
# Fewer words may be a name. Under numbers or dates, no name is to be expected.
_WORDS_OF_A_SENTENCE = 6
_WORDS_UNDER_NUMBERS = 4


@dataclass(frozen=True)
class Footer:
    records: Sequence[Record]

    def notice(self) -> Notice:
        first, last = self.records[0], self.records[-1]
        if first is last and summary_label(first, TOTAL):
            message = f"The last row holds totals, and was left out (line {first.line:,})."
        elif first is last:
            message = f"Line {first.line:,} ({first.excerpt}) was left out as a footnote."
        else:
            message = (
                f"Lines {first.line:,}–{last.line:,}, starting with {first.excerpt}, "
                "were left out as the table's footer."
            )
        return Notice(message, Cure.CHANGE_READING)


def find_footer(
    text: bytes,
    line: int,
    dialect: Dialect,
    layout: Layout,
    came_earlier: Callable[[bytes], bool],
) -> Footer | None:
    """`text` ends the file, and starts with a row, on `line`.

    `came_earlier` says whether the rows before that hold some bytes.
    """
    if layout.width == 1:
        return None
    last = deque(dialect.records(text, 0, line), _MOST_LINES + _ROWS_COMPARED)
    margin = _empty_margin(layout)

    def trimmed(cells: list[str]) -> list[str]:
        return _without_filling(cells, layout)[margin:] or [""]

    records = [replace(each, cells=trimmed(each.cells)) for each in last]
    first_rows = list(map(trimmed, layout.rows[:_ROWS_COMPARED]))

    def is_new(label: str, record: Record) -> bool:
        return not (label.encode() in text[: record.start] or came_earlier(label.encode()))

    for start in range(max(len(records) - _MOST_LINES, 1), len(records)):
        ending = _Ending(
            records[:start], records[start:], first_rows, layout.width - margin, dialect, is_new
        )
        if ending.is_footer():
            return Footer(records[start:])
    return None


@dataclass(frozen=True)
class _Ending:
    """Holds the `lines` that end a file against the rows `above` them."""

    above: Sequence[Record]
    lines: Sequence[Record]
    first_rows: Sequence[list[str]]
    width: int
    dialect: Dialect
    is_new: Callable[[str, Record], bool]

    def is_footer(self) -> bool:
        return (
            self._may_be_no_row(self.lines[-1])
            and self._may_be_no_row(self.lines[0])
            and (self._opens_with_a_note() or self._opens_with_details() or self._sums_up())
            and all(map(self._may_be_no_row, self.lines))
            and not any(map(self._starts_as_a_row, self.lines))
        )

    def _may_be_no_row(self, line: Record) -> bool:
        first = line.cells[0].strip()
        if line.broken or not line.filled:
            return False
        if is_number(first) or (is_date(first) and self._verdict(line, 0) == "data"):
            # Such as the day of the export, alone on a line below the notes.
            return line.reach == 1 and line is not self.lines[0] and self._is_set_apart
        if line.filled == 1 and line.reach > 1:
            return not is_number(line.cells[line.reach - 1])
        return self._is_text(line) or self._is_narrow(line) or bool(summary_label(line))

    def _is_text(self, line: Record) -> bool:
        """One cell, or a sentence that its own commas or spaces have split."""
        if line.reach == 1:
            return True
        if self.dialect.separator == SPACES:
            return len(line.cells) != self.width or not any(map(is_number, line.cells))
        later = line.cells[1 : line.reach]
        return (
            all(cell.startswith(" ") and cell.strip() for cell in later)
            and not any(cell.startswith(" ") for row in self._rows for cell in row[1:])
            and not any(self._verdict(line, at) in AS_DATA for at in range(1, line.reach))
        )

    def _is_narrow(self, line: Record) -> bool:
        """As a setting's name and its value are, perhaps with a unit."""
        return line.reach <= max(2, self.width // 2)

    def _starts_as_a_row(self, line: Record) -> bool:
        if self.dialect.separator == SPACES and NOTE_MARK.match(self._text(line)):
            return False
        first = line.cells[0].strip()
        return first in self._column(0) or (line.reach > 1 and self._verdict(line, 0) == "data")

    def _opens_with_a_note(self) -> bool:
        line = self.lines[0]
        if line.filled == 1 and line.reach > 1:
            return self._is_marked(line.cells[line.reach - 1].strip(), line.reach - 1)
        if not self._is_text(line):
            is_marked = self.width > 2 and self._is_marked(line.cells[0].strip())
            return is_marked and self._verdict(line, 1) not in AS_DATA
        text = self._text(line)
        words = len(text.split())
        if self._is_marked(text):
            return True
        if self._is_set_apart and (line.reach == 1 or words >= _WORDS_OF_A_SENTENCE):
            return len(line.cells) == 1 or (words > 1 and self.is_new(text, line))
        if self._verdict(line, 0) == "word over numbers":
            return words >= _WORDS_UNDER_NUMBERS and text[0].isupper()
        longest = max((len(first.split()) for first in self._column(0)), default=0)
        return (
            words >= max(_WORDS_OF_A_SENTENCE, 2 * longest)
            and any(self._text(each).endswith(".") for each in self.lines)
            and not _are_sentences(self._column(0))
        )

    def _is_marked(self, text: str, place: int = 0) -> bool:
        """Whether a text starts as notes do, and as no cell of its column does."""
        if NOTE_MARK.match(text):
            cells = self._column(place)
            return bool(cells) and not (_are_sentences(cells) or any(map(NOTE_MARK.match, cells)))
        is_caption = place == 0 and bool(CAPTION.match(text))
        return is_caption and all(" " not in cell or is_date(cell) for cell in self._column(0))

    def _opens_with_details(self) -> bool:
        """Lines such as `Instrument Model,Echo 525`, as an instrument ends its export with."""
        first = self.lines[0]
        if not (self._is_narrow(first) and first.cells[0].strip()):
            return False
        if not self._is_set_apart and (
            self.width == 2 or self._verdict(first, 0) != "word over numbers"
        ):
            return False
        pairs = [line for line in self.lines if line.reach > 1 and self._is_narrow(line)]
        keys = [self._verdict(line, 0) for line in pairs]
        misfits = [
            key
            for key, line in zip(keys, pairs, strict=True)
            if key in AS_HEADING and self._verdict(line, 1) not in AS_DATA
        ]
        are_several = len({line.cells[0] for line in pairs}) == len(pairs) > 1
        if not self._is_set_apart:
            are_words = set(keys) == {"word over numbers"} and first in pairs
            return are_several and are_words and bool(misfits)
        if self.width == 2:
            return "word over numbers" in misfits and any(
                self._verdict(line, 1) in AS_HEADING for line in pairs
            )
        if are_several and all(len(line.cells) < self.width - 1 for line in pairs):
            # Rows are seldom cut off in a run, and right after a blank line.
            return not all(self._verdict(line, 1) in AS_DATA for line in pairs)
        return "word over numbers" in misfits or (are_several and bool(misfits))

    def _sums_up(self) -> bool:
        """A row of totals; or, set apart, any statistics of the columns."""
        line = self.lines[0]
        label = summary_label(line, STATISTIC if self._is_set_apart else TOTAL)
        # Rows may be named min, mean and max, but then they follow on like any others.
        is_alone = not any(map(summary_label, self.lines[1:]))
        return bool(label) and (self._is_set_apart or is_alone) and self.is_new(label, line)

    def _text(self, line: Record) -> str:
        return self.dialect.mark.join(line.cells[: line.reach]).strip()

    def _verdict(self, line: Record, place: int) -> Verdict | None:
        cell = line.cells[place].strip() if place < len(line.cells) else ""
        return None if _MISSING.among_numbers(cell) else verdict(cell, self._column(place))

    def _column(self, place: int) -> list[str]:
        cells = (row[place].strip() for row in self._rows if place < len(row))
        return [cell for cell in cells if not _MISSING.among_numbers(cell)]

    @cached_property
    def _rows(self) -> list[list[str]]:
        # In a short file, the first rows include these very lines.
        own = [line.cells for line in self.lines]
        last_rows = [each.cells for each in self.above if len(each.cells) >= self.width]
        return [row for row in self.first_rows if row not in own] + last_rows[-_ROWS_COMPARED:]

    @cached_property
    def _is_set_apart(self) -> bool:
        """By a blank line, in a file that does not have one after every row."""
        records = [*self.above[-3:], self.lines[0]]
        *earlier, last = (after.start > before.end for before, after in pairwise(records))
        return last and not (len(earlier) == 2 and all(earlier))


def _empty_margin(layout: Layout) -> int:
    """The number of columns at the left that have no name and no value."""
    rows = [*layout.rows, layout.header or [""] * layout.width]
    return next((at for at in range(layout.width) if any(row[at].strip() for row in rows)), 0)


def _without_filling(cells: list[str], layout: Layout) -> list[str]:
    """A last column that was filled down with one value may have been filled past the rows."""
    place = layout.width - 1
    if place < _LEAST_FILLED_PLACE or len(cells) <= place:
        return cells
    is_filling = all(row[place] == cells[place] for row in layout.rows)
    return [*cells[:place], "", *cells[place + 1 :]] if is_filling else cells


def _are_sentences(cells: Sequence[str]) -> bool:
    """In a column of messages, one that starts `Note:` is still a message."""
    return 2 * sum(len(cell.split()) >= _WORDS_UNDER_NUMBERS for cell in cells) > len(cells)
