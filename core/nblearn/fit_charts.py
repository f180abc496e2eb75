"""A trained column's likelihood in each class, as bells or as bars."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from nblearn.axes import around
from nblearn.parts import Axis, Chart, Series

if TYPE_CHECKING:
    from nblearn.training import Fitted

_MOST_BARS = 30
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


@lru_cache(maxsize=16)
def value_axis(column: "Fitted") -> Axis:
    if labels := tuple(column.domain.texts[:_MOST_BARS]):
        return Axis("", -0.5, len(labels) - 0.5, labels)
    values = [each for row in column.values for each in row]
    if column.domain.is_numeric and not column.domain.is_measurement:
        return Axis("", -0.5, min(max(values) + 1, _MOST_BARS) + 0.5, is_whole=True)
    return around("", values, 0.3)


def _bells(column: "Fitted", classes: tuple[str, ...]) -> Chart:
    x = value_axis(column)
    even = (x.low + (x.high - x.low) * n / (_CURVE_POINTS - 1) for n in range(_CURVE_POINTS))
    places = sorted((*even, *column.means))
    curves = column.heights(places)
    top, series = 1.08 * max(map(max, curves)), []
    for row, name in enumerate(classes):
        rug = tuple((each, top * 0.035 * (row + 1)) for each in set(column.values[row]))
        # The class's own mark on its peak tells the bells apart without their colours.
        peak = (column.means[row], max(curves[row]))
        series += [
            Series("line", tuple(zip(places, curves[row], strict=True)), row),
            Series("dots", (*rug, peak), row, name),
        ]
    caption = "Marks at the foot: the training rows."
    return Chart(f"Density of {column.name}", caption, x, Axis("", 0, top), tuple(series))


def _bars(column: "Fitted", classes: tuple[str, ...]) -> Chart:
    x = value_axis(column)
    places = [float(each) for each in range(math.ceil(x.high))]
    heights = column.heights(places)
    series = [
        Series("bars", tuple(zip(places, row, strict=True)), tint, name)
        for tint, (name, row) in enumerate(zip(classes, heights, strict=True))
    ]
    y = Axis("", 0, 1.1 * max(map(max, heights)) or 1, is_share=True)
    return Chart(f"P({column.name} | class)", "", x, y, tuple(series))
