"""What calamine leaves out of an ods sheet: its merged cells, and what is hidden."""

import re
from collections.abc import Callable, Iterator
from xml.parsers import expat
from zipfile import ZipFile

from nbcore.reading.sheet_details import Merge, SheetDetails, add_run
from nbcore.reading.source import BLOCK_BYTES

_HIDDEN = ("collapse", "filter")
_SIGNS = (
    re.compile(rb"""rows-spanned=(?!["']1["'])"""),
    re.compile(rb"""visibility=["'](?:collapse|filter)"""),
)
_LONGEST_SIGN = 32


def ods_details(archive: ZipFile, sheet: str, check: Callable[[], None]) -> SheetDetails:
    """`check` may raise, to cancel."""
    walk = _Walk(sheet)
    if _may_have_details(_content(archive, check)):  # Parsing is slow, and seldom needed.
        parser = expat.ParserCreate()
        parser.StartElementHandler = walk.start
        for block in _content(archive, check):
            parser.Parse(block)
    return walk.details


def _content(archive: ZipFile, check: Callable[[], None]) -> Iterator[bytes]:
    with archive.open("content.xml") as stream:
        while block := stream.read(BLOCK_BYTES):
            check()
            yield block


def _may_have_details(blocks: Iterator[bytes]) -> bool:
    text = b""
    for block in blocks:
        text = text[-_LONGEST_SIGN:] + block
        if any(sign.search(text) for sign in _SIGNS):
            return True
    return False


class _Walk:
    """Counts rows and cells, since an ods file gives them no addresses."""

    def __init__(self, sheet: str) -> None:
        self.details = SheetDetails()
        self._sheet = sheet
        self._is_inside = False
        self._row = self._next_row = self._next_column = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._is_inside = attributes.get("table:name") == self._sheet
        elif not self._is_inside:
            return
        elif tag == "table:table-row":
            self._row, self._next_column = self._next_row, 0
            self._next_row += _count(attributes, "rows-repeated")
            if attributes.get("table:visibility") in _HIDDEN:
                add_run(self.details.hidden_rows, self._row, self._next_row)
        elif tag in ("table:table-column", "table:table-cell", "table:covered-table-cell"):
            self._across(attributes)

    def _across(self, attributes: dict[str, str]) -> None:
        column = self._next_column
        self._next_column += _count(attributes, "columns-repeated")
        if attributes.get("table:visibility") in _HIDDEN:
            add_run(self.details.hidden_columns, column, self._next_column)
        height, width = _count(attributes, "rows-spanned"), _count(attributes, "columns-spanned")
        if height > 1 or width > 1:
            merge = Merge(self._row, column, self._row + height - 1, column + width - 1)
            self.details.merges.append(merge)


def _count(attributes: dict[str, str], what: str) -> int:
    return int(attributes.get(f"table:number-{what}", 1))
