"""Turns a drawing into pixels or a file, in a colour scheme.

matplotlib's settings are global and it is not thread-safe, so a lock lets one figure be made
at a time.
"""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray

from nbcore.messages import shortened
from nbgui.colors import LIGHT, ColorScheme
from nbgui.plots.lettering import DPI, Typeface, families
from nbgui.plots.readings import Spots, spots_of
from nbgui.plots.ticks import SpacedLayout

Drawing = Callable[[Figure, ColorScheme], None]
Size = tuple[int, int]
"""Width and height in pixels of 1/96 inch."""

_OWN_FACE = Typeface()
_LOCK = threading.Lock()


class Rendered(NamedTuple):
    rgba: NDArray[np.uint8]
    spots: list[Spots]


def pixels(
    draw: Drawing, scheme: ColorScheme, size: Size, ratio: float, face: Typeface = _OWN_FACE
) -> Rendered:
    """With `ratio` device pixels to each of `size`'s."""
    with _figure(draw, scheme, size, ratio, face) as figure:
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return Rendered(np.array(canvas.buffer_rgba()), spots_of(figure, ratio))


def encoded(draw: Drawing, size: Size, form: str = "png", face: Typeface = _OWN_FACE) -> bytes:
    """A picture for paper: in the light scheme, and sharp enough to print."""
    stream = io.BytesIO()
    with _figure(draw, LIGHT, size, 2, face) as figure:
        figure.savefig(stream, format=form, metadata={"Software": None} if form == "png" else None)
    return stream.getvalue()


def size_of(figure: Figure) -> tuple[float, float]:
    return figure.get_figwidth() * DPI, figure.get_figheight() * DPI


def short(text: str, longest: int = 28) -> str:
    return shortened(" ".join(text.split()), longest)


@contextmanager
def _figure(
    draw: Drawing, scheme: ColorScheme, size: Size, ratio: float, face: Typeface
) -> Iterator[Figure]:
    with _LOCK, matplotlib.rc_context(_settings(scheme, face)), warnings.catch_warnings():
        # A letter that no font has, or too little room, is nothing that the user can mend.
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        figure = Figure((size[0] / DPI, size[1] / DPI), DPI * ratio, layout=SpacedLayout())
        draw(figure, scheme)
        yield figure


def _settings(scheme: ColorScheme, face: Typeface) -> Any:
    points, hairline = face.pixels * 72 / DPI, 72 / DPI
    ticks = {"major.size": 0, "minor.size": 0, "major.pad": 6, "labelcolor": scheme.muted}
    return {
        "text.parse_math": False,
        "text.usetex": False,
        "text.hinting": "no_hinting",  # Else text is not as wide as it is measured.
        "text.color": scheme.text,
        "font.family": families(face.family),
        "font.size": points,
        "figure.facecolor": scheme.page,
        "savefig.facecolor": scheme.page,
        "axes.facecolor": scheme.page,
        "axes.formatter.use_mathtext": False,
        "axes.titlesize": points * 13 / 12,
        "axes.titlelocation": "left",
        "axes.titlepad": 8,
        "axes.labelcolor": scheme.muted,
        "axes.labelpad": 6,
        "axes.edgecolor": scheme.soft,
        "axes.linewidth": hairline,
        **{f"axes.spines.{side}": False for side in ("top", "right", "left")},
        "axes.axisbelow": True,
        "axes.grid": True,
        "axes.grid.axis": "y",
        "grid.color": scheme.line,
        "grid.linewidth": hairline,
        "lines.linewidth": 1.7,
        "legend.frameon": False,
        "legend.labelspacing": 0.3,
        "legend.handletextpad": 0.5,
        "legend.columnspacing": 1.2,
        "legend.borderaxespad": 0.2,
        **{f"{axis}tick.{key}": value for axis in "xy" for key, value in ticks.items()},
    }
