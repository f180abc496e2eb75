"""Weighs whether a line is a header or a row, by holding it against the rows below."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from nbcore.tables.dates import is_date
from nbcore.tables.labels import label_key
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import any_number

_COLUMNS_WEIGHED = 60
_MANY_ROWS = 20
Verdict = Literal["header", "word over numbers", "data", "known label"]
AS_HEADING = ("header", "word over numbers")
AS_DATA = ("data", "known label")


@dataclass(frozen=True)
class Votes:
    """How many of a line's cells speak for a header, and how many for a row of data."""

    header: int = 0
    data: int = 0
    # The header votes that are hard to doubt: words that stand over numbers or dates.
    words_over_numbers: int = 0


def weigh(cells: Sequence[str], below: Sequence[Sequence[str]], missing: MissingWords) -> Votes:
    # The header may be repeated further down, and in another letter case.
    rows = [
        row
        for row in below
        if any(a.lower() != b.lower() for a, b in zip(row, cells, strict=False))
    ]
    if len(below) - len(rows) > max(len(below) / 5, 1) or (below and below[0] == cells):
        return Votes(data=1)  # A header is not repeated so often, or so soon.
    places = range(len(cells))
    half = _COLUMNS_WEIGHED // 2
    numbered = _counts_up(cells) and not any(map(_counts_up, rows[:5]))
    verdicts = Counter(
        verdict(cells[place].strip(), _values(rows, place, missing), numbered)
        for place in sorted({*places[:half], *places[-half:]})
        if not missing.among_numbers(cells[place])
    )
    sure = verdicts["word over numbers"]
    if numbered and ["0", "1", "2"] in (list(cells[:3]), list(cells[1:4])):
        verdicts["header"] += 4  # What pandas writes for columns with no names.
    # A column may be named after one of its labels, but no row has words for all its numbers.
    known_labels = 0 if sure > 1 and not verdicts["data"] else verdicts["known label"]
    # A value that many rows never repeat says more than one that a few do not.
    novel = verdicts["header"] * (3 if len(rows) >= _MANY_ROWS else 1)
    return Votes(2 * sure + novel, 2 * verdicts["data"] + known_labels, sure)


def _values(rows: Sequence[Sequence[str]], place: int, missing: MissingWords) -> list[str]:
    cells = (row[place].strip() for row in rows if place < len(row))
    return [cell for cell in cells if not missing.among_numbers(cell)]


def _counts_up(cells: Sequence[str]) -> bool:
    """Headings such as `2019, 2020`, `0, 1` or `10, 20, 30` are numbers, yet no sign of data."""
    numbers = [number for number in map(any_number, cells[:_COLUMNS_WEIGHED]) if number is not None]
    steps = {round(after - before, 9) for before, after in pairwise(numbers)}
    if not steps or min(steps) <= 0:
        return False
    are_years = all(1900 <= number <= 2100 and number % 1 == 0 for number in numbers)
    return are_years or numbers == [0, 1] or (len(steps) == 1 and len(numbers) > 2)


def verdict(cell: str, values: list[str], numbered: bool = False) -> Verdict | None:
    """What a cell seems to be, held against its column's values. None if they do not show."""
    if not values:
        return None
    numbers = [number for number in map(any_number, values[:50]) if number is not None]
    if len(numbers) >= 0.7 * len(values[:50]):
        number = any_number(cell)
        if number is None:
            return "data" if cell in values else "word over numbers"
        margin = 3 * (max(numbers) - min(numbers)) or abs(numbers[0])
        in_range = min(numbers) - margin <= number <= max(numbers) + margin
        return "data" if in_range and not numbered else None
    if is_date(values[-1]):
        return "data" if is_date(cell) else "word over numbers"
    return _verdict_among_text(cell, values)


def _verdict_among_text(cell: str, values: list[str]) -> Verdict | None:
    seen = Counter(label_key(value) for value in values)
    if label_key(cell) in seen:
        return "known label"
    # By Good and Turing, the share of values seen once is the chance that a row has a new one.
    if sum(count == 1 for count in seen.values()) < 0.3 * len(values):
        return "header"
    has_digit = [any(map(str.isdigit, text)) for text in (cell, *values)]
    if all(has_digit[1:]):
        return "data" if has_digit[0] and len(cell) in map(len, values) else "header"
    sentences = sum(len(value.split()) > 2 for value in values) > 0.8 * len(values)
    if sentences and len(cell.split()) != 2:
        return "data" if len(cell.split()) > 2 else "header"
    return None
