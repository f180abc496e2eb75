"""One line of the form for a case: a column's name, its editor, and a mark if it is in doubt."""

from typing import Literal

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from nbcore.model.cases import Field
from nbgui import theme
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Name, Text, tooltip

Tone = Literal["warning", "error"]
_TEXT_LINES = 6


class FieldRow(QWidget):
    edited = Signal()

    def __init__(self, field: Field, text: str, label_width: int) -> None:
        super().__init__()
        self._tone: Tone | None = None
        self.label, self.sign = Name(field.name), Text(strong=True)
        self.sign.setFixedWidth(self.fontMetrics().height())
        self.input = self._text_box(text) if field.is_text else QLineEdit(text)
        # What Tab stops at: the input, or the list of choices that holds it.
        self.editor: QWidget = self.input
        if field.choices and isinstance(self.input, QLineEdit):
            self.editor = box = chooser(field.name, letters=4)
            box.setLineEdit(self.input)
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.addItems(["", *field.choices])
            self.input.setText(text)
        self.input.setAccessibleName(field.name)
        self.input.setPlaceholderText(field.hint)
        self.input.textChanged.connect(self.edited)
        if field.is_text:
            self.setLayout(
                down(across((self.label, 1), self.sign), self.editor, margin=2, spacing=2)
            )
        else:
            self.label.setFixedWidth(label_width)
            self.setLayout(across(self.label, (self.editor, 1), self.sign, margin=2, spacing=4))

    def text(self) -> str:
        return self.input.text() if isinstance(self.input, QLineEdit) else self.input.toPlainText()

    def show_text(self, text: str) -> None:
        """It does not count as an edit."""
        if text == self.text():
            return
        with QSignalBlocker(self):
            if isinstance(self.input, QLineEdit):
                self.input.setText(text)
            else:
                self.input.setPlainText(text)

    def mark(self, tone: Tone, message: str) -> None:
        """An empty message takes the mark away."""
        self._tone = tone if message else None
        self.sign.setText("⚠" if message else "")
        self.sign.setToolTip(tooltip(message))
        self.editor.setAccessibleDescription(message)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._tone:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(getattr(theme.scheme(), self._tone)))
                painter.drawRoundedRect(self.rect(), 4, 4)

    def _text_box(self, text: str) -> QPlainTextEdit:
        box = QPlainTextEdit(text, tabChangesFocus=True)
        box.setFixedHeight(_TEXT_LINES * self.fontMetrics().lineSpacing() + 12)
        return box
