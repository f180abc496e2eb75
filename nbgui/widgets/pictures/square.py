"""All that could happen as a square of area 1, in which each joint is a shaded area."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from nbcore.bayes.figures import Share, UnitSquare, unit_square
from nbcore.bayes.working import Stage, Working
from nbcore.wording.gloss import joint_sum
from nbgui import theme
from nbgui.widgets.pictures.card import CENTER, RIGHT
from nbgui.widgets.pictures.picture import Picture, color_of, rows_of

_LEADER = 20
_THINNEST = 1.5


class Square(Picture):
    title = "The unit square"
    stage = Stage.JOINT
    lines_per_share = 1.2
    figures: UnitSquare

    def prepare(self, working: Working) -> None:
        self.figures = unit_square(self.shares)
        self._sums = [joint_sum(working, s.row) or s.joint_text for s in self.shares]

    def caption(self) -> str:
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
        labels = rows_of(canvas.adjusted(square.right() + leader, 0, 0, -axes), len(self.shares))
        if is_roomy:
            self._name_axes(painter, square)
        bands = self._bands(square)
        for share, band, label, sum_ in zip(self.shares, bands, labels, self._sums, strict=True):
            painter.fillRect(band, color_of(share, 45))
            label.setWidth(min(label.width(), words + 6 * self.line))
            self._draw_label(painter, share, band, label, sum_ if is_roomy else share.joint_text)
        # Thin bands go on top, so that a rare hypothesis is never painted over.
        solids = zip(self.shares, bands, self.figures.widths, strict=True)
        for share, band, width in sorted(solids, key=lambda solid: -solid[1].height()):
            if width and share.prior:
                size = max(side * width, _THINNEST), max(band.height(), _THINNEST)
                painter.fillRect(QRectF(band.left(), band.top(), *size), color_of(share))
        painter.setPen(QColor(theme.scheme().line))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(square.adjusted(-0.5, -0.5, 0.5, 0.5))

    def _bands(self, square: QRectF) -> list[QRectF]:
        bands, top = [], square.top()
        for share in self.shares:
            bands.append(QRectF(square.left(), top, square.width(), square.height() * share.prior))
            top = bands[-1].bottom()
        return bands

    def _name_axes(self, painter: QPainter, square: QRectF) -> None:
        below = QRectF(square.left(), square.bottom() + 4, square.width(), self.line)
        self.write(painter, below, "likelihood", CENTER, muted=True)
        painter.save()
        painter.translate(square.left() - self.line - 4, square.bottom())
        painter.rotate(-90)
        self.write(painter, QRectF(0, 0, square.height(), self.line), "prior", CENTER, muted=True)
        painter.restore()

    def _draw_label(
        self, painter: QPainter, share: Share, band: QRectF, label: QRectF, joint: str
    ) -> None:
        """The name and the joint, tied to their band by a line."""
        painter.setPen(color_of(share))
        start = QPointF(band.right(), band.center().y())
        painter.drawLine(QLineF(start, QPointF(label.left() - 4, label.center().y())))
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
