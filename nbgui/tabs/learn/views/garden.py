"""Training rows as flowers, so that a table is seen to be about things."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from nbgui.tabs.learn.views.controls import Apply
from nbgui.widgets.painting import CENTER
from nbgui.widgets.pictures.figure import Figure, tint_color
from nblearn.parts import Flower, Garden


class GardenView(Figure):
    caption_lines = 0

    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.garden = Garden("", ())

    def show_part(self, garden: Garden) -> None:
        self.garden, self.title = garden, garden.title
        self.setAccessibleName(garden.title)
        self.update()

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        flowers, ground = self.garden.flowers, canvas.bottom() - self.line
        pitch = canvas.width() / max(len(flowers), 1)
        petal = min(pitch / 2, canvas.height() / 5)
        for at, flower in enumerate(flowers):
            left = canvas.left() + at * pitch
            foot = QPointF(left + pitch / 2, ground)
            head = foot - QPointF(0, flower.stem * (ground - canvas.top() - petal))
            painter.setPen(QPen(tint_color(None), 2))
            painter.drawLine(QLineF(foot, head))
            _draw_head(painter, flower, head, flower.petal * petal)
            self.write(painter, QRectF(left, ground + 2, pitch, self.line), flower.label, CENTER)


def _draw_head(painter: QPainter, flower: Flower, centre: QPointF, length: float) -> None:
    """The number of petals tells the classes apart without their colours."""
    petals = (9, 5, 7, 4, 6)[(flower.tint or 0) % 5]
    painter.save()
    painter.translate(centre)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint_color(flower.tint))
    for _ in range(petals):
        painter.drawEllipse(QPointF(0, -0.55 * length), 1.5 * length / petals, 0.45 * length)
        painter.rotate(360 / petals)
    painter.setBrush(tint_color(None))
    painter.drawEllipse(QPointF(), length / 5, length / 5)
    painter.restore()
