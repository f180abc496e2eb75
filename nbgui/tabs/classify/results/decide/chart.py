"""A curve of acting on ever more rows, with the present cut marked on it."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QRegion,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.evaluation.gain_curves import Curve
from nbcore.evaluation.payoff import Payoff
from nbcore.wording import decisions as wording
from nbgui import theme
from nbgui.tabs.classify.results.decide.labels import Labels
from nbgui.widgets.painting import CENTER, RIGHT, write
from nbgui.widgets.picture_menu import PictureMenu
from nblearn.axes import marks
from nblearn.parts import Axis

_LEAST_HEIGHT, _GAP, _DOT, _BLIND_POINTS = 170, 8, 5, 60
# In pixels: the room for each number along an axis.
_ACROSS_PITCH, _UP_PITCH = 70, 36


class GainChart(QWidget):
    # A number of rows, where the user has pressed or dragged.
    picked = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.curve: Curve | None = None
        self._payoff: Payoff | None = None
        self._plot, self._top = QRectF(0, 0, 1, 1), 1.0
        self.setMinimumHeight(theme.scaled(_LEAST_HEIGHT))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        PictureMenu(self, "curve")

    def show_curve(self, curve: Curve | None, payoff: Payoff | None) -> None:
        self.curve, self._payoff = curve, payoff
        if curve and payoff:
            self._top = curve.height(payoff.cut)
            self.setAccessibleName(wording.axis_titles(curve, payoff.rule.positive)[1])
            self.setAccessibleDescription(", ".join(filter(None, wording.marks(curve, payoff.cut))))
            is_free = payoff.rule.way != "cost"
            self.setCursor(Qt.CursorShape.SizeHorCursor if is_free else Qt.CursorShape.ArrowCursor)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.curve and event.buttons() & Qt.MouseButton.LeftButton:
            share = (event.position().x() - self._plot.left()) / self._plot.width()
            self.picked.emit(self.curve.rows_at(share * self.curve.across[-1]))

    def paintEvent(self, event: QPaintEvent) -> None:
        curve, payoff = self.curve, self._payoff
        if curve is None or payoff is None:
            return
        with QPainter(self) as painter:
            heights = self._draw_axes(painter, curve, payoff)
            points = list(map(self._spot, curve.across.tolist(), curve.up.tolist()))
            right = self._spot(curve.across[-1], curve.blind[1])
            blind = QLineF(self._spot(0, curve.blind[0]), right)
            (across, up) = curve.point(payoff.cut)
            # The cut, on the curve and on the line of a random order.
            cuts = (
                []
                if math.isnan(up)
                else [self._spot(across, x) for x in (up, curve.blind_at(across))]
            )
            labels = self._labels(points, blind, cuts, wording.marks(curve, payoff.cut))
            painter.setClipRegion(QRegion(self.rect()) - labels.region)
            for y in heights:
                line = QRectF(self._plot.left(), y, self._plot.width(), 1)
                painter.fillRect(line, QColor(theme.scheme().line))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(self._plot.adjusted(-_GAP, -_GAP, _GAP, _GAP))
            self._draw_curve(painter, points, blind, cuts, payoff.gains.positive)
            painter.setClipping(False)
            labels.paint(painter)

    def _spot(self, across: float, up: float) -> QPointF:
        assert self.curve
        plot, share = self._plot, across / self.curve.across[-1]
        return QPointF(
            plot.left() + share * plot.width(), plot.bottom() - up / self._top * plot.height()
        )

    def _draw_axes(self, painter: QPainter, curve: Curve, payoff: Payoff) -> list[int]:
        """Gives the heights of the lines across."""
        colors, is_share = theme.scheme(), curve.kind == "precision"
        under, above = wording.axis_titles(curve, payoff.rule.positive)
        painter.setFont(theme.font(strong=True))
        line = painter.fontMetrics().height()
        write(painter, QRectF(0, _GAP, self.width() - 2 * line, line), above, colors.text)
        painter.setFont(theme.font("caption"))
        measure = QFontMetricsF(painter.font()).horizontalAdvance
        top, bottom = line * 1.5 + 2 * _GAP, self.height() - 2 * line - _GAP
        ups = marks(Axis("", 0, self._top, is_share=is_share), int(bottom - top) // _UP_PITCH)
        left = max(measure(text) for _, text in ups) + _GAP + 2
        axis = Axis("", 0, float(curve.across[-1]), is_share=is_share)
        widest = measure(marks(axis, 2)[-1][1])
        self._plot = plot = QRectF(
            QPointF(left, top), QPointF(self.width() - widest / 2 - 4, bottom)
        )
        heights = [round(self._spot(0, value).y()) for value, _ in ups]
        for y, (_, text) in zip(heights, ups, strict=True):
            write(painter, QRectF(0, y - line / 2, left - _GAP, line), text, colors.muted, RIGHT)
        pitch = max(_ACROSS_PITCH, widest + 2 * _GAP)
        for value, text in marks(axis, int(plot.width() // pitch)):
            box = QRectF(self._spot(value, 0).x() - pitch, bottom + 4, 2 * pitch, line)
            write(painter, box, text, colors.muted, CENTER)
        write(
            painter,
            QRectF(0, self.height() - line, self.width(), line),
            under,
            colors.muted,
            CENTER,
        )
        return heights

    def _labels(
        self, points: list[QPointF], blind: QLineF, cuts: list[QPointF], texts: Sequence[str]
    ) -> Labels:
        along = [blind.pointAt(at / _BLIND_POINTS) for at in range(_BLIND_POINTS)]
        labels, (own, using, at_random) = Labels(self._plot, points + along), texts
        if cuts:
            labels.add(cuts[0], [own, using])
        if at_random:
            labels.add(cuts[1], [at_random], is_optional=True)
        is_right = cuts and cuts[0].x() > self._plot.center().x()
        labels.add(blind.pointAt(0.25 if is_right else 0.75), [wording.AT_RANDOM], is_optional=True)
        return labels

    def _draw_curve(
        self,
        painter: QPainter,
        points: list[QPointF],
        blind: QLineF,
        cuts: list[QPointF],
        positive: int,
    ) -> None:
        colors, floor = theme.scheme(), self._plot.bottom()
        color = colors.class_color(positive)
        if cuts:
            passed = [*(each for each in points if each.x() < cuts[0].x()), cuts[0]]
            area = [QPointF(passed[0].x(), floor), *passed, QPointF(cuts[0].x(), floor)]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(f"#22{color[1:]}"))
            painter.drawPolygon(QPolygonF(area))
        painter.setPen(QPen(QColor(colors.edge), 1, Qt.PenStyle.DashLine))
        painter.drawLine(blind)
        # Piece by piece, since Qt strokes one long wide path slowly.
        painter.setPen(QPen(QColor(color), 2.2, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines(list(map(QLineF, points, points[1:])))
        if not cuts:
            return
        painter.setPen(QPen(QColor(colors.accent), 1.5))
        painter.drawLine(cuts[0], QPointF(cuts[0].x(), floor))
        for spot, edge, fill, radius in (
            (cuts[1], colors.muted, colors.page, _DOT - 1.5),
            (cuts[0], colors.page, colors.accent, _DOT + 1),
        ):
            painter.setPen(QPen(QColor(edge), 1.2))
            painter.setBrush(QColor(fill))
            painter.drawEllipse(spot, radius, radius)
