"""An inline message, with a button for its cure where it has one."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.widgets.layout import across, button, caption, small_button
from nbgui.widgets.text import Text, menu_text

Tone = Literal["note", "warning", "error"]
Offer = tuple[str, Callable[[], object]]
"""A button's text, and what a click on it does."""

_SIGNS = {"note": "\N{INFORMATION SOURCE}", "warning": "⚠", "error": "⚠"}


class Banner(QWidget):
    """Hidden until `say` is called."""

    def __init__(self, tone: Tone, *, closable: bool = False) -> None:
        super().__init__()
        self._tone = tone
        self._offer: Offer | None = None
        self.label = Text()
        self.button = button("", self._take_offer)
        sign = caption(_SIGNS[tone], bold=True)
        sign.setMargin(1)  # The sign's ink is wider than its advance.
        layout = across(sign, (self.label, 1), self.button)
        layout.setContentsMargins(8, 5, 8, 5)
        self.setLayout(layout)
        if closable:
            close = small_button("✕", self.hide)
            close.setAccessibleName("Dismiss this message")
            layout.addWidget(close)
        self.hide()

    def say(self, message: str, offer: Offer | None = None) -> None:
        self._offer = offer
        self.label.setText(message)
        self.setAccessibleName(message)
        self.button.setText(menu_text(offer[0]) if offer else "")
        self.button.setVisible(offer is not None)
        self.show()

    def dismiss(self) -> None:
        """Hide, and let go of whatever the offer holds."""
        self._offer = None
        self.hide()

    def _take_offer(self) -> None:
        if self._offer:
            self._offer[1]()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(getattr(theme.scheme(), self._tone)))
            painter.drawRoundedRect(self.rect(), 5, 5)
