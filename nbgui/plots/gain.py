"""The gain curve for paper, with the rule's place on it."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from nbcore.evaluation.gain_curves import Curve
from nbcore.evaluation.gains import Cut
from nbcore.formatting import count_text
from nbcore.wording import decisions
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import size_of
from nbgui.plots.lettering import text_width

_AXIS_PIXELS = 44


def draw_gain(
    curve: Curve, cut: Cut, name: str, index: int, figure: Figure, scheme: ColorScheme
) -> None:
    color, (width, height) = scheme.class_color(index), (curve.across[-1], curve.up[-1])
    axes = figure.add_subplot(xlim=(0, width), ylim=(0, 1.06 * height))
    (own,) = axes.plot(curve.across, curve.up, color=color, linewidth=1.9, clip_on=False)
    (blind,) = axes.plot((0, width), curve.blind, dashes=(3, 3), color=scheme.edge, linewidth=0.9)
    across, up = curve.point(cut)
    taken = curve.across < across
    shade = [*curve.across[taken], across], [*curve.up[taken], up]
    axes.fill_between(*shade, color=color, alpha=0.14, linewidth=0)
    axes.plot((across, across), (0, up), color=scheme.text, linewidth=0.8)
    dot: dict[str, Any] = {"marker": "o", "clip_on": False, "zorder": 4}
    (reached,) = axes.plot(across, up, color=scheme.text, markersize=5.5, linestyle="", **dot)
    (random,) = axes.plot(
        across, curve.blind_at(across), color=scheme.edge, mfc=scheme.page, ms=4.5, ls="", **dot
    )
    found, using, at_random = decisions.marks(curve, cut)
    # In the corner that a gain curve leaves empty, so that no label lies on a line or on another.
    axes.legend(
        [(own, reached), (blind, random)],
        [f"{found} {using}", at_random],
        loc="lower right",
        labelcolor=[scheme.text, scheme.muted],
        frameon=True,
        framealpha=0.85,
        edgecolor="none",
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
        axis.set_major_formatter(FuncFormatter(lambda value, _: count_text(value)))
    along, upward = decisions.axis_titles(curve, name)
    axes.set_xlabel(along, labelpad=3)
    # Up the side, a long name would be cut off.
    is_long = text_width(upward) > size_of(figure)[1] - _AXIS_PIXELS
    axes.set_ylabel("Rows reached" if is_long else upward)
