"""Sorts a file's lines into sound rows and the rest, and accounts for every line set aside."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn

from nbcore import limits
from nbcore.messages import Notice, Refusal, counted, listed
from nbcore.tables.dialect import LINE, LINE_END, Dialect, Record
from nbcore.tables.labels import label_key
from nbcore.tables.layout import Layout
from nbcore.tables.numbers import is_number
from nbcore.tables.options import SPACES
from nbcore.tables.source import count_lines

# Rows are parsed in parts of about this size: small enough to cancel between, and to share
# among threads, and large enough that pandas' cost for each column of each part stays small.
PART_BYTES = 1 << 22
PART_BYTES_A_COLUMN = 1 << 14
_LINES_NAMED = 5
_TITLE_LINES = 5
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|totale|totaal|sum|summe|gesamt|average|mean):?")

_BLANK = "Blank rows were skipped"
_HEADER = "The header is repeated further down, and was skipped there"
_TITLE = "Comments or titles among the rows were skipped"
_RAGGED = "Some rows end in more or fewer separators than the rest, and were read all the same"
_SPANNING = (
    "A quoted cell runs over lines that each look like a whole row; if the quotes are strays, "
    "rows were merged"
)
_TOTALS = "The last row holds totals, and was left out"


@dataclass
class _Tally:
    """A count of lines, and the first few by name."""

    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, description: str) -> None:
        self.count += 1
        if len(self.first) < _LINES_NAMED:
            self.first.append(description)

    def __str__(self) -> str:
        return listed(self.first, _LINES_NAMED, self.count)


@dataclass(frozen=True)
class Scan:
    """`parts` hold whole, sound rows and nothing else."""

    parts: list[bytes]
    notices: tuple[Notice, ...]
    damaged: int
    damage: str
    # Quotes that do not close, or that seem to swallow rows.
    quote_faults: int
    last_line: int
    ends_in_line_end: bool


def refuse_long_row(line: int) -> NoReturn:
    raise Refusal(
        f"line {line:,} is longer than the limit of {limits.ROW_BYTES // 10**6} MB for a row "
        "and its cells. Shorten it, or check that this file is a table."
    )


def whole_lines(text: bytes) -> int:
    """Where the last line that is surely whole ends: a final CR may be half of a CRLF."""
    return max(text.rfind(b"\n"), text.rfind(b"\r", 0, -1)) + 1


def scan(blocks: Iterable[bytes], line: int, dialect: Dialect, layout: Layout) -> Scan:
    """`blocks` start at the first row, which is on `line`."""
    scanner = _Scanner(line, dialect, layout)
    pending = b""
    for block in blocks:
        text = pending + block
        first = LINE.match(text)
        if (first.end() if first else len(text)) > limits.ROW_BYTES:
            refuse_long_row(scanner.line)
        pending = text[scanner.take(text, whole_lines(text), more=True) :]
    closed = not pending or pending.endswith((b"\n", b"\r"))
    text = pending if closed else pending + b"\n"
    scanner.take(text, len(text), more=False)
    return scanner.finish(closed)


class _Scanner:
    def __init__(self, line: int, dialect: Dialect, layout: Layout) -> None:
        self.line = line
        self._dialect = dialect
        self._layout = layout
        self._parts: list[bytes] = []
        self._pieces: list[bytes] = []
        self._size = 0
        self._last_row_line = 0
        self._tallies: dict[str, _Tally] = defaultdict(_Tally)
        self._damage = _Tally()
        self._quote_faults = 0
        # Blank rows and titles count only once it is known what follows them.
        self._blanks: list[int] = []
        self._maybe_titles: list[Record] = []
        self._header_keys = [label_key(name) for name in layout.header or [] if name.strip()]
        no_row = dialect.blank_pattern + rb"|[| ]*+(?::?---|```)"
        if layout.header:
            no_row += rb'|[ \t"%s]*+(?i:%s)' % (
                re.escape(dialect.mark.encode()),
                re.escape(
                    next((name.strip() for name in layout.header if name.strip()), "").encode()
                ),
            ) + rb'[ "]*+[ \t\r\n%s]' % re.escape(dialect.mark.encode())
        self._suspect = re.compile(rb"\n(?:%s)" % no_row)
        self._run = re.compile(
            rb"(?:(?!%s)%s)*+" % (no_row, dialect.rows_pattern(layout.width, layout.padding))
        )

    def take(self, text: bytes, end: int, *, more: bool) -> int:
        """Sort `text[:end]`, and say how far that got: an open quote may need `more` text."""
        if lines := self._plainly_sound(text[:end]):
            self._keep(text[:end], lines)
            return end
        start = 0
        while start < end:
            run = self._run.match(text, start, end)
            if run and run.end() > start:
                self._keep_run(run[0])
                start = run.end()
                continue
            record = self._dialect.record_at(text, start, end, self.line)
            waiting = more and record.broken and end - start <= limits.ROW_BYTES
            if waiting and self._dialect.is_open(text, start, end):
                break
            self._sort(record, text[start : record.end])
            start = record.end
        return start

    def finish(self, closed: bool) -> Scan:
        self._settle_titles()
        self._close_part()
        self._drop_totals()
        notices = [
            Notice(f"{what} ({'line' if tally.count == 1 else 'lines'} {tally}).")
            for what, tally in self._tallies.items()
        ]
        if self._damage.count:
            notices.insert(
                0, Notice(f"Left out {counted(self._damage.count, 'damaged row')}: {self._damage}.")
            )
        return Scan(
            [part for part in self._parts if part],
            tuple(notices),
            self._damage.count,
            str(self._damage),
            self._quote_faults,
            self._last_row_line,
            closed or self._last_row_line < self.line - 1,
        )

    def _plainly_sound(self, text: bytes) -> int:
        """The number of rows, if a look at the separators alone shows that all are sound.

        This is several times as quick as the pattern, and settles most files.
        """
        if self._dialect.separator == SPACES or self._layout.padding:
            return 0
        mark = self._dialect.mark.encode()
        structure = mark + (b'"\r\n' if self._dialect.quoting else b"\r\n")
        skeleton = text.translate(None, bytes(range(256)).translate(None, structure))
        if b'"' in skeleton:
            skeleton = skeleton.replace(b'""', b"")
        row = mark * (self._layout.width - 1) + (b"\r\n" if text.endswith(b"\r\n") else b"\n")
        lines = len(skeleton) // len(row)
        if skeleton != row * lines or (b"\r" in row and text.count(b"\r\n") != lines):
            return 0
        return 0 if self._suspect.search(b"\n" + text) else lines

    def _keep_run(self, rows: bytes) -> None:
        if self._dialect.quoting and b'"' in rows and self._layout.width > 1:
            self._note_swallowed_rows(rows)
        self._keep(rows, count_lines(rows))

    def _note_swallowed_rows(self, rows: bytes) -> None:
        """Two stray quotes in one column make a sound row out of all the rows between them."""
        mark, gaps = self._dialect.mark.encode(), self._layout.width + self._layout.padding - 1
        opened: int | None = None
        for offset, line in enumerate(rows.splitlines()):
            if line.count(mark) != gaps:
                opened = None
            elif line.count(b'"') % 2 and opened is not None:
                self._tallies[_SPANNING].add(f"{self.line + opened:,}")
                self._quote_faults += 1
                opened = None
            elif line.count(b'"') % 2 and (line[:1] == b'"' or mark + b'"' in line):
                opened = offset

    def _keep(self, rows: bytes, lines: int) -> None:
        self._settle_titles()
        for line in self._blanks:
            self._tallies[_BLANK].add(f"{line:,}")
        self._blanks.clear()
        if self._size >= max(PART_BYTES, self._layout.width * PART_BYTES_A_COLUMN):
            self._close_part()
        self._pieces.append(rows)
        self._size += len(rows)
        self.line += lines
        self._last_row_line = self.line - 1

    def _close_part(self) -> None:
        self._parts.append(b"".join(self._pieces))
        self._pieces, self._size = [], 0

    def _sort(self, record: Record, text: bytes) -> None:
        """Decide on a line that is not plainly a row."""
        layout, lines, place = self._layout, count_lines(text), f"{self.line:,}"
        size, usual = len(record.cells), layout.width + layout.padding
        if record.is_blank:
            if self._last_row_line:
                self._blanks.append(self.line)
        elif self._is_header(record):
            for title in self._maybe_titles:
                self._tallies[_TITLE].add(f"{title.line:,}")
            self._maybe_titles.clear()
            self._tallies[_HEADER].add(place)
        elif not record.broken and size == usual and record.reach <= layout.width:
            return self._keep(text, lines)
        elif record.is_comment and size != usual:
            self._tallies[_TITLE].add(place)
        elif self._is_only_ragged(record):
            self._tallies[_RAGGED].add(place)
            return self._keep(self._rewritten(record.cells), lines)
        elif size == 1 and len(self._maybe_titles) < _TITLE_LINES:
            self._maybe_titles.append(record)
        else:
            self._settle_titles()
            self._report(record, lines)
        self.line += lines
        return None

    def _is_header(self, record: Record) -> bool:
        return bool(self._header_keys) and self._header_keys == [
            label_key(cell) for cell in record.cells if cell.strip()
        ]

    def _is_only_ragged(self, record: Record) -> bool:
        layout, size = self._layout, len(record.cells)
        if record.broken or record.reach > layout.used:
            return False
        # A short row that ends in an empty cell may have lost any one of its cells.
        return size > layout.width + layout.padding or size == record.reach >= layout.needed

    def _rewritten(self, cells: list[str]) -> bytes:
        usual = self._layout.width + self._layout.padding
        cells = (cells + [""] * usual)[:usual]
        if self._dialect.quoting:
            cells = ['"' + cell.replace('"', '""') + '"' for cell in cells]
        return (self._dialect.mark.join(cells) + "\n").encode()

    def _settle_titles(self) -> None:
        """No header followed these lines of one cell, so they were damaged rows."""
        for record in self._maybe_titles:
            self._report(record, 1)
        self._maybe_titles.clear()

    def _report(self, record: Record, lines: int) -> None:
        place = f"line {record.line:,}"
        if lines > 1:
            place = f"the row on lines {record.line:,}–{record.line + lines - 1:,}"
        if record.broken:
            self._quote_faults += 1
            self._damage.add(f"{place} has a quote that is not closed where its cell ends")
        else:
            usual = self._layout.width + self._layout.padding
            size = len(record.cells)
            size, usual = (size, usual) if size != usual else (record.reach, self._layout.width)
            self._damage.add(f"{place} has {counted(size, 'cell')} instead of {usual:,}")

    def _drop_totals(self) -> None:
        part = self._parts[-1]
        start = whole_lines(re.sub(LINE_END + rb"\Z", b"", part[-limits.ROW_BYTES :]) + b" ")
        start += max(len(part) - limits.ROW_BYTES, 0)
        last = self._dialect.record_at(part, start, len(part), self._last_row_line)
        label, *rest = [cell.strip() for cell in last.cells if cell.strip()] or [""]
        is_total = _TOTAL.fullmatch(label.lower()) and rest and all(map(is_number, rest))
        if is_total and start and not any(label.encode() in each[:start] for each in self._parts):
            self._parts[-1] = part[:start]
            self._tallies[_TOTALS].add(f"{last.line:,}")
