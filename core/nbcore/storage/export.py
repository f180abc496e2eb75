"""Predictions as CSV or xlsx: the input's cells, the predicted class, and each probability."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO, TypeVar

import numpy as np

from nbcore.arrays import Ints
from nbcore.files import atomic_writer
from nbcore.messages import Refusal
from nbcore.model.predictions import Predictions
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading.reader import load
from nbcore.storage.sheet_cells import SheetValue, class_converter, converter_for
from nbcore.storage.sheet_writer import SHEET_ROWS, sheet_writer
from nbcore.tables.formula_guard import looks_like_formula
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import unique_names

# The row's number, its cells, its class and its posteriors.
_Row = tuple[int, Sequence[str], str, list[float]]
_Item = TypeVar("_Item")
# With the number that a name gets where the input has it already.
_ADDED = re.compile(r"(predicted|P\(.*\))(?: \(\d+\))?")


def inert(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    if not looks_like_formula(cell):
        return cell
    # Without the space, a cell that ends in an apostrophe would read back as one in quotes.
    return f"'{cell} " if cell[-1] == "'" else f"'{cell}"


def write_header(text: TextIO, names: Sequence[str], separator: str = ",") -> None:
    """Excel takes a file that starts with a bare ID for a SYLK file, and will not open it."""
    is_id = names[0].startswith("ID")
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_ALL if is_id else csv.QUOTE_MINIMAL
    )
    writer.writerow(map(inert, names))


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


def holds_predictions(path: Path) -> bool:
    """Whether the table at `path` has the columns that `write_predictions` adds."""
    added = [found[1] for name in _names_in(path) if (found := _ADDED.fullmatch(name))]
    return "predicted" in added and len(added) > 2


def has_header(path: Path, header: Sequence[str]) -> bool:
    return list(_names_in(path)) == unique_names(header)[0]


def _names_in(path: Path) -> tuple[str, ...]:
    options = ReadOptions(header=True, skip_lines=0, skip_damaged=True)
    return load(path, options, preview=True).names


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
        write_header(text, header, separator)
        writer = csv.writer(text, delimiter=separator)
        for _, cells, predicted, chances in rows:
            spelled = (repr(chance).replace(".", decimal) for chance in chances)
            writer.writerow([*map(inert, cells), inert(predicted), *spelled])


def _write_workbook(
    stream: BinaryIO, header: list[str], rows: Iterable[_Row], predictions: Predictions
) -> None:
    table = predictions.table
    if len(table) > SHEET_ROWS:
        raise Refusal(f"A workbook holds at most {SHEET_ROWS:,} rows. Export as CSV instead.")
    target = table.find(predictions.model.recipe.target)
    converters = [*map(converter_for, table.columns), class_converter(predictions.classes, target)]
    with sheet_writer(stream, "Predictions") as sheet:
        for place, name in enumerate(header):
            sheet.write(0, place, name)
        for line, (row, cells, predicted, chances) in enumerate(rows, 1):
            typed = zip((*cells, predicted), converters, strict=True)
            for place, (cell, convert) in enumerate(typed):
                sheet.write(line, place, convert(cell, row) or cell)
            for place, chance in enumerate(chances, len(converters)):
                sheet.write(line, place, SheetValue(chance))
