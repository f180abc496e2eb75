"""Which class a two-column model chooses at each point, under the rows themselves."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from nbcore.formatting import percent
from nbcore.insight.regions import Regions
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import short, size_of
from nbgui.plots.legend import dot, legend, marker
from nbgui.plots.lettering import fitted
from nbgui.plots.readings import Reading, offer
from nbgui.plots.ticks import mark_units, value_text

# Every so many points of the grid can be read.
_READ_EVERY = 5


def caption(regions: Regions, full_accuracy: float | None) -> str:
    some = len(regions.points) < regions.rows_in_all
    dots = f"{len(regions.points):,} of the {regions.rows_in_all:,} rows" if some else "the rows"
    text = (
        "Shading: the class that a model of only these two columns chooses, fainter where it is "
        f"less sure. Marks: {dots}."
    )
    if regions.accuracy is None or full_accuracy is None:
        return text
    scores = f"{percent(regions.accuracy)}, against the whole model's {percent(full_accuracy)}"
    return f"{text} In the same test it scores {scores}."


def draw_regions(
    regions: Regions, classes: Sequence[str], figure: Figure, scheme: ColorScheme
) -> None:
    axes = figure.add_subplot()
    colors = [scheme.class_color(index) for index in range(len(classes))]
    image = to_rgba_array(colors)[regions.winner]
    image[..., 3] = 0.06 + 0.26 * regions.certainty**2
    extent = (regions.x[0], regions.x[-1], regions.y[0], regions.y[-1])
    image = np.rint(255 * image).astype(np.uint8)  # Far quicker to scale than floats.
    axes.imshow(image, origin="lower", extent=extent, aspect="auto", interpolation="bilinear")
    for index in np.unique(regions.winner)[:-1]:
        inside = (regions.winner == index).astype(float)
        axes.contour(regions.x, regions.y, inside, [0.5], colors=scheme.muted, linewidths=0.6)
    for index in np.unique(regions.truth):
        across, up = regions.points[regions.truth == index].T
        axes.scatter(
            across,
            up,
            24,
            colors[index],
            marker=marker(index),
            edgecolors=scheme.page,
            linewidths=0.5,
        )
    axes.set_xlabel(fitted(regions.names[0], size_of(figure)[0] - 80))
    mark_units(axes.xaxis, regions.units[0])
    mark_units(axes.yaxis, regions.units[1])
    axes.grid(False)
    marks = [dot(color, marker(index)) for index, color in enumerate(colors)]
    axes.set_ylabel(fitted(regions.names[1], legend(figure, marks, classes) + 20))
    x, y = np.meshgrid(regions.x[::_READ_EVERY], regions.y[::_READ_EVERY])
    offer(axes, x.ravel(), y.ravel(), partial(_read, regions, classes, x.shape[1]), x.shape[1])


def _read(regions: Regions, classes: Sequence[str], across: int, at: int) -> Reading:
    row, column = (_READ_EVERY * place for place in divmod(at, across))
    values = zip(regions.names, (regions.x[column], regions.y[row]), regions.units, strict=True)
    lines = [(None, f"{short(name, 40)} = {value_text(x, unit, 3)}") for name, x, unit in values]
    winner, certainty = int(regions.winner[row, column]), regions.certainty[row, column]
    answer = f"{short(classes[winner], 40)}: {percent(certainty)}"
    return Reading("The model's choice here", [(winner, answer), *lines])
