"""How each piece of evidence moves the odds between the winner and the runner-up."""

import math

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator

from nbcore.formatting import from_log
from nbcore.insight.explanation import Explanation
from nbcore.wording.explanation import factor
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import short

_BAR_PIXELS = 18
_DECADE = math.log(10)


def draw_waterfall(explanation: Explanation, figure: Figure, scheme: ColorScheme) -> None:
    bars = min(max(int(figure.get_figheight() * 96 - 70) // _BAR_PIXELS, 3), 20)
    steps = explanation.waterfall(bars)
    ends = np.array([0, *(step.end for step in steps)]) / _DECADE
    # A class that is ruled out lies at infinity, which is drawn as the edge of the plot.
    finite = ends[np.isfinite(ends)]
    span = max(np.ptp(finite), 1)
    ends = np.nan_to_num(ends, posinf=finite.max() + span / 2, neginf=finite.min() - span / 2)
    winner, runner_up = explanation.winner, explanation.runner_up
    colors = [scheme.class_color(winner if step.shift >= 0 else runner_up) for step in steps]
    axes = figure.add_subplot()
    places = np.arange(len(steps))
    axes.barh(places, np.diff(ends), 0.66, ends[:-1], color=colors)
    axes.vlines(
        ends[1:-1], places[:-1] - 0.33, places[1:] + 0.33, color=scheme.muted, linewidth=0.7
    )
    # A label hides the 1:1 line, which would turn its ÷ into a +.
    backing = {"facecolor": scheme.page, "linewidth": 0, "pad": 2.5}
    for place, step in zip(places, steps, strict=True):
        at = (max(ends[place : place + 2]), place)
        axes.annotate(
            factor(step.shift), at, (4, 0), textcoords="offset points", va="center", bbox=backing
        )
    axes.axvline(0, color=scheme.text, linewidth=0.8)
    axes.set_yticks(places, [_brief(step.label) for step in steps])
    axes.set_ylim(max(len(steps), min(bars, 6)) - 0.4, -0.6)
    room = max(np.ptp(ends), 0.5)
    # The factors are written right of the bars, which takes a larger share of a narrow plot.
    margin = 0.35 if figure.get_figwidth() * 96 > 480 else 0.7
    axes.set_xlim(ends.min() - 0.05 * room, ends.max() + margin * room)
    near = np.log10(
        [1 / 30, 1 / 10, 1 / 3, 1, 3, 10, 30] if room > 0.8 else [1 / 4, 1 / 2, 1, 2, 4]
    )
    far = MaxNLocator(3, integer=True)
    axes.xaxis.set_major_locator(FixedLocator(near.tolist()) if room < 1.5 else far)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda decades, _: _odds(decades)))
    names = explanation.model.classes
    axes.set_xlabel(
        f"odds of “{short(names[winner], 18)}” to “{short(names[runner_up], 18)}”", loc="right"
    )


def _brief(label: str) -> str:
    """The name and the value are cut apart, so that the end of each survives."""
    name, equals, value = label.partition(" = ")
    return f"{short(name, 22)} = {short(value, 16)}" if equals else short(label, 32)


def _odds(decades: float) -> str:
    size = from_log(abs(decades) * _DECADE, 3)
    return f"{size}:1" if decades >= 0 else f"1:{size}"
