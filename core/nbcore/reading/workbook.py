"""One sheet of a workbook is rewritten as CSV text, so that one reader serves every source."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import python_calamine as calamine

from nbcore import limits
from nbcore.formatting import exact
from nbcore.messages import Cure, Refusal, names, quoted
from nbcore.progress import Progress
from nbcore.reading.source import BLOCK_BYTES, Source, check_unpacked_size, check_width

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')


def open_sheet(path: Path, wanted: str | None, progress: Progress) -> Source:
    """The wanted sheet, or else the first visible one that holds a table."""
    try:
        _check_size(path)
        # Given a stream, calamine goes by the content and not by the name's ending.
        with path.open("rb") as stream, calamine.CalamineWorkbook.from_filelike(stream) as book:
            sheets = _worksheets(book)
            sheet = _choose(book, sheets, wanted)
    except calamine.PasswordError:
        raise Refusal("it is protected by a password. Save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError):
        raise Refusal(
            "it is a damaged workbook, or an archive or document of another kind. "
            "Unpack it, or save the table again as CSV or xlsx."
        ) from None
    check_width(sheet.width)
    blocks = csv_blocks(_rows(sheet, progress))
    return Source(blocks, form="workbook", sheet=sheet.name, sheets=sheets, is_csv=True)


def csv_blocks(rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    size = 0
    for row in rows:
        size += writer.writerow(row)
        if text.tell() >= BLOCK_BYTES:
            # Shared strings and sparse rows can grow far past the file's own size.
            check_unpacked_size(size)
            yield text.getvalue().replace("\0", "").encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().replace("\0", "").encode()


def _worksheets(book: calamine.CalamineWorkbook) -> tuple[str, ...]:
    sheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda each: each.visible != calamine.SheetVisibleEnum.Visible)
    return tuple(each.name for each in sheets)


def _choose(
    book: calamine.CalamineWorkbook, sheets: tuple[str, ...], wanted: str | None
) -> calamine.CalamineSheet:
    if wanted is not None:
        for name in sheets:
            if name.strip().casefold() == wanted.strip().casefold():
                return book.get_sheet_by_name(name)
        raise Refusal(
            f"it has no sheet {quoted(wanted)}. Its sheets are {names(sheets, 10)}.",
            Cure.CHANGE_READING,
        )
    filled = None
    for name in sheets:
        sheet = book.get_sheet_by_name(name)
        if sheet.height > 2 and sheet.width > 1:
            return sheet
        if sheet.height and filled is None:
            filled = sheet
    if filled is None:
        raise Refusal("all its sheets are empty. Choose a file that holds a table.")
    return filled


def _check_size(path: Path) -> None:
    """calamine lays a sheet out as a full grid, so one far cell can cost gigabytes."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            if not member.filename.startswith("xl/worksheets/"):
                continue
            with archive.open(member) as stream:
                corner = _DIMENSION.search(stream.read(4096))
            if corner and _column_number(corner[1]) * int(corner[2]) > limits.SHEET_CELLS:
                raise Refusal(
                    f"a sheet reaches to cell {(corner[1] + corner[2]).decode()}, past the limit "
                    f"of {limits.SHEET_CELLS:,} cells. Delete what lies outside the table, "
                    "or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum(int(26**place) * (letter - 64) for place, letter in enumerate(reversed(letters)))


def _rows(sheet: calamine.CalamineSheet, progress: Progress) -> Iterator[list[str]]:
    height = max(sheet.total_height, 1)
    for number, row in enumerate(sheet.iter_rows()):
        if number % 256 == 0:
            progress(min(number / height, 1))
        yield [_spelled(cell) for cell in row]


def _spelled(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if not isinstance(cell, float):
        return str(cell)
    # A spreadsheet shows 15 digits; the rest is the noise of its binary arithmetic.
    return exact(float(f"{cell:.15g}"))
