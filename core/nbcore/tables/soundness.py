"""Recognises, in bulk, the rows that need no second look."""

import re

import numpy as np

from nbcore.arrays import Ints
from nbcore.tables.dialect import Dialect
from nbcore.tables.layout import Layout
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
        if self._dialect.separator == SPACES or self._layout.padding:
            return 0
        letters = np.frombuffer(text, np.uint8)
        ends = np.flatnonzero(letters == ord("\n"))
        end = b"\r\n" if text.endswith(b"\r\n") else b"\n"
        if not text.endswith(b"\n"):
            return 0
        starts = np.append(0, ends[:-1] + 1)
        if not self._has_even_rows(text, starts, end):
            return 0
        if len(end) == 2 and np.any(letters[ends - 1] != ord("\r")):
            return 0
        first, second = letters[starts], letters.take(starts + 1, mode="clip")
        suspect = self._may_open_no_row[first] | ((first == second) & (first == ord("-")))
        return 0 if suspect.any() and self._no_row.search(b"\n" + text) else len(starts)

    def _has_even_rows(self, text: bytes, starts: Ints, end: bytes) -> bool:
        """Whether each line has the right separators, no other line end, and no open quote."""
        mark, gaps = self._dialect.mark.encode(), self._layout.width - 1
        if len(mark) == 1 and gaps < 256 and not (self._dialect.quoting and b'"' in text):
            # The quickest way counts in bytes, which wrap round. The total would show a wrap.
            letters = np.frombuffer(text, np.uint8)
            marks = letters == mark[0]
            returns = np.count_nonzero(letters == ord("\r")) if b"\r" in text else 0
            return bool(
                returns == (len(end) - 1) * len(starts)
                and np.count_nonzero(marks) == gaps * len(starts)
                and np.all(np.add.reduceat(marks.view(np.uint8), starts, dtype=np.uint8) == gaps)
            )
        # A cell with an even number of quotes, and no separator between them, is closed.
        skeleton = text.translate(None, self._content).replace(b'""', b"")
        return skeleton == (mark * gaps + end) * len(starts)
