"""A field for a formula: it completes names, explains functions and underlines a fault."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit, QWidget

from nbcore.formulas.completion import completions, function_at
from nbcore.formulas.functions import FUNCTIONS
from nbcore.formulas.spelling import name_text
from nbcore.formulas.tree import FormulaFault
from nbcore.messages import Refusal
from nbgui import theme
from nbgui.widgets.chooser import chooser
from nbgui.widgets.items import ENTER_KEYS
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Text, tooltip

_LINES = 4
_SIGNS = "Use + - * / ^ and brackets; = != < <= > >=; and, or, not. A text goes in quotes."


def _units(text: str) -> int:
    """Qt counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class FormulaEdit(QPlainTextEdit):
    def __init__(self, names: Sequence[str], text: str) -> None:
        super().__init__(text, tabChangesFocus=True)
        self.setAccessibleName("Formula")
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 16)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._names, self._offers = names, QStringListModel(self)
        self.completer = QCompleter(self._offers, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated[str].connect(self._complete)  # type: ignore[index]

    @property
    def before_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionEnd())
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        is_for_the_list = event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Escape)
        if event.key() in ENTER_KEYS or (is_for_the_list and popup and popup.isVisible()):
            event.ignore()  # The list takes it; or else the dialog's button does.
            return
        super().keyPressEvent(event)
        found = completions(self.before_cursor, self._names)[1] if event.text() else []
        if popup and found:
            self._offers.setStringList(found)
            place = self.cursorRect()
            place.setWidth(min(popup.sizeHintForColumn(0) + 32, self.width()))
            self.completer.complete(place)
            popup.setCurrentIndex(self.completer.completionModel().index(0, 0))
        elif popup and event.key() != Qt.Key.Key_Shift:
            popup.hide()

    def point_at(self, fault: Refusal | None) -> None:
        if not isinstance(fault, FormulaFault):
            self.setExtraSelections([])
            return
        text, cursor, style = self.toPlainText(), self.textCursor(), QTextCharFormat()
        cursor.setPosition(_units(text[: fault.start]))
        cursor.setPosition(_units(text[: fault.end]), QTextCursor.MoveMode.KeepAnchor)
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(QColor(theme.scheme().warning))
        style.setBackground(QColor(theme.scheme().warning_tint))
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = cursor, style
        self.setExtraSelections([mark])

    def _complete(self, word: str) -> None:
        before, cursor = self.before_cursor, self.textCursor()
        start = completions(before, self._names)[0]
        cursor.setPosition(_units(before[:start]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(word)


class FormulaField(QWidget):
    changed = Signal()

    def __init__(self, names: Sequence[str], text: str, example: str) -> None:
        super().__init__()
        self.edit = FormulaEdit(names, text)
        self.edit.setPlaceholderText(example)
        self.setFocusProxy(self.edit)
        self.columns, self.functions = chooser("Insert a column"), chooser("Insert a function")
        functions = [f"{name}(" for name in FUNCTIONS]
        for box, title, texts, words in (
            (self.columns, "Column…", names, list(map(name_text, names))),
            (self.functions, "Function…", [x.usage for x in FUNCTIONS.values()], functions),
        ):
            box.setPlaceholderText(title)
            box.addItems(texts)
            box.activated.connect(partial(self._insert, words))
        for at, each in enumerate(FUNCTIONS.values()):
            self.functions.setItemData(at, tooltip(each.purpose), Qt.ItemDataRole.ToolTipRole)
        self.help = Text(_SIGNS, "caption", muted=True)
        self.setLayout(down(self.edit, across(self.columns, self.functions), self.help))
        self.edit.textChanged.connect(self.changed)
        self.edit.cursorPositionChanged.connect(self._explain)

    def text(self) -> str:
        return self.edit.toPlainText()

    def _insert(self, words: Sequence[str], at: int) -> None:
        self.edit.insertPlainText(words[at])
        for box in (self.columns, self.functions):
            box.setCurrentIndex(-1)
        self.edit.setFocus()

    def _explain(self) -> None:
        function = function_at(self.edit.before_cursor)
        self.help.setText(f"{function.usage}: {function.purpose}." if function else _SIGNS)
