"""Blocks of cells, to and from the clipboard."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nbcore.reading.dialect import Dialect
from nbcore.reading.header import weigh
from nbcore.reading.separator import find_separator
from nbcore.storage.export import inert
from nbcore.tables.formula_guard import unguarded
from nbcore.tables.labels import name_key
from nbcore.tables.missing import MissingWords
from nbcore.tables.options import ONE_COLUMN, SEPARATOR_NAMES
from nbgui.session.sheet import MOST_COLUMNS, MOST_LETTERS, MOST_ROWS, Block, Sheet, too_large

_ROWS_WEIGHED = 200
# With a separator or two quotes for each cell.
_LONGEST_TEXT = MOST_LETTERS + 3 * MOST_ROWS * MOST_COLUMNS


@dataclass(frozen=True)
class Pasted:
    sheet: Sheet
    rows: range
    columns: range
    # What was decided about the headings, if anything; and the name of what the lines were cut at.
    remark: str = ""
    split_at: str = ""


def tabbed_text(block: Iterable[Sequence[str]]) -> str:
    """Tab-separated, as spreadsheets paste it."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(inert, x) for x in block)
    return text.getvalue()


def pasted(sheet: Sheet, rows: range, columns: range, text: str, *, may_split: bool) -> Pasted:
    """At the corner of the selected `rows` and `columns`, all of which a single cell fills.

    Text with no tabs may be a whole table from a page, so in the first column it `may_split`.
    """
    top, left = rows.start, columns.start
    block, separator = block_in(text, may_split and not left)
    width, remark = len(block[0]), ""
    if (len(block), width) == (1, 1):
        block, width = [[*block[0]] * len(columns)] * len(rows), len(columns)
    elif len(block) > 1:
        (headings,) = sheet.block(range(1), range(left, left + width))
        if top and any(headings) and [*map(name_key, headings)] == [*map(name_key, block[0])]:
            block, remark = block[1:], "The first line repeats the headings, and was left out."
        elif not top and not any(headings) and _starts_with_a_row(block):
            top, remark = 1, "The first line looks like a row, so type the headings above it."
    area = range(top, top + len(block)), range(left, left + width)
    split_at = SEPARATOR_NAMES[separator] if separator else ""
    return Pasted(sheet.with_block(top, left, block), *area, remark, split_at)


def block_in(text: str, may_split: bool) -> tuple[Block, str]:
    """Rows of one length; and their separator, if that had to be guessed."""
    if len(text) > _LONGEST_TEXT:
        raise too_large()
    data = text.replace("\0", "").encode(errors="replace")
    lines = data.rstrip(b"\r\n").splitlines()
    if len(lines) > 10 * MOST_ROWS:  # A cell may have several lines.
        raise too_large()
    separator = ONE_COLUMN
    if may_split and len(lines) > 1 and b"\t" not in data:
        separator = find_separator(data + b"\n", 0, None)
    rows = _split(data, separator) if separator else _tabbed(data)
    width = max(map(len, rows), default=0) or 1
    if width > 10 * MOST_COLUMNS or len(rows) * width > 2 * MOST_ROWS * MOST_COLUMNS:
        raise too_large()
    block = [[unguarded(x.strip()) for x in row] + [""] * (width - len(row)) for row in rows]
    return block or [[""]], separator


def _tabbed(data: bytes) -> list[list[str]]:
    """Blank lines are blank cells. Quotes are text, unless all of them are in order."""
    try:
        text = io.StringIO(data.decode(), newline="")
        return list(csv.reader(text, delimiter="\t", strict=True))
    except csv.Error:
        return [line.decode().split("\t") for line in data.splitlines()]


def _split(data: bytes, separator: str) -> list[list[str]]:
    rows = [record.cells for record in Dialect(separator).records(data + b"\n")]
    is_ruled = separator == "|" and not any(row[0].strip() or row[-1].strip() for row in rows)
    return [row[1:-1] for row in rows] if is_ruled else rows


def _starts_with_a_row(block: Block) -> bool:
    votes = weigh(block[0], block[1:_ROWS_WEIGHED], MissingWords())
    return votes.data > votes.header
