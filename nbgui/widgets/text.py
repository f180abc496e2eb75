"""Labels, tooltips and menu texts that show users' text as typed, never as markup."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it HTML that shows `text`; it wraps too."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    """For menus, tabs and buttons, where `&` marks a shortcut."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, *, scale: float = 1.0, bold: bool = False) -> None:
    """Set a widget's font relative to the application's, so that it follows the system's size."""
    font = QFont()
    if scale != 1:
        font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    widget.setFont(font)


class Text(QLabel):
    """A plain-text label that wraps."""

    def __init__(
        self, text: str = "", *, scale: float = 1.0, bold: bool = False, muted: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(True)
        # One long word in a user's text must not widen the window.
        self.setMinimumWidth(1)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        restyle(self, scale=scale, bold=bold)
        if muted:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)


class Line(Text):
    """A one-line label that ends in … where it does not fit, with the whole in its tooltip."""

    elision = Qt.TextElideMode.ElideRight

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tooltip(text))

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(min(metrics.horizontalAdvance(self.text()) + 2, 320), metrics.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def heightForWidth(self, width: int) -> int:
        return self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), self.elision, self.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Name(Line):
    """A line for a user's name, cut in the middle: long names often differ only at their ends."""

    elision = Qt.TextElideMode.ElideMiddle


def show_text(field: QLineEdit, text: str) -> None:
    """Setting the text that a field has already would move its cursor, and wipe its undo."""
    if field.text() != text:
        field.setText(text)
