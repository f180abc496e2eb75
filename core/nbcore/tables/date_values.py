"""The day and time that each of a column's dates stands for, where the column leaves no doubt."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, get_args

from nbcore.progress import Watch
from nbcore.tables.dates import MONTH_STARTS

Order = Literal["dmy", "mdy", "ymd"]
# As in a spreadsheet, the years 00 to 29 are in this century, and the rest in the last.
_CENTURY_PIVOT = 30
_CLOCK = re.compile(
    r"(?P<hours>[0-9]{1,6}):(?P<minutes>[0-5][0-9])"
    r"(?::(?P<seconds>[0-5][0-9](?:\.[0-9]{1,3}0*)?))?(?: ?(?P<half>[ap])\.?m\.?)?",
    re.IGNORECASE,
)
_FIELD = r"([0-9]{1,4}|[^\W\d]{3,10})"
_GAP = r"(?:st|nd|rd|th|er)?(\.?,? (?:de |of )?|[-/.]| ?[年년月월] ?)"
_DATE = re.compile(
    rf"(?:[^\W\d]{{2,10}}\.?,? )??{_FIELD}{_GAP}{_FIELD}{_GAP}{_FIELD}(?:\.| ?[日일])?"
    r"(?:(?:T|,? (?:at )?)(\d\d?:.*))?",
    re.IGNORECASE,
)
_MONTHS = [re.compile(start, re.IGNORECASE) for start in MONTH_STARTS]


def read_clock(cell: str) -> timedelta | None:
    """A time of day or a duration. `1:44` is none, since it may be hours or minutes."""
    parts = _CLOCK.fullmatch(" ".join(cell.split()))
    return _span(parts) if parts and (parts["seconds"] or parts["half"]) else None


def read_dates(cells: Iterable[str]) -> dict[str, datetime]:
    """The cells that can mean only one moment. One with a time zone is left out.

    One order of day, month and year must fit all the dates that could have several.

    >>> read_dates(["1/2/2024", "25/2/2024"])["1/2/2024"].month, read_dates(["1/2/2024"])
    (2, {})
    """
    return dates_and_order(cells, None, lambda: None)[0]


def dates_and_order(
    cells: Iterable[str], usual: Order | None, watch: Watch, *, forced: bool = False
) -> tuple[dict[str, datetime], Order | None]:
    """Also the one order that fits, if any was needed. Of several, that is the `usual` one."""
    sure: dict[str, datetime] = {}
    open_to_order: dict[str, dict[str, datetime]] = {}
    for done, cell in enumerate(cells):
        if done % 1000 == 0:
            watch()
        readings, orders = _readings(cell)
        if readings and len(orders) == 1:
            sure[cell] = readings[orders[0]]
        elif readings and (usual in readings or not forced):
            open_to_order[cell] = readings
    fitting = [x for x in get_args(Order) if all(x in each for each in open_to_order.values())]
    fitting = [usual] if usual in fitting else fitting
    chosen = {
        cell: {readings[order] for order in fitting} for cell, readings in open_to_order.items()
    }
    if all(len(moments) == 1 for moments in chosen.values()):
        sure |= {cell: moments.pop() for cell, moments in chosen.items()}
    return sure, fitting[0] if chosen and len(fitting) == 1 else None


def _readings(cell: str) -> tuple[dict[str, datetime], tuple[str, ...]]:
    """What the cell means in each order that gives a real date, and the orders that were tried."""
    parts = _DATE.fullmatch(" ".join(cell.split()))
    if parts is None:
        return {}, ()
    first, gap, second, _, third, clock = parts.groups()
    time_parts = _CLOCK.fullmatch(clock or "0:00")
    time = _span(time_parts) if time_parts else None
    if time is None or time.days:
        return {}, ()
    orders = _orders(first, second, third, gap)
    days = {
        order: _day(**dict(zip(order, (first, second, third), strict=True))) for order in orders
    }
    return {order: day + time for order, day in days.items() if day}, orders


def _orders(first: str, second: str, third: str, gap: str) -> tuple[str, ...]:
    if not first.isdigit():
        return ("mdy",)
    if len(first) == 4:
        return ("ymd",)
    if not second.isdigit():
        return ("dmy",)
    may_start_with_year = len(first) == len(second) == len(third) == 2 and gap != "."
    return ("dmy", "mdy", "ymd") if may_start_with_year else ("dmy", "mdy")


def _day(d: str, m: str, y: str) -> datetime | None:
    if len(y) not in (2, 4):
        return None
    try:
        year = int(y) + (0 if len(y) == 4 else 2000 if int(y) < _CENTURY_PIVOT else 1900)
        return datetime(year, int(m) if m.isdigit() else _month_named(m), int(d))
    except ValueError:
        return None


def _month_named(name: str) -> int:
    """0 for a word that names no month."""
    return next((month for month, start in enumerate(_MONTHS, 1) if start.match(name)), 0)


def _span(clock: re.Match[str]) -> timedelta | None:
    hours = int(clock["hours"])
    if clock["half"]:
        if not 1 <= hours <= 12:
            return None
        hours = hours % 12 + 12 * (clock["half"].lower() == "p")
    return timedelta(
        hours=hours, minutes=int(clock["minutes"]), seconds=float(clock["seconds"] or 0)
    )
