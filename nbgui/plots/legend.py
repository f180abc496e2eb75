"""Names the classes above a plot, and tells them apart by more than colour where they are many."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from nbgui.plots.lettering import DPI, fitted, line_height, text_width

_MOST_ENTRIES = 24
# The most of a figure's height that the legend may take.
_MOST_SHARE = 0.27
# In lines of text: a mark and its gaps, and the least that is left of a name.
_MARK_ROOM, _LEAST_NAME = 2.3, 4
_LINE_STYLES = ("-", "--", "-.", ":")
_MARKERS = "o^sDvPX<>*h"
# So many of the colours are told apart by colour-blind readers too.
PLAIN_CLASSES = 3


def line_style(index: int) -> Any:
    return _LINE_STYLES[index % len(_LINE_STYLES)]


def marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def dot(color: str, shape: str = "o") -> Line2D:
    return Line2D([], [], linestyle="", marker=shape, color=color, markersize=6, markeredgewidth=0)


def legend(figure: Figure, handles: Sequence[Artist], labels: Sequence[str]) -> float:
    """In the fewest rows that hold the names whole. Short of rows, they are cut, then left out.

    Gives about the height that is left for the plot.
    """
    has_lines = any(isinstance(x, Line2D) and x.get_linestyle() != "None" for x in handles)
    width, height = figure.get_size_inches() * DPI - (24, 0)
    mark, shown = (_MARK_ROOM - 0.8 * (not has_lines)) * line_height(), labels[:_MOST_ENTRIES]
    most_rows = max(int(_MOST_SHARE * height / line_height()), 1)
    widths = [text_width(fitted(label, width)) + mark for label in shown]
    for rows in range(1, most_rows + 1):
        columns = -(-len(shown) // rows)
        if (sum(widths) if rows == 1 else columns * max(widths)) <= width:
            room = width
            break
    else:
        narrowest = min(max(widths), mark + _LEAST_NAME * line_height())
        columns = max(min(columns, int(width / narrowest)), 1)
        shown, room = shown[: columns * most_rows], width / columns - mark
    marks, names = list(handles[: len(shown)]), [fitted(label, room) for label in shown]
    if 1 < len(shown) < len(labels):
        marks[-1], names[-1] = dot("none"), f"{len(labels) - len(shown) + 1:,} more"
    made = figure.legend(
        marks,
        # Set afterwards, because a legend may drop a label that starts with an underscore.
        ["label"] * len(names),
        loc="outside upper left",
        ncols=columns,
        handlelength=1.7 if has_lines else 0.6,
    )
    for text, name in zip(made.get_texts(), names, strict=True):
        text.set_text(name)
    return float(height - (-(-len(names) // columns) + 4) * line_height())
