"""The terms of several columns: a pair's table of factors, and the measurements' rings."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nbcore.formatting import from_log
from nbcore.likelihoods.profiles import FactorTable, Rings
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import short, size_of
from nbgui.plots.legend import PLAIN_CLASSES, dot, legend, line_style, marker
from nbgui.plots.lettering import fitted, line_height, text_width
from nbgui.plots.readings import Reading, by_class, offer
from nbgui.plots.ticks import mark_units, name_categories, name_x_axis, value_text

# In log-odds: a cell's colour is at its fullest from here.
_FULLEST = 2.5


def draw_factors(
    table: FactorTable, classes: Sequence[str], focus: int, figure: Figure, scheme: ColorScheme
) -> None:
    """The first column runs across. Of more than two classes, it shows the one in `focus`."""
    axes, (width, height) = figure.add_subplot(), size_of(figure)
    across, up = map(len, table.headings)
    if len(classes) == 2:
        logs, sides = table.logs[0] - table.logs[1], (scheme.class_color(0), scheme.class_color(1))
        names, sizes = [f"for {each}" for each in classes], np.abs(logs)
    else:
        logs, sides = table.logs[focus], (scheme.class_color(focus), scheme.bar)
        names, sizes = [f"for {classes[focus]}", "against it"], logs
    image = to_rgba_array(sides)[(logs.T < 0).astype(int)]
    image[..., 3] = 0.55 * np.minimum(np.abs(logs.T) / _FULLEST, 1) ** 0.6
    axes.imshow(image, origin="lower", aspect="auto", interpolation="nearest")
    axes.vlines(np.arange(1, across) - 0.5, -0.5, up - 0.5, scheme.page, linewidth=2)
    axes.hlines(np.arange(1, up) - 0.5, -0.5, across - 0.5, scheme.page, linewidth=2)
    axes.grid(False)
    axes.spines["bottom"].set_visible(False)
    tall = legend(figure, list(map(dot, sides)), names)
    lines = [fitted(each, 0.3 * width) for each in table.headings[1]]
    room = width - max(map(text_width, lines)) - 3 * line_height()
    if across * max(map(text_width, table.headings[0])) > room:  # They wrap or lean.
        tall -= 0.2 * height
    every = 1 + int(up * line_height() / max(tall, 1))
    axes.set_yticks(range(0, up, every), lines[::every])
    axes.set_ylabel(fitted(table.names[1], tall))
    name_categories(axes, table.headings[0], room, 0.25 * height)
    note = " (outlined: this row)" if table.mark else ""
    axes.set_xlabel(fitted(table.names[0], room - text_width(note)) + note)
    texts = {place: from_log(each, 2) for place, each in np.ndenumerate(sizes)}
    spare = room / across - max(map(text_width, texts.values()))
    sign = "× " if spare > text_width("× ") + 4 else ""
    for (x, y), text in texts.items() if every == 1 and spare > 2 else ():
        axes.text(x, y, sign + text, ha="center", va="center")
    if table.mark:
        corner = table.mark[0] - 0.5, table.mark[1] - 0.5
        outline = Rectangle(corner, 1, 1, fill=False, ec=scheme.text, lw=1.5, zorder=3)
        axes.add_patch(outline).set_clip_on(False)
    xs, ys = np.meshgrid(np.arange(across), np.arange(up))
    offer(axes, xs.ravel(), ys.ravel(), partial(_read_cell, table, classes), across)


def _read_cell(table: FactorTable, classes: Sequence[str], at: int) -> Reading:
    y, x = divmod(at, len(table.headings[0]))
    sides = zip(table.names, (table.headings[0][x], table.headings[1][y]), strict=True)
    title = "; ".join(f"{short(name, 30)}: {short(value, 30)}" for name, value in sides)
    logs = dict(enumerate(table.logs[:, x, y].tolist()))
    return by_class(
        title, logs, lambda i: f"{short(classes[i], 40)}: factor {from_log(logs[i], 3)}"
    )


def draw_rings(
    rings: Rings, classes: Mapping[int, str], figure: Figure, scheme: ColorScheme
) -> None:
    axes, are_few = figure.add_subplot(), len(classes) <= PLAIN_CLASSES
    marks = []
    for index in classes:
        color, style = scheme.class_color(index), "-" if are_few else line_style(index)
        if rings.points is not None:
            x, y = rings.points[rings.truth == index].T
            axes.scatter(x, y, 12, color, marker=marker(index), alpha=0.45, linewidths=0)
        axes.fill(*rings.outlines[index], color=color, alpha=0.1, linewidth=0)
        (line,) = axes.plot(*rings.outlines[index], color=color, linestyle=style)
        marks.append(dot(color, marker(index)) if are_few else line)
    note = f"two of {rings.column_count} measurements" if rings.column_count > 2 else ""
    if rings.mark is not None:
        x, y = rings.mark
        axes.scatter(x, y, 56, scheme.text, ec=scheme.page, zorder=3)
        note = "; ".join(filter(None, ("dot: this row", note)))
    name_x_axis(axes, rings.names[0], note, size_of(figure)[0] - 80)
    mark_units(axes.xaxis, rings.units[0])
    mark_units(axes.yaxis, rings.units[1])
    axes.grid(False)
    axes.set_ylabel(fitted(rings.names[1], legend(figure, marks, list(classes.values())) + 20))
    centres = rings.centres[list(classes)]
    offer(axes, centres[:, 0], centres[:, 1], partial(_read_centre, rings, list(classes.items())))


def _read_centre(rings: Rings, classes: Sequence[tuple[int, str]], at: int) -> Reading:
    index, name = classes[at]
    values = zip(rings.names, rings.centres[index], rings.units, strict=True)
    lines = [
        (None, f"{short(column, 40)} = {value_text(x, unit, 3)}") for column, x, unit in values
    ]
    return Reading("The centre of a bell", [(index, short(name, 40)), *lines])
