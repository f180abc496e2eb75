"""Recognises full dates. A model never uses them, so day and month are not told apart here."""

import re
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nbcore.arrays import Floats
from nbcore.tables.labels import name_words

_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:1[5-9]|2[01])\d\d"
_ORDINAL = rf"{_DAY}(?:st|nd|rd|th|er|\.)?"
# How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch.
MONTH_STARTS = (
    *("jan|jän|ene|gen", "feb|f[eé]v", "mar|mär|mrz|mrt|maa", "apr|avr|abr", "ma[yig]|mei"),
    *("jun|jui(?!l)|giu", "jul|juil|lug", "aug|ao[uû]|ago", "sep|set", "o[ckut]t", "nov"),
    "de[cz]|déc|dic",
)
_MONTH_NAME = rf"(?:{'|'.join(MONTH_STARTS)})[^\W\d]{{0,7}}\.?"
_GAP = r"(?:,? de |,? of |, ?|[-/. ])?"
_FORMS = (
    rf"{_YEAR}(?P<a>[-/.]) ?{_MONTH}(?P=a) ?{_DAY}\.?",
    rf"{_DAY}(?P<b>[-/. ]) ?{_DAY}(?P=b) ?{_YEAR}",
    rf"{_DAY}/{_DAY}/\d\d",
    # With a short year, dots and dashes need all six digits, or version 1.2.10 would be a date.
    rf"(?=\d\d.\d\d.){_DAY}(?P<c>[-.]){_DAY}(?P=c)\d\d",
    rf"(?=\d\d.\d\d.\d\d)\d\d(?P<d>[-/]){_MONTH}(?P=d){_DAY}",
    rf"{_ORDINAL}{_GAP}{_MONTH_NAME}{_GAP}(?:{_YEAR}|\d\d)",
    rf"{_MONTH_NAME}{_GAP}{_ORDINAL}(?:,? |[-/,])(?:\d\d:\d\d:\d\d (?:\w+ )?)?(?:{_YEAR}|\d\d)",
    rf"{_YEAR}{_GAP}{_MONTH_NAME}{_GAP}{_DAY}",
    rf"{_YEAR} ?[年년] ?{_MONTH} ?[月월] ?{_DAY} ?[日일]",
    rf"{_YEAR}[01]\d[0-3]\d(?=T)",
)
_WEEKDAY = r"(?:[^\W\d]{2,10}\.?,? )??"
_TIME = r"(?:(?:T|,? (?:at )?)\d\d?[:.h]?\d\d[\w:.+\- /]{0,30})?"
_DATE = re.compile(rf"{_WEEKDAY}(?:{'|'.join(_FORMS)}){_TIME}", re.IGNORECASE)
_DATE_WORDS = {"date", "datum", "fecha", "dob", "datetime", "timestamp"}


def is_date(cell: str) -> bool:
    return len(cell) < 80 and _DATE.fullmatch(" ".join(cell.split())) is not None


def date_keys(dates: Sequence[str]) -> list[str]:
    """Texts that sort as the dates do. The day is taken to be first if any date shows that."""
    firsts = (re.match(r"(\d\d?)\D", date) for date in dates)
    day_first = any(first and int(first[1]) > 12 for first in firsts)
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(
            list(dates), errors="coerce", format="mixed", dayfirst=day_first, utc=True
        )
    return [str(moment) for moment in moments]


def are_date_numbers(name: str, values: Floats) -> bool:
    """Dates such as 20240131, or a spreadsheet's day numbers in a column named as a date."""
    if not len(values):
        return False
    low, high = values.min(), values.max()
    if low >= 19000101 and high <= 21001231 and len(values) > 2:
        month, day = values // 100 % 100, values % 100
        return bool(np.all((month >= 1) & (month <= 12) & np.isin(day, np.arange(1, 32))))
    # Day 10,000 is in 1927, and day 60,000 in 2064.
    return bool(low >= 10_000 and high <= 60_000 and _DATE_WORDS & set(name_words(name)))


def may_be_day_numbers(values: Floats) -> bool:
    """Whole numbers that, as a spreadsheet's day numbers, all fall between 1995 and 2035."""
    if len(values) < 5 or values.min() < 34_700 or values.max() > 49_310:
        return False
    return not np.any(values % 1)
