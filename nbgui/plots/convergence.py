"""A sampler's estimate of one probability, closing on the exact value."""

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter, PercentFormatter

from nbcore.arrays import Floats, Ints
from nbcore.formatting import percent
from nbcore.messages import counted
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import short, size_of
from nbgui.plots.legend import legend
from nbgui.plots.lettering import fitted
from nbgui.plots.readings import Reading, offer


def draw_convergence(
    counts: Ints,
    estimates: Floats,
    exact: float | None,
    what: str,
    figure: Figure,
    scheme: ColorScheme,
) -> None:
    axes = figure.add_subplot(
        xscale="log", xlabel="samples drawn", ylabel=fitted(what, size_of(figure)[1] - 60)
    )
    color = scheme.bar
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
    legend(figure, lines, labels)

    def read(at: int) -> Reading:
        estimate = f"{short(what, 60)}: {percent(float(estimates[at]), 2)}"
        truth = [] if exact is None else [(None, f"Exact: {percent(exact, 2)}")]
        return Reading(f"After {counted(int(counts[at]), 'sample')}", [(None, estimate), *truth])

    offer(axes, counts, None, read)
