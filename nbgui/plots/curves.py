"""The ROC curve and the calibration plot."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from nbcore.evaluation.curves import Calibration, Roc
from nbcore.evaluation.gains import Cut
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import fine_percent, percent
from nbcore.messages import counted, quoted
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import size_of
from nbgui.plots.lettering import fitted, text_width
from nbgui.plots.readings import Reading, offer

ROC_CAPTION = (
    "ROC: each point is one threshold. The nearer the curve gets to the top left, the better the "
    "model ranks the rows. AUC is the area under it: 1 is perfect, 0.5 is a random order. "
    "With several splits, it is the mean of their curves."
)
CALIBRATION_CAPTION = (
    "Calibration: of the rows given about 70%, were about 70% really so? Honest probabilities lie "
    "on the diagonal. Naive Bayes is often too sure. Larger dots hold more rows."
)
_MOST_POINTS, _READINGS = 4000, 101
_AXIS_PIXELS = 60


@dataclass(frozen=True)
class Threshold:
    """The point of a ROC curve at which the model decides."""

    label: str
    specificity: float
    sensitivity: float


def threshold_of(result: Evaluation, index: int) -> Threshold | None:
    """On the curve of the class at `index`, if one threshold decides whether a row is of it."""
    decision, cut = result.model.decision, Cut.of(result.matrix, index)
    is_its_own = decision.threshold is not None and decision.positive == index
    if len(result.model.classes) > 2 and not is_its_own:
        return None
    label = f"threshold {fine_percent(0.5 if decision.threshold is None else decision.threshold)}"
    if decision.threshold is not None and not is_its_own:
        label += f" for {quoted(result.classes[decision.positive], 14)}"
    return Threshold(label, cut.specificity, cut.recall)


def draw_roc(
    roc: Roc | None,
    name: str,
    index: int,
    figure: Figure,
    scheme: ColorScheme,
    threshold: Threshold | None = None,
) -> None:
    axes = _square(figure, scheme)
    slant: dict[str, Any] = {"rotation": 45, "rotation_mode": "anchor", "ha": "center", "va": "top"}
    axes.text(0.42, 0.39, "random order", color=scheme.muted, **slant)
    axes.set_xlabel("false alarms (1 − specificity)")
    axes.set_ylabel(_naming("{} found (sensitivity)", name, figure))
    if roc is None:
        axes.set_title("ROC needs test rows of this class\nand of another")
        return
    picks = np.linspace(0, len(roc.true_rate) - 1, min(len(roc.true_rate), _MOST_POINTS)).round()
    false_rate, true_rate = roc.false_rate[picks.astype(int)], roc.true_rate[picks.astype(int)]
    axes.plot(false_rate, true_rate, color=scheme.class_color(index))
    # In the corner that a useful curve leaves empty, wherever the threshold's point is.
    key = [f"● {threshold.label}".replace(" for ", "\nfor ", 1)] if threshold else []
    axes.text(0.99, 0.04, "\n".join([*key, f"AUC {roc.auc:.3f}"]), ha="right")
    axes.fill_between(false_rate, true_rate, color=scheme.class_color(index), alpha=0.12, lw=0)
    if threshold:
        at = 1 - threshold.specificity, threshold.sensitivity
        axes.plot(*at, "o", color=scheme.text, clip_on=False)
    # Evenly along the curve, so that its steep part can be read too.
    along = np.searchsorted(false_rate + true_rate, np.linspace(0, 2, _READINGS))
    spots = np.unique(np.minimum(along, len(picks) - 1))
    alarms, found = false_rate[spots], true_rate[spots]

    def read(at: int) -> Reading:
        hits = f"{percent(found[at])} of the {quoted(name, 40)} rows are found"
        misses = f"{percent(alarms[at])} of the others are false alarms"
        least = fine_percent(roc.thresholds[int(picks[spots[at]])])
        return Reading(f"At a threshold of about {least}", [(index, hits), (None, misses)])

    offer(axes, alarms, found, read)


def draw_calibration(
    bins: Calibration, name: str, index: int, figure: Figure, scheme: ColorScheme
) -> None:
    axes = _square(figure, scheme)
    color = scheme.class_color(index)
    axes.plot(bins.predicted, bins.observed, color=color, linewidth=1)
    sizes = 14 + 150 * bins.rows / bins.rows.max()
    axes.scatter(bins.predicted, bins.observed, sizes, color, zorder=3, clip_on=False)
    axes.set_xlabel(_naming("predicted probability of {}", name, figure))
    axes.set_ylabel(_naming("share that really were {}", name, figure))
    axes.legend(axes.lines[:1], ["honest"], loc="best", labelcolor=scheme.muted)

    def read(at: int) -> Reading:
        given = f"{counted(bins.rows[at], 'row')}, given {percent(bins.predicted[at])} on average"
        truly = f"{percent(bins.observed[at])} really were {quoted(name, 40)}"
        return Reading(given, [(index, truly)])

    offer(axes, bins.predicted, bins.observed, read)


def _naming(label: str, name: str, figure: Figure) -> str:
    """An axis's label, with as much of a class's name as the square has room for."""
    room = min(size_of(figure)) - _AXIS_PIXELS - text_width(label)
    return label.format(quoted(fitted(name, max(room, _AXIS_PIXELS)), 200))


def _square(figure: Figure, scheme: ColorScheme) -> Axes:
    axes = figure.add_subplot(xlim=(-0.01, 1.01), ylim=(0, 1.01), aspect="equal")
    axes.plot([0, 1], [0, 1], dashes=(3, 3), color=scheme.edge, linewidth=0.9)
    axes.set_anchor("NW")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return axes
