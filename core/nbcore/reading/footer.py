"""Finds the lines under a table that are no rows: totals, notes and an instrument's details."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from nbcore.messages import Cure, Notice
from nbcore.reading.dialect import Dialect, Record
from nbcore.reading.header import AS_DATA, AS_HEADING, Verdict, verdict
from nbcore.reading.layout import Layout
from nbcore.tables.dates import is_date
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import is_number
from nbcore.tables.options import SPACES

_MOST_LINES = 60
_ROWS_COMPARED = 50
_MISSING = MissingWords(None)
# Fewer words may be a name. Under numbers or dates, no name is to be expected.
_WORDS_OF_A_SENTENCE = 6
_WORDS_UNDER_NUMBERS = 4
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|totale|totaal|sum|summe|gesamt|average|mean):?")
_STATISTIC = re.compile(
    rf"{_TOTAL.pattern}|(?:avg|median|min(?:imum)?|max(?:imum)?|count|n|%?cv|%?rsd|sd|sem"
    r"|st(?:d|andard)?\.? ?(?:dev(?:iation)?)?)\.?:?"
)
# As in `Operator: Ann`. A film's title may look the same.
_CAPTION = re.compile(r"[^\W\d][\w .()/-]{1,30}:(?:\s|$)")
_NOTE_MARK = re.compile(
    r"""
      (?i:(?:(?:foot)?note|(?:data\s)?source|remark|comment|legend|key|abbreviation|disclaimer
        |n\.?b\.?|quelle|hinweis|anmerkung|fuente|fonte|nota|bron)s?\s*(?:\d?:|$))
    | [^\W\d][\w .()/-]{1,30}:$                         # Exported:
    | (?:[*†‡§¹²³©]+|\(\w{1,2}\)|\[\w{1,2}\]|\d[)/])   # * Provisional figures
      \s*[^\W\d]\S*\s+\S
    | (?:\d{1,2}|[a-z])\.?\s+[^\W\d]\S*\s.*\.$         # 1. Provisional figures.
    | \*+\s*[^\W\d]{4} | ©
    | (?i:(?:generated|exported|downloaded|printed|retrieved)\s(?:on|by|at|from|with)\b)
    | (?i:copyright\s|\W*end\sof\s(?:data|file|report|export|table|run)\b)
    | \(\d+\s(?:rows?|row\(s\))(?:\saffected)?\)$      # As databases end their output.
    | \[[A-Za-z][\w ]+\]$                              # The title of a section.
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Footer:
    records: Sequence[Record]

    def notice(self) -> Notice:
        first, last = self.records[0], self.records[-1]
        if first is last and _summary_label(first, _TOTAL):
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
    records = [replace(each, cells=each.cells[margin:] or [""]) for each in last]
    first_rows = [row[margin:] for row in layout.rows[:_ROWS_COMPARED]]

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
            all(map(self._may_be_no_row, reversed(self.lines)))
            and (self._opens_with_a_note() or self._opens_with_details() or self._sums_up())
            and not any(map(self._starts_as_a_row, self.lines))
        )

    def _may_be_no_row(self, line: Record) -> bool:
        first = line.cells[0].strip()
        if line.broken:
            return False
        if is_number(first) or is_date(first):
            # Such as the day of the export, alone on a line below the notes.
            return line.reach == 1 and line is not self.lines[0] and self._is_set_apart
        return self._is_text(line) or self._is_narrow(line) or bool(_summary_label(line))

    def _is_text(self, line: Record) -> bool:
        """One cell, or a sentence that its own commas or spaces have split."""
        if line.reach == 1:
            return True
        if self.dialect.separator == SPACES:
            return len(line.cells) != self.width or not any(map(is_number, line.cells))
        return _has_spaced_cells(line.cells) and not any(map(_has_spaced_cells, self._rows))

    def _is_narrow(self, line: Record) -> bool:
        """As a setting's name and its value are, perhaps with a unit."""
        return line.reach <= max(2, self.width // 2)

    def _starts_as_a_row(self, line: Record) -> bool:
        if self.dialect.separator == SPACES and _NOTE_MARK.match(self._text(line)):
            return False
        first = line.cells[0].strip()
        return first in self._column(0) or (line.reach > 1 and self._verdict(line, 0) == "data")

    def _opens_with_a_note(self) -> bool:
        line = self.lines[0]
        if not self._is_text(line):
            is_no_value = self.width > 2 and self._verdict(line, 1) not in AS_DATA
            return is_no_value and self._is_marked(line.cells[0].strip())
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
            and not self._holds_sentences
        )

    def _is_marked(self, text: str) -> bool:
        """Whether a text starts as notes do, and as no row's first cell does."""
        if not (_NOTE_MARK.match(text) or _CAPTION.match(text)):
            return False
        firsts = self._column(0)
        if not _NOTE_MARK.match(text):
            return all(" " not in first or is_date(first) for first in firsts)
        return not (self._holds_sentences or any(map(_NOTE_MARK.match, firsts)))

    def _opens_with_details(self) -> bool:
        """Lines such as `Instrument Model,Echo 525`, as an instrument ends its export with."""
        first = self.lines[0]
        if not (self._is_narrow(first) and first.cells[0].strip()):
            return False
        if not self._is_set_apart and self._verdict(first, 0) != "word over numbers":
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
            return are_several and are_words and bool(misfits) and self.width > 2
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
        label = _summary_label(line, _STATISTIC if self._is_set_apart else _TOTAL)
        # Rows may be named min, mean and max, but then they follow on like any others.
        is_alone = not any(map(_summary_label, self.lines[1:]))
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
    def _holds_sentences(self) -> bool:
        """In a column of messages, one that starts `Note:` or `Re:` is still a message."""
        lengths = [len(first.split()) for first in self._column(0)]
        return 2 * sum(length >= _WORDS_UNDER_NUMBERS for length in lengths) > len(lengths)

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


def _has_spaced_cells(cells: Sequence[str]) -> bool:
    later = [cell for cell in cells[1:] if cell.strip()]
    return bool(later) and all(cell.startswith(" ") for cell in later)


def _summary_label(line: Record, labels: re.Pattern[str] = _STATISTIC) -> str:
    """The line's label, if it is one of these and has numbers alone beside it."""
    label, *rest = [cell.strip() for cell in line.cells if cell.strip()] or [""]
    return label if labels.fullmatch(label.lower()) and rest and all(map(is_number, rest)) else ""
