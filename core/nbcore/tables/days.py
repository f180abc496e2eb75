"""A column's dates as numbers of days, for arithmetic."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from nbcore.arrays import Floats, blocks
from nbcore.progress import Watch
from nbcore.tables.column import Column
from nbcore.tables.date_values import Order, dates_and_order
from nbcore.tables.dates import is_date

SECONDS = 86_400
_EPOCH = datetime(1970, 1, 1)
# A spreadsheet's number for that day, and the range of its numbers that are taken for dates.
_SHEET_EPOCH, _SHEET_DAYS = 25_569, range(10_000, 60_001)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:.]+)?|\d{8}(?:T\d+)?")
_ZONE = re.compile(r"(?<=:\d\d)(\.\d+)? ?(?:Z|UTC|GMT|([-+])(\d\d):?(\d\d)?)$")


@dataclass(frozen=True, eq=False)
class Days:
    """In seconds since 1970, which floats hold exactly. NaN where a cell is no clear date."""

    # As the cells' own clocks show them; and less the offsets of any time zones.
    local: Floats
    universal: Floats
    # That of day, month and year, if some dates needed it and showed it.
    order: Order | None
    # The first cell that is filled and was not read, and whether it looks like a date.
    unread: str
    is_unclear: bool


def days_of(column: Column, usual: Order | None, watch: Watch, *, forced: bool = False) -> Days:
    """The `usual` order settles dates that show none; or, if `forced`, all that could have two."""
    labels = column.labels()
    bare, offsets = _without_zones(labels.texts, watch)
    seconds = np.concatenate([[], *(_iso(bare[block], watch) for block in blocks(len(bare)))])
    others = np.flatnonzero(np.isnan(seconds)).tolist()
    found, order = dates_and_order((bare[at] for at in others), usual, watch, forced=forced)
    for at in others:
        if moment := found.get(bare[at]):
            seconds[at] = (moment - _EPOCH).total_seconds()
        elif re.fullmatch(r"\d{5}(?:[.,]\d+)?", bare[at]):
            day = float(bare[at].replace(",", "."))
            seconds[at] = (
                round((day - _SHEET_EPOCH) * SECONDS) if int(day) in _SHEET_DAYS else np.nan
            )
    lost = [labels.texts[at] for at in np.flatnonzero(np.isnan(seconds))[:1].tolist()]
    local, universal = (np.append(x, np.nan)[labels.codes] for x in (seconds, seconds - offsets))
    return Days(local, universal, order, "".join(lost), any(map(is_date, lost)))


def _without_zones(texts: Sequence[str], watch: Watch) -> tuple[list[str], Floats]:
    bare, offsets = list(texts), np.zeros(len(texts))
    for block in blocks(len(texts)):
        watch()
        for at, zone in enumerate(map(_ZONE.search, texts[block]), block.start):
            if zone:
                bare[at] = texts[at][: zone.start()] + (zone[1] or "")
                minutes = 60 * int(zone[3] or 0) + int(zone[4] or 0)
                offsets[at] = (-60 if zone[2] == "-" else 60) * minutes
    return bare, offsets


def _iso(texts: Sequence[str], watch: Watch) -> Floats:
    """Only whole dates: pandas would take 2024 for one."""
    watch()
    whole = [text if _ISO.fullmatch(text) else None for text in texts]
    moments = pd.to_datetime(pd.Series(whole, dtype=object), format="ISO8601", errors="coerce")
    since = moments.to_numpy().astype("datetime64[ms]") - np.datetime64(_EPOCH, "ms")
    seconds: Floats = since / np.timedelta64(1, "s")
    return seconds
