"""Recognises, in bulk, the rows that need no second look."""

import re

import numpy as np

from nbcore import limits
from nbcore.arrays import Ints
from nbcore.reading.dialect import Dialect
from nbcore.reading.layout import Layout
from nbcore.reading.marks import find_marks
from nbcore.tables.options import SPACES


class SoundRows:
    """A sound row has the usual number of cells, and is no blank row, drawn rule or header."""

    def __init__(self, dialect: Dialect, layout: Layout) -> None:
        self._dialect, self._layout = dialect, layout
        mark = dialect.mark.encode()
        name = layout.repeats[0].strip().encode() if layout.repeats else b""
        no_row = dialect.blank_pattern + rb"|[| ]*+(?::?---|```)"
        if name:
            no_row += rb'|[ \t"%s]*+(?i:%s)[ "]*+[ \t\r\n%s]' % tuple(
                map(re.escape, (mark, name, mark))
            )
        row = dialect.rows_pattern(layout.width, layout.padding)
        self.run = re.compile(rb"(?:(?!%s)%s)*+" % (no_row, row))
        """Matches as many sound rows as follow each other."""
        self._no_row = re.compile(rb"\n(?:%s)" % no_row)
        openers = b' \t\r\n"|:`\xc2' + mark + name[:1].lower() + name[:1].upper()
        self._may_open_no_row = np.isin(np.arange(256), list(openers))
        structure = mark + (b'"\r\n' if dialect.quoting else b"\r\n")
        self._content = bytes(range(256)).translate(None, structure)

    def count_if_plain(self, text: bytes) -> int:
        """The number of rows, if their separators alone show that all are sound; else 0.

        This is several times as quick as `run`, and settles most files.
        """
        if self._dialect.separator == SPACES or self._layout.padding or not text.endswith(b"\n"):
            return 0
        letters = np.frombuffer(text, np.uint8)
        end = b"\r\n" if text.endswith(b"\r\n") else b"\n"
        ends = self._ends_of_even_rows(text, end)
        if ends is None or (len(end) == 2 and np.any(letters[ends - 1] != ord("\r"))):
            return 0
        starts = np.append(0, ends[:-1] + 1)
        if np.max(ends - starts) >= limits.ROW_BYTES:
            return 0
        first = letters[starts]
        may_be_rule = np.any(letters[starts[first == ord("-")] + 1] == ord("-"))
        suspect = may_be_rule or self._may_open_no_row[first].any()
        return 0 if suspect and self._no_row.search(b"\n" + text) else len(starts)

    def _ends_of_even_rows(self, text: bytes, end: bytes) -> Ints | None:
        """None unless each line has the right separators, no other line end, and no open quote."""
        mark, gaps = self._dialect.mark.encode(), self._layout.width - 1
        separators, returns, newlines, quotes = find_marks(text, mark + b'\r\n"')
        ends = newlines.places()
        if self._dialect.quoting and quotes.count():
            # A cell with an even number of quotes, and no separator between them, is closed.
            skeleton = text.translate(None, self._content).replace(b'""', b"")
            return ends if skeleton == (mark * gaps + end) * len(ends) else None
        is_even = np.array_equal(separators.count_before(ends), gaps * np.arange(1, len(ends) + 1))
        return ends if is_even and returns.count() == (len(end) - 1) * len(ends) else None
