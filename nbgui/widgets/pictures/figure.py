"""What the drawn parts of a lesson and the calculator's charts share."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy

from nbgui import theme
from nbgui.widgets.pictures.card import Card
from nblearn.parts import Tint


class Figure(Card):
    """A card that takes the panel's spare height."""

    def __init__(self, *, headed: bool = True) -> None:
        super().__init__(headed=headed)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def caption(self) -> str:
        return ""

    def minimumSizeHint(self) -> QSize:
        return QSize(100, (12 + 2 * self.caption_lines) * self.line)

    def sizeHint(self) -> QSize:
        width = max(self.widest([self.title]) + 3 * self.line, 14 * self.line)
        return QSize(width, self.minimumSizeHint().height())


def tint_color(tint: Tint, alpha: int = 255) -> QColor:
    colors = theme.scheme()
    color = QColor(colors.bar if tint is None else colors.class_color(tint))
    color.setAlpha(alpha)
    return color
