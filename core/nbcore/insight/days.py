"""A column of dates as numbers of days, so that it can be cut into ranges and plotted."""

import re

import numpy as np

from nbcore.arrays import Floats
from nbcore.tables.date_values import read_dates
from nbcore.tables.labels import Coded

DAYS = "yyyy-mm-dd"
"""The unit of such numbers."""
_CLOCK = re.compile(r"(?:T|,? (?:at )?)\d\d?:\d\d[\w:.+\- /]*$")
_RUN_TOGETHER = re.compile(r"(\d{4})(\d\d)(\d\d)")


def day_numbers(dates: Coded) -> Floats | None:
    """Since 1970, and NaN for a missing cell. None unless each date can mean only one day."""
    # A million moments fall on a few thousand days, and only those need be read.
    places: dict[str, int] = {}
    bare = (places.setdefault(_without_clock(text), len(places)) for text in dates.texts)
    codes = np.fromiter(bare, np.intp, len(dates.texts))
    texts = ["-".join(x.groups()) if (x := _RUN_TOGETHER.fullmatch(day)) else day for day in places]
    moments = read_dates(texts)
    if not moments.keys() >= set(texts):
        return None
    days = np.array([moments[text].date() for text in texts], "datetime64[D]").astype(float)
    values: Floats = np.append(days[codes], np.nan)[dates.codes]
    return values


def _without_clock(text: str) -> str:
    is_iso = text[4:5] == "-" == text[7:8] and text[10:11] in "T "  # Far quicker than a search.
    return text[:10] if is_iso else _CLOCK.sub("", text)


def day_text(day: float) -> str:
    return str(np.datetime64(int(day // 1), "D"))
