"""A prepared table as CSV or xlsx; or predictions, which add the class and each probability."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO, TypeVar

import numpy as np

from nbcore.arrays import Ints
from nbcore.files import atomic_writer
from nbcore.messages import Refusal
from nbcore.model.predictions import Predictions
from nbcore.preparing.prepared import applied_steps, check_steps
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading.reader import load
from nbcore.storage.sheet_cells import Converter, SheetValue, class_converter, converter_for
from nbcore.storage.sheet_writer import SHEET_ROWS, sheet_writer
from nbcore.tables.formula_guard import looks_like_formula
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table, unique_names

# The row's position, its cells with any class, and any posteriors.
_Row = tuple[int, Sequence[str], Sequence[float]]
_Item = TypeVar("_Item")
# With the number that a name gets where the input has it already.
_ADDED = re.compile(r"(predicted|P\(.*\))(?: \(\d+\))?")


class _Sheet(NamedTuple):
    title: str
    table: Table
    header: Sequence[str]
    rows: Iterable[_Row]
    # For a workbook: those of the cells after the table's own.
    converters: Callable[[], list[Converter]]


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
    table, target = predictions.table, predictions.matched.target
    inputs = [table.reading.path, predictions.model.trained_on.path, *protect]
    sheet = _Sheet(
        "Predictions",
        table,
        unique_names([*table.names, *added])[0],
        _rows(predictions, order, progress),
        lambda: [class_converter(predictions.classes, target)],
    )
    _write(sheet, path, inputs)


def write_table(
    table: Table, path: Path, protect: Iterable[Path | None], progress: Progress = unwatched
) -> None:
    """As its steps leave it. Cells that they did not change are as they were typed."""
    check_steps(table)
    typed = _watched(enumerate(table.typed_rows()), len(table), progress)
    rows = ((row, cells, ()) for row, cells in typed)
    _write(_Sheet("Rows", table, table.names, rows, list), path, [table.reading.path, *protect])


def _write(sheet: _Sheet, path: Path, inputs: Iterable[Path | None]) -> None:
    ending = path.suffix.lower()
    if ending in (".xls", ".xlsb", ".xlsm", ".ods", ".gz", ".json", ".arff"):
        raise Refusal(
            f"{sheet.title} cannot be written as {ending}. End the name in .csv or .xlsx."
        )
    write = _write_workbook if ending == ".xlsx" else partial(_write_text_file, ending == ".tsv")
    with atomic_writer(path, inputs) as stream:
        write(stream, sheet)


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
        yield row, [*cells, predictions.classes[chosen[row]]], predictions.posteriors[row].tolist()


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


def _write_text_file(tabs: bool, stream: BinaryIO, sheet: _Sheet) -> None:
    # The user's spreadsheet opens what it saved: semicolons and decimal commas stay so.
    reading = sheet.table.reading
    decimal = reading.decimal or "."
    separator = "\t" if tabs else ";" if reading.separator == ";" or decimal == "," else ","
    is_ascii = (
        reading.encoding == "ascii" and repr([sheet.header, applied_steps(sheet.table)]).isascii()
    )
    with spreadsheet_text(stream, is_ascii=is_ascii) as text:
        write_header(text, sheet.header, separator)
        writer = csv.writer(text, delimiter=separator)
        for _, cells, chances in sheet.rows:
            spelled = (repr(chance).replace(".", decimal) for chance in chances)
            writer.writerow([*map(inert, cells), *spelled])


def _write_workbook(stream: BinaryIO, sheet: _Sheet) -> None:
    if len(sheet.table) > SHEET_ROWS:
        raise Refusal(f"A workbook holds at most {SHEET_ROWS:,} rows. Export as CSV instead.")
    converters = [*map(converter_for, sheet.table.columns), *sheet.converters()]
    with sheet_writer(stream, sheet.title) as writer:
        for place, name in enumerate(sheet.header):
            writer.write(0, place, name)
        for line, (row, cells, chances) in enumerate(sheet.rows, 1):
            for place, (cell, convert) in enumerate(zip(cells, converters, strict=True)):
                writer.write(line, place, convert(cell, row) or cell)
            for place, chance in enumerate(chances, len(converters)):
                writer.write(line, place, SheetValue(chance))
