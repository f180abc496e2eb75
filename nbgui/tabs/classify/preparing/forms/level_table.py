"""A list of levels to tick, and perhaps to rename."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from nbgui import theme
from nbgui.widgets.items import Index
from nbgui.widgets.painting import paint_bar
from nbgui.widgets.text import tooltip

_Flag, _State = Qt.ItemFlag, Qt.CheckState
LEVEL, COUNT, NEW_NAME = range(3)
_ROW_HEIGHT = 27


class _Live(QStyledItemDelegate):
    """Each key counts at once, so that the preview follows."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        inset = QStyleOptionViewItem(option)
        if index.column() != LEVEL:
            inset.rect = option.rect.adjusted(4, 2, -6, -2)
        if index.column() == NEW_NAME:  # So that it looks like something to type in.
            paint_bar(painter, inset.rect, theme.scheme().chrome)
        super().paint(painter, inset, index)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName("New name")
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor


class LevelTable(QTableWidget):
    edited = Signal()

    def __init__(self, name: str, *headings: str) -> None:
        super().__init__(0, len(headings))
        self.setAccessibleName(name)
        self.setProperty("look", "field")
        self.setHorizontalHeaderLabels(headings)
        self.setItemDelegate(_Live(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.AllEditTriggers)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.scaled(_ROW_HEIGHT))
        top = self.horizontalHeader()
        top.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        top.setSectionsClickable(False)
        top.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        if len(headings) > COUNT:
            top.setSectionResizeMode(COUNT, QHeaderView.ResizeMode.ResizeToContents)
        self.itemChanged.connect(self.edited)

    def fill(
        self,
        texts: Sequence[str],
        ticked: Collection[int],
        counts: Sequence[int] = (),
        new_names: Sequence[str] = (),
    ) -> None:
        with QSignalBlocker(self):
            self.setRowCount(0)
            self.setRowCount(len(texts))
            for row, text in enumerate(texts):
                item = self._put(row, LEVEL, text, _Flag.ItemIsUserCheckable)
                item.setCheckState(_State.Checked if row in ticked else _State.Unchecked)
                item.setToolTip(tooltip(text[:2000]))
            for row, count in enumerate(counts):
                side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                self._put(row, COUNT, f"{count:,}").setTextAlignment(side)
            for row, name in enumerate(new_names):
                self._put(row, NEW_NAME, name, _Flag.ItemIsEditable)

    def ticked(self) -> list[int]:
        items = enumerate(self._items(LEVEL))
        return [row for row, item in items if item.checkState() == _State.Checked]

    def tick_all(self, is_ticked: bool) -> None:
        with QSignalBlocker(self):
            for item in self._items(LEVEL):
                item.setCheckState(_State.Checked if is_ticked else _State.Unchecked)
        self.edited.emit()

    def new_names(self) -> list[str]:
        return [item.text().strip() for item in self._items(NEW_NAME)]

    def rename(self, rows: Sequence[int], name: str) -> None:
        items = self._items(NEW_NAME)
        with QSignalBlocker(self):
            for row in rows:
                items[row].setText(name)
        self.edited.emit()

    def _items(self, column: int) -> list[QTableWidgetItem]:
        items = (self.item(row, column) for row in range(self.rowCount()))
        return [item for item in items if item is not None]

    def _put(self, row: int, column: int, text: str, *flags: Qt.ItemFlag) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setFlags(_Flag.ItemIsEnabled | (flags[0] if flags else _Flag.NoItemFlags))
        self.setItem(row, column, item)
        return item
