"""Finds the value of a plot that the pointer or the arrow keys are at, and paints it on a card."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from nbgui import theme
from nbgui.plots.readings import Reading, Spots
from nbgui.widgets.painting import CONTROL_RADIUS, DOT_ROOM, paint_dot, write

_PADDING, _GAP, _RING = 8, 12, 4.5
_Key = Qt.Key


class PlotReader:
    def __init__(self, panels: Sequence[Spots] = ()) -> None:
        self._spots = [(panel, at) for panel in panels for at in range(len(panel.x))]
        self._panels = panels
        self._at: int | None = None

    def __bool__(self) -> bool:
        return bool(self._spots)

    @property
    def reading(self) -> Reading | None:
        if self._at is None:
            return None
        panel, at = self._spots[self._at]
        return panel.read(at)

    def point_at(self, place: QPointF | None) -> None:
        self._at, before = None, 0
        for panel in self._panels:
            if place is not None and (at := panel.nearest(place.x(), place.y())) is not None:
                self._at = before + at
            before += len(panel.x)

    def press(self, key: int) -> bool:
        """Whether the key is one that moves."""
        if not self:
            return False
        last, stride = len(self._spots) - 1, self._panels[0].stride
        steps: dict[int, int] = {
            _Key.Key_Right: 1,
            _Key.Key_Left: -1,
            _Key.Key_Up: stride,
            _Key.Key_Down: -stride,
        }
        if key in (_Key.Key_Home, _Key.Key_End):
            self._at = last * (key == _Key.Key_End)
        elif key not in steps:
            return False
        elif self._at is None:
            self._at = 0
        elif 0 <= self._at + steps[key] <= last:
            self._at += steps[key]
        return True

    def paint(self, painter: QPainter, room: QRect) -> None:
        if self._at is None:
            return
        (panel, at), colors = self._spots[self._at], theme.scheme()
        _, top, _, height = panel.box
        place = QPointF(panel.x[at], top if panel.y is None else panel.y[at])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colors.accent), 1 if panel.y is None else 2))
        painter.setBrush(QColor(colors.page))
        if panel.y is None:
            painter.drawLine(place, place + QPointF(0, height))
        else:
            painter.drawEllipse(place, _RING, _RING)
        _paint_card(painter, panel.read(at), place, room)


def _paint_card(painter: QPainter, reading: Reading, beside: QPointF, room: QRect) -> None:
    colors = theme.scheme()
    plain = theme.font("caption")
    strong = theme.font("caption", strong=True)
    metrics = QFontMetrics(plain)
    step = metrics.height() + 2
    lines = reading.lines[: max((room.height() - 2 * _PADDING) // step - 1, 1)]
    widths = [metrics.horizontalAdvance(x) + DOT_ROOM * (i is not None) for i, x in lines]
    widest = max([QFontMetrics(strong).horizontalAdvance(reading.title), *widths]) + 2
    card = QRectF(0, 0, min(widest + 2 * _PADDING, room.width() - 2), step * (len(lines) + 1) + 12)
    is_right = beside.x() + _GAP + card.width() < room.width()
    left = beside.x() + _GAP if is_right else beside.x() - _GAP - card.width()
    is_below = beside.y() + _GAP + card.height() < room.height()
    top = beside.y() + _GAP if is_below else beside.y() - _GAP - card.height()
    card.moveTo(round(max(left, 0)) + 0.5, round(max(top, 0)) + 0.5)
    painter.setPen(QColor(colors.soft))
    painter.setBrush(QColor(colors.field))
    painter.drawRoundedRect(card, CONTROL_RADIUS, CONTROL_RADIUS)
    line = QRectF(card.left() + _PADDING, card.top() + 6, card.width() - 2 * _PADDING, step)
    painter.setFont(strong)
    write(painter, line, reading.title, colors.text)
    painter.setFont(plain)
    for index, text in lines:
        line.translate(0, step)
        if index is not None:
            paint_dot(painter, line, colors.class_color(index))
        write(painter, line.adjusted(DOT_ROOM * (index is not None), 0, 0, 0), text, colors.text)
