"""Paints a sheet's cells, and makes the field in which one is typed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from nbcore.tables.numbers import is_number
from nbgui import theme
from nbgui.session.sheet import MOST_LETTERS
from nbgui.tabs.classify.editor.model import SheetModel
from nbgui.widgets import icons
from nbgui.widgets.grid_cells import PADDING
from nbgui.widgets.items import ENTER_KEYS, Index
from nbgui.widgets.painting import LEFT, RIGHT, paint_focus, write

Key = Qt.Key
TAB_KEYS = (Key.Key_Tab, Key.Key_Backtab)
LETTERS_SHOWN = 200
_ARROW = 12


class CellField(QLineEdit):
    """It shows the rest of an earlier value in grey. Only the right arrow key takes that."""

    def __init__(self, parent: QWidget, complete: Callable[[str], str]) -> None:
        super().__init__(parent)
        self.setMaxLength(MOST_LETTERS)
        # As in a spreadsheet: the arrow keys leave a cell that is typed over, and not one opened.
        self.is_overtyping = False
        self._complete, self._offer = complete, ""
        self.textEdited.connect(self._look_for_offer)

    @property
    def offer(self) -> str:
        is_at_end = self.cursorPosition() == len(self.text().encode("utf-16-le", "replace")) // 2
        return self._offer if is_at_end and not self.hasSelectedText() else ""

    def is_left_by(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key in (Key.Key_Left, Key.Key_Right):
            is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            return self.is_overtyping and is_plain and not (key == Key.Key_Right and self.offer)
        return key in (*ENTER_KEYS, *TAB_KEYS, Key.Key_Up, Key.Key_Down)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Right and (offer := self.offer):
            self.selectAll()
            self.insert(offer)
        elif event.key() == Key.Key_F2:
            self.is_overtyping = False
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.is_overtyping = False
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.offer:
            return
        box = self.rect().adjusted(self.cursorRect().center().x() + 2, 0, -_ARROW - 6, 0)
        if box.width() > 0:
            with QPainter(self) as painter:
                rest = self.offer[len(self.text()) :][:LETTERS_SHOWN]
                write(painter, box, rest, theme.scheme().edge)
                arrow = QRect(box.right() + 3, 0, _ARROW, box.height())
                icons.paint_icon(painter, arrow, "arrow-right")

    def _look_for_offer(self, typed: str) -> None:
        self._offer = self._complete(typed)
        self.setAccessibleDescription(self._offer and f"Right arrow for {self._offer}")
        self.update()


class SheetCells(QStyledItemDelegate):
    # Carries the key that ended the typing, which now moves the cursor.
    left_by = Signal(QKeyEvent)
    # Several cells were pasted into a field, which has been closed.
    block_pasted = Signal()

    def __init__(self, model: SheetModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, box, state = theme.scheme(), option.rect, option.state
        row, column, sheet = index.row(), index.column(), self._model.sheet
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(colors.tint))
        elif not row:
            painter.fillRect(box, QColor(colors.panel))
        if state & QStyle.StateFlag.State_HasFocus:
            paint_focus(painter, box)
        text = " ".join(sheet.cell(row, column)[:LETTERS_SHOWN].splitlines())
        box = box.adjusted(PADDING, 0, -PADDING, 0)
        painter.setFont(theme.font(strong=True) if text and not row else option.font)
        if text:
            write(painter, box, text, colors.text, RIGHT if row and is_number(text) else LEFT)
        elif not row and column <= sheet.width:
            write(painter, box, "Heading", colors.edge)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        row, column = index.row(), index.column()
        field = CellField(parent, partial(self._model.sheet.completion, row, column))
        field.setAccessibleName(self._model.meaning(row, column))
        field.setTextMargins(2, 0, 0, 0)
        return field

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, CellField) and editor.isModified():
            model.setData(index, editor.text())

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_key and isinstance(field, CellField) and isinstance(event, QKeyEvent):
            if field.is_left_by(event):
                self.commitData.emit(field)
                self.closeEditor.emit(field, QAbstractItemDelegate.EndEditHint.NoHint)
                self.left_by.emit(event)
                return True
            if event.matches(QKeySequence.StandardKey.Paste) and _holds_a_block():
                self.commitData.emit(field)
                self.closeEditor.emit(field, QAbstractItemDelegate.EndEditHint.NoHint)
                self.block_pasted.emit()
                return True
        return super().eventFilter(field, event)


def _holds_a_block() -> bool:
    text = QGuiApplication.clipboard().text().strip()
    return any(mark in text for mark in "\t\r\n")
