"""The button that stands out as the next thing to do."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton

from nbgui import theme
from nbgui.widgets.text import restyle


class PrimaryButton(QPushButton):
    """Painted by hand, because a style sheet would stop it following the theme."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        restyle(self, bold=True)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(20, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        fill = QColor(colors.accent if self.isEnabled() else colors.line)
        if self.isEnabled() and self.underMouse():
            fill = fill.darker(125 if self.isDown() else 110)
        ink = QColor(colors.on_accent if self.isEnabled() else colors.muted)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawRoundedRect(self.rect(), 4, 4)
            if self.hasFocus():
                painter.setPen(QPen(ink, 1))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5), 3, 3)
            painter.setPen(ink)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextShowMnemonic
            painter.drawText(self.rect(), flags, self.text())
