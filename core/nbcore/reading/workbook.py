"""One sheet of a workbook is rewritten as CSV text, so that one reader serves every source."""

import re
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import partial
from itertools import chain, islice, repeat
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

import python_calamine as calamine

from nbcore import limits
from nbcore.file_copy import File
from nbcore.formatting import exact
from nbcore.messages import Cure, Refusal, names, quoted
from nbcore.progress import Progress
from nbcore.reading.csv_text import csv_blocks, drained
from nbcore.reading.merged_cells import MergedRows
from nbcore.reading.ods_details import ods_details
from nbcore.reading.sheet_details import Merge, SheetDetails, column_place, hidden_notices
from nbcore.reading.source import Source, check_unpacked_size, check_width
from nbcore.reading.xlsx_details import xlsx_details

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')
# From here on, 15 digits no longer tell whole numbers apart.
_LONG_NUMBER = 1e15
# An xlsb workbook has no XML parts, and calamine forgives faults that a parser does not.
_NO_DETAILS = (LookupError, ValueError, ParseError, ExpatError)


def open_sheet(file: File, wanted: str | None, progress: Progress) -> Source:
    """The wanted sheet, or else the first visible one that holds a table."""
    try:
        _check_size(file)
        # Given a stream, calamine goes by the content and not by the name's ending.
        with file.open("rb") as stream, calamine.CalamineWorkbook.from_filelike(stream) as book:
            sheets = _worksheets(book)
            sheet = _choose(book, sheets, wanted)
        check_width(sheet.width)
        if sheet.start is None:
            raise Refusal(
                f"its sheet {quoted(sheet.name)} is empty. Choose another.", Cure.CHANGE_READING
            )
        top, left = sheet.start
        details = _details(file, sheet, top + sheet.height, progress)
    except calamine.PasswordError:
        raise Refusal("it is protected by a password. Save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise Refusal(
            "it is a damaged workbook, or an archive or document of another kind. "
            "Unpack it, or save the table again as CSV or xlsx."
        ) from None
    rows = MergedRows(_rows(sheet, top, left, details, progress), details.merges, top, left)
    # The empty rows above stay, so that messages number the lines as the sheet does.
    blocks = csv_blocks(chain(repeat([""] * sheet.width, top), rows))
    if rows.may_fill:
        blocks = drained(deque(blocks))  # The notice needs every row to have been seen.
    used = range(top, top + sheet.height), range(left, left + sheet.width)
    notices = (*rows.notices(), *hidden_notices(details, *used, rows.headings))
    return Source(
        blocks, form="workbook", sheet=sheet.name, sheets=sheets, is_csv=True, notices=notices
    )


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


def _is_zip(file: File) -> bool:
    with file.open("rb") as stream:
        return zipfile.is_zipfile(stream)


def _check_size(file: File) -> None:
    """calamine lays a sheet out as a full grid, so one far cell can cost gigabytes."""
    if not _is_zip(file):
        return
    with file.open("rb") as packed, zipfile.ZipFile(packed) as archive:
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            if not member.filename.startswith("xl/worksheets/"):
                continue
            with archive.open(member) as stream:
                corner = _DIMENSION.search(stream.read(4096))
            if corner and (column_place(corner[1]) + 1) * int(corner[2]) > limits.SHEET_CELLS:
                raise Refusal(
                    f"a sheet reaches to cell {(corner[1] + corner[2]).decode()}, past the limit "
                    f"of {limits.SHEET_CELLS:,} cells. Delete what lies outside the table, "
                    "or save it as CSV."
                )


def _details(
    file: File, sheet: calamine.CalamineSheet, height: int, progress: Progress
) -> SheetDetails:
    details, check = SheetDetails(), partial(progress, 0)
    if _is_zip(file):
        with file.open("rb") as packed, zipfile.ZipFile(packed) as archive, suppress(*_NO_DETAILS):
            if "content.xml" in archive.namelist():
                details = ods_details(archive, sheet.name, check)
            else:
                details = xlsx_details(archive, sheet.name, height, check)
    details.merges += (Merge(*start, *end) for start, end in sheet.merged_cell_ranges or ())
    return details


def _rows(
    sheet: calamine.CalamineSheet, top: int, left: int, details: SheetDetails, progress: Progress
) -> Iterator[list[str]]:
    """Those in use, from the sheet's row `top` and column `left`."""
    places = range(sheet.width)
    digits = [(at, details.digits[left + at]) for at in places if left + at in details.digits]
    widths = [(at, details.widths[left + at]) for at in places if left + at in details.widths]
    for number, row in enumerate(islice(sheet.iter_rows(), top, None), top):
        if number % 256 == 0:
            progress((number - top) / sheet.height)
        cells = [_spelled(cell) for cell in row]
        for at, by_row in digits:
            cells[at] = by_row.get(number, cells[at])
        for at, width in widths:
            if cells[at].isdecimal() and not isinstance(row[at], str):
                cells[at] = cells[at].zfill(width[number])
        yield cells


def _spelled(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits; the rest is the noise of its binary arithmetic.
        return exact(float(f"{cell:.15g}") if abs(cell) < _LONG_NUMBER else cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        return _elapsed(cell)
    if isinstance(cell, datetime | time) and cell.microsecond:
        return str(cell).rstrip("0")
    return str(cell)


def _elapsed(span: timedelta) -> str:
    """As a spreadsheet shows it, with hours past 24.

    >>> _elapsed(timedelta(days=1, minutes=5, seconds=0.5))
    '24:05:00.5'
    """
    hours, rest = divmod(abs(span), timedelta(hours=1))
    minutes, seconds = divmod(rest.seconds, 60)
    fraction = f".{rest.microseconds:06}".rstrip("0") if rest.microseconds else ""
    return f"{'-' * (span < timedelta())}{hours}:{minutes:02}:{seconds:02}{fraction}"
