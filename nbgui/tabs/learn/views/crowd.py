"""An icon array. Each group is one small picture, tiled along the rows."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from nbgui.tabs.learn.views.controls import Apply
from nbgui.widgets.painting import blank_tile
from nbgui.widgets.pictures.figure import Figure, tint_color
from nblearn.parts import Crowd, Group


class CrowdView(Figure):
    caption_lines = 0
    crowd: Crowd

    def __init__(self, apply: Apply) -> None:
        super().__init__()

    def show_part(self, crowd: Crowd) -> None:
        self.crowd, self.title = crowd, crowd.title
        self.setAccessibleName(crowd.title)
        self.setAccessibleDescription("; ".join(group.label for group in crowd.groups))
        self.update()

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        field = canvas.adjusted(0, self._draw_legend(painter, canvas) + 8, 0, 0)
        across, side = _arrangement(sum(n for _, n in self.crowd.runs) or 1, field)
        left, start = round(field.center().x() - across * side / 2), 0
        for group, length in self.crowd.runs:
            end = start + length
            while start < end:
                row, column = divmod(start, across)
                taken = min(across - column, end - start)
                strip = QRectF(left + column * side, field.top() + row * side, taken * side, side)
                self._draw_icons(painter, strip, self.crowd.groups[group])
                start += taken

    def _draw_legend(self, painter: QPainter, canvas: QRectF) -> float:
        """Along the top, two to a line. Gives its height."""
        height = math.ceil(len(self.crowd.groups) / 2) * (self.line + 2)
        for at, group in enumerate(self.crowd.groups):
            row, column = divmod(at, 2)
            left = canvas.left() + column * canvas.width() / 2
            top = canvas.top() + row * (self.line + 2)
            self._draw_icons(painter, QRectF(left, top, self.line, self.line), group)
            space = QRectF(left + self.line + 3, top, canvas.width() / 2 - self.line - 4, self.line)
            self.write(painter, space, group.label, muted=group.look == "faint")
        return height

    def _draw_icons(self, painter: QPainter, strip: QRectF, group: Group) -> None:
        """As many as fill the strip."""
        color, side = tint_color(group.tint).name(), round(strip.height())
        shape = ("round" if group.tint else "square") if self.crowd.are_people else "dot"
        if self.is_on_screen(painter):
            # Smoothed edges would put the tiling on a far slower path.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            icon = _icon(color, group.look, shape, side, self.devicePixelRatioF())
            painter.drawTiledPixmap(strip, icon, QPointF())
            return
        for left in range(0, round(strip.width()), side):
            painter.save()
            painter.translate(strip.left() + left, strip.top())
            _draw_icon(painter, color, group.look, shape, side)
            painter.restore()


def _arrangement(total: int, field: QRectF) -> tuple[int, int]:
    """How many go across, in tens so that they can be counted, and the side of each."""

    def side(across: int) -> int:
        return int(min(field.width() / across, field.height() / math.ceil(total / across), 40))

    across = max(range(10, 130, 10), key=side)
    return across, max(side(across), 2)


@lru_cache(maxsize=64)
def _icon(color: str, look: str, shape: str, side: int, density: float) -> QPixmap:
    pixmap = blank_tile(side, density)
    with QPainter(pixmap) as painter:
        _draw_icon(painter, color, look, shape, side)
    return pixmap


def _draw_icon(painter: QPainter, color: str, look: str, shape: str, side: int) -> None:
    """Shoulders tell two groups of people apart without their colours."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(side / 10, side / 10)
    painter.setOpacity({"solid": 1, "hollow": 0.6, "faint": 0.2}[look])
    painter.setPen(QPen(QColor(color), 0.7))
    painter.setBrush(QColor(color) if look == "solid" else Qt.BrushStyle.NoBrush)
    if shape == "dot":
        painter.drawEllipse(QPointF(5, 5), 3.4, 3.4)
        return
    painter.drawEllipse(QPointF(5, 2.6), 1.6, 1.6)
    if shape == "square":
        painter.drawRect(QRectF(1.6, 4.9, 6.8, 4))
    else:
        painter.drawChord(QRectF(1.8, 4.9, 6.4, 8), 0, 180 * 16)
