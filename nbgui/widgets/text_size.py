"""The buttons that make a tab's text smaller and larger, as for a projector."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont, QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from nbgui.widgets.buttons import allow, icon_button
from nbgui.widgets.layout import across

SCALES = (90, 100, 115, 130, 150, 175, 200)
"""Text sizes, in percent."""


class TextSize(QWidget):
    """`changed` gives the new `scale`. A stored one that is not among `SCALES` counts as 100."""

    changed = Signal(int)

    def __init__(self, stored: object) -> None:
        super().__init__()
        self.scale = stored if isinstance(stored, int) and stored in SCALES else 100
        self.smaller = self._button("a-arrow-down", "Smaller text", -1, "Ctrl+-")
        self.larger = self._button(
            "a-arrow-up", "Larger text, as for a projector", 1, "Ctrl++", "Ctrl+="
        )
        self.setLayout(across(self.smaller, self.larger, spacing=0))
        self._show_limits()

    def scaled_font(self, usual: float = 1.0) -> QFont:
        """`usual` is the size at 100%, relative to the application's font."""
        font = QFont()
        font.setPointSizeF(font.pointSizeF() * usual * self.scale / 100)
        return font

    def _button(self, icon: str, name: str, move: int, *keys: str) -> QPushButton:
        made = icon_button(icon, name, lambda: self._move(move))
        made.setToolTip(f"{name} ({keys[0]})")
        for key in keys:
            QShortcut(QKeySequence(key), made, made.click)
        return made

    def _move(self, move: int) -> None:
        self.scale = SCALES[SCALES.index(self.scale) + move]
        self._show_limits()
        self.changed.emit(self.scale)

    def _show_limits(self) -> None:
        allow(self.smaller, self.scale > SCALES[0], "The text is at its smallest.")
        allow(self.larger, self.scale < SCALES[-1], "The text is at its largest.")
