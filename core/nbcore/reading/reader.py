"""Opens a file or pasted text as a table."""

import gzip
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from nbcore import limits
from nbcore.file_copy import File, FileCopy, size_of
from nbcore.files import why_unread
from nbcore.messages import Cure, Notice, Refusal, counted, names, quoted
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading import arff, workbook
from nbcore.reading.code_pages import spelled, system_code_page
from nbcore.reading.expected import ExpectedTable
from nbcore.reading.frames import from_frame
from nbcore.reading.row_parser import RowParser
from nbcore.reading.source import Source, open_text, pasted_text, words_in_doubt
from nbcore.reading.structure import Structure, find_structure
from nbcore.tables.column import Column
from nbcore.tables.options import CODE_PAGES, Reading, ReadOptions
from nbcore.tables.table import Table, unique_names
from nbcore.tables.typed_text import plate_of

Data = Table | pd.DataFrame | FileCopy | str | os.PathLike[str]
PASTED_NAME = "Pasted table"


def read_table(path: str | os.PathLike[str], options: ReadOptions | None = None) -> Table:
    """Reads the file at `path`: CSV or other delimited text (gzipped or not), a workbook or ARFF.

    Gives a `Table`, or raises `Refusal`. Whatever `options` leaves unsaid is worked out.

    >>> read_table("penguins.csv")
    Table('penguins.csv', 344 rows, 8 columns)
    """
    return load(Path(path), options or ReadOptions())


def as_table(
    data: Data,
    options: ReadOptions | None = None,
    expected: ExpectedTable | None = None,
    progress: Progress = unwatched,
) -> Table:
    """`options` and `expected` matter only where `data` is a file."""
    if isinstance(data, Table):
        return data
    if isinstance(data, pd.DataFrame):
        return from_frame(data)
    if not isinstance(data, FileCopy | str | os.PathLike):
        raise TypeError(f"data must be a DataFrame, a Table or a path, not {type(data).__name__}")
    file = data if isinstance(data, FileCopy) else Path(data)
    return load(file, options or ReadOptions(), expected=expected, progress=progress)


def load(
    origin: File | str,
    options: ReadOptions,
    *,
    expected: ExpectedTable | None = None,
    progress: Progress = unwatched,
    preview: bool = False,
) -> Table:
    """`origin` is a file, or pasted text. A `preview` holds only the first rows."""
    file, pasted = (None, origin) if isinstance(origin, str) else (origin, None)
    copy = file if isinstance(file, FileCopy) else None
    path = file.path if isinstance(file, FileCopy) else file
    name = path.name if path else plate.name if (plate := plate_of(pasted)) else PASTED_NAME
    with _reading(path, name):
        source = _open(origin, options, expected, stage(progress, 0, 0.9))
        structure = find_structure(source, options, expected, preview)
        table = _table(name, source, structure, options, stage(progress, 0.9, 1))
    # A model's renames are for its training table, and need not fit this one.
    unknown = [] if expected else [old for old in options.renames if not table.find(old)]
    lacking = [Notice(f"There is no column {names(unknown)} to rename.")] if unknown else []
    table = replace(
        table,
        reading=replace(table.reading, path=path, copy=copy, pasted=pasted),
        file_notices=(*table.file_notices, *lacking),
    )
    return table.renamed({old: new for old, new in options.renames.items() if table.find(old)})


def copy_of(path: Path) -> FileCopy:
    with _reading(path, path.name):
        _check_file(path)
        return FileCopy(path, path.read_bytes(), system_code_page())


def spellings(file: File, progress: Progress = unwatched) -> dict[str, list[str]]:
    """The same few words of a file in each code page, or nothing if its letters are in no doubt."""
    try:
        _check_file(file)
        words = [] if _is_workbook(file) else words_in_doubt(file, progress)
    except (Refusal, EOFError, zlib.error, OSError):
        return {}  # `load` says what is wrong with it.
    return {code_page: spelled(words, code_page) for code_page in CODE_PAGES if words}


@contextmanager
def _reading(path: Path | None, name: str) -> Iterator[None]:
    """Names the table in whatever goes wrong."""
    start = f"Could not read {quoted(name)}"
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{start}: {refusal}", refusal.cure) from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        cause = "its packed data is damaged or cut off. Download or pack it again."
        raise Refusal(f"{start}: {cause}") from None
    except OSError as error:
        cause = why_unread(path, error)
        cure = Cure.FIND_FILE if isinstance(error, FileNotFoundError) else None
        raise Refusal(f"{start}: {cause}", cure) from None


def _check_file(file: File) -> None:
    if size_of(file) > limits.FILE_BYTES:
        raise Refusal(
            f"it is larger than the limit of {limits.FILE_BYTES // 10**9} GB. Open a part of it."
        )
    if isinstance(file, Path) and not file.is_file():
        raise Refusal("it is a folder or a device, not a file. Choose a file.")


def _is_workbook(file: File) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) in workbook.SIGNATURES


def _open(
    origin: File | str, options: ReadOptions, expected: ExpectedTable | None, progress: Progress
) -> Source:
    if isinstance(origin, str):
        source = pasted_text(origin)
    else:
        _check_file(origin)
        if _is_workbook(origin):
            if origin.name.lower().endswith(".nbgui"):
                raise Refusal("it is a project, not a table. Open it by itself, or use nbgui run.")
            return workbook.open_sheet(origin, options.sheet, progress)
        code_page = expected.code_page if expected else None
        source = open_text(origin, options.encoding, progress, code_page)
    start = b"".join(islice(source.blocks, 1))
    source = replace(source, blocks=chain([start], source.blocks))
    return arff.from_arff(source) if arff.START.match(start) else source


def _table(
    name: str, source: Source, structure: Structure, options: ReadOptions, progress: Progress
) -> Table:
    layout, scan, parser = structure.layout, structure.scan, structure.parser
    _check_rows(structure, options)
    headings = layout.header or [""] * layout.width
    column_names, name_notices = unique_names(headings)
    columns = [
        replace(column, is_named=bool(heading.strip()))
        for column, heading in zip(parser.columns(column_names, progress), headings, strict=True)
    ]
    kept = _without_empty_margins(columns, layout.header is not None)
    columns = [columns[at] for at in kept]
    marks = {column.numbers().decimal for column in columns if column.type == "number"} - {None}
    reading = Reading(
        options=replace(options, renames={}),
        form=source.form,
        sheet=source.sheet,
        sheets=source.sheets,
        encoding=source.encoding,
        separator=None if source.is_csv else structure.dialect.separator,
        decimal="," if "," in marks else "." if marks else None,
        missing=source.missing if options.missing is None else options.missing,
        keep_case=options.keep_case or source.keep_case,
        has_header=layout.header is not None,
        title_lines=layout.title_lines + (options.skip_lines or 0),
        damaged_rows=scan.damage.count,
    )
    notices = (
        *source.notices,
        *_sheet_notices(source, options),
        *layout.notices,
        *scan.notices(),
        *name_notices,
        *(_cut_off_notices(columns[-1], scan.last_row_line) if scan.stops_in_a_row else []),
    )
    rows = len(columns[0].missing())
    return Table(name, rows, tuple(columns), _typed_rows(parser, kept), reading, notices)


def _check_rows(structure: Structure, options: ReadOptions) -> None:
    scan = structure.scan
    if scan.damage.count and not scan.chunks:
        raise Refusal(
            f"no row fits the header: {scan.damage}. Check the separator and the lines to skip.",
            Cure.CHANGE_READING,
        )
    if scan.damage.count and not options.skip_damaged:
        rows = (
            "that row" if scan.damage.count == 1 else f"those {counted(scan.damage.count, 'row')}"
        )
        raise Refusal(f"{scan.damage}. Mend the file, or go on without {rows}.", Cure.SKIP_DAMAGED)
    if not scan.chunks:
        raise Refusal(
            "it has a header but no rows. Choose a file with data, or say that it has no header.",
            Cure.CHANGE_READING,
        )


def _without_empty_margins(columns: Sequence[Column], has_header: bool) -> list[int]:
    """The places of the columns to keep: one with no name and no value is no column."""
    used = [
        at
        for at, column in enumerate(columns)
        if column.is_named or column.type != "text" or any(map(str.strip, column.cells().texts))
    ]
    if not used:
        raise Refusal("its cells are all empty. Choose a file that holds a table.")
    # Without a header a column is known by its position, so those in the middle stay.
    return used if has_header else list(range(used[0], used[-1] + 1))


def _typed_rows(parser: RowParser, kept: Sequence[int]) -> Callable[[], Iterator[Sequence[str]]]:
    return lambda: ([row[at] for at in kept] for row in parser.rows())


def _sheet_notices(source: Source, options: ReadOptions) -> list[Notice]:
    if options.sheet is not None and not source.sheets:
        return [Notice(f"The file is no workbook, so it has no sheet {quoted(options.sheet)}.")]
    others = [sheet for sheet in source.sheets if sheet != source.sheet]
    if not others or options.sheet is not None:
        return []
    message = f"The sheet {quoted(source.sheet or '')} was read; the workbook also has"
    return [Notice(f"{message} {names(others)}.", Cure.CHANGE_READING)]


def _cut_off_notices(column: Column, line: int) -> list[Notice]:
    """A file cut within its last cell still has a row of the right width."""
    if column.type == "number":
        lost = column.missing()
        cut = lost[-1] and lost.sum() == 1
    else:
        labels = column.labels()
        last = labels.text(-1)
        once = (labels.codes == labels.codes[-1]).sum() == 1
        repeated = (labels.texts[code] for code in (labels.counts() > 1).nonzero()[0].tolist())
        cut = once and any(text.startswith(last) for text in repeated)
    message = f"Line {line:,} may be cut off: the file stops short in its cell for"
    return [Notice(f"{message} {quoted(column.name)}. Check the file's end.")] if cut else []
