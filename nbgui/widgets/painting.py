"""The few strokes that painted widgets share. Colours are tokens of `theme.scheme()`."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPixmap

from nbgui import theme

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
CENTER = int(Qt.AlignmentFlag.AlignCenter)
DOT_ROOM = 14
BAR_RADIUS, CONTROL_RADIUS, TILE_RADIUS = 3, 6, 8
_DOT_RADIUS = 4
_UNCLIPPED = int(Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine)


def write(painter: QPainter, box: QRect | QRectF, text: str, ink: str, side: int = LEFT) -> None:
    """One line of plain text in the painter's font, cut in the middle where it does not fit."""
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
    painter.setPen(QColor(ink))
    painter.drawText(box, side | _UNCLIPPED, shown)


def broken(text: str, metrics: QFontMetrics, room: int, most: int) -> list[str]:
    """Into lines, between words. The last has whatever is left, and `write` may cut it."""
    lines = text.split()[:1] or [text]
    for word in text.split()[1:]:
        if len(lines) < most and metrics.horizontalAdvance(f"{lines[-1]} {word}") > room:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return lines


def write_lines(painter: QPainter, box: QRect, lines: Sequence[str], ink: str) -> None:
    pitch = painter.fontMetrics().height()
    first = box.adjusted(0, 0, 0, -(len(lines) - 1) * pitch)
    for at, line in enumerate(lines):
        write(painter, first.translated(0, at * pitch), line, ink)


def paint_bar(painter: QPainter, box: QRect | QRectF, color: str, radius: int = BAR_RADIUS) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    painter.drawRoundedRect(box, radius, radius)


def paint_hairline(painter: QPainter, box: QRect) -> None:
    """Along the bottom of a table's cell."""
    painter.fillRect(box.x(), box.bottom(), box.width(), 1, QColor(theme.scheme().line))


def paint_dot(painter: QPainter, box: QRect | QRectF, color: str) -> None:
    """A class's mark, at the left of the box. Its name starts `DOT_ROOM` further on."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    center = QPointF(box.left() + _DOT_RADIUS, box.top() + box.height() / 2)
    painter.drawEllipse(center, _DOT_RADIUS, _DOT_RADIUS)


def blank_tile(side: int, density: float) -> QPixmap:
    """To draw on, and then to tile with: at any density it is exactly `side` wide."""
    pixmap = QPixmap(round(side * density), round(side * density))
    pixmap.setDevicePixelRatio(pixmap.width() / side)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def paint_focus(painter: QPainter, box: QRect | QRectF, radius: int = BAR_RADIUS) -> None:
    """The ring that shows where the keys go."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme.scheme().accent), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(box).adjusted(1, 1, -1, -1), radius, radius)
