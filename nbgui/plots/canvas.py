"""Turns a drawing into pixels or a file, in a colour scheme.

matplotlib's settings are global and it is not thread-safe, so a lock lets one figure be made
at a time.
"""

import io
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from numpy.typing import NDArray

from nbcore.messages import shortened
from nbgui.colors import LIGHT, ColorScheme
from nbgui.plots.ticks import SpacedLayout

Drawing = Callable[[Figure, ColorScheme], None]
Size = tuple[int, int]
"""Width and height in pixels of 1/96 inch."""

_DPI = 96
_LOCK = threading.Lock()
_LEGEND_ENTRIES = 20
# The most of a figure's width that a legend beside the plot may take.
_LEGEND_SHARE = 0.38
_LEGEND_ROWS_ABOVE = 3
# The usual fonts of Linux, Windows and macOS for the scripts that matplotlib's own font lacks.
_FALLBACK_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("Noto Sans Devanagari", "Noto Sans Thai", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("Nirmala UI", "Leelawadee UI", "Hiragino Sans", "Apple SD Gothic Neo", "Arial Unicode MS"),
)
_LINE_STYLES = ("-", "--", "-.", ":")
_MARKERS = "o^sDvPX<>*h"
_HATCHES = ("", "///", "...", "\\\\\\", "xxx", "---", "ooo")


def pixels(draw: Drawing, scheme: ColorScheme, size: Size, ratio: float) -> NDArray[np.uint8]:
    """RGBA, with `ratio` device pixels to each of `size`'s."""
    with _figure(draw, scheme, size, ratio) as figure:
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return np.array(canvas.buffer_rgba())


def encoded(draw: Drawing, size: Size, form: str = "png") -> bytes:
    """A picture for paper: in the light scheme, and sharp enough to print."""
    stream = io.BytesIO()
    with _figure(draw, LIGHT, size, 2) as figure:
        figure.savefig(stream, format=form, metadata={"Software": None} if form == "png" else None)
    return stream.getvalue()


def short(text: str, longest: int = 28) -> str:
    return shortened(" ".join(text.split()), longest)


# Each class has a line, a marker and a hatch of its own, so that colour is never the only sign.
def line_style(index: int) -> Any:
    return _LINE_STYLES[index % len(_LINE_STYLES)]


def marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def hatch(index: int) -> str:
    return _HATCHES[index % len(_HATCHES)]


def legend(figure: Figure, handles: Sequence[Artist], labels: Sequence[str]) -> float:
    """Above the plot; or, with many entries, as many beside it as leave the plot its room.

    Gives the width that is left for the plot and its axis, in pixels.
    """
    width, height = figure.get_size_inches() * _DPI
    letters = min(max(int(width / len(labels) - 56) // 7, 12), 20)
    shown = [short(label, letters) for label in labels[:_LEGEND_ENTRIES]]
    across, columns = sum(7 * len(label) + 55 for label in shown) < width, len(shown)
    if not across:
        # A few rows above cost a narrow plot less than a column beside it.
        columns = max(int(width) // (7 * max(map(len, shown)) + 55), 1)
        rows = -(-len(shown) // columns)
        across = width < 1.5 * height and rows <= min(_LEGEND_ROWS_ABOVE, height // 80)
    if not across:
        room, lines = _LEGEND_SHARE * width, max(int(height - 34) // 17, 2)
        shown = [
            short(label, min(max(int(room - 45) // 7, 8), 20)) for label in labels[: len(shown)]
        ]
        fitting = max(int(room) // (7 * max(map(len, shown)) + 55), 1)
        columns = min(fitting, -(-len(shown) // lines))
        shown = shown[: columns * lines]
    made = figure.legend(
        handles[: len(shown)],
        # Set afterwards, because a legend may drop a label that starts with an underscore.
        ["label"] * len(shown),
        loc="outside upper center" if across else "outside right upper",
        ncols=columns,
        title=f"{len(shown)} of {len(labels)} classes" if len(shown) < len(labels) else None,
    )
    for text, label in zip(made.get_texts(), shown, strict=True):
        text.set_text(label)
    return float(width if across else width - columns * (7 * max(map(len, shown)) + 55))


@contextmanager
def _figure(draw: Drawing, scheme: ColorScheme, size: Size, ratio: float) -> Iterator[Figure]:
    with _LOCK, matplotlib.rc_context(_settings(scheme)), warnings.catch_warnings():
        # A letter that no font has, or too little room, is nothing that the user can mend.
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        figure = Figure((size[0] / _DPI, size[1] / _DPI), _DPI * ratio, layout=SpacedLayout())
        draw(figure, scheme)
        yield figure


@cache
def _settings(scheme: ColorScheme) -> Any:
    installed = {font.name for font in fontManager.ttflist}
    return {
        "text.parse_math": False,
        "text.usetex": False,
        "axes.formatter.use_mathtext": False,
        "font.family": ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)],
        "font.size": 9,
        "axes.titlesize": 9.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "legend.frameon": False,
        "legend.labelspacing": 0.3,
        "hatch.linewidth": 0.6,
        "figure.facecolor": scheme.page,
        "savefig.facecolor": scheme.page,
        "axes.facecolor": scheme.page,
        "axes.edgecolor": scheme.muted,
        "grid.color": scheme.line,
        "text.color": scheme.text,
        "axes.labelcolor": scheme.text,
        "xtick.color": scheme.muted,
        "ytick.color": scheme.muted,
        "xtick.labelcolor": scheme.text,
        "ytick.labelcolor": scheme.text,
    }
