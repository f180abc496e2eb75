"""Finds where the table starts, which line is its header, and how many cells a row has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from nbcore.messages import Cure, Notice, counted, quoted
from nbcore.tables.dialect import Record
from nbcore.tables.header import Votes, weigh
from nbcore.tables.labels import name_key
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import is_number
from nbcore.tables.options import Guide
from nbcore.tables.separator import usual_width

_MOST_TITLES = 30


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    # The header as it stands in the text, to know it again further down.
    header_text: bytes
    # Where the rows start, as an offset into the text.
    start: int
    width: int
    # Empty cells that most rows carry past `width`.
    padding: int
    # Cells up to the last named one: no row may have fewer.
    needed: int
    # Cells up to the last one that is in use: past these, empty ones mean nothing.
    used: int
    title_lines: int
    rows: list[list[str]]
    notices: tuple[Notice, ...]


def find_layout(
    head: bytes,
    records: Sequence[Record],
    header: bool | None,
    missing: MissingWords,
    guide: Guide | None,
    titles_known: bool,
) -> Layout:
    """`records` are the first rows of `head`. `titles_known` says that none is a title."""
    judge = _Judge(records, missing)
    first = 0 if titles_known else judge.first_after_titles()
    named = _named_by_guide(records[: first + 3], guide) if header is not False else None
    notices: list[Notice] = []
    if named is not None:
        first, header = named, True
    elif header is None:
        header, doubt = judge.is_header(first, guide)
        if doubt:
            notices.append(_doubt(records[first], header))
    body = first + header
    if header and judge.is_second_heading(body):
        notices.append(
            Notice(
                f"Line {records[body].line:,} ({_excerpt(records[body])}) was skipped: it looks "
                "like units or a second heading, not a row of data.",
                Cure.CHANGE_READING,
            )
        )
        body += 1
    if first:
        notices.append(
            Notice(
                f"{counted(first, 'line')} above the table, starting with "
                f"{_excerpt(records[0])}, {'was' if first == 1 else 'were'} skipped as a title.",
                Cure.CHANGE_READING,
            )
        )
    heading = records[first] if header else None
    names = judge.names(first) if header else None
    width, padding, needed, used = _widths(names, records[body:])
    return Layout(
        header=names and (names + [""] * width)[:width],
        header_text=head[heading.start : heading.end].rstrip(b"\r\n") if heading else b"",
        start=records[body - 1].end if header else records[first].start,
        width=width,
        padding=padding,
        needed=needed,
        used=used,
        title_lines=first,
        rows=[each.cells for each in records[body:] if len(each.cells) == width + padding],
        notices=tuple(notices),
    )


def _widths(names: list[str] | None, rows: Sequence[Record]) -> tuple[int, int, int, int]:
    usual = usual_width(rows) if rows else len(names or [])
    reach = max((each.reach for each in rows if len(each.cells) == usual), default=0)
    if names is None:
        return usual, 0, reach, reach
    named = Record(0, 0, 0, names).reach
    width = max(named, min(len(names), usual))
    usual_rows = [each for each in rows if len(each.cells) == usual]
    padded = sum(each.reach <= width for each in usual_rows) > 0.8 * len(usual_rows)
    return width, max(usual - width, 0) if padded else 0, named, max(named, min(reach, width))


def _named_by_guide(records: Sequence[Record], guide: Guide | None) -> int | None:
    """The line that names most of a model's columns, if any names one."""
    known = {name_key(name) for name in guide.names} if guide else set()
    matches = [len(known & set(map(name_key, record.cells))) for record in records]
    best = max(matches)
    # One match in a wide row may be a value that happens to be a column's name.
    first = matches.index(best)
    return first if best > 1 or (best and not any(map(is_number, records[first].cells))) else None


def _excerpt(record: Record) -> str:
    return quoted(", ".join(cell.strip() for cell in record.cells if cell.strip()), 40)


def _doubt(record: Record, header: bool) -> Notice:
    taken = (
        "the header, though it could be a row" if header else "a row, though it could be a header"
    )
    return Notice(
        f"Line {record.line:,} ({_excerpt(record)}) was taken as {taken}.", Cure.CHANGE_READING
    )


class _Judge:
    """Judges the first lines of a file against the rows that follow them."""

    def __init__(self, records: Sequence[Record], missing: MissingWords) -> None:
        self._records = records
        self._missing = missing
        self._votes = cache(self._weigh)
        self._width = usual_width(records)
        full = sorted(each.filled for each in records if len(each.cells) == self._width)
        self._usual_filled = full[len(full) // 2]

    def first_after_titles(self) -> int:
        last = len(self._records) - 1
        return next((index for index in range(last) if not self._is_title(index)), last)

    def is_header(self, index: int, guide: Guide | None) -> tuple[bool, bool]:
        """The verdict, and whether it is in doubt."""
        cells = self._records[index].cells
        votes = self._votes(index)
        if votes.header or votes.data:
            weaker, stronger = sorted((votes.header, votes.data))
            return votes.header >= votes.data, weaker * 3 > stronger
        numbers = sum(map(is_number, cells))
        if numbers == len(cells) or (guide and len(self._records) == 1):
            return False, False
        return max(map(len, cells)) < 80, len(self._records) > 1

    def is_second_heading(self, index: int) -> bool:
        if index >= len(self._records) - 2 or len(self._records[index].cells) != self._width:
            return False
        record, votes = self._records[index], self._votes(index)
        if votes.data or record.cells == self._records[index - 1].cells:
            return False
        if all(cell.strip() in ("", "-", "[-]", "(-)") for cell in record.cells):
            return self._width > 1
        return self._width > 1 and votes.words_over_numbers > 0

    def names(self, index: int) -> list[str]:
        record = self._records[index]
        cells = list(record.cells)
        if cells[0].startswith("# "):  # numpy writes a header as a comment.
            cells[0] = cells[0][2:]
        elif cells[0] == "#" and len(cells) == self._width + 1:
            del cells[0]
        return ["", *cells] if self._lacks_row_name(index) else cells

    def _lacks_row_name(self, index: int) -> bool:
        """R writes its row names under no heading at all."""
        rows = [each for each in self._records[index + 1 :] if len(each.cells) == self._width]
        firsts = [each.cells[0].strip() for each in rows]
        return (
            len(self._records[index].cells) == self._width - 1 > 1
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
        # Groups repeat or leave gaps over the names; units do so under them.
        return distinct > rival + (not above.cells[0].strip()) or (
            distinct == rival and set_apart and votes.words_over_numbers > 0
        )

    def _fits(self, record: Record) -> bool:
        return record.reach <= self._width <= len(record.cells)
