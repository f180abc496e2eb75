"""One field of the form for a case: a column's name, its editor, and a mark if it is in doubt."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from nbcore.model.cases import Field
from nbgui.widgets.banner import SIGNS, Tone
from nbgui.widgets.chooser import chooser
from nbgui.widgets.icons import Sign
from nbgui.widgets.layout import across, down, keep_room
from nbgui.widgets.text import Name, Text, set_property, tooltip

_TEXT_LINES = 8


class FieldRow(QWidget):
    edited = Signal()
    entered = Signal()

    def __init__(self, field: Field, text: str) -> None:
        super().__init__()
        # A name of several words can wrap, and so be shown whole.
        self.label = (Text if " " in field.name else Name)(field.name)
        self.sign = Sign(*SIGNS["warning"])
        keep_room(self.sign)
        self.sign.hide()
        self.input = self._text_box(text) if field.is_text else QLineEdit(text)
        # What Tab stops at: the input, or the list of choices that holds it.
        self.editor: QWidget = self.input
        if field.choices and isinstance(self.input, QLineEdit):
            self.editor = box = chooser(field.name, letters=4)
            box.setLineEdit(self.input)
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.addItems(["", *field.choices])
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.input.setText(text)
        self.input.setAccessibleName(field.name)
        self.input.setPlaceholderText(field.hint)
        self.input.textChanged.connect(self.edited)
        self.editor.installEventFilter(self)
        self.setLayout(down(across((self.label, 1), self.sign), self.editor, spacing=2))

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
        if message == self.editor.accessibleDescription():
            return
        self.sign.show_icon(*SIGNS[tone])
        self.sign.setVisible(bool(message))
        self.setToolTip(tooltip(message))
        self.editor.setAccessibleDescription(message)
        set_property(self.editor, "tone", "warning" if message else "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.entered.emit()
        elif event.type() == QEvent.Type.Wheel and isinstance(watched, QComboBox):
            event.ignore()  # Scrolling the form must not fill it in.
            return True
        return False

    def _text_box(self, text: str) -> QPlainTextEdit:
        box = QPlainTextEdit(text, tabChangesFocus=True)
        box.setFixedHeight(_TEXT_LINES * self.fontMetrics().lineSpacing() + 12)
        return box
