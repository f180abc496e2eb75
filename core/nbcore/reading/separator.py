"""Works out a file's separator from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, islice

from nbcore.reading.dialect import Dialect, Record
from nbcore.reading.expected import ExpectedTable
from nbcore.tables.labels import name_key
from nbcore.tables.numbers import is_number
from nbcore.tables.options import ONE_COLUMN, SPACES

# In a tie the earlier wins: commas turn up inside cells far more often than the others do.
_MARKS = ("\t", ";", "|", ",")
_SAMPLE_ROWS = 200
_SAMPLE_BYTES = 1 << 17
_LEAST_ROWS = 3
_DECLARATION = re.compile(rb'"?sep=([^\w"\r\n\x80-\xff])"?[,;\t]*(?:\r\n|\n|\r)', re.IGNORECASE)
# A sign, within a cell, that it should have been split or unquoted.
_LEFTOVER = re.compile(r'[\t;|]|(?<!\d),(?! )|,(?![\d ])|^\s*"|"\s*$')


def declared_separator(head: bytes) -> tuple[str | None, int]:
    """The separator that an Excel-style `sep=;` first line names, and where that line ends."""
    declared = _DECLARATION.match(head)
    return (declared[1].decode(), declared.end()) if declared else (None, 0)


def sample(dialect: Dialect, head: bytes, start: int) -> list[Record]:
    """The first rows: enough to judge by, and few enough to be quick when they are wide."""
    rows: list[Record] = []
    for record in islice(dialect.records(head, start), _SAMPLE_ROWS):
        rows.append(record)
        if record.end - start > _SAMPLE_BYTES and len(rows) >= 20:
            break
    return _without_closing_details(rows)


def _without_closing_details(records: list[Record]) -> list[Record]:
    """An instrument's footer of names and values may have more lines than a short table has."""
    end = max((at + 1 for at, each in enumerate(records) if each.reach > 2), default=0)
    last_rows, details = records[:end][-_LEAST_ROWS:], records[end:]
    if len(last_rows) < _LEAST_ROWS or not details:
        return records
    is_set_apart = details[0].start > last_rows[-1].end
    are_details = (
        (is_set_apart or all(len(each.cells) == 1 for each in details))
        and not any(is_number(each.cells[0]) for each in details)
        and len({each.cells[0] for each in details}) == len(details)
        and len({len(each.cells) for each in last_rows}) == 1
        and all(each.reach > 2 and any(map(is_number, each.cells)) for each in last_rows)
    )
    return records[:end] if are_details else records


def usual_width(records: Sequence[Record]) -> int:
    """The commonest number of cells, lines of one cell (titles) aside."""
    widths = Counter(
        len(each.cells) for each in records if len(each.cells) > 1 and not each.is_comment
    ) or Counter(len(each.cells) for each in records)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def find_separator(head: bytes, start: int, expected: ExpectedTable | None) -> str:
    marks = (
        ONE_COLUMN,
        *_MARKS,
        SPACES,
        *([expected.separator] if expected and expected.separator else []),
    )
    samples = {mark: sample(Dialect(mark), head, start) for mark in marks}
    if expected is None:
        return _by_shape(samples)
    named = _by_known_names(samples, expected)
    return _by_known_widths(samples, expected) if named is None else named


def _by_known_widths(samples: dict[str, list[Record]], expected: ExpectedTable) -> str:
    likeliest = _by_shape(dict(samples))
    if 1 in expected.widths:
        lines = [record.cells[0] for record in samples[ONE_COLUMN]]
        are_decimals = expected.decimal == "," and all(map(is_number, lines))
        is_prose = likeliest == SPACES or (likeliest == "," and all(", " in line for line in lines))
        if are_decimals or (expected.has_words and is_prose):
            return ONE_COLUMN
    for mark in (likeliest, expected.separator):
        if mark and usual_width(samples[mark]) in expected.widths:
            return mark
    return ONE_COLUMN if expected.has_words and 1 in expected.widths else likeliest


def _by_shape(samples: dict[str, list[Record]]) -> str:
    if _commas_are_in_numbers(samples[SPACES]):
        samples[","] = []
    scores = {mark: _score(samples[mark]) for mark in _MARKS}
    best = max(_MARKS, key=scores.__getitem__)
    if best == "\t" and _tabs_only_align(samples[best], samples[SPACES]):
        return SPACES
    if scores[best] > 0:
        return best
    return SPACES if _spaces_make_columns(samples[SPACES]) else ONE_COLUMN


def _by_known_names(samples: dict[str, list[Record]], expected: ExpectedTable) -> str | None:
    known = {name_key(name) for name in expected.names}
    matches = {
        mark: max(
            (len(known & set(map(name_key, record.cells))) for record in records[:10]), default=0
        )
        for mark, records in samples.items()
    }
    best = max(matches, key=matches.__getitem__)
    # A title such as “Age of each passenger” holds a column's name among its words.
    return best if matches[best] > (best == SPACES) else None


def _without_titles(records: Sequence[Record]) -> list[Record]:
    rows = [each for each in records if not each.is_comment] or list(records)
    table = list(dropwhile(lambda each: len(each.cells) == 1, rows))
    return table if len(table) >= min(3, len(rows) / 2) else []


def _agreement(records: Sequence[Record]) -> float:
    width = usual_width(records)
    return sum(len(each.cells) == width for each in records) / max(len(records), 1)


def _score(records: Sequence[Record]) -> float:
    """Above 0 if the lines make a table; higher where rows agree and cells look whole."""
    rows = _without_titles(records)
    if sum(len(each.cells) > 1 for each in rows) <= len(rows) / 2:
        return 0
    cells = [cell for each in rows[:30] for cell in each.cells[:50]]
    whole = sum(not _LEFTOVER.search(cell) for cell in cells) / len(cells)
    covers_first_line = len(records[0].cells) == usual_width(rows)
    return _agreement(rows) * (1 + whole) * len(rows) / len(records) + 0.3 * covers_first_line


def _commas_are_in_numbers(spaced: Sequence[Record]) -> bool:
    """As in `1,5 2,5 a`, or one column of `1,5` under a heading."""
    with_commas = [cell for each in spaced for cell in each.cells if "," in cell]
    return (
        bool(with_commas)
        and all(map(is_number, with_commas))
        and (len(spaced[-1].cells) > 1 or not any("," in cell for cell in spaced[0].cells))
    )


def _tabs_only_align(tabbed: Sequence[Record], spaced: Sequence[Record]) -> bool:
    """Extra tabs that line the cells up are no missing cells, if no row falls short without."""
    tabbed, spaced = _without_titles(tabbed), _without_titles(spaced)
    return _agreement(tabbed) < 1 == _agreement(spaced) and [each.filled for each in tabbed] == [
        each.filled for each in spaced
    ]


def _spaces_make_columns(records: Sequence[Record]) -> bool:
    width = usual_width(records)
    # Titles are made of words too, so the table starts at the first line of the usual width.
    rows = list(dropwhile(lambda each: len(each.cells) != width, records))
    if width < 2 or len(rows) < len(records) / 2 or _agreement(rows) < 0.7:
        return False
    has_numbers = any(map(is_number, rows[-1].cells))
    return has_numbers or (_agreement(rows) > 0.9 and (width > 2 or rows[0] is records[0]))
