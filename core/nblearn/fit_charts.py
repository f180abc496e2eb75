"""A trained column's likelihood in each class, as bells or as bars."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from nbcore.bayes.figures import evenly
from nblearn.axes import around
from nblearn.bells import distance
from nblearn.parts import BARS_WIDTH, Axis, Chart, Note, Point, Series
from nblearn.values import amount

if TYPE_CHECKING:
    from nblearn.training import Fitted

_MOST_BARS = 30
_MOST_COUNTED = 20
_CURVE_POINTS = 61


@lru_cache(maxsize=32)
def fit_chart(column: "Fitted", classes: tuple[str, ...]) -> Chart:
    return (_bells if column.domain.is_measurement else _bars)(column, classes)


def case_chart(column: "Fitted", classes: tuple[str, ...], value: float) -> Chart:
    """The fit, with a new case's value marked on it."""
    chart = fit_chart(column, classes)
    marks = [Series("dashed", ((value, 0), (value, chart.y.high)), None, "new case")]
    if column.domain.is_measurement:
        marks.append(Series("rings", tuple((value, row[0]) for row in column.heights([value]))))
    return replace(chart, series=(*chart.series, *marks))


def without_bars(chart: Chart, place: float, rows: list[int]) -> Chart:
    """A question mark stands for these classes' bars at one place, which the axis would tell."""
    series = tuple(
        replace(each, points=tuple(point for point in each.points if point[0] != place))
        if each.kind == "bars" and each.tint in rows
        else each
        for each in chart.series
    )
    rivals = sum(each.kind == "bars" for each in series)
    shifts = (BARS_WIDTH * ((row + 0.5) / rivals - 0.5) for row in rows)
    return replace(chart, series=series, notes=tuple(Note((place + x, 0), "?") for x in shifts))


def row_chart(column: "Fitted", classes: tuple[str, ...], centres: list[str | None]) -> Chart:
    """A line for each training row, and each class's mean where it has a text in `centres`."""
    series, notes, names, level = [], [], [], sum(map(len, column.values)) + len(classes)
    for row, (name, values) in enumerate(zip(classes, column.values, strict=True)):
        top, level = level - 1, level - len(values) - 1
        dots = tuple((each, float(top - at)) for at, each in enumerate(values, 1))
        names += ["", *[name] * len(values)]
        if text := centres[row]:
            mean = column.means[row]
            series.append(Series("dashed", ((mean, level - 0.4), (mean, top - 0.5)), row))
            notes.append(Note((mean, top - 0.5), text))
        series.append(Series("dots", dots, row))
    x = around(column.name, (each for values in column.values for each in values))
    y = Axis("", -0.6, len(names) - 0.4, tuple(reversed(names)))
    return Chart(f"Each row's {column.name}", "", x, y, tuple(series), notes=tuple(notes))


def gap_chart(chart: Chart, means: list[float]) -> Chart:
    """A `row_chart`, with each row's distance from its class's mean."""
    spans, notes = [], []
    for dots, mean in zip((s for s in chart.series if s.kind == "dots"), means, strict=True):
        ends = tuple(end for x, y in dots.points for end in ((mean, y), (x, y)))
        spans.append(Series("spans", ends, dots.tint))
        notes += [Note((x, y), amount(distance(x, mean)).shown().text) for x, y in dots.points]
    series, title = (*chart.series, *spans), "Each row's distance from the mean of its class"
    return replace(chart, title=title, series=series, notes=(*chart.notes, *notes))


@lru_cache(maxsize=16)
def value_axis(column: "Fitted") -> Axis:
    if labels := tuple(column.domain.texts[:_MOST_BARS]):
        return Axis("", -0.5, len(labels) - 0.5, labels)
    values = [each for row in column.values for each in row]
    if column.domain.is_numeric and not column.domain.is_measurement:
        return Axis(column.name, -0.5, min(max(values) + 1, _MOST_BARS) + 0.5, is_whole=True)
    axis = around("", values, 0.3)
    # Where no row is below 0, it is most likely a size, which cannot be.
    return replace(axis, low=max(axis.low, 0)) if min(values) >= 0 else axis


def _bells(column: "Fitted", classes: tuple[str, ...]) -> Chart:
    x = value_axis(column)
    places = sorted(evenly(x.low, x.high, _CURVE_POINTS) + column.means)
    curves = column.heights(places)
    top, series = 1.08 * max(map(max, curves)), []
    for row, name in enumerate(classes):
        rug = _rug(column.values[row], top * 0.035 * (row + 1), (x.high - x.low) / 80)
        # The class's own mark on its peak tells the bells apart without their colours.
        peak = (column.means[row], max(curves[row]))
        series += [
            Series("line", tuple(zip(places, curves[row], strict=True)), row),
            Series("dots", (*rug, peak), row, name),
        ]
    caption = "Marks at the foot: the training rows."
    return Chart(f"Density of {column.name}", caption, x, Axis("", 0, top), tuple(series))


def _rug(values: Sequence[float], level: float, gap: float) -> list[Point]:
    """Among few rows, equal ones stand side by side, so that they can be counted."""
    if len(values) > _MOST_COUNTED:
        return [(each, level) for each in set(values)]
    return [
        (each + gap * (at - (count - 1) / 2), level)
        for each, count in Counter(values).items()
        for at in range(count)
    ]


def _bars(column: "Fitted", classes: tuple[str, ...]) -> Chart:
    x = value_axis(column)
    places = [float(each) for each in range(math.ceil(x.high))]
    heights = column.heights(places)
    series = [
        Series("bars", tuple(zip(places, row, strict=True)), tint, name)
        for tint, (name, row) in enumerate(zip(classes, heights, strict=True))
    ]
    y = Axis("", 0, 1.1 * max(map(max, heights)) or 1, is_share=True)
    return Chart(f"Likelihoods of {column.name}", "", x, y, tuple(series))
