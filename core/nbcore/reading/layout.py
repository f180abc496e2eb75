"""Finds where the table starts, which line is its header, and how many cells a row has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from nbcore.messages import Cure, Notice, counted
from nbcore.reading.dialect import Dialect, Record
from nbcore.reading.expected import ExpectedTable
from nbcore.reading.first_lines import FirstLines
from nbcore.reading.heading import Heading, Lines
from nbcore.reading.orange import orange_heading, orange_prefixes
from nbcore.reading.separator import usual_width
from nbcore.reading.source import check_width
from nbcore.reading.surveys import qualtrics_heading, surveymonkey_heading
from nbcore.tables.declared import Declared
from nbcore.tables.labels import name_key
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import is_number

_HEADING_RULES = (qualtrics_heading, orange_heading, orange_prefixes, surveymonkey_heading)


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
    # The header's rows after its first, which come again wherever that does.
    further_rows: tuple[Record, ...] = ()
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
    known = None if header is False else _known_heading(records, first, missing)
    if known is None:
        first, heading, notices = _plain_heading(judge, records, first, header, expected)
    elif header:
        # The user says that one row names the columns, and so the next is data.
        first, notices = known[0], []
        heading = Heading(records[first : first + 1], records[first].cells)
    else:
        first, heading = known
        notices = [heading.notice()]
    if len(heading.records) == 1 and not (known and header) and judge.is_second_heading(first + 1):
        heading = replace(heading, records=records[first : first + 2])
        notices.append(_units_notice(records[first + 1]))
    if first:
        notices.append(
            Notice(
                f"{counted(first, 'line')} above the table, starting with "
                f"{records[0].excerpt}, {'was' if first == 1 else 'were'} skipped as a title.",
                Cure.CHANGE_READING,
            )
        )
    if heading.records and not known and judge.lacks_row_name(first):
        message = "The header has one name fewer than the rows have cells, so the first column"
        notices.append(Notice(f"{message} was taken for row names.", Cure.CHANGE_READING))
    body = first + len(heading.records)
    width, padding, needed, used = _widths(heading.names or None, records[body:])
    typed = records[first].cells if known else heading.names
    return Layout(
        header=(heading.names + [""] * width)[:width] if heading.records else None,
        repeats=[name for name in typed if name.strip()],
        start=heading.records[-1].end if heading.records else records[first].start,
        width=width,
        padding=padding,
        needed=needed,
        used=used,
        title_lines=first,
        rows=[each.cells for each in records[body:] if len(each.cells) == width + padding],
        notices=tuple(notices),
        further_rows=tuple(heading.records[1:]),
        declared=heading.declared,
    )


def plain_layout(records: Sequence[Record], *, has_header: bool) -> Layout:
    """The first record gives the width, and no line is weighed."""
    first, width = records[0], len(records[0].cells)
    check_width(width)
    return Layout(
        header=first.cells if has_header else None,
        repeats=[],
        start=first.end if has_header else first.start,
        width=width,
        padding=0,
        needed=width,
        used=width,
        title_lines=0,
        rows=[each.cells for each in records[has_header:] if len(each.cells) == width],
        notices=(),
    )


def _known_heading(
    records: Sequence[Record], last: int, missing: MissingWords
) -> tuple[int, Heading] | None:
    """A header in a known program's form, and its place. Its first rows may look like titles."""
    width = usual_width(records)
    for first in range(last + 1):
        lines = Lines(records[first:], width, missing)
        for rule in _HEADING_RULES:
            if heading := rule(lines):
                return first, heading
    return None


def _plain_heading(
    judge: FirstLines,
    records: Sequence[Record],
    first: int,
    header: bool | None,
    expected: ExpectedTable | None,
) -> tuple[int, Heading, list[Notice]]:
    """Where the table starts, and its header: none, or one row of names."""
    named = _line_with_known_names(records[: first + 3], expected) if header is not False else None
    notices: list[Notice] = []
    if named is not None:
        first, header = named, True
    elif header is None:
        header, doubt = judge.is_header(first, expected)
        if doubt:
            notices.append(_doubt(records[first], header))
    if not header:
        return first, Heading((), []), notices
    return first, Heading(records[first : first + 1], judge.names(first)), notices


def _units_notice(record: Record) -> Notice:
    return Notice(
        f"Line {record.line:,} ({record.excerpt}) was skipped: it looks like units or a second "
        "heading, not a row of data.",
        Cure.CHANGE_READING,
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


def _doubt(record: Record, header: bool) -> Notice:
    taken = (
        "the header, though it could be a row" if header else "a row, though it could be a header"
    )
    return Notice(
        f"Line {record.line:,} ({record.excerpt}) was taken as {taken}.", Cure.CHANGE_READING
    )
