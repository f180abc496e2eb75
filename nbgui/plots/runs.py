"""The curves of several runs on one pair of axes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from nbcore.arrays import Floats
from nbcore.evaluation.run_scores import CurveKind
from nbcore.formatting import percent
from nbgui.colors import ColorScheme
from nbgui.plots.legend import legend, line_style
from nbgui.plots.readings import Reading, offer

# Across, and up.
_AXES: dict[CurveKind, tuple[str, str]] = {
    "roc": ("false alarms", "found"),
    "gain": ("rows acted on", "found"),
    "precision": ("found (recall)", "right (precision)"),
}


class Line(NamedTuple):
    title: str
    color: int
    points: Floats


def draw_runs(
    lines: Sequence[Line], kind: CurveKind, prevalence: float, figure: Figure, scheme: ColorScheme
) -> None:
    axes, (across, up) = figure.add_subplot(xlim=(-0.01, 1.01), ylim=(0, 1.02)), _AXES[kind]
    chance = [prevalence] * 2 if kind == "precision" else [0, 1]
    handles = axes.plot([0, 1], chance, dashes=(3, 3), color=scheme.edge, linewidth=0.9)
    for at, line in enumerate(lines):
        color = scheme.class_color(line.color)
        handles += axes.plot(*line.points, color=color, linestyle=line_style(at))
    axes.set_xlabel(across)
    axes.set_ylabel(up)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks([0, 0.5, 1])
        axis.set_major_formatter(PercentFormatter(1))
    legend(figure, [*handles[1:], handles[0]], [*(line.title for line in lines), "at random"])
    x, y = np.hstack([line.points for line in lines])
    owners = [line for line in lines for _ in line.points[0]]

    def read(at: int) -> Reading:
        figures = f"{percent(x[at])} {across}, {percent(y[at])} {up}"
        return Reading(owners[at].title, [(owners[at].color, figures)])

    offer(axes, x, y, read)
