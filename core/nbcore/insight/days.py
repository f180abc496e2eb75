"""A column of dates as numbers of days, so that it can be cut into ranges and plotted."""

import re

import numpy as np

from nbcore.arrays import Floats
from nbcore.tables.days import SECONDS, days_of
from nbcore.tables.labels import Coded
from nbcore.tables.meanings.base import labelled

DAYS = "yyyy-mm-dd"
"""The unit of such numbers."""
_CLOCK = re.compile(r"(?:T|,? (?:at )?)\d\d?:\d\d[\w:.+\- /]*$")


def day_numbers(dates: Coded) -> Floats | None:
    """Since 1970, and NaN for a missing cell. None unless each date can mean only one day."""
    # A million moments fall on a few thousand days, and only those need be read.
    places: dict[str, int] = {}
    bare = (places.setdefault(_without_clock(text), len(places)) for text in dates.texts)
    codes = np.fromiter(bare, np.intp, len(dates.texts))
    days = days_of(labelled("", codes, list(places)), None, lambda: None)
    values: Floats = np.append(days.local // SECONDS, np.nan)[dates.codes]
    return None if days.unread else values


def _without_clock(text: str) -> str:
    is_iso = text[4:5] == "-" == text[7:8] and text[10:11] in "T "  # Far quicker than a search.
    return text[:10] if is_iso else _CLOCK.sub("", text)


def day_text(day: float) -> str:
    return str(np.datetime64(int(day // 1), "D"))
