"""One column: each class's fitted distribution, over what was observed."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nbcore.formatting import figure as spelled
from nbcore.formatting import percent
from nbcore.likelihoods.profiles import Bars, Curves, FactorTable, Profile, Rings, TellingWords
from nbcore.messages import quoted
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import short, size_of
from nbgui.plots.legend import PLAIN_CLASSES, dot, legend, line_style
from nbgui.plots.lettering import fitted, line_height
from nbgui.plots.readings import Reading, by_class, offer
from nbgui.plots.ticks import mark_units, name_categories, name_x_axis, value_text
from nbgui.plots.together import draw_factors, draw_rings

_WORD_PANELS = 6
_Y_AXIS_PIXELS = 64
_READINGS = 100


def caption(profile: Profile | None) -> str:
    """What the picture shows, for a newcomer."""
    if profile is None:
        return "This column never varies in the training rows, so it says nothing."
    if isinstance(profile, TellingWords):
        return (
            "The words that speak most for each class, and how many times likelier they are there."
        )
    if isinstance(profile, FactorTable):
        return (
            "This term is not naive: it reads two columns at once. A cell multiplies a class's "
            "odds, on top of what each column says alone, and may undo some of that."
        )
    if isinstance(profile, Rings):
        return (
            "This term is not naive: it has one bell a class, over all the number columns. A ring "
            f"holds {percent(profile.share, 0)} of a bell, and leans where the two go together."
        )
    if isinstance(profile, Curves):
        return (
            "Shaded: each class's rows. Lines: what the model fitted to them. "
            "The less they overlap, the more the column tells."
        )
    return (
        "How each class's own rows are shared among the values: one colour adds up to 100%. "
        "Bars are the model's, and dots were counted."
    )


def draw_profile(
    name: str,
    profile: Profile | None,
    classes: Sequence[str],
    figure: Figure,
    scheme: ColorScheme,
    only: Sequence[int] = (),
    focus: int = 0,
) -> None:
    """`only` picks the classes to draw, where all of them would be too many.

    `focus` is the class for a plot that has room for just one.
    """
    shown = {index: classes[index] for index in only or range(len(classes))}
    if isinstance(profile, Curves):
        _curves(name, profile, shown, figure, scheme)
    elif isinstance(profile, Bars):
        _bars(name, profile, shown, figure, scheme)
    elif isinstance(profile, TellingWords):
        _words(profile, classes, figure, scheme)
    elif isinstance(profile, FactorTable):
        draw_factors(profile, classes, focus, figure, scheme)
    elif isinstance(profile, Rings):
        draw_rings(profile, shown, figure, scheme)
    else:
        figure.text(0.5, 0.5, "Nothing to draw", ha="center", color=scheme.muted)


def _curves(
    name: str, curves: Curves, classes: Mapping[int, str], figure: Figure, scheme: ColorScheme
) -> None:
    axes, are_few = figure.add_subplot(), len(classes) <= PLAIN_CLASSES
    marks: list[Artist] = []
    for index in classes:
        color, style = scheme.class_color(index), "-" if are_few else line_style(index)
        if curves.observed is not None and curves.edges is not None:
            shade = 0.22 if are_few else 0.12
            axes.stairs(curves.observed[index], curves.edges, fill=True, color=color, alpha=shade)
        (line,) = axes.plot(curves.x, curves.fitted[index], color=color, linestyle=style)
        marks.append(dot(color) if are_few else line)
    note = ""
    if curves.mark is not None and curves.marked is not None:
        axes.axvline(curves.mark, color=scheme.text, linewidth=0.8)
        colors = [scheme.class_color(index) for index in classes]
        heights = curves.marked[list(classes)]
        axes.scatter([curves.mark] * len(colors), heights, 48, colors, ec=scheme.page, zorder=3)
        note = f"line: this row's {value_text(curves.mark, curves.unit, 6)}"
    is_part = len(classes) < len(curves.fitted)
    highest = curves.fitted[list(classes)].max()
    axes.set_ylim(0, (min(highest, 4 * curves.ceiling) if is_part else curves.ceiling) * 1.08)
    axes.set_ylabel("density" if curves.is_density else "probability")
    axes.margins(x=0.01)
    name_x_axis(axes, name, note, size_of(figure)[0] - _Y_AXIS_PIXELS)
    mark_units(axes.xaxis, curves.unit)
    legend(figure, marks, list(classes.values()))
    _offer_heights(axes, name, curves, classes)


def _offer_heights(axes: Axes, name: str, curves: Curves, classes: Mapping[int, str]) -> None:
    low, high = curves.x[0], curves.x[-1]
    locator = MaxNLocator(_READINGS, steps=[1, 2, 5, 10], integer=not curves.is_density)
    places = [x for x in locator.tick_values(low, high) if low <= x <= high]
    what = "density" if curves.is_density else "probability"

    def read(at: int) -> Reading:
        heights = {i: float(np.interp(places[at], curves.x, curves.fitted[i])) for i in classes}
        title = f"{short(name, 40)} = {value_text(places[at] + 0.0, curves.unit, 6)}"
        return by_class(
            title, heights, lambda i: f"{short(classes[i], 40)}: {what} {spelled(heights[i], 3)}"
        )

    offer(axes, places, None, read)


def _bars(
    name: str, bars: Bars, classes: Mapping[int, str], figure: Figure, scheme: ColorScheme
) -> None:
    axes, (across, up) = figure.add_subplot(), size_of(figure)
    places, room = np.arange(len(bars.labels)), across - _Y_AXIS_PIXELS
    width = min(0.76 / len(classes), 44 * len(places) / max(room, 1))
    for slot, index in enumerate(classes):
        at = places + (slot + 0.5 - len(classes) / 2) * width
        # One outline for all of a class's bars: a patch for each is slow with many classes.
        edges = np.column_stack([at - 0.46 * width, at + 0.46 * width]).ravel()
        heights = np.column_stack([bars.fitted[index], np.zeros(len(at))]).ravel()[:-1]
        axes.stairs(heights, edges, fill=True, color=scheme.class_color(index), linewidth=0)
        if bars.observed is not None:
            size = np.clip(0.4 * width * room / len(places), 1, 3)
            axes.plot(at, bars.observed[index], "o", color=scheme.text, markersize=size)
    notes = [f"{bars.hidden:,} rarer values not shown"] if bars.hidden else []
    if bars.mark is not None:
        axes.axvspan(bars.mark - 0.5, bars.mark + 0.5, color=scheme.tint, zorder=0)
        notes.insert(0, "shaded: this row's value")
    name_x_axis(axes, name, "; ".join(notes), across - _Y_AXIS_PIXELS)
    axes.set_ylabel("share of the class")
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    marks, names = [dot(scheme.class_color(index)) for index in classes], list(classes.values())
    if bars.observed is not None:
        marks.append(Line2D([], [], ls="", marker="o", color=scheme.text, markersize=3))
        names.append("as counted")
    legend(figure, marks, names)
    name_categories(axes, bars.labels, room, 0.35 * up)
    offer(axes, places, None, partial(_read_bars, name, bars, classes))


def _read_bars(name: str, bars: Bars, classes: Mapping[int, str], at: int) -> Reading:
    def line(index: int) -> str:
        share = f"{percent(bars.fitted[index, at])} of the {quoted(classes[index], 40)} rows"
        seen = None if bars.observed is None else percent(bars.observed[index, at])
        return share if seen is None or share.startswith(seen) else f"{share} ({seen} counted)"

    title = f"{short(name, 40)} = {short(bars.labels[at], 60)}"
    return by_class(title, {index: bars.fitted[index, at] for index in classes}, line)


def _words(
    words: TellingWords, classes: Sequence[str], figure: Figure, scheme: ColorScheme
) -> None:
    shown, (width, height) = words.by_class[:_WORD_PANELS], size_of(figure)
    rows = 1 + (len(shown) > 3)
    columns = -(-len(shown) // rows)
    most, room = max(int((height / rows - 40) / (line_height() + 2)), 1), width / columns
    for index, pairs in enumerate(shown):
        axes = figure.add_subplot(rows, columns, index + 1)
        pairs = sorted(pairs[:most], key=lambda pair: pair[1])
        places, ratios = range(len(pairs)), np.array([ratio for _, ratio in pairs])
        drawn = axes.barh(places, np.log(ratios), 0.6, color=scheme.class_color(index))
        axes.bar_label(drawn, [f"× {spelled(ratio, 2)}" for ratio in ratios], padding=4)
        axes.set_yticks(places, [fitted(word, 0.45 * room) for word, _ in pairs])
        axes.tick_params(labelcolor=scheme.text)
        axes.set_xticks([])
        axes.margins(x=min(90 / room, 1), y=0.02)
        axes.grid(False)
        axes.spines["bottom"].set_visible(False)
        axes.set_title(fitted(classes[index], 0.5 * room))
        offer(axes, np.log(ratios), places, partial(_read_word, pairs, classes[index], index))
    if len(classes) > len(shown):
        note = f"The first {len(shown)} of {len(classes)} classes"
        figure.supxlabel(note, fontsize="medium", color=scheme.muted)


def _read_word(pairs: Sequence[tuple[str, float]], name: str, index: int, at: int) -> Reading:
    word, ratio = pairs[at]
    line = f"{spelled(ratio, 3)} times as likely in {quoted(name, 40)} as elsewhere"
    return Reading(f"The word {quoted(word, 40)}", [(index, line)])
