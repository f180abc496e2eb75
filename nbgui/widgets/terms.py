"""Links from a term of art to its meaning."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from nbgui import theme
from nbgui.theme import TypeSize
from nbgui.widgets.text import restyle


def open_term(widget: QWidget, key: str) -> None:
    """The window knows the glossary, so that no tab need know another."""
    explain_term = getattr(widget.window(), "explain_term", None)
    if explain_term is not None:
        explain_term(widget, key)


class TermLink(QAbstractButton):
    """A word with a dotted line under it. A click, or Space, shows its meaning beside it."""

    def __init__(
        self,
        text: str,
        key: str,
        size: TypeSize = "body",
        *,
        strong: bool = False,
        muted: bool = False,
    ) -> None:
        super().__init__()
        self._is_muted = muted
        restyle(self, size, strong=strong)
        self.key = key
        self.setText(text)
        self.setToolTip("What does this mean?")
        self.setAccessibleName(f"{text}: explain this term")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: open_term(self, self.key))

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 2, metrics.height() + 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometry()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        active = self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            ink = colors.muted if self._is_muted else colors.text
            painter.setPen(QColor(colors.accent if active else ink))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self.text())
            line = Qt.PenStyle.SolidLine if active else Qt.PenStyle.DotLine
            painter.setPen(QPen(QColor(colors.accent if active else colors.edge), 1, line))
            painter.drawLine(0, self.height() - 2, self.width() - 3, self.height() - 2)
