"""The values that a plot gives under the pointer. A drawing leaves them on its axes, unseen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from nbcore.arrays import Floats

_MOST_CLASSES = 8


@dataclass(frozen=True)
class Reading:
    title: str
    # Each line's class, if it has one, and its words.
    lines: Sequence[tuple[int | None, str]]

    def __str__(self) -> str:
        return ". ".join([self.title, *(text for _, text in self.lines)])


@dataclass(frozen=True, eq=False)
class Spots:
    """The places on one pair of axes that can be read, in pixels from the figure's upper left."""

    # Left, top, width and height.
    box: tuple[float, float, float, float]
    x: Floats
    # None where a spot is the whole height of the axes.
    y: Floats | None
    read: Callable[[int], Reading]
    # How far on the spot above lies in the list.
    stride: int

    def nearest(self, x: float, y: float) -> int | None:
        """None outside the axes."""
        left, top, width, height = self.box
        if not (left <= x <= left + width and top <= y <= top + height):
            return None
        return int(np.hypot(self.x - x, 0 if self.y is None else self.y - y).argmin())


class _Offer(Artist):
    def __init__(self, x: Floats, y: Floats | None, read: Callable[[int], Reading], stride: int):
        super().__init__()
        self.x, self.y, self.read, self.stride = x, y, read, stride
        self.set_in_layout(False)


def offer(
    axes: Axes, x: ArrayLike, y: ArrayLike | None, read: Callable[[int], Reading], stride: int = 1
) -> None:
    """`read` takes a spot's place in the list. It outlives the figure, so it must not hold it."""
    if len(across := np.asarray(x, float)):
        axes.add_artist(_Offer(across, None if y is None else np.asarray(y, float), read, stride))


def by_class(title: str, heights: dict[int, float], line: Callable[[int], str]) -> Reading:
    """Of many classes, the highest."""
    kept = sorted(sorted(heights, key=lambda index: -heights[index])[:_MOST_CLASSES])
    more = [(None, f"and {len(heights) - len(kept):,} lower")] if len(kept) < len(heights) else []
    return Reading(title, [*((index, line(index)) for index in kept), *more])


def spots_of(figure: Figure, ratio: float) -> list[Spots]:
    """Once it is laid out. `ratio` is its device pixels to each pixel."""
    found, height = [], figure.bbox.height
    for axes in figure.axes:
        area = axes.bbox
        box = area.x0 / ratio, (height - area.y1) / ratio, area.width / ratio, area.height / ratio
        for each in (child for child in axes.artists if isinstance(child, _Offer)):
            up = np.zeros(len(each.x)) if each.y is None else each.y
            x, y = axes.transData.transform(np.column_stack([each.x, up])).T
            down = None if each.y is None else (height - y) / ratio
            found.append(Spots(box, x / ratio, down, each.read, each.stride))
    return found
