"""Sorts a file's lines into sound rows and the rest, and accounts for every line set aside."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NoReturn

from nbcore import limits
from nbcore.messages import Notice, Refusal, counted, listed
from nbcore.reading.chunks import Chunk
from nbcore.reading.dialect import LINE, Dialect, Record
from nbcore.reading.footer import Footer, find_footer
from nbcore.reading.layout import Layout
from nbcore.reading.soundness import SoundRows
from nbcore.reading.source import count_lines
from nbcore.tables.labels import label_key

# Rows are parsed in chunks of about this size: small enough to cancel between, and to share
# among threads, and large enough that pandas' cost for each column of each chunk stays small.
CHUNK_BYTES = 12 << 20
CHUNK_BYTES_A_COLUMN = 1 << 14
# Bare rows are checked this many blocks at once, since each check has a cost of its own. Others
# are slower, and would keep Cancel and the window waiting.
_BATCH_BLOCKS = 6
_LINES_NAMED = 5
_TITLE_LINES = 5
# A footer is looked for in at most this much of the file's end.
_TAIL_LINES = 150
_TAIL_BYTES = 1 << 15
_TAIL_BYTES_A_COLUMN = 32

_BLANK = "Blank rows were skipped"
_HEADER = "The header is repeated further down, and was skipped there"
_TITLE = "Comments, titles or notes were skipped"
_RAGGED = "Some rows end in more or fewer separators than the rest, and were read all the same"
_SPANNING = (
    "A quoted cell runs over lines that each look like a whole row; if the quotes are strays, "
    "rows were merged"
)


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


def refuse_long_row(line: int) -> NoReturn:
    raise Refusal(
        f"line {line:,} is longer than the limit of {limits.ROW_BYTES // 10**6} MB for a row "
        "and its cells. Shorten it, or check that this file is a table."
    )


def whole_lines(text: bytes) -> int:
    """Where the last line that is surely whole ends: a final CR may be half of a CRLF."""
    end = text.rfind(b"\n") + 1
    return text.rfind(b"\r", end, -1) + 1 or end


class Scan:
    """Iterate over it once for the chunks, which hold whole, sound rows and nothing else.

    They come as they are found, so that parsing need not wait. Once the iteration has ended,
    `damage` and `notices` say which lines were left out, and why.
    """

    def __init__(
        self,
        blocks: Iterable[bytes],
        line: int,
        dialect: Dialect,
        layout: Layout,
        keep_footer: bool,
    ) -> None:
        """`blocks` start at the first row, which is on `line`."""
        self.chunks: list[Chunk] = []
        self.damage = _Tally()
        # Quotes that do not close, or that seem to swallow rows.
        self.quote_faults = 0
        self.last_row_line = 0
        self.stops_in_a_row = False
        self._blocks, self._line, self._dialect, self._layout = blocks, line, dialect, layout
        self._keep_footer = keep_footer
        self._footer: Footer | None = None
        self._tail = b""
        self._sound = SoundRows(dialect, layout)
        self._pieces: list[bytes] = []
        self._size = 0
        # Whether the last block held only sound rows, with no quote.
        self._is_bare = False
        self._tallies: dict[str, _Tally] = defaultdict(_Tally)
        # Blank rows and titles count only once it is known what follows them.
        self._blanks: list[int] = []
        self._maybe_titles: list[Record] = []
        self._header_keys = [label_key(name) for name in layout.repeats]
        # The rest of a header of several rows, whose first row has just come again.
        self._header_rows_due: list[Record] = []

    def __iter__(self) -> Iterator[Chunk]:
        pending, blocks = b"", self._all_but_the_tail()
        while batch := list(islice(blocks, _BATCH_BLOCKS if self._is_bare else 1)):
            given = len(self.chunks)
            pending = self._take_batch(pending, batch)
            yield from self.chunks[given:]
        given = len(self.chunks)
        pending = self._take_batch(b"", [self._without_footer(pending + self._tail)])
        closed = pending[-1:] in b"\r\n"
        text = pending if closed else pending + b"\n"
        self._take(text, len(text), more=False)
        self.stops_in_a_row = not closed and self.last_row_line == self._line - 1
        self._settle_titles()
        if self._pieces:
            self._close_chunk()
        yield from self.chunks[given:]

    def notices(self) -> list[Notice]:
        damage = f"Left out {counted(self.damage.count, 'damaged row')}: {self.damage}."
        return [
            *([Notice(damage)] if self.damage.count else []),
            *(
                Notice(f"{what} ({'line' if tally.count == 1 else 'lines'} {tally}).")
                for what, tally in self._tallies.items()
            ),
            *([self._footer.notice()] if self._footer else []),
        ]

    def _all_but_the_tail(self) -> Iterator[bytes]:
        """Holds back the text's end, where a footer may stand."""
        size = _TAIL_BYTES + _TAIL_BYTES_A_COLUMN * self._layout.width
        held = b""
        for block in self._blocks:
            if len(block) < size:
                joined = held + block
                held, block = joined[:-size], joined[-size:]
            if held:
                yield held
            held = block
        # A sheet may end in any number of empty rows.
        filled = held[-size:].rstrip(b' \t\r\n,;|"')
        earlier_lines = filled.splitlines(keepends=True)[:-_TAIL_LINES]
        start = max(len(held) - size, 0) + sum(map(len, earlier_lines))
        self._tail = held[start:]
        if start:
            yield held[:start]

    def _without_footer(self, text: bytes) -> bytes:
        def came_earlier(label: bytes) -> bool:
            return any(each.holds(label) for each in (*self.chunks, Chunk(tuple(self._pieces))))

        if not self._keep_footer:
            whole = text + b"\n"
            self._footer = find_footer(whole, self._line, self._dialect, self._layout, came_earlier)
        return text[: self._footer.records[0].start] if self._footer else text

    def _take_batch(self, pending: bytes, blocks: Sequence[bytes]) -> bytes:
        """Sort all that can be sorted so far, and give back the rest."""
        *earlier, last = blocks
        end = whole_lines(last)
        if earlier and end and not self._header_rows_due:
            rows = b"".join((pending, *earlier, last[:end]))
            if lines := self._sound.count_if_plain(rows):
                self._is_bare = b'"' not in last
                self._keep(rows, lines)
                return last[end:]
        for block in blocks:
            text = pending + block
            first = LINE.match(text)
            if (first.end() if first else len(text)) > limits.ROW_BYTES:
                refuse_long_row(self._line)
            pending = text[self._take(text, whole_lines(text), more=True) :]
        return pending

    def _take(self, text: bytes, end: int, *, more: bool) -> int:
        """Sort `text[:end]`, and say how far that got: an open quote may need `more` text."""
        whole = text[:end]
        lines = 0 if self._header_rows_due else self._sound.count_if_plain(whole)
        self._is_bare = lines > 0 and b'"' not in whole
        if lines:
            self._keep(whole, lines)
            return end
        start = 0
        while start < end:
            run = None if self._header_rows_due else self._sound.run.match(text, start, end)
            if run and run.end() > start:
                self._keep_run(run[0])
                start = run.end()
                continue
            record = self._dialect.record_at(text, start, end, self._line)
            waiting = more and record.broken and end - start <= limits.ROW_BYTES
            if waiting and self._dialect.is_open(text, start, end):
                break
            self._sort(record, text[start : record.end])
            start = record.end
        return start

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
                self._tallies[_SPANNING].add(f"{self._line + opened:,}")
                self.quote_faults += 1
                opened = None
            elif line.count(b'"') % 2 and (line[:1] == b'"' or mark + b'"' in line):
                opened = offset

    def _keep(self, rows: bytes, lines: int) -> None:
        self._settle_titles()
        for line in self._blanks:
            self._tallies[_BLANK].add(f"{line:,}")
        self._blanks.clear()
        # The first chunks are smaller, so that parsing starts sooner.
        usual = CHUNK_BYTES * min(len(self.chunks) + 1, 4) // 4
        if self._size >= max(usual, self._layout.width * CHUNK_BYTES_A_COLUMN):
            self._close_chunk()
        self._pieces.append(rows)
        self._size += len(rows)
        self._line += lines
        self.last_row_line = self._line - 1

    def _close_chunk(self) -> None:
        self.chunks.append(Chunk(tuple(self._pieces)))
        self._pieces, self._size = [], 0

    def _sort(self, record: Record, text: bytes) -> None:
        """Decide on a line that is not plainly a row."""
        layout, lines, place = self._layout, count_lines(text), f"{self._line:,}"
        size, usual = len(record.cells), layout.width + layout.padding
        if record.is_blank:
            if self.last_row_line:
                self._blanks.append(self._line)
        elif self._is_header(record):
            self._skip_titles()
            self._tallies[_HEADER].add(place)
            self._header_rows_due = list(layout.further_rows)
        elif self._continues_header(record):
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
        self._line += lines
        return None

    def _is_header(self, record: Record) -> bool:
        return bool(self._header_keys) and self._header_keys == [
            label_key(cell) for cell in record.cells if cell.strip()
        ]

    def _continues_header(self, record: Record) -> bool:
        due = self._header_rows_due
        continues = bool(due) and due[0].cells[: due[0].reach] == record.cells[: record.reach]
        self._header_rows_due = due[1:] if continues else []
        return continues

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

    def _skip_titles(self) -> None:
        for title in self._maybe_titles:
            self._tallies[_TITLE].add(f"{title.line:,}")
        self._maybe_titles.clear()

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
            self.quote_faults += 1
            self.damage.add(f"{place} has a quote that is not closed where its cell ends")
        else:
            usual = self._layout.width + self._layout.padding
            size = len(record.cells)
            size, usual = (size, usual) if size != usual else (record.reach, self._layout.width)
            self.damage.add(f"{place} has {counted(size, 'cell')} instead of {usual:,}")
