"""Cuts a column's numbers into a few ranges of about equally many rows, at round values."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from nbcore.arrays import Floats
from nbcore.insight.days import DAYS, day_text
from nbcore.tables.times import TIME_UNITS, time_text

# How far a cut may stray to be round, as a share of a range's rows.
_LEEWAY = 0.3
_MONTH, _ROUND_MONTHS = 30.44, (1, 2, 3, 6, 12, 24, 60, 120, 600)
_LEAST_WIDTH = 1e-300
_ROUND_TIMES = (6, 3, 1, 1 / 2, 1 / 4, 1 / 12, 1 / 60)


def round_cuts(distinct: Floats, weights: Floats, count: int, unit: str) -> Floats:
    """A range starts at its cut. A value with a range's worth of rows gets one to itself."""
    spikes = np.flatnonzero(weights * count >= weights.sum())
    starts = {*spikes.tolist(), *(spikes + 1).tolist()} - {0, len(distinct)}
    cuts = [_roundest(distinct[at - 1], distinct[at], unit) for at in starts]
    others = weights.copy()
    others[spikes] = 0
    ends, parts = np.cumsum(others), max(count - len(spikes), 1)
    for part in range(1, parts):
        window = (part + np.array([-_LEEWAY, _LEEWAY])) * ends[-1] / parts
        low, high = np.searchsorted(ends, window).tolist()
        high = min(max(high, low + 1), len(distinct) - 1)
        if low < high and not any(low < start <= high for start in starts):
            cuts.append(_roundest(distinct[low], distinct[high], unit))
    return _parting(distinct, cuts)


def even_cuts(distinct: Floats, count: int, unit: str) -> Floats:
    """For about `count` ranges of one round width. A few far values fall in the outer ones."""
    low, high = distinct[[len(distinct) // 100, -1 - len(distinct) // 100]].tolist()
    width = (high - low) / count
    if unit == DAYS and width > _MONTH / 2:
        return _parting(distinct, _month_starts(low, high, width))
    step = _roundest(0.7 * width, 1.5 * width, unit) if width > _LEAST_WIDTH else high - low
    step = step if np.any(distinct % 1) else math.ceil(step)
    multiples = range(math.floor(low / step) + 1, math.floor(high / step) + 1)
    cuts = (float(f"{times * step:.15g}") for times in multiples)
    return _parting(distinct, [cut for cut in cuts if distinct[0] < cut <= distinct[-1]])


def _month_starts(low: float, high: float, width: float) -> list[float]:
    """The days above `low`, and up to `high`, that start a run of months of about that width."""
    step = min(_ROUND_MONTHS, key=lambda months: abs(math.log(months * _MONTH / width)))
    first, last = np.array([low, high], np.int64).astype("datetime64[D]").astype("datetime64[M]")
    months = np.arange(first.astype(np.int64) + 1, last.astype(np.int64) + 1)
    starts = months[months % step == 0].astype("datetime64[M]").astype("datetime64[D]")
    return list(starts.astype(float))


def _parting(distinct: Floats, cuts: list[float]) -> Floats:
    """Two cuts in one gap between values would make an empty range."""
    ordered = np.unique(cuts)
    kept: Floats = ordered[np.unique(np.searchsorted(distinct, ordered), return_index=True)[1]]
    return kept


def range_names(distinct: Floats, cuts: Floats, unit: str) -> list[str]:
    """Such as `under 10`, `10 to 19` and `20 or more`. A range of one value goes by that."""
    are_whole = unit not in (*TIME_UNITS, "%") and not np.any(distinct % 1)
    places = [0, *np.searchsorted(distinct, cuts).tolist(), len(distinct)]
    names = []
    for at, (first, end) in enumerate(pairwise(places)):
        if end - first == 1:
            names.append(number_name(distinct[first], unit))
        elif unit == DAYS:
            names.append(f"{day_text(distinct[first])} to {day_text(distinct[end - 1])}")
        elif at == 0:
            names.append(f"under {number_name(cuts[0], unit)}" if len(cuts) else "any value")
        elif at == len(cuts):
            names.append(f"{number_name(cuts[-1], unit)} or more")
        else:
            last = number_name(cuts[at] - are_whole, unit)
            names.append(f"{number_name(cuts[at - 1], unit)} to {'under ' * (not are_whole)}{last}")
    return names


def number_name(value: float, unit: str) -> str:
    if unit in TIME_UNITS:
        return time_text(value, unit)
    if unit == DAYS:
        return day_text(value)
    if unit == "%":
        return f"{100 * value:.12g}%"
    # A year has no comma.
    digits = f"{value:,.15g}" if abs(value) >= 10_000 else f"{value + 0.0:.15g}"
    return f"{digits} {unit}".strip()


def _roundest(low: float, high: float, unit: str) -> float:
    """Above `low`, and up to `high`."""
    if unit == DAYS:
        years, months = (_month_starts(low, high, size * _MONTH) for size in (12, 1))
        if starts := years or months:
            return min(starts, key=lambda start: abs(start - (low + high) / 2))
    top = math.ceil(math.log10(max(abs(low), abs(high))))
    powers = range(min(top, 307), max(top - 15, -300), -1)
    steps: Iterable[float] = (size * 10.0**power for power in powers for size in (1, 0.5))
    is_time = unit in TIME_UNITS
    for step in _ROUND_TIMES if is_time else steps:
        for times in (round((low / 2 + high / 2) / step), math.floor(high / step + 1e-9)):
            cut = times * step
            if low < (cut := cut if is_time else float(f"{cut:.15g}")) <= high:
                return cut
    return high
