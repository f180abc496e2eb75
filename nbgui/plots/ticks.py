"""Keeps an axis's labels apart, at any size of plot."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, Locator, MaxNLocator, PercentFormatter

from nbcore.formatting import figure as spelled
from nbcore.tables.times import TIME_UNITS, time_text
from nbgui.plots.lettering import DPI, fitted, line_height, text_width, wrapped

_SLANT = 45
# In points: the room along an axis that a slanted label takes, and the least gap between two words.
_SLANTED_PITCH = 14
_WORD_GAP = 4
_TIME_TICKS = 8
_TIME_STEPS = [size * step for size in (1, 60) for step in (1, 2, 5, 10, 15, 30)] + [3600]


class SpacedLayout(ConstrainedLayoutEngine):
    """Only once the plot has its final size is it known which labels would overlap."""

    def execute(self, fig: Figure) -> Any:
        super().execute(fig)
        for axes in fig.axes:
            axes.apply_aspect()
            _thin_out(axes.xaxis, 0, fig.dpi / 72)
            _thin_out(axes.yaxis, 1, fig.dpi / 72)


def name_x_axis(axes: Axes, name: str, note: str, room: float) -> None:
    """The name and its note go on two lines where one would not fit."""
    name = fitted(name, room)
    gap = " " if text_width(f"{name} ({note})") <= room else "\n"
    axes.set_xlabel(f"{name}{gap}({note})" if note else name)


def name_categories(axes: Axes, labels: Sequence[str], width: float, depth: float) -> None:
    """Level, slanted or upright: the first that fits about so many pixels under the plot."""
    room, style = width / len(labels) - 3 * _WORD_GAP, dict[str, Any]()
    broken = [wrapped(label, room) for label in labels]
    shown = ["\n".join(lines) for lines in broken]
    is_deep = max(map(len, broken)) > max(depth / line_height(), 1)
    is_wide = max(map(text_width, shown)) > room
    if (is_deep or is_wide) and room >= depth:
        shown = [fitted(label, room) for label in labels]
    elif is_deep or is_wide:
        style = {"rotation": _SLANT, "ha": "right", "rotation_mode": "anchor"}
        shown = [fitted(label, depth * 2**0.5) for label in labels]
        # The first slanted labels hang out to the left, and take that room from the plot.
        if (_SLANTED_PITCH + 1) * len(labels) * DPI / 72 > width - max(
            map(text_width, shown[:3])
        ) / 3:
            style = {"rotation": 90, "fontsize": "small"}
            shown = [fitted(label, depth * 1.2) for label in labels]
    axes.set_xticks(range(len(labels)), shown, **style)
    axes.set_xlim(-0.5, len(labels) - 0.5)


def _thin_out(axis: Axis, dimension: int, point: float) -> None:
    """Hide each label that would touch one nearer to 0. `point` is a point's size in pixels."""
    low, high = sorted(axis.get_view_interval())
    taken: list[tuple[float, float]] = []
    for label in sorted(axis.get_ticklabels(), key=lambda it: abs(it.get_position()[dimension])):
        if low <= label.get_position()[dimension] <= high:
            start, end = _span(label, dimension, point)
            if any(start < other_end and other_start < end for other_start, other_end in taken):
                label.set_visible(False)
            else:
                taken.append((start, end))


def _span(label: Text, dimension: int, point: float) -> tuple[float, float]:
    box = label.get_window_extent()
    if dimension:
        return box.y0, box.y1
    if label.get_rotation() == _SLANT:
        anchor = label.get_transform().transform(label.get_position())[0]
        return anchor, anchor + _SLANTED_PITCH * point
    return box.x0, box.x1 + (0 if label.get_rotation() else _WORD_GAP * point)


def value_text(value: float, unit: str, digits: int) -> str:
    if unit == "%":
        return f"{spelled(100 * value, digits)}%"
    return time_text(value, unit) if unit in TIME_UNITS else spelled(value, digits)


def mark_units(axis: Axis, unit: str) -> None:
    """If the axis is one of times or of percentages, its ticks are spelled so."""
    if unit == "%":
        axis.set_major_formatter(PercentFormatter(1))
    elif unit in TIME_UNITS:
        axis.set_major_locator(_TimeLocator(60 ** unit.count(":")))
        axis.set_major_formatter(FuncFormatter(lambda value, _: time_text(value, unit)))


class _TimeLocator(Locator):
    """Ticks at round times, on an axis whose unit has so many of the smallest `parts`."""

    def __init__(self, parts: int) -> None:
        self._parts = parts

    def __call__(self) -> Sequence[float]:
        assert self.axis
        low, high = self.axis.get_view_interval()
        least = (high - low) * self._parts / _TIME_TICKS
        if least > _TIME_STEPS[-1]:
            return list(MaxNLocator(_TIME_TICKS, integer=True).tick_values(low, high))
        step = next(each for each in _TIME_STEPS if each >= least) / self._parts
        return [step * at for at in range(math.ceil(low / step), math.floor(high / step) + 1)]
