"""Labels, tooltips and menu texts that show users' text as typed, never as markup."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from nbgui import theme
from nbgui.theme import TypeSize

_TYPE = "type"


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it HTML that shows `text`; it wraps too."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    """For menus, tabs and buttons, where `&` marks a shortcut."""
    return text.replace("&", "&&")


def restyle(
    widget: QWidget, size: TypeSize = "body", *, strong: bool = False, body: QFont | None = None
) -> None:
    """Gives a widget a step of the scale of type, which `rescale` keeps in proportion."""
    widget.setProperty(_TYPE, (size, strong))
    widget.setFont(theme.font(size, strong=strong, body=None if size == "body" else body))


def rescale(root: QWidget, body: QFont) -> None:
    """Sets the size of all the text in `root`. Call it again for widgets that are made later."""
    # Under a sheet, a font reaches the children only as it changes.
    body = QFont(body)
    root.setFont(QFont())
    root.setFont(body)
    for widget in root.findChildren(QWidget):
        if step := widget.property(_TYPE):
            restyle(widget, step[0], strong=step[1], body=body)


def set_property(widget: QWidget, name: str, value: str) -> None:
    """For those that the style sheet selects by, which it reads only when polishing."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


class Text(QLabel):
    """A plain-text label that wraps."""

    def __init__(
        self, text: str = "", size: TypeSize = "body", *, strong: bool = False, muted: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(True)
        # One long word in a user's text must not widen the window.
        self.setMinimumWidth(1)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        restyle(self, size, strong=strong)
        if muted:
            self.setProperty("tone", "muted")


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
        return QSize(metrics.horizontalAdvance(self.text()) + 2, metrics.height())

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
