"""Finds where the table starts, which line is its header, and how many cells a row has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nbcore.messages import Cure, Notice, counted, quoted
from nbcore.reading.dialect import Dialect, Record
from nbcore.reading.expected import ExpectedTable
from nbcore.reading.first_lines import FirstLines
from nbcore.reading.separator import usual_width
from nbcore.tables.column import Declared
from nbcore.tables.labels import name_key
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import is_number


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    # The names by which a repeat of the header is known further down; none if it cannot repeat.
    repeats: list[str]
    # Where the rows start, as an offset into the text.
    start: int
    width: int
    # Empty cells that most rows carry past `width`.
    padding: int
    # Cells up to the last named one: no row may have fewer.
    needed: int
    # Cells up to the last one that is in use: past these, empty ones mean nothing.
    used: int
    title_lines: int
    rows: list[list[str]]
    notices: tuple[Notice, ...]
    # What further rows of the header say of the columns, by place.
    declared: Mapping[int, Declared] = field(default_factory=dict)


def find_layout(
    head: bytes,
    dialect: Dialect,
    records: Sequence[Record],
    header: bool | None,
    missing: MissingWords,
    expected: ExpectedTable | None,
    titles_known: bool,
) -> Layout:
    """`records` are the first rows of `head`. `titles_known` says that none is a title."""
    # Between commas, one cell too many is likelier a comma in a cell, unless R quoted it.
    may_have_row_names = dialect.separator != "," or head[records[-1].start :].startswith(b'"')
    judge = FirstLines(records, missing, may_have_row_names)
    first = 0 if titles_known else judge.first_after_titles()
    named = _line_with_known_names(records[: first + 3], expected) if header is not False else None
    notices: list[Notice] = []
    if named is not None:
        first, header = named, True
    elif header is None:
        header, doubt = judge.is_header(first, expected)
        if doubt:
            notices.append(_doubt(records[first], header))
    body = first + header
    if header and judge.is_second_heading(body):
        notices.append(
            Notice(
                f"Line {records[body].line:,} ({_excerpt(records[body])}) was skipped: it looks "
                "like units or a second heading, not a row of data.",
                Cure.CHANGE_READING,
            )
        )
        body += 1
    if first:
        notices.append(
            Notice(
                f"{counted(first, 'line')} above the table, starting with "
                f"{_excerpt(records[0])}, {'was' if first == 1 else 'were'} skipped as a title.",
                Cure.CHANGE_READING,
            )
        )
    if header and judge.lacks_row_name(first):
        message = "The header has one name fewer than the rows have cells, so the first column"
        notices.append(Notice(f"{message} was taken for row names.", Cure.CHANGE_READING))
    names = judge.names(first) if header else None
    width, padding, needed, used = _widths(names, records[body:])
    return Layout(
        header=names and (names + [""] * width)[:width],
        repeats=[name for name in names or [] if name.strip()],
        start=records[body - 1].end if header else records[first].start,
        width=width,
        padding=padding,
        needed=needed,
        used=used,
        title_lines=first,
        rows=[each.cells for each in records[body:] if len(each.cells) == width + padding],
        notices=tuple(notices),
    )


def _widths(names: list[str] | None, rows: Sequence[Record]) -> tuple[int, int, int, int]:
    usual = usual_width(rows) if rows else len(names or [])
    reach = max((each.reach for each in rows if len(each.cells) == usual), default=0)
    if names is None:
        return usual, 0, reach, reach
    named = Record(0, 0, 0, names).reach
    width = max(named, min(len(names), usual))
    usual_rows = [each for each in rows if len(each.cells) == usual]
    padded = sum(each.reach <= width for each in usual_rows) > 0.8 * len(usual_rows)
    return width, max(usual - width, 0) if padded else 0, named, max(named, min(reach, width))


def _line_with_known_names(records: Sequence[Record], expected: ExpectedTable | None) -> int | None:
    """The line that names most of a model's columns, if any names one."""
    known = {name_key(name) for name in expected.names} if expected else set()
    matches = [len(known & set(map(name_key, record.cells))) for record in records]
    best = max(matches)
    # One match in a wide row may be a value that happens to be a column's name.
    first = matches.index(best)
    return first if best > 1 or (best and not any(map(is_number, records[first].cells))) else None


def _excerpt(record: Record) -> str:
    return quoted(", ".join(cell.strip() for cell in record.cells if cell.strip()), 40)


def _doubt(record: Record, header: bool) -> Notice:
    taken = (
        "the header, though it could be a row" if header else "a row, though it could be a header"
    )
    return Notice(
        f"Line {record.line:,} ({_excerpt(record)}) was taken as {taken}.", Cure.CHANGE_READING
    )
