"""What calamine leaves out of an xlsx sheet: what is hidden, long digits, and leading zeros.

The sheet's XML is searched and not parsed, since a parser in Python would take longer than all
the rest of the reading.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from nbcore.reading.sheet_details import SheetDetails, add_run, column_place
from nbcore.reading.source import BLOCK_BYTES

_HIDDEN = re.compile(rb"""hidden=["'](?:1|true)["']""")
_LONG_NUMBER = re.compile(rb"v>(-?[1-9][0-9]{15,39})(?:\.0*)?</")
_TAG = re.compile(rb"<(?:\w+:)?(\w+)([^<>]*)")
_ATTRIBUTE = re.compile(rb"""(\w+)=["']([^"']*)""")
_CELL = re.compile(rb"""\sr=["']([A-Z]{1,3})([1-9][0-9]{0,8})["']""")
_ZEROS = re.compile(r"(0{2,30})(?:;@)?")
# From a value back to its cell: <v>, </f>, <f> and <c>.
_TAGS_BACK_TO_A_CELL = 4


def xlsx_details(
    archive: ZipFile, sheet: str, height: int, check: Callable[[], None]
) -> SheetDetails:
    """`height` is the number of rows in use. `check` may raise, to cancel."""
    details = SheetDetails()
    parts = {name.lower(): name for name in archive.namelist()}
    styles = parts.get("xl/styles.xml")
    widths = _padding_styles(ElementTree.fromstring(archive.read(styles))) if styles else {}
    for text in _whole_rows(archive, parts[_sheet_part(archive, parts, sheet).lower()]):
        check()
        _find_hidden(text, details)
        _find_digits(text, details)
        if widths:
            _find_padded(text, widths, height, details)
    return details


def _sheet_part(archive: ZipFile, parts: dict[str, str], sheet: str) -> str:
    book, links = (
        ElementTree.fromstring(archive.read(parts[name]))
        for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    link_of = {
        each.get("name"): value
        for each in book.iterfind(".//{*}sheet")
        for key, value in each.items()
        if key.endswith("}id")
    }
    target = {each.get("Id"): each.get("Target", "") for each in links}[link_of[sheet]]
    start = "/" if target.startswith("xl/") else "/xl"
    return posixpath.normpath(posixpath.join(start, target)).lstrip("/")


def _padding_styles(styles: ElementTree.Element) -> dict[bytes, int]:
    """The styles whose format is only zeros, each with how many."""
    widths = {
        each.get("numFmtId"): len(zeros[1])
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if (zeros := _ZEROS.fullmatch(each.get("formatCode", "")))
    }
    formats = (each.get("numFmtId") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % style: widths[each] for style, each in enumerate(formats) if each in widths}


def _whole_rows(archive: ZipFile, part: str) -> Iterator[bytes]:
    pending: list[bytes] = []
    with archive.open(part) as stream:
        while block := stream.read(BLOCK_BYTES):
            rows, end, rest = block.rpartition(b"row>")
            if end:
                yield b"".join((*pending, rows, end))
                pending.clear()
            pending.append(rest)
    yield b"".join(pending)


def _find_hidden(text: bytes, details: SheetDetails) -> None:
    tags = (_tag_around(text, found.start()) for found in _HIDDEN.finditer(text))
    for tag in filter(None, tags):
        numbers = {
            name: int(value)
            for name, value in _ATTRIBUTE.findall(tag[2])
            if value.isdigit() and len(value) < 10
        }
        if tag[1] == b"row" and b"r" in numbers:
            add_run(details.hidden_rows, numbers[b"r"] - 1, numbers[b"r"])
        elif tag[1] == b"col" and numbers.keys() >= {b"min", b"max"}:
            add_run(details.hidden_columns, numbers[b"min"] - 1, numbers[b"max"])


def _find_digits(text: bytes, details: SheetDetails) -> None:
    for number in _LONG_NUMBER.finditer(text):
        start = number.start()
        for _ in range(_TAGS_BACK_TO_A_CELL):
            start = max(text.rfind(b"<", 0, start), 0)
            if (tag := _TAG.match(text, start)) and (cell := _cell_of(tag)):
                row, column = cell
                details.digits.setdefault(column, {})[row] = number[1].decode()
                break


def _find_padded(text: bytes, widths: dict[bytes, int], height: int, details: SheetDetails) -> None:
    for style in re.finditer(rb""" s=["'](%s)["']""" % b"|".join(widths), text):
        tag = _tag_around(text, style.start())
        # A tag that closes itself is an empty cell.
        if tag and not tag[2].endswith(b"/") and (cell := _cell_of(tag)) and cell[0] < height:
            row, column = cell
            if column not in details.widths:
                details.widths[column] = bytearray(height)
            details.widths[column][row] = widths[style[1]]


def _tag_around(text: bytes, place: int) -> re.Match[bytes] | None:
    """None where `place` is in a cell's text and in no tag."""
    tag = _TAG.match(text, max(text.rfind(b"<", 0, place), 0))
    return tag if tag and tag.end() > place else None


def _cell_of(tag: re.Match[bytes]) -> tuple[int, int] | None:
    address = _CELL.search(tag[2]) if tag[1] == b"c" else None
    return (int(address[2]) - 1, column_place(address[1])) if address else None
