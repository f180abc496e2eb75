"""All that could happen as a square of area 1, in which each joint is a shaded area."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from nbcore.bayes.figures import Share, UnitSquare, heights, unit_square
from nbcore.bayes.working import UNKNOWN, Stage, Working
from nbcore.wording.gloss import joint_sum
from nbgui import theme
from nbgui.widgets.painting import CENTER, RIGHT
from nbgui.widgets.pictures.picture import Picture, color_of, paint_unknown

_LEADER = 20
_THINNEST, _PIN = 1.5, 2.5


class Square(Picture):
    title = "The unit square"
    stage = Stage.JOINT
    lines_per_share = 1.2
    figures: UnitSquare

    def prepare(self, working: Working) -> None:
        self.figures = unit_square(self.shares)
        self._has_density = working.has_density
        self._sums = [joint_sum(working, s.row) or s.joint_text for s in self.shares]

    def caption(self) -> str:
        if self._has_density:
            return "Height is the prior. Widths are relative: each density against the largest."
        if self.figures.is_stretched:
            return "Height is the prior. Solid width is the likelihood, stretched to be seen."
        return "Height is the prior and solid width the likelihood, so solid area is the joint."

    def describe(self) -> list[str]:
        return [f"{share.name}: joint {share.joint_text}" for share in self.shares]

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        words = self.widest(
            [*(s.name for s in self.shares), *self._sums, "0.0000 × 0.000 = 0.00000"]
        )
        is_roomy = canvas.width() > canvas.height() + words + 5 * self.line
        axes, leader = (self.line + 4, 3 * self.line) if is_roomy else (0, _LEADER)
        side = canvas.height() - axes if is_roomy else min(canvas.height(), canvas.width() * 0.48)
        left = canvas.left() + axes + is_roomy * (canvas.width() - axes - side - leader - words) / 2
        square = QRectF(left, canvas.center().y() - (side + axes) / 2, side, side)
        if is_roomy:
            self._name_axes(painter, square)
        bands = self._bands(square)
        for share, band in zip(self.shares, bands, strict=True):
            painter.fillRect(band, color_of(share, 45))
        painter.setPen(QColor(theme.scheme().line))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(square.adjusted(-0.5, -0.5, 0.5, 0.5))
        # Thin bands go on top, so that a rare hypothesis is never painted over.
        order = sorted(range(len(bands)), key=lambda at: -bands[at].height())
        solids = {at: self._draw_solid(painter, at, bands[at]) for at in order}
        column = canvas.adjusted(0, 0, 0, -axes)
        column.setLeft(square.right() + leader)
        column.setWidth(min(column.width(), words + 6 * self.line))
        for at, label in enumerate(_beside(bands, column, 2.4 * self.line)):
            self._draw_leader(painter, solids[at], square.right(), label)
            share = self.shares[at]
            self._draw_label(
                painter, share, label, self._sums[at] if is_roomy else share.joint_text
            )

    def _draw_solid(self, painter: QPainter, at: int, band: QRectF) -> QRectF:
        """Gives the area that its label points at."""
        share, width = self.shares[at], self.figures.widths[at]
        if width is None or Stage.PRIOR in share.unknown:
            area = QRectF(band.topLeft(), QSizeF(band.width() * (width or 1), band.height()))
            paint_unknown(painter, area, share)
            if min(area.height(), area.width()) > self.line:
                self.write(painter, area, UNKNOWN.text, CENTER, bold=True)
            return area.adjusted(area.width(), 0, 0, 0)
        if not (width and share.prior):
            return QRectF(band.left(), band.top(), 0, band.height())
        size = QSizeF(max(band.width() * width, _THINNEST), max(band.height(), _THINNEST))
        painter.fillRect(area := QRectF(band.topLeft(), size), color_of(share))
        return area

    def _draw_leader(self, painter: QPainter, solid: QRectF, edge: float, label: QRectF) -> None:
        """From a pin in the solid area. A thin one is left at once, lest the line hide it."""
        colors, end = theme.scheme(), QPointF(label.left() - 4, label.center().y())
        pin = QPointF(max(solid.center().x(), solid.right() - self.line), solid.center().y())
        bend = [QPointF(edge + 2, pin.y())] if solid.height() > 6 else []
        painter.setPen(QPen(QColor(colors.muted), 1))
        painter.drawPolyline([pin, *bend, end])
        painter.setPen(QPen(QColor(colors.page), 1))
        painter.setBrush(QColor(colors.text))
        painter.drawEllipse(pin, _PIN, _PIN)

    def _bands(self, square: QRectF) -> list[QRectF]:
        bands, top = [], square.top()
        for height in heights(self.shares):
            bands.append(QRectF(square.left(), top, square.width(), square.height() * height))
            top = bands[-1].bottom()
        return bands

    def _name_axes(self, painter: QPainter, square: QRectF) -> None:
        below = QRectF(square.left(), square.bottom() + 4, square.width(), self.line)
        below.adjust(-2 * self.line, 0, 2 * self.line, 0)
        self.write(
            painter,
            below,
            "relative " * self.figures.is_stretched + "likelihood",
            CENTER,
            muted=True,
        )
        painter.save()
        painter.translate(square.left() - self.line - 4, square.bottom())
        painter.rotate(-90)
        self.write(painter, QRectF(0, 0, square.height(), self.line), "prior", CENTER, muted=True)
        painter.restore()

    def _draw_label(self, painter: QPainter, share: Share, label: QRectF, joint: str) -> None:
        if label.height() >= 2.3 * self.line:
            first = QRectF(label.left(), label.center().y() - self.line, label.width(), self.line)
            self.write(painter, first, share.name)
            self.write(painter, first.translated(0, self.line), joint, bold=True)
            return
        name = label.adjusted(0, 0, -self.widest([s.joint_text for s in self.shares]) - 4, 0)
        # Where only one fits, the name matters more: the table has the joint.
        if name.width() < min(self.widest([s.name for s in self.shares]), 4 * self.line):
            self.write(painter, label, share.name)
        else:
            self.write(painter, name, share.name)
            self.write(painter, label, share.joint_text, RIGHT, bold=True)


def _beside(bands: Sequence[QRectF], column: QRectF, tallest: float) -> list[QRectF]:
    """A label for each band, as nearly level with it as the other labels allow."""
    height, labels = min(tallest, column.height() / len(bands)), []
    free = column.top()
    for at, band in enumerate(bands):
        lowest = column.bottom() - (len(bands) - at) * height
        top = min(max(band.center().y() - height / 2, free), lowest)
        labels.append(QRectF(column.left(), top, column.width(), height))
        free = top + height
    return labels
