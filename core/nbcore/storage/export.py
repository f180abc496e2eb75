"""Predictions as CSV or xlsx: the input's cells, the predicted class, and each probability."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, TextIO, TypeVar

import numpy as np

from nbcore.arrays import Ints
from nbcore.files import atomic_writer
from nbcore.messages import Refusal
from nbcore.model.predictions import Predictions
from nbcore.progress import Progress, stage, unwatched
from nbcore.tables.numbers import is_number
from nbcore.tables.table import unique_names

_SHEET_ROWS = 1_048_575
_SHEET_CELL_LETTERS = 32_767
# A number that a spreadsheet would show again as it was typed.
_SHEET_NUMBER = re.compile(r"-?(?=.{1,15}$)(?:0|[1-9][0-9]*)(?:[.,][0-9]+)?")

# The row's number, its cells, its class and its posteriors.
_Row = tuple[int, Sequence[str], str, list[float]]
_Item = TypeVar("_Item")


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
    order: Ints | None = None,
) -> None:
    """A workbook, or comma- or tab-separated text, by the ending of `path`."""
    added = ["predicted", *(f"P({name})" for name in predictions.classes)]
    header, _ = unique_names([*predictions.table.names, *added])
    ending = path.suffix.lower()
    if ending in (".xls", ".xlsb", ".xlsm", ".ods", ".gz", ".json", ".arff"):
        raise Refusal(f"Predictions cannot be written as {ending}. End the name in .csv or .xlsx.")
    write = _write_workbook if ending == ".xlsx" else partial(_write_text_file, ending == ".tsv")
    inputs = [predictions.table.reading.path, predictions.model.trained_on.path, *protect]
    with atomic_writer(path, inputs) as stream:
        write(stream, header, _rows(predictions, order, progress), predictions)


def _rows(predictions: Predictions, order: Ints | None, progress: Progress) -> Iterator[_Row]:
    chosen, size = predictions.chosen.tolist(), len(predictions.table)
    rows: Iterable[tuple[int, Sequence[str]]] = enumerate(predictions.table.typed_rows())
    if order is not None and np.any(np.diff(order) < 0):
        # One string a row takes less memory than a string for each cell.
        held = [json.dumps(cells) for _, cells in _watched(rows, size, stage(progress, 0, 0.4))]
        rows = ((row, json.loads(held[row])) for row in order.tolist())
        progress = stage(progress, 0.4, 1)
    for row, cells in _watched(rows, size, progress):
        yield row, cells, predictions.classes[chosen[row]], predictions.posteriors[row].tolist()


def _watched(items: Iterable[_Item], size: int, progress: Progress) -> Iterator[_Item]:
    for done, item in enumerate(items):
        if done % 1000 == 0:
            progress(done / size)
        yield item


@contextmanager
def spreadsheet_text(stream: BinaryIO, *, is_ascii: bool) -> Iterator[TextIO]:
    """Without a byte-order mark Excel misreads UTF-8; with one, simpler programs trip."""
    text = io.TextIOWrapper(stream, "utf-8" if is_ascii else "utf-8-sig", "replace", newline="")
    try:
        yield text
    finally:
        text.detach()


def _write_text_file(
    tabs: bool, stream: BinaryIO, header: list[str], rows: Iterable[_Row], predictions: Predictions
) -> None:
    # The user's spreadsheet opens what it saved: semicolons and decimal commas stay so.
    reading = predictions.table.reading
    decimal = reading.decimal or "."
    separator = "\t" if tabs else ";" if reading.separator == ";" or decimal == "," else ","
    is_ascii = reading.encoding == "ascii" and all(map(str.isascii, header))
    with spreadsheet_text(stream, is_ascii=is_ascii) as text:
        writer = csv.writer(text, delimiter=separator)
        writer.writerow(map(inert, header))
        for _, cells, predicted, chances in rows:
            spelled = (repr(chance).replace(".", decimal) for chance in chances)
            writer.writerow([*map(inert, cells), inert(predicted), *spelled])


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
            for line, (row, cells, predicted, chances) in enumerate(rows, 1):
                for place, (cell, values) in enumerate(zip(cells, numbers, strict=True)):
                    plain = values is not None and _SHEET_NUMBER.fullmatch(cell.strip())
                    if (
                        plain
                        and values is not None
                        and values[row] == float(cell.replace(",", "."))
                    ):
                        sheet.write_number(line, place, values[row])
                    elif cell:
                        _write_text(sheet, line, place, cell)
                _write_text(sheet, line, len(cells), predicted)
                sheet.write_row(line, len(cells) + 1, chances)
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
