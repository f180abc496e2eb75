"""Which class a two-column model chooses at each point, under the rows themselves."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from nbcore.formatting import percent
from nbcore.insight.regions import Regions
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import legend, marker, short
from nbgui.plots.ticks import mark_times


def caption(regions: Regions, full_accuracy: float) -> str:
    some = len(regions.points) < regions.rows_in_all
    dots = f"{len(regions.points):,} of the {regions.rows_in_all:,} rows" if some else "the rows"
    text = (
        "Shading shows the class that a model of only these two columns chooses, fainter where it "
        f"is less sure; the marks are {dots}."
    )
    if regions.accuracy is None:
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
    axes.set_xlabel(short(regions.names[0], 60))
    axes.set_ylabel(short(regions.names[1], 40))
    mark_times(axes.xaxis, regions.units[0])
    mark_times(axes.yaxis, regions.units[1])
    handles = [
        Line2D([], [], linestyle="", marker=marker(index), color=color)
        for index, color in enumerate(colors)
    ]
    legend(figure, handles, classes)
