"""Two columns' rows as marks in their classes' colours: scattered, or in a strip for each level."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nbcore.arrays import Floats
from nbcore.formatting import count_text
from nbcore.insight.days import DAYS
from nbcore.insight.pairs import Marks, Scale
from nbcore.insight.ranges import number_name
from nbcore.wording.rates import band_name
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import short, size_of
from nbgui.plots.legend import PLAIN_CLASSES, dot, legend, marker
from nbgui.plots.lettering import fitted
from nbgui.plots.readings import Reading, offer
from nbgui.plots.ticks import mark_units

# In square points: a mark among a few rows, and among thousands.
_LARGEST, _SMALLEST = 30, 9
# The part of a level's height that its strip takes.
_STRIP = 0.64
# With up to so many classes, each has a lane of its own in a strip.
_MOST_LANES = 4
# The marks are drawn in so many rounds, so that the last class does not hide the others.
_ROUNDS, _MOST_SHAPES = 4, 12


def draw_marks(marks: Marks, classes: Sequence[str], figure: Figure, scheme: ColorScheme) -> None:
    axes, (width, height) = figure.add_subplot(), size_of(figure)
    colors = [scheme.class_color(index) for index in range(len(classes))] or [scheme.bar]
    is_shaped = PLAIN_CLASSES < len(colors) <= _MOST_SHAPES
    shapes = [marker(index) if is_shaped else "o" for index in range(len(colors))]
    x, y = marks.across.values, _heights(marks, len(colors))
    _scatter(axes, marks, y, colors, shapes)
    if classes:
        height = legend(figure, list(map(dot, colors, shapes)), classes)
    _mark_scale(axes.xaxis, marks.across)
    if marks.up.levels:
        _draw_levels(axes, marks, width, scheme)
    else:
        _mark_scale(axes.yaxis, marks.up)
    axes.grid(True, axis="x")
    axes.set_xlabel(fitted(marks.across.name, width - 80))
    axes.set_ylabel(fitted(marks.up.name, height))
    order = np.argsort(x, kind="stable")
    offer(axes, x[order], y[order], partial(_read, marks, classes, order.tolist()))


def _heights(marks: Marks, class_count: int) -> Floats:
    """In a strip, marks are spread at random, or they would hide each other."""
    if not marks.up.levels:
        return marks.up.values
    within = np.random.default_rng(0).uniform(0.1, 0.9, len(marks.truth))
    if class_count <= _MOST_LANES:
        within = (marks.truth + within) / class_count
    return marks.up.values + _STRIP * (within - 0.5)


def _scatter(
    axes: Axes, marks: Marks, y: Floats, colors: Sequence[str], shapes: Sequence[str]
) -> None:
    count = len(marks.truth)
    sizes = np.full(count, np.clip(600 / count**0.5, _SMALLEST, _LARGEST))
    if marks.weights is not None:
        sizes = np.clip(sizes * marks.weights / marks.weights.mean(), 3, 20 * _LARGEST)
    shape_of, turns = np.array(shapes)[marks.truth], np.random.default_rng(0).permutation(count)
    for rows in np.array_split(turns, _ROUNDS):
        for shape in dict.fromkeys(shapes):
            own = rows[shape_of[rows] == shape]
            axes.scatter(
                marks.across.values[own],
                y[own],
                sizes[own],
                [colors[index] for index in marks.truth[own]],
                marker=shape,
                alpha=0.75,
                linewidths=0,
            )


def _draw_levels(axes: Axes, marks: Marks, width: float, scheme: ColorScheme) -> None:
    names = [fitted(band_name(level), width / 4) for level in marks.up.levels]
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(False, axis="y")
    half = _STRIP / 2 + 0.04
    for at, spread in enumerate(marks.spreads):
        if spread:
            corner, wide = (spread.lower, at - half), spread.upper - spread.lower
            axes.add_patch(Rectangle(corner, wide, 2 * half, fill=False, ec=scheme.muted, lw=0.8))
            axes.vlines(spread.median, at - half, at + half, scheme.text, linewidth=1.6)


def _mark_scale(axis: Axis, scale: Scale) -> None:
    if scale.unit == DAYS:
        axis.axis_date()
    else:
        mark_units(axis, scale.unit)


def _read(marks: Marks, classes: Sequence[str], order: Sequence[int], spot: int) -> Reading:
    at = order[spot]
    lines: list[tuple[int | None, str]] = []
    if classes:
        lines.append((int(marks.truth[at]), short(classes[marks.truth[at]], 40)))
    for scale in (marks.across, marks.up):
        value = scale.values[at]
        text = (
            band_name(scale.levels[int(value)]) if scale.levels else number_name(value, scale.unit)
        )
        lines.append((None, f"{short(scale.name, 40)} = {short(text, 40)}"))
    if marks.weights is not None:
        lines.append((None, f"counts as {count_text(marks.weights[at])}"))
    return Reading(f"Row {marks.numbers[at]:,}", lines)
