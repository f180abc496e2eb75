"""Decides whether a column holds numbers, times, dates or text."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from nbcore.messages import Cure, Notice
from nbcore.tables.codes import are_named_codes, are_padded_codes, is_named_as_code
from nbcore.tables.column import Column, ColumnType, Numbers
from nbcore.tables.dates import are_date_numbers, is_date, may_be_day_numbers
from nbcore.tables.decimal_mark import DecimalRule
from nbcore.tables.formula_guard import unguarded
from nbcore.tables.labels import Coded, Labels, to_labels, unmerged_labels
from nbcore.tables.missing import MissingWords
from nbcore.tables.number_column import is_number_column, read_numbers
from nbcore.tables.numbers import is_number, list_options, shared_unit, without_limit
from nbcore.tables.sample import holds_for, spread_sample
from nbcore.tables.time_column import time_numbers
from nbcore.tables.times import are_times

_MANY_DATES = 10_000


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
    if "'" in "".join(cells.texts):
        cells = Coded(cells.codes, list(map(unguarded, cells.texts)))
    labels = cache(lambda: to_labels(cells, rules.missing, rules.keep_case))
    filled = [text for text in spread_sample(cells) if not rules.missing.among_numbers(text)]
    kind: ColumnType = "text"
    if filled and holds_for(0.8, is_date, filled):
        kind = "date"
        if len(cells.texts) > _MANY_DATES:
            labels = cache(lambda: unmerged_labels(cells, rules.missing))
    elif not is_text and are_times(filled):
        times = time_numbers(cells, rules.missing)
        return Column(name, "time", lambda: cells, labels, lambda: times)
    elif not is_text and _may_be_numbers(filled, len(cells.codes)) and not list_options(filled):
        numbers = read_numbers(cells, rules.missing, rules.decimal, check)
        # Among codes, one such as 4711B is no slip.
        has_words = len(numbers.strays) > 0 and are_marked_as_codes(name, numbers)
        if is_number_column(numbers, cells.text) and not has_words:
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
    first = numbers.values[: 0 if is_named_as_code(name) else 20_000]
    first = first[~np.isnan(first)]
    if are_date_numbers(name, first):
        kind = "date"
        labels()
    elif may_be_day_numbers(first):
        message = f"numbers such as {first[0]:.0f} may be dates, as a spreadsheet stores them."
        remark = Notice(message, Cure.IGNORE_COLUMN, is_warning=True)
        numbers = replace(numbers, remarks=(*numbers.remarks, remark))
    return Column(name, kind, cells, labels, lambda: numbers, cells_at_hand)


def from_labels(name: str, labels: Labels) -> Column:
    """A column of text that was made from others."""
    numbers = cache(lambda: read_numbers(labels, MissingWords(()), DecimalRule(), lambda: None))
    return Column(name, "text", lambda: labels, lambda: labels, numbers)


def are_marked_as_codes(name: str, numbers: Numbers) -> bool:
    """Whether their heading or their spelling shows that the numbers are codes."""
    if numbers.unit or not (numbers.padded_width or is_named_as_code(name)):
        return numbers.are_too_long
    values = numbers.values[:20_000]
    values = values[~np.isnan(values)]
    are_padded = numbers.padded_width and are_padded_codes(name, values, numbers.padded_width)
    return bool(are_padded or numbers.are_too_long or are_named_codes(name, values))


def _may_be_numbers(filled: list[str], rows: int) -> bool:
    if holds_for(0.3, lambda cell: is_number(without_limit(cell)), filled):
        return True
    # A few doses such as 5mg, 10mg and 20mg serve better as categories.
    return len(set(filled)) > min(10, max(rows / 2, 3)) and bool(shared_unit(filled))
