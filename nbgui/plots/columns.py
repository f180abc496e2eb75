"""One column: each class's fitted distribution, over what was observed."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from nbcore.formatting import figure as spelled
from nbcore.likelihoods.profiles import Bars, Curves, Profile, Ranges, TellingWords
from nbgui.colors import ColorScheme
from nbgui.plots.canvas import hatch, legend, line_style, short
from nbgui.plots.ticks import mark_times, name_categories, value_text

_WORD_PANELS = 6
_Y_AXIS_PIXELS = 72


def caption(profile: Profile | None) -> str:
    """What the picture shows, for a newcomer."""
    if profile is None:
        return "This column never varies in the training rows, so it says nothing."
    if isinstance(profile, TellingWords):
        return (
            "The words that speak most for each class, and how many times likelier they are there."
        )
    if isinstance(profile, Curves):
        return (
            "Shaded: each class's histogram. Lines: the curves fitted to them. "
            "The less they overlap, the more the column tells."
        )
    if isinstance(profile, Ranges):
        return (
            "The values in ranges, each as wide as its share of the rows. Shaded: how common a "
            "range is in each class. Lines: the same, smoothed, as the model uses it."
        )
    return "Bars: the fitted probability of each value in each class. Dots: the share observed."


def draw_profile(
    name: str,
    profile: Profile | None,
    classes: Sequence[str],
    figure: Figure,
    scheme: ColorScheme,
    only: Sequence[int] = (),
) -> None:
    """`only` picks the classes to draw, where all of them would be too many."""
    shown = {index: classes[index] for index in only or range(len(classes))}
    if isinstance(profile, Curves):
        _curves(short(name, 40), profile, shown, figure, scheme)
    elif isinstance(profile, Ranges):
        _ranges(short(name, 40), profile, shown, figure, scheme)
    elif isinstance(profile, Bars):
        _bars(short(name, 40), profile, shown, figure, scheme)
    elif isinstance(profile, TellingWords):
        _words(profile, classes, figure, scheme)
    else:
        figure.text(0.5, 0.5, "Nothing to draw", ha="center", color=scheme.muted)


def _curves(
    name: str, curves: Curves, classes: Mapping[int, str], figure: Figure, scheme: ColorScheme
) -> None:
    axes = figure.add_subplot()
    lines: list[Artist] = []
    for index in classes:
        color, fitted = scheme.class_color(index), curves.fitted[index]
        if curves.observed is not None and curves.edges is not None:
            axes.stairs(curves.observed[index], curves.edges, fill=True, color=color, alpha=0.28)
        lines += axes.plot(
            curves.x, fitted, color=color, linestyle=line_style(index), linewidth=1.8
        )
    if curves.mark is not None and curves.marked is not None:
        axes.axvline(curves.mark, color=scheme.text, linewidth=1)
        colors = [scheme.class_color(index) for index in classes]
        heights = curves.marked[list(classes)]
        axes.scatter(
            [curves.mark] * len(colors), heights, c=colors, edgecolors=scheme.text, zorder=3
        )
        name = _noted(name, f"line: this row's {value_text(curves.mark, curves.unit, 6)}", figure)
    is_part = len(classes) < len(curves.fitted)
    axes.set_ylim(0, (curves.fitted[list(classes)].max() if is_part else curves.ceiling) * 1.08)
    axes.set_xlabel(name)
    axes.set_ylabel("density" if curves.is_density else "probability")
    axes.margins(x=0.01)
    mark_times(axes.xaxis, curves.unit)
    legend(figure, lines, list(classes.values()))


def _ranges(
    name: str, ranges: Ranges, classes: Mapping[int, str], figure: Figure, scheme: ColorScheme
) -> None:
    axes, edges = figure.add_subplot(), ranges.edges
    lines: list[Artist] = []
    for index in classes:
        color, fitted = scheme.class_color(index), ranges.fitted[index]
        axes.stairs(ranges.observed[index], edges, fill=True, color=color, alpha=0.28)
        style: dict[str, Any] = {"color": color, "linestyle": line_style(index), "linewidth": 1.8}
        lines += axes.plot(edges, np.append(fitted, fitted[-1]), drawstyle="steps-post", **style)
    if ranges.mark is not None:
        value, place = ranges.mark
        axes.axvline(place, color=scheme.text, linewidth=1)
        name = _noted(name, f"line: this row's {value_text(value, ranges.unit, 6)}", figure)
    ticks: dict[float, str] = {}
    for place, cut in zip(edges[1:-1].tolist(), ranges.cuts.tolist(), strict=True):
        if not ticks or (place - max(ticks)) * figure.get_figwidth() > 0.7:
            ticks[place] = value_text(cut, ranges.unit, 4)
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set_xlabel(name)
    axes.set_ylabel("times as common as in all rows")
    axes.set_ylim(bottom=0)
    axes.margins(x=0)
    legend(figure, lines, list(classes.values()))


def _bars(
    name: str, bars: Bars, classes: Mapping[int, str], figure: Figure, scheme: ColorScheme
) -> None:
    axes = figure.add_subplot()
    places, width = np.arange(len(bars.labels)), 0.8 / len(classes)
    patches: list[Artist] = []
    for slot, index in enumerate(classes):
        color, fitted = scheme.class_color(index), bars.fitted[index]
        at = places - 0.4 + (slot + 0.5) * width
        # One outline for all of a class's bars: a patch for each is slow with many classes.
        edges = np.column_stack([at - width / 2, at + width / 2]).ravel()
        heights = np.column_stack([fitted, np.zeros(len(fitted))]).ravel()[:-1]
        style: dict[str, Any] = {
            "facecolor": color,
            "hatch": hatch(index),
            "edgecolor": scheme.page,
            "linewidth": 0,
        }
        axes.stairs(heights, edges, fill=True, **style)
        patches.append(Patch(**style))
        if bars.observed is not None:
            axes.plot(at, bars.observed[index], "o", color=scheme.text, markersize=3)
    if bars.mark is not None:
        axes.axvspan(bars.mark - 0.5, bars.mark + 0.5, color=scheme.tint, zorder=0)
        name = _noted(name, f"shaded: this row's {short(bars.labels[bars.mark], 16)}", figure)
    axes.set_xlabel(f"{name}\n({bars.hidden:,} rarer values not shown)" if bars.hidden else name)
    axes.set_ylabel("share of the class")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    room = legend(figure, patches, list(classes.values())) - _Y_AXIS_PIXELS
    # Labels that are turned take their length from the plot's height.
    letters = min(max(int(figure.get_figheight() * 96 - 110) // 7, 8), 16)
    fits_level = 7 * max(map(len, bars.labels)) * len(places) < room
    labels = [short(label, 16 if fits_level else letters) for label in bars.labels]
    name_categories(axes, labels, room * 72 / 96)


def _noted(name: str, note: str, figure: Figure) -> str:
    """An axis's label, on two lines where one would not fit."""
    fits = 7 * (len(name) + len(note)) < figure.get_figwidth() * 96 - 60
    return f"{name} ({note})" if fits else f"{name}\n({note})"


def _words(
    words: TellingWords, classes: Sequence[str], figure: Figure, scheme: ColorScheme
) -> None:
    shown = words.by_class[:_WORD_PANELS]
    rows = 1 + (len(shown) > 3)
    most = max(int(figure.get_figheight() * 96 / rows - 40) // 17, 1)
    for index, pairs in enumerate(shown):
        axes = figure.add_subplot(rows, -(-len(shown) // rows), index + 1)
        pairs = sorted(pairs[:most], key=lambda pair: pair[1])
        ratios = np.array([ratio for _, ratio in pairs])
        drawn = axes.barh(range(len(pairs)), np.log(ratios), color=scheme.class_color(index))
        axes.bar_label(drawn, [f"× {spelled(ratio, 2)}" for ratio in ratios], padding=3)
        axes.set_yticks(range(len(pairs)), [short(word, 14) for word, _ in pairs])
        axes.set_xticks([])
        axes.margins(x=0.3)
        axes.spines["bottom"].set_visible(False)
        axes.set_title(short(classes[index], 22), loc="left")
    if len(classes) > len(shown):
        figure.supxlabel(f"The first {len(shown)} of {len(classes)} classes", fontsize=9)
