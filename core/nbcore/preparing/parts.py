"""The functions that take a part of a text or a date. Each different cell is worked on once."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray

from nbcore.arrays import Floats, blocks
from nbcore.preparing.made import number_column, text_column, truth_column
from nbcore.preparing.values import Argument, Operations
from nbcore.tables.column import Column
from nbcore.tables.date_values import Order
from nbcore.tables.days import SECONDS
from nbcore.tables.labels import WEEKDAYS, Coded
from nbcore.tables.times import MINUTES

_Found = TypeVar("_Found")
# 1 January 1970 was a Thursday.
_FIRST_WEEKDAY = 3


def _each(inner: Argument, work: Callable[[str], _Found]) -> tuple[Coded, list[_Found]]:
    labels, found = inner.texts(), []
    for block in blocks(len(labels.texts)):
        inner.scope.watch()
        found += list(map(work, labels.texts[block]))
    return labels, found


def _texts(inner: Argument, work: Callable[[str], str]) -> Column:
    labels, found = _each(inner, work)
    return text_column(labels.codes, found, inner.scope.keep_case)


def _figures(inner: Argument, work: Callable[[str], float]) -> Floats:
    labels, found = _each(inner, work)
    return np.append(np.array(found, float), np.nan)[labels.codes]


def _mark(given: Argument) -> re.Pattern[str]:
    """Letter case and the number of spaces count as they do among labels."""
    if not (text := given.text()):
        raise given.fault('is empty. Give the characters to look for, such as ",".')
    pattern = r"\s++".join(map(re.escape, re.split(r"\s+", text)))
    # A run of spaces is tried once, and not from each of them.
    start = r"(?<!\s)" * text[0].isspace()
    return re.compile(start + pattern, 0 if given.scope.keep_case else re.IGNORECASE)


def _between(inner: Argument, start: Argument | None, end: Argument | None) -> Column:
    first, last = (given and _mark(given) for given in (start, end))

    def part(text: str) -> str:
        if first:
            text = text[found.end() :].lstrip() if (found := first.search(text)) else ""
        if last:
            text = text[: found.start()] if (found := last.search(text)) else ""
        return text

    return _texts(inner, part)


def _ends(inner: Argument, given: Argument, *, from_left: bool) -> Column:
    if (count := given.number()) < 1 or count % 1:
        raise given.fault("must be a whole number, 1 or more.")
    piece = slice(int(count)) if from_left else slice(-int(count), None)
    return _texts(inner, lambda text: text[piece])


def _contains(inner: Argument, part: Argument) -> Column:
    mark = _mark(part)
    return truth_column(_figures(inner, lambda text: mark.search(text) is not None))


def _number(inner: Argument) -> Column:
    numbers = inner.column.numbers()
    for doubt in () if inner.column.is_numeric else numbers.remarks:
        if doubt.cure:  # The decimal mark; a text that is no number is what was asked for.
            inner.scope.remark(f"In {inner.spelling}, {doubt.message.partition('. ')[0]}.")
    return number_column(numbers.values)


def _moments(seconds: Floats, unit: str) -> NDArray[np.datetime64]:
    whole = np.floor(np.nan_to_num(seconds)).astype(np.int64)
    return whole.astype("datetime64[s]").astype(f"datetime64[{unit}]")


def _counted(inner: Argument, unit: str, within: str = "", first: int = 1) -> Column:
    """Which year, month or day it is, counted from `first` in the larger unit `within`."""
    seconds = inner.days().local
    moments = _moments(seconds, unit)
    start = _moments(seconds, within).astype(moments.dtype).astype(np.int64) if within else 0
    return number_column(
        np.where(np.isnan(seconds), np.nan, moments.astype(np.int64) - start + first)
    )


def _weekday(inner: Argument) -> Column:
    days = (inner.days().local // SECONDS + _FIRST_WEEKDAY) % len(WEEKDAYS)
    return text_column(np.nan_to_num(days, nan=-1).astype(np.int32), WEEKDAYS, True)


def _hour(inner: Argument) -> Column:
    if inner.column.type != "time":
        return _counted(inner, "h", "D", 0)
    return number_column(inner.numbers() // (60 if inner.column.unit == MINUTES else 1))


def _date(inner: Argument, given: Argument) -> Column:
    if (order := given.text().strip().casefold()) not in get_args(Order):
        raise given.fault('must be "dmy", "mdy" or "ymd": the order of day, month and year.')
    seconds = inner.days(cast(Order, order)).local
    distinct, codes = np.unique(seconds, return_inverse=True)
    texts = np.datetime_as_string(_moments(distinct, "s")).tolist()
    texts = [text.removesuffix("T00:00:00").replace("T", " ") for text in texts]
    return replace(text_column(np.where(np.isnan(seconds), -1, codes), texts, True), type="date")


PARTS: Operations = {
    "before": lambda inner, mark: _between(inner, None, mark),
    "after": lambda inner, mark: _between(inner, mark, None),
    "between": _between,
    "left": lambda inner, count: _ends(inner, count, from_left=True),
    "right": lambda inner, count: _ends(inner, count, from_left=False),
    "contains": _contains,
    "length": lambda inner: number_column(_figures(inner, len)),
    "number": _number,
    "year": lambda inner: _counted(inner, "Y", first=1970),
    "month": lambda inner: _counted(inner, "M", "Y"),
    "day": lambda inner: _counted(inner, "D", "M"),
    "weekday": _weekday,
    "hour": _hour,
    "date": _date,
}
