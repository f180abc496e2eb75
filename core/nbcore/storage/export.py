"""Predictions as CSV or xlsx: the input's cells, the predicted class, and each probability."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from nbcore.files import atomic_writer
from nbcore.messages import Refusal
from nbcore.model.predictions import Predictions
from nbcore.progress import Progress, unwatched
from nbcore.tables.numbers import is_number
from nbcore.tables.table import unique_names

_SHEET_ROWS = 1_048_575
_SHEET_CELL_LETTERS = 32_767
# A number that a spreadsheet would show again as it was typed.
_SHEET_NUMBER = re.compile(r"-?(?=.{1,15}$)(?:0|[1-9][0-9]*)(?:[.,][0-9]+)?")

_Row = tuple[Sequence[str], str, list[float]]


def inert(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    start = cell.lstrip()
    runs = len(start) > 1 and start[0] in "=+-@＝＋－＠" and not is_number(cell)
    return f"'{cell}" if runs else cell


def write_predictions(
    predictions: Predictions,
    path: Path,
    protect: Iterable[Path | None],
    progress: Progress = unwatched,
) -> None:
    """A workbook, or comma- or tab-separated text, by the ending of `path`."""
    added = ["predicted", *(f"P({name})" for name in predictions.classes)]
    header, _ = unique_names([*predictions.table.names, *added])
    ending = path.suffix.lower()
    if ending in (".xls", ".xlsb", ".xlsm", ".ods", ".gz", ".json", ".arff"):
        raise Refusal(f"Predictions cannot be written as {ending}. End the name in .csv or .xlsx.")
    write = _write_workbook if ending == ".xlsx" else partial(_write_text_file, ending == ".tsv")
    inputs = [predictions.table.reading.path, predictions.model.origin.path, *protect]
    with atomic_writer(path, inputs) as stream:
        write(stream, header, _rows(predictions, progress), predictions)


def _rows(predictions: Predictions, progress: Progress) -> Iterator[_Row]:
    chosen = predictions.chosen.tolist()
    for row, cells in enumerate(predictions.table.typed_rows()):
        if row % 1000 == 0:
            progress(row / len(chosen))
        yield cells, predictions.classes[chosen[row]], predictions.posteriors[row].tolist()


def _write_text_file(
    tabs: bool, stream: BinaryIO, header: list[str], rows: Iterable[_Row], predictions: Predictions
) -> None:
    # The user's spreadsheet opens what it saved: semicolons and decimal commas stay so.
    reading = predictions.table.reading
    decimal = reading.decimal or "."
    separator = "\t" if tabs else ";" if reading.separator == ";" or decimal == "," else ","
    # Without a byte-order mark Excel misreads UTF-8; with one, simpler programs trip.
    is_ascii = reading.encoding == "ascii" and all(map(str.isascii, header))
    text = io.TextIOWrapper(stream, "utf-8" if is_ascii else "utf-8-sig", "replace", newline="")
    try:
        writer = csv.writer(text, delimiter=separator)
        writer.writerow(map(inert, header))
        for cells, predicted, chances in rows:
            spelled = (repr(chance).replace(".", decimal) for chance in chances)
            writer.writerow([*map(inert, cells), inert(predicted), *spelled])
    finally:
        text.detach()


def _write_workbook(
    stream: BinaryIO, header: list[str], rows: Iterable[_Row], predictions: Predictions
) -> None:
    import xlsxwriter

    table = predictions.table
    if len(table) > _SHEET_ROWS:
        raise Refusal(f"A workbook holds at most {_SHEET_ROWS:,} rows. Export as CSV instead.")
    numbers = [each.numbers().values if each.type == "number" else None for each in table.columns]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": scratch})
        sheet = book.add_worksheet("Predictions")
        sheet.freeze_panes(1, 0)
        try:
            for place, name in enumerate(header):
                _write_text(sheet, 0, place, name)
            for row, (cells, predicted, chances) in enumerate(rows):
                for place, (cell, values) in enumerate(zip(cells, numbers, strict=True)):
                    plain = values is not None and _SHEET_NUMBER.fullmatch(cell.strip())
                    if (
                        plain
                        and values is not None
                        and values[row] == float(cell.replace(",", "."))
                    ):
                        sheet.write_number(row + 1, place, values[row])
                    elif cell:
                        _write_text(sheet, row + 1, place, cell)
                _write_text(sheet, row + 1, len(cells), predicted)
                sheet.write_row(row + 1, len(cells) + 1, chances)
        finally:
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None


def _write_text(sheet: Any, row: int, place: int, text: str) -> None:
    if len(text) > _SHEET_CELL_LETTERS:
        raise Refusal(
            f"Row {row:,} has a cell of more than the {_SHEET_CELL_LETTERS:,} characters that a "
            "workbook holds. Export as CSV instead."
        )
    # XlsxWriter takes a string in <r> tags for its own markup; in pieces, it stays text.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, place, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, place, text)
