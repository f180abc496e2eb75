"""Rows of a table as CSV or xlsx, with their cells as typed, and any columns added to them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self, TextIO

import numpy as np
from numpy.typing import NDArray

from nbcore.arrays import Ints
from nbcore.files import atomic_writer
from nbcore.messages import Refusal
from nbcore.preparing.prepared import applied_steps, check_steps
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading.reader import load
from nbcore.storage.sheet_cells import Converter, SheetValue, converter_for
from nbcore.storage.sheet_writer import SHEET_ROWS, sheet_writer
from nbcore.tables.formula_guard import looks_like_formula
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table, unique_names

_CELLS_AT_ONCE, _LEAST_LINES = 30_000, 50
_JOINT = "\x1f"
# Between NULs: all that `looks_like_formula`, and a little more, but no plain negative number.
_FORMULA_START = re.compile(r"\0\s*(?:[=+@＝＋－＠]|-(?![0-9]+(?:\.[0-9]+)?\0))")


class Added(NamedTuple):
    """A column that the table lacks. `values` gives those of some of the sheet's lines."""

    values: Callable[[slice], list[Any]]
    is_number: bool = False
    # For values that a workbook should hold or show as something else.
    converter: Callable[[], Converter] | None = None

    @classmethod
    def of_numbers(cls, values: NDArray[Any], picks: Ints | None = None) -> Self:
        return cls(lambda at: values[at if picks is None else picks[at]].tolist(), True)

    @classmethod
    def of_texts(cls, values: NDArray[np.object_], converter: Callable[[], Converter]) -> Self:
        return cls(lambda at: values[at].tolist(), False, converter)


class Sheet(NamedTuple):
    title: str
    table: Table
    header: Sequence[str]
    # The table's row for each line, and the places of its columns that are kept.
    rows: Ints
    places: Sequence[int]
    before: Sequence[Added] = ()
    after: Sequence[Added] = ()
    # Whether the added texts are.
    is_ascii: bool = True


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


def write_table(
    table: Table, path: Path, protect: Iterable[Path | None], progress: Progress = unwatched
) -> None:
    """As its steps leave it. Cells that they did not change are as they were typed."""
    check_steps(table)
    sheet = Sheet("Rows", table, table.names, np.arange(len(table)), range(len(table.columns)))
    write_sheet(sheet, path, protect, progress)


def write_sheet(
    sheet: Sheet, path: Path, protect: Iterable[Path | None], progress: Progress = unwatched
) -> None:
    """A workbook, or comma- or tab-separated text, by the ending of `path`."""
    ending = path.suffix.lower()
    if ending in (".xls", ".xlsb", ".xlsm", ".ods", ".gz", ".json", ".arff"):
        raise Refusal(
            f"{sheet.title} cannot be written as {ending}. End the name in .csv or .xlsx."
        )
    write = _write_workbook if ending == ".xlsx" else partial(_write_text_file, ending == ".tsv")
    with atomic_writer(path, [sheet.table.reading.path, *protect]) as stream:
        write(stream, sheet, progress)


def has_header(path: Path, header: Sequence[str]) -> bool:
    return list(names_in(path)) == unique_names(header)[0]


def names_in(path: Path) -> tuple[str, ...]:
    options = ReadOptions(header=True, skip_lines=0, skip_damaged=True)
    return load(path, options, preview=True).names


def typed_cells(sheet: Sheet, progress: Progress = unwatched) -> Iterator[Sequence[str]]:
    """Each line's kept cells. The table gives its rows only in turn, so another order is held."""
    if not sheet.places:
        yield from [()] * len(sheet.rows)
        return
    times = np.bincount(sheet.rows).tolist()
    is_whole = list(sheet.places) == list(range(len(sheet.table.columns)))
    is_in_order = not np.any(np.diff(sheet.rows) < 0)
    held: dict[int, str | Sequence[str]] = {}
    for row, (count, typed) in enumerate(zip(times, sheet.table.typed_rows(), strict=False)):
        if row % 1000 == 0:
            progress(row / len(times))
        if not count:
            continue
        cells = typed if is_whole else [typed[at] for at in sheet.places]
        if is_in_order:
            yield from [cells] * count
        else:
            # One string a row takes less memory than a string for each cell.
            joined = _JOINT.join(cells)
            held[row] = joined if joined.count(_JOINT) < len(cells) else cells
    for kept in map(held.__getitem__, () if is_in_order else sheet.rows.tolist()):
        yield kept.split(_JOINT) if isinstance(kept, str) else kept


def _blocks(sheet: Sheet, progress: Progress) -> Iterator[tuple[slice, list[Sequence[str]]]]:
    """Some lines at a time, with their kept cells."""
    size, step, done = len(sheet.rows), max(_CELLS_AT_ONCE // len(sheet.header), _LEAST_LINES), 0.0

    def report(share: float) -> None:
        nonlocal done
        progress(done := max(done, share))

    # Reading and writing go side by side, or one after the other.
    typed = typed_cells(sheet, stage(report, 0, 0.4))
    for start in range(0, size, step):
        cells = list(islice(typed, step))
        report(start / size)
        yield slice(start, start + step), cells


@contextmanager
def spreadsheet_text(stream: BinaryIO, *, is_ascii: bool) -> Iterator[TextIO]:
    """Without a byte-order mark Excel misreads UTF-8; with one, simpler programs trip."""
    text = io.TextIOWrapper(stream, "utf-8" if is_ascii else "utf-8-sig", "replace", newline="")
    try:
        yield text
    finally:
        text.detach()


def _is_ascii(sheet: Sheet) -> bool:
    table = sheet.table
    if not (sheet.is_ascii and repr([sheet.header, applied_steps(table)]).isascii()):
        return False
    # Cells that are not at hand were read as plain numbers.
    kept = (table.columns[at] for at in sheet.places if table.columns[at].cells_at_hand)
    return table.reading.encoding == "ascii" or all(
        all(map(str.isascii, column.cells().texts)) for column in kept
    )


def _write_text_file(tabs: bool, stream: BinaryIO, sheet: Sheet, progress: Progress) -> None:
    # The user's spreadsheet opens what it saved: semicolons and decimal commas stay so.
    reading = sheet.table.reading
    decimal = reading.decimal or "."
    separator = "\t" if tabs else ";" if reading.separator == ";" or decimal == "," else ","

    def spelled(column: Added, at: slice) -> Iterable[str]:
        if not column.is_number:
            return _guarded(column.values(at))
        texts = map(repr, column.values(at))
        return texts if decimal == "." else (each.replace(".", decimal) for each in texts)

    with spreadsheet_text(stream, is_ascii=_is_ascii(sheet)) as text:
        write_header(text, sheet.header, separator)
        writer = csv.writer(text, delimiter=separator)
        for at, lines in _blocks(sheet, progress):
            before, after = ([spelled(x, at) for x in each] for each in (sheet.before, sheet.after))
            own = map(_guarded, zip(*lines, strict=True))
            writer.writerows(zip(*before, *own, *after, strict=True))


def _guarded(cells: Sequence[str]) -> Iterable[str]:
    """Most columns hold nothing that starts like a formula, which one search shows."""
    return map(inert, cells) if _FORMULA_START.search("\0".join(("", *cells, ""))) else cells


def _write_workbook(stream: BinaryIO, sheet: Sheet, progress: Progress) -> None:
    if len(sheet.rows) > SHEET_ROWS:
        raise Refusal(f"A workbook holds at most {SHEET_ROWS:,} rows. Export as CSV instead.")
    converters = [
        *map(_converter_of, sheet.before),
        *(converter_for(sheet.table.columns[at]) for at in sheet.places),
        *map(_converter_of, sheet.after),
    ]
    with sheet_writer(stream, sheet.title) as writer:
        for place, name in enumerate(sheet.header):
            writer.write(0, place, name)
        for at, lines in _blocks(sheet, progress):
            before, after = ([x.values(at) for x in each] for each in (sheet.before, sheet.after))
            whole = zip(
                sheet.rows[at].tolist(), *before, *zip(*lines, strict=True), *after, strict=True
            )
            for line, (row, *cells) in enumerate(whole, at.start + 1):
                for place, (cell, convert) in enumerate(zip(cells, converters, strict=True)):
                    writer.write(line, place, convert(cell, row) or cell)
            writer.check_size(at.stop / len(sheet.rows))


def _converter_of(column: Added) -> Callable[[Any, int], SheetValue | None]:
    if column.converter:
        return column.converter()
    return (lambda number, _: SheetValue(number)) if column.is_number else lambda *_: None
