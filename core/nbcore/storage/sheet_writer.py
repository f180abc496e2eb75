"""Writes the one sheet of an xlsx workbook, a row at a time."""

import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from nbcore import limits
from nbcore.messages import Refusal
from nbcore.storage.sheet_cells import SheetValue

SHEET_ROWS = 1_048_575
_CELL_LETTERS = 32_767
_USUAL_WIDTH = 8
# Reaching the limit takes minutes. Once this share of it is written, the rows so far speak for the
# rest, if they point this many times past it.
_TELLING_SHARE, _CLEARLY = 0.02, 1.5


class SheetWriter:
    """Text is only ever written as a string, so none becomes a formula or a link."""

    def __init__(self, book: Any, name: str) -> None:
        self._book, self._sheet = book, book.add_worksheet(name)
        self._sheet.freeze_panes(1, 0)
        self._formats: dict[str, Any] = {"": None}
        self._widths: dict[int, int] = {}

    def write(self, line: int, place: int, cell: SheetValue | str) -> None:
        if isinstance(cell, str):
            self._write_text(line, place, cell)
        elif isinstance(cell.value, bool):
            self._sheet.write_boolean(line, place, cell.value)
        else:
            self._sheet.write_number(line, place, cell.value, self._format(cell.shape))
            # A date or an amount that does not fit its column is shown as ####.
            if cell.letters > self._widths.get(place, _USUAL_WIDTH):
                self._widths[place] = cell.letters
                self._sheet.set_column(place, place, cell.letters + 1)

    def check_size(self, share_done: float) -> None:
        size, most = self._sheet.row_data_fh.tell(), limits.SHEET_BYTES
        if size > most * min(max(_TELLING_SHARE, _CLEARLY * share_done), 1):
            raise _too_large()

    def close(self) -> None:
        """Lets go of the rows' scratch file."""
        self._sheet.row_data_fh.close()

    def _format(self, shape: str) -> Any:
        if shape not in self._formats:
            self._formats[shape] = self._book.add_format({"num_format": shape})
        return self._formats[shape]

    def _write_text(self, line: int, place: int, text: str) -> None:
        if len(text) > _CELL_LETTERS:
            raise Refusal(
                f"Row {line:,} has a cell of more than the {_CELL_LETTERS:,} characters that a "
                "workbook holds. Export as CSV instead."
            )
        # XlsxWriter takes a string in <r> tags for its own markup; in pieces, it stays text.
        if text.startswith("<r>") and text.endswith("</r>"):
            self._sheet.write_rich_string(line, place, text[:1], text[1:2], text[2:])
        elif text:
            self._sheet.write_string(line, place, text)


@contextmanager
def sheet_writer(stream: BinaryIO, name: str) -> Iterator[SheetWriter]:
    import xlsxwriter

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": scratch})
        with closing(SheetWriter(book, name)) as writer:
            yield writer
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None
            except xlsxwriter.exceptions.FileSizeError as error:
                # XlsxWriter leaves its zip open, which must go before the stream is closed.
                traceback.clear_frames((error.__context__ or error).__traceback__)
                raise _too_large() from None


def _too_large() -> Refusal:
    return Refusal(
        f"These rows are too much for a workbook, which holds {limits.SHEET_BYTES / 1e9:g} GB "
        "before packing. Export as CSV instead, or export fewer rows or columns."
    )
