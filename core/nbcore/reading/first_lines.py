"""Tells a file's first lines apart: titles, the header, a line of units, the first row."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from nbcore.reading.dialect import Record
from nbcore.reading.expected import ExpectedTable
from nbcore.reading.header import Votes, weigh
from nbcore.reading.separator import usual_width
from nbcore.tables.labels import label_key
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import is_number

_MOST_TITLES = 30
_NO_UNIT = ("", "-", "–")
_IN_BRACKETS = re.compile(r"\(.*\)|\[.*\]")


class FirstLines:
    """Judges the first lines of a file against the rows that follow them."""

    def __init__(
        self, records: Sequence[Record], missing: MissingWords, may_have_row_names: bool
    ) -> None:
        self._may_have_row_names = may_have_row_names
        self._records = records
        self._missing = missing
        self._votes = cache(self._weigh)
        self._width = usual_width(records)
        full = sorted(each.filled for each in records if len(each.cells) == self._width)
        self._usual_filled = full[len(full) // 2]

    def first_after_titles(self) -> int:
        last = len(self._records) - 1
        return next((index for index in range(last) if not self._is_title(index)), last)

    def is_header(self, index: int, expected: ExpectedTable | None) -> tuple[bool, bool]:
        """The verdict, and whether it is in doubt."""
        cells = self._records[index].cells
        votes = self._votes(index)
        if expected and not votes.words_over_numbers and _suits_a_model(cells, expected):
            return False, False
        if votes.header or votes.data:
            weaker, stronger = sorted((votes.header, votes.data))
            is_header = votes.header >= votes.data
            overruled = votes.words_over_numbers > 0 and not is_header
            return is_header, weaker * 3 > stronger or overruled
        if all(map(is_number, cells)) or (expected and len(self._records) == 1):
            return False, False
        return max(map(len, cells)) < 80, len(self._records) > 1

    def is_second_heading(self, index: int) -> bool:
        """Units stand over numbers alone, or in brackets. A row with a stray word does neither."""
        if (
            index >= len(self._records) - 2
            or not len(self._records[index].cells) == self._width > 1
        ):
            return False
        record, votes = self._records[index], self._votes(index)
        if votes.data or record.cells == self._records[index - 1].cells:
            return False
        units = [cell.strip() for cell in record.cells if cell.strip() not in _NO_UNIT]
        return len(units) == votes.words_over_numbers or all(map(_IN_BRACKETS.fullmatch, units))

    def names(self, index: int) -> list[str]:
        record = self._records[index]
        cells = list(record.cells)
        # numpy writes a header as a comment.
        if cells[0].startswith("# ") and not cells[0].startswith("# of "):
            cells[0] = cells[0][2:]
        elif cells[0] == "#" and len(cells) == self._width + 1:
            del cells[0]
        return ["", *cells] if self.lacks_row_name(index) else cells

    def lacks_row_name(self, index: int) -> bool:
        """R writes its row names under no heading at all."""
        rows = [each for each in self._records[index + 1 :] if len(each.cells) == self._width]
        firsts = [each.cells[0].strip() for each in rows]
        return (
            self._may_have_row_names
            and len(self._records[index].cells) == self._width - 1 > 1
            and len(set(firsts)) == len(firsts) > 2
            and all(first.isdigit() or not is_number(first) for first in firsts)
            and any(each.reach == self._width for each in rows)
        )

    def _weigh(self, index: int) -> Votes:
        below = [each for each in self._records[index + 1 :] if len(each.cells) == self._width]
        return weigh(self.names(index), [each.cells for each in below], self._missing)

    def _is_title(self, index: int) -> bool:
        record = self._records[index]
        if self._width == 1:
            return record.is_comment and not self._records[-1].is_comment
        if record.reach == 1 and (len(record.cells) == 1 or self._usual_filled > 1):
            return not (is_number(record.cells[0]) or self._votes(index).data)
        # Several lines of export details may stand between this one and the header.
        later = range(index + 1, min(index + _MOST_TITLES, len(self._records) - 1))
        outranked = any(self._outranks(at, record) for at in takewhile(self._is_no_row, later))
        votes = self._votes(index)
        if outranked or votes.data > votes.header:
            return outranked and not (is_number(record.cells[0]) and votes.data)
        if record.is_comment:
            return len(self.names(index)) != self._width or self._records[index + 1].is_comment
        return record.filled * 2 <= self._usual_filled

    def _is_no_row(self, index: int) -> bool:
        votes = self._votes(index)
        return self._records[index].filled < self._usual_filled or votes.header >= votes.data

    def _outranks(self, index: int, above: Record) -> bool:
        """Whether the line at `index` has a better claim to be the header than one above it."""
        record, votes = self._records[index], self._votes(index)
        if not self._fits(record) or votes.data or not votes.header or record.cells == above.cells:
            return False
        if not self._fits(above) or above.is_comment:
            # In a table of text alone, a first row of rare labels can look like a header.
            return votes.words_over_numbers > 0 or len(above.cells) != self._width - 1
        distinct, rival = (len(set(map(str.strip, each.cells)) - {""}) for each in (record, above))
        lines = [each.line for each in self._records[index - 1 : index + 2]]
        set_apart = lines[1] > lines[0] + 1 and lines[2] == lines[1] + 1
        if distinct == rival and _reads_as_prose(above) and not _reads_as_prose(record):
            return True
        # Groups repeat or leave gaps over the names; units do so under them.
        return distinct > rival + (not above.cells[0].strip()) or (
            distinct == rival and set_apart and votes.words_over_numbers > 0
        )

    def _fits(self, record: Record) -> bool:
        return record.reach <= self._width <= len(record.cells)


def _reads_as_prose(record: Record) -> bool:
    """As in `Survey, spring 2024` or `Study:,Heart`."""
    return record.cells[0].endswith(":") or any(cell[:1] == " " for cell in record.cells[1:])


def _suits_a_model(cells: Sequence[str], expected: ExpectedTable) -> bool:
    """Whether a line holds a label that the model knows, or a text for it to read."""
    is_sentence = expected.has_words and any(len(cell.split()) > 1 for cell in cells)
    return is_sentence or any(label_key(cell) in expected.labels for cell in cells)
