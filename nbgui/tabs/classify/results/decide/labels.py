"""Labels beside the points of a chart, each where it hides least."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QRegion

from nbgui import theme
from nbgui.widgets.painting import write

_GAP = 11


class Labels:
    def __init__(self, plot: QRectF, drawn: Sequence[QPointF]) -> None:
        """`drawn` are points along the lines that should stay in sight."""
        self._plot, self._drawn = plot, drawn
        self._placed: list[tuple[QRectF, Sequence[str]]] = []

    @property
    def region(self) -> QRegion:
        return sum((QRegion(box.toAlignedRect()) for box, _ in self._placed), QRegion())

    def add(self, spot: QPointF, lines: Sequence[str], *, is_optional: bool = False) -> None:
        """Of two lines, the first is a heading. An optional label goes if it has no clear place."""
        if is_optional and spot.y() < self._plot.top():
            return
        plot, metrics = self._plot, list(map(QFontMetricsF, _fonts(lines)))
        width = max(map(QFontMetricsF.horizontalAdvance, metrics, lines)) + 2
        height = sum(each.height() for each in metrics)
        corners = [
            QRectF(x, min(max(y, plot.top()), plot.bottom() - height), width, height)
            for y in (spot.y() + 2, spot.y() - height - 2, spot.y() + 2 * _GAP)
            for x in (spot.x() + _GAP, spot.x() - _GAP - width)
        ]
        taken = self.region
        free = (x for x in corners if plot.contains(x) and not taken.intersects(x.toRect()))
        box = min(free, key=self._hidden_by, default=None)
        if not (is_optional and (box is None or self._hidden_by(box))):
            at_the_edge = corners[0].translated(plot.right() - corners[0].right(), 0)
            self._placed.append((box or at_the_edge, lines))

    def paint(self, painter: QPainter) -> None:
        colors = theme.scheme()
        for box, lines in self._placed:
            if self._hidden_by(box):
                painter.fillRect(box, QColor(f"#d0{colors.page[1:]}"))
            top, inks = box.top(), (colors.text, colors.muted)[-len(lines) :]
            for font, text, ink in zip(_fonts(lines), lines, inks, strict=True):
                painter.setFont(font)
                height = QFontMetricsF(font).height()
                write(painter, QRectF(box.left(), top, box.width(), height), text, ink)
                top += height

    def _hidden_by(self, box: QRectF) -> int:
        return sum(map(box.contains, self._drawn))


def _fonts(lines: Sequence[str]) -> list[QFont]:
    return [theme.font("heading"), theme.font("caption")][-len(lines) :]
