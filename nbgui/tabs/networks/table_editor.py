"""A node's table as a grid to type in."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from nbgui import theme
from nbgui.colors import mixed
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.table_model import TableModel
from nbgui.widgets.grid_cells import PADDING, headings_height
from nbgui.widgets.items import ENTER_KEYS, Index
from nbgui.widgets.painting import LEFT, RIGHT, paint_bar, paint_focus, paint_hairline, write
from nbgui.widgets.pasting import pasted_into

_COLUMNS_MEASURED = 40
_ROW_HEIGHT, _WIDEST, _TALLEST = 28, 240, 10_000


class _Cells(QStyledItemDelegate):
    """What can be typed in looks like a field."""

    def __init__(self, table: TableModel) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, box, table = theme.scheme(), option.rect, self._table
        is_label, is_draft = index.column() < table.label_columns, index.row() in table.drafts
        ink = colors.text if is_label else colors.warning if is_draft else colors.muted
        paint_hairline(painter, box)
        if table.flags(index):
            field, ink = box.adjusted(2, 2, -2, -3), colors.text
            fill = colors.warning_tint if is_draft else mixed(colors.page, colors.text, 0.05)
            paint_bar(painter, field, fill)
            if option.state & QStyle.StateFlag.State_HasFocus:
                paint_focus(painter, field)
        painter.setFont(option.font)
        room = box.adjusted(PADDING, 0, -PADDING, 0)
        write(painter, room, index.data(), ink, LEFT if is_label else RIGHT)


class TableEditor(QTableView):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.table = TableModel(document, self)
        self.setModel(self.table)
        self.setAccessibleName("The node's table of probabilities")
        self.setItemDelegate(_Cells(self.table))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.scaled(_ROW_HEIGHT))
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.table.modelReset.connect(self._fit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_return = event.key() in ENTER_KEYS
        if is_return and self.state() != QAbstractItemView.State.EditingState:
            if not self.currentIndex().isValid():
                self.setCurrentIndex(self.table.index(0, self.table.label_columns))
            self.edit(self.currentIndex())
        elif not pasted_into(self, event):
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Return goes down a row, as in a spreadsheet."""
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        advance = self.fontMetrics().horizontalAdvance
        columns = range(min(self.table.columnCount(), _COLUMNS_MEASURED))
        texts = (max(map(advance, self.table.long_texts(at))) for at in columns)
        widths = [min(width + 2 * PADDING + 3, _WIDEST) for width in texts]
        spare = max(0, self.viewport().width() - sum(widths)) // max(len(widths), 1)
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + spare)
        row, is_wide = theme.scaled(_ROW_HEIGHT), sum(widths) > self.viewport().width()
        bar = self.horizontalScrollBar().sizeHint().height() if is_wide else 0
        whole = headings_height(self) + self.table.rowCount() * row + bar
        self.setMinimumHeight(min(whole, 3 * row))
        self.setMaximumHeight(min(whole, _TALLEST))
