"""A sampler's estimate of one probability, closing on the exact value."""

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter, PercentFormatter

from nbcore.arrays import Floats, Ints
from nbcore.formatting import percent
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import legend, short


def draw_convergence(
    counts: Ints,
    estimates: Floats,
    exact: float | None,
    what: str,
    figure: Figure,
    scheme: ColorScheme,
) -> None:
    axes = figure.add_subplot(xscale="log", xlabel="samples drawn", ylabel=short(what, 30))
    color = scheme.class_color(0)
    lines = axes.plot(counts, estimates, color=color, marker="o", markersize=4, markevery=[-1])
    labels = [f"estimate {percent(float(estimates[-1]), 2)}"]
    if exact is not None:
        lines.append(axes.axhline(exact, color=scheme.text, linestyle="--", linewidth=1))
        labels.append(f"exact {percent(exact, 2)}")
    low, high = axes.get_ylim()
    axes.set_ylim(max(low, -0.03), min(high, 1.03))
    axes.set_xlim(min(float(counts[0]), counts[-1] / 10), counts[-1] * 1.2)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda count, _: f"{count:,.10g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    legend(figure, lines, labels)
