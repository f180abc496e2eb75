"""The grammar of a delimited line, for one choice of separator and quoting.

pandas parses values quickly, but pads short rows and lets a stray quote swallow lines. These
patterns decide what is a sound row, and pandas sees nothing else.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from nbcore.messages import quoted
from nbcore.reading.source import count_lines
from nbcore.tables.options import ONE_COLUMN, SPACES

LINE_END = rb"(?:\r\n|\n|\r)"
LINE = re.compile(rb"[^\r\n]*+" + LINE_END)
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)"(.*)', re.DOTALL)
# What a person would not call a row: nothing, a drawn rule, or a code fence.
_FILLER = re.compile(r"[\s\x1a]*|\s*(?:[-=:+]{3,}|```\w*)\s*")


@dataclass(frozen=True)
class Record:
    """One row of the text. `broken` ones have a quote that does not close, and are one line."""

    line: int
    start: int
    end: int
    cells: list[str]
    broken: bool = False

    @property
    def is_blank(self) -> bool:
        return all(map(_FILLER.fullmatch, self.cells))

    @property
    def is_comment(self) -> bool:
        return self.cells[0].lstrip().startswith(("#", "//"))

    @property
    def excerpt(self) -> str:
        return quoted(", ".join(cell.strip() for cell in self.cells if cell.strip()), 40)

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())

    @property
    def reach(self) -> int:
        """The number of cells up to the last one that is filled."""
        places = range(len(self.cells), 0, -1)
        return next((place for place in places if self.cells[place - 1].strip()), 0)


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoting: bool = True

    @property
    def mark(self) -> str:
        """The separator as a character; for one column, a control code that text never holds."""
        return "\x1f" if self.separator == ONE_COLUMN else self.separator

    def rows_pattern(self, width: int, padding: int = 0) -> bytes:
        """Matches one row of `width` cells, followed by `padding` empty ones."""
        rest = rb"(?:%s%s){%d}+" % (self._gap, self._cell, width - 1)
        empties = rb"(?:%s *+){%d}" % (self._gap, padding) if padding else b""
        return self._margin + self._cell + rest + empties + self._margin + LINE_END

    @cached_property
    def blank_pattern(self) -> bytes:
        """Matches a line with nothing in its cells."""
        return rb'(?:[ \t%s]|""|\xc2\xa0)*+[\r\n]' % self._marks

    def is_open(self, text: bytes, start: int, end: int) -> bool:
        """Whether the row at `start` is inside a quoted cell when the text ends."""
        return self._open.match(text, start, end) is not None

    def record_at(self, text: bytes, start: int, end: int, line: int) -> Record:
        sound = self._record.match(text, start, end)
        found = sound or LINE.match(text, start, end)
        stop = found.end() if found else end
        splitter = self if sound else Dialect(self.separator, quoting=False)
        cells = splitter.split(text[start:stop].rstrip(b"\r\n"))
        return Record(line, start, stop, cells, broken=sound is None)

    def records(self, text: bytes, start: int = 0, first_line: int = 1) -> Iterator[Record]:
        """The rows of `text` that are not blank."""
        line = count_lines(text[:start]) + first_line
        while start < len(text):
            record = self.record_at(text, start, len(text), line)
            if not record.is_blank:
                yield record
            line += count_lines(text[start : record.end])
            start = record.end

    def split(self, row: bytes) -> list[str]:
        if self.separator == SPACES:
            row = row.strip(b" \t")
        elif not (self.quoting and b'"' in row):
            return row.decode().split(self.mark)
        cells = self._each_cell.findall(row + self.mark.encode())
        return [self._unquoted(cell.decode()) for cell in cells] or [""]

    def _unquoted(self, cell: str) -> str:
        parts = _QUOTED.fullmatch(cell) if self.quoting else None
        return parts[1].replace('""', '"') + parts[2] if parts else cell

    @cached_property
    def _marks(self) -> bytes:
        return rb" \t" if self.separator == SPACES else re.escape(self.mark.encode())

    @cached_property
    def _gap(self) -> bytes:
        return rb"[ \t]++" if self.separator == SPACES else self._marks

    @cached_property
    def _margin(self) -> bytes:
        return rb"[ \t]*+" if self.separator == SPACES else b""

    @cached_property
    def _cell(self) -> bytes:
        stop = self._marks + rb"\r\n"
        spaced = self.separator == SPACES
        if not self.quoting:
            return rb"[^%s]%s+" % (stop, b"+" if spaced else b"*")
        plain = rb'[^"%s][^%s]*+' % (stop, stop)
        enclosed = rb'"(?:[^"]++|"")*+"%s(?=[%s])' % (b"" if spaced else b" *+", stop)
        # Such as `"Big" Joe`: the quotes close within the cell, so no row is put at risk.
        loose = rb'"(?:[^"%s]++|"")*+"[^%s]*+' % (stop, stop)
        choices = b"|".join((plain, enclosed, loose))
        return rb"(?>%s)" % choices if spaced else rb" *+(?>%s|)" % choices

    @cached_property
    def _record(self) -> re.Pattern[bytes]:
        cells = rb"(?:%s(?:%s%s)*+)?" % (self._cell, self._gap, self._cell)
        return re.compile(self._margin + cells + self._margin + LINE_END)

    @cached_property
    def _open(self) -> re.Pattern[bytes]:
        return re.compile(
            rb'%s(?:%s%s)*+ *+"(?:[^"]++|"")*+\Z' % (self._margin, self._cell, self._gap)
        )

    @cached_property
    def _each_cell(self) -> re.Pattern[bytes]:
        return re.compile(rb"(%s)%s" % (self._cell, self._gap))
