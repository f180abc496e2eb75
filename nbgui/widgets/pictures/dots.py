"""A block of dots, filled column by column. Each run of like dots is a few tiled rectangles."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from nbgui.widgets.painting import blank_tile

_RADIUS, _SPECK_RADIUS = 0.36, 0.18


@dataclass(frozen=True)
class Look:
    rgba: int
    is_hollow: bool = False
    is_speck: bool = False


@dataclass(frozen=True)
class Block:
    rows: int
    columns: int
    side: int


def arranged(total: int, room: QRectF, rows: Iterable[int], largest: int) -> Block:
    """With whichever number of `rows` makes the dots largest; of several, the first."""

    def block(down: int) -> Block:
        across = math.ceil(total / down)
        return Block(down, across, int(min(room.width() / across, room.height() / down, largest)))

    best = max(map(block, rows), key=lambda each: each.side)
    return Block(best.rows, best.columns, max(best.side, 1))


def paint_dots(
    painter: QPainter,
    corner: QPointF,
    block: Block,
    runs: Sequence[tuple[Look, int]],
    *,
    is_on_screen: bool,
) -> None:
    """A copy or a drawing gets true circles, which stay sharp at any size."""
    side, start = block.side, 0
    painter.save()
    painter.translate(round(corner.x()), round(corner.y()))
    # Smoothed edges would put the tiling on a far slower path.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_on_screen)
    for look, length in runs:
        for column, row, across, down in _rectangles(start, start + length, block.rows):
            if is_on_screen:
                tile = _tile(look, side, painter.device().devicePixelRatioF())
                box = QRectF(column * side, row * side, across * side, down * side)
                painter.drawTiledPixmap(box, tile, QPointF())
                continue
            for at in range(across * down):
                _draw_dot(painter, column + at // down, row + at % down, side, look)
        start += length
    painter.restore()


def _rectangles(start: int, end: int, rows: int) -> Iterator[tuple[int, int, int, int]]:
    """The column, row, width and height of each piece of a run, in dots."""
    while start < end:
        column, row = divmod(start, rows)
        down = min(rows - row, end - start)
        across = (end - start) // rows if down == rows else 1
        yield column, row, across, down
        start += across * down


@lru_cache(maxsize=64)
def _tile(look: Look, side: int, density: float) -> QPixmap:
    pixmap = blank_tile(side, density)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_dot(painter, 0, 0, side, look)
    return pixmap


def _draw_dot(painter: QPainter, column: int, row: int, side: int, look: Look) -> None:
    color, radius = QColor.fromRgba(look.rgba), side * (_SPECK_RADIUS if look.is_speck else _RADIUS)
    if look.is_hollow:
        painter.setPen(QPen(color, side / 10))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        radius -= side / 20
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color)
    painter.drawEllipse(QPointF((column + 0.5) * side, (row + 0.5) * side), radius, radius)
