"""Reads a whole column as times of day or durations."""

from dataclasses import replace

import numpy as np

from nbcore.arrays import Floats
from nbcore.messages import Notice, quoted
from nbcore.tables.column import Column, Numbers
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.number_column import finished
from nbcore.tables.times import HOURS, MINUTES, SHORT, Times, read_times

# What times of two parts, and full ones, are multiplied by to be in a unit. There is a second way
# where 1:44 and 0:01:44 may be the same; it is taken if the first is so many times off.
_SCALES: dict[str, list[tuple[float, float]]] = {
    SHORT: [(1, 1), (1, 60)],
    MINUTES: [(1, 60)],
    HOURS: [(1, 1), (1 / 60, 1)],
}
_OTHER_SCALE = 10


def time_numbers(cells: Coded, missing: MissingWords) -> Numbers:
    times, remarks = read_times(cells.texts), []
    unit = times.unit
    if unit != SHORT and times.is_short.any():
        parts = "minutes and seconds" if unit == MINUTES else "hours and minutes"
        example = quoted(cells.texts[int(times.is_short.argmax())].strip())
        remarks.append(Notice(f"times of two parts, such as {example}, were read as {parts}."))
    return _numbers(cells, times.scaled(*_SCALES[unit][0]), missing, unit, remarks)


def as_times(column: Column, unit: str, usual: float | None = None) -> tuple[Column, list[Notice]]:
    """A new table's column in the `unit` of training, whose times were of this `usual` size."""
    labels = column.labels()
    times, notices = read_times(labels.texts), []
    scales = _SCALES[unit][0]
    if usual and len(_SCALES[unit]) > 1 and _is_other_scale(times, unit, usual):
        scales, table = _SCALES[unit][1], "the training table" if unit == SHORT else "this table"
        message = f"times of two parts in {table} were taken for minutes and seconds."
        notices = column.with_subject((Notice(message),))
    numbers = _numbers(labels, times.scaled(*scales), MissingWords(), unit, [])
    if column.type != "time":
        notices += column.with_subject(numbers.remarks)
    return replace(column, type="time", numbers=lambda: numbers, cells_at_hand=True), notices


def in_unit_of_time(column: Column, unit: str) -> Column | None:
    """A column of times as numbers of a `unit` such as `min`; None if that is no unit of time."""
    one = read_times([f"1 {unit.lower()}"])
    if not one.is_worded[0]:
        return None
    hours = as_times(column, HOURS, one.values[0] if one.values[0] < 1 else None)[0].numbers()
    numbers = replace(hours, values=hours.values / one.values[0], unit=unit, known_span=None)
    return replace(column, type="number", numbers=lambda: numbers, cells_at_hand=False)


def _is_other_scale(times: Times, unit: str, usual: float) -> bool:
    is_meant = times.is_short == (unit == HOURS)
    sizes = np.abs(times.values[is_meant])
    if not np.any(sizes > 0):
        return False
    ratio = np.median(sizes[sizes > 0]) / usual
    if unit == HOURS:
        return bool(ratio > _OTHER_SCALE)
    # A spreadsheet saves the time of day 0:20 as 00:20:00. A stopwatch's seconds are seldom all 0.
    has_seconds = np.any(np.round(sizes * 3600) % 60 > 0) or times.is_worded.any()
    return bool(ratio < 1 / _OTHER_SCALE and has_seconds and not times.is_clock.any())


def _numbers(
    cells: Coded, values: Floats, missing: MissingWords, unit: str, remarks: list[Notice]
) -> Numbers:
    """`values` has one for each of the texts."""
    is_stray = np.isnan(values)
    for at in range(len(values)) if missing.own else np.flatnonzero(is_stray).tolist():
        if missing.among_numbers(cells.texts[at]):
            values[at], is_stray[at] = np.nan, False
    strays = np.flatnonzero(np.append(is_stray, False)[cells.codes])
    values = np.append(values, np.nan)[cells.codes]
    numbers = finished(values, strays, cells.text, MissingWords(), None, remarks, noun="time")
    return replace(numbers, unit=unit)
