"""Decides whether a column holds numbers, dates or text."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from nbcore.messages import Cure, Notice
from nbcore.tables.column import Column, ColumnType, Numbers
from nbcore.tables.dates import are_date_numbers, is_date, may_be_day_numbers
from nbcore.tables.labels import Coded, to_labels
from nbcore.tables.missing import MissingWords
from nbcore.tables.number_column import DecimalRule, is_number_column, read_numbers
from nbcore.tables.numbers import is_number, shared_unit

_SAMPLE = 200


@dataclass(frozen=True)
class CellRules:
    missing: MissingWords = field(default_factory=MissingWords)
    decimal: DecimalRule = field(default_factory=DecimalRule)
    keep_case: bool = False


def from_cells(
    name: str,
    cells: Coded,
    rules: CellRules,
    *,
    is_text: bool = False,
    check: Callable[[], None] = lambda: None,
) -> Column:
    """`is_text` says that the source declares it so. `check` may raise, to cancel."""
    labels = cache(lambda: to_labels(cells, rules.missing, rules.keep_case))
    filled = [text for text in _spread_sample(cells) if not rules.missing.among_numbers(text)]
    kind: ColumnType = "text"
    if filled and sum(map(is_date, filled)) >= 0.8 * len(filled):
        kind = "date"
    elif not is_text and _may_be_numbers(filled, len(cells.codes)):
        numbers = read_numbers(cells, rules.missing, rules.decimal, check)
        if is_number_column(numbers, cells.text):
            return from_numbers(name, numbers, lambda: cells, rules, cells_at_hand=True)
    labels()
    as_numbers = cache(lambda: read_numbers(cells, rules.missing, rules.decimal, lambda: None))
    return Column(name, kind, lambda: cells, labels, as_numbers)


def from_numbers(
    name: str,
    numbers: Numbers,
    cells: Callable[[], Coded],
    rules: CellRules,
    *,
    cells_at_hand: bool = False,
) -> Column:
    cells = cache(cells)
    labels = cache(lambda: to_labels(cells(), rules.missing, rules.keep_case))
    kind: ColumnType = "number"
    first = numbers.values[:20_000]
    first = first[~np.isnan(first)]
    if are_date_numbers(name, first):
        kind = "date"
        labels()
    elif may_be_day_numbers(first):
        message = f"numbers such as {first[0]:.0f} may be dates, as a spreadsheet stores them."
        numbers = replace(numbers, remarks=(*numbers.remarks, Notice(message, Cure.IGNORE_COLUMN)))
    return Column(name, kind, cells, labels, lambda: numbers, cells_at_hand)


def _may_be_numbers(filled: list[str], rows: int) -> bool:
    if sum(map(is_number, filled)) >= 0.3 * len(filled):
        return True
    # A few doses such as 5mg, 10mg and 20mg serve better as categories.
    return len(set(filled)) > min(10, max(rows / 2, 3)) and bool(shared_unit(filled))


def _spread_sample(cells: Coded) -> list[str]:
    """Cells from all over the column; of a column that is mostly empty, its distinct ones too."""
    rows = cells.codes[:: len(cells.codes) // _SAMPLE + 1]
    distinct = cells.texts[:: len(cells.texts) // _SAMPLE + 1]
    return [*(cells.texts[code] for code in rows.tolist() if code >= 0), *distinct]
