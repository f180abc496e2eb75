"""The grid of a sheet, with a spreadsheet's keys."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from nbgui import theme
from nbgui.session.sheet import LIMIT, MOST_ROWS, Sheet
from nbgui.tabs.classify.editor.cells import (
    LETTERS_SHOWN,
    TAB_KEYS,
    CellField,
    Key,
    SheetCells,
)
from nbgui.tabs.classify.editor.model import SheetModel
from nbgui.widgets import status
from nbgui.widgets.grid_cells import PADDING
from nbgui.widgets.items import ENTER_KEYS, Index

_Modifier, _Trigger = Qt.KeyboardModifier, QAbstractItemView.EditTrigger
_ROW_HEIGHT, _NARROWEST, _WIDEST = 27, 96, 340
_CELLS_MEASURED = 10_000


class SheetView(QTableView):
    # Esc or Ctrl+Tab, since Tab never leaves the cells.
    left = Signal()
    paste_asked = Signal()
    clear_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cells = SheetModel(self)
        delegate = SheetCells(self.cells)
        delegate.left_by.connect(self.keyPressEvent)
        delegate.block_pasted.connect(self.paste_asked)
        self.setItemDelegate(delegate)
        self.setModel(self.cells)
        self.setAccessibleName("The table's cells, under a row of headings")
        self.setEditTriggers(
            _Trigger.DoubleClicked | _Trigger.EditKeyPressed | _Trigger.AnyKeyPressed
        )
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        top, side = self.horizontalHeader(), self.verticalHeader()
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        side.setDefaultSectionSize(theme.scaled(_ROW_HEIGHT))
        side.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        top.setDefaultSectionSize(theme.scaled(_NARROWEST))
        top.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        top.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for header in (top, side):
            header.setHighlightSections(False)
            # With the view's own, each title would ask after every selected cell under it.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
        self.verticalScrollBar().valueChanged.connect(lambda at: self.cells.show_names(at > 0))
        # The column in which a run of Tabs began, to which Enter goes back.
        self._home: int | None = None
        self._widths: dict[int, int] = {}

    @property
    def area(self) -> tuple[range, range]:
        """The rows and the columns that are selected."""
        ranges, cell = self.selectionModel().selection(), self.currentIndex()
        if ranges.isEmpty():
            row, column = max(cell.row(), 0), max(cell.column(), 0)
            return range(row, row + 1), range(column, column + 1)
        first = ranges.first()
        return range(first.top(), first.bottom() + 1), range(first.left(), first.right() + 1)

    def begin(self, sheet: Sheet) -> None:
        self.cells.begin(sheet)
        self._widths = {}
        self._fit_columns()
        self.go_to(0, 0)

    def follow(self, sheet: Sheet) -> None:
        self.cells.follow(sheet)
        self._fit_columns()

    def go_to(self, row: int, column: int) -> None:
        self.select(range(row, row + 1), range(column, column + 1))

    def select(self, rows: range, columns: range) -> None:
        corner, selection = self._nearest(rows[0], columns[0]), self.selectionModel()
        self.setCurrentIndex(corner)
        whole = QItemSelection(corner, self._nearest(rows[-1], columns[-1]))
        selection.select(whole, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(corner)

    def finish_typing(self) -> None:
        if field := self._field:
            self.commitData(field)
            self.closeEditor(field, SheetCells.EndEditHint.NoHint)

    def event(self, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_key and isinstance(event, QKeyEvent) and event.key() in TAB_KEYS:
            self.keyPressEvent(event)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_back = event.key(), bool(event.modifiers() & _Modifier.ShiftModifier)
        is_leaving = key in TAB_KEYS and event.modifiers() & _Modifier.ControlModifier
        if key == Key.Key_Escape or is_leaving:
            self.left.emit()
        elif key in TAB_KEYS:
            self._tab(is_back or key == Key.Key_Backtab)
        elif key in ENTER_KEYS:
            self._enter(is_back)
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self.clear_asked.emit()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste_asked.emit()
        elif event.matches(QKeySequence.StandardKey.MoveToEndOfDocument):
            self.go_to(self.cells.sheet.height - 1, self.cells.sheet.width - 1)
        elif event.matches(QKeySequence.StandardKey.MoveToEndOfLine):
            self.go_to(self.currentIndex().row(), self.cells.sheet.width - 1)
        else:
            was_typing = self._field is not None
            super().keyPressEvent(event)
            if (field := self._field) and not was_typing:
                field.is_overtyping = key != Key.Key_F2
                field.end(False)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.row() != previous.row():
            self._home = None

    @property
    def _field(self) -> CellField | None:
        field = self.indexWidget(self.currentIndex())
        return field if isinstance(field, CellField) else None

    def _nearest(self, row: int, column: int) -> Index:
        rows, columns = self.cells.rowCount(), self.cells.columnCount()
        return self.cells.index(max(min(row, rows - 1), 0), max(min(column, columns - 1), 0))

    def _tab(self, is_back: bool) -> None:
        """Under the last heading it goes on to the next row."""
        row, column = self.currentIndex().row(), self.currentIndex().column()
        sheet = self.cells.sheet
        last = sheet.width - 1 if row and sheet.cell(0, sheet.width - 1) else None
        if is_back:
            self.go_to(*((row - 1, sheet.width - 1) if row and not column else (row, column - 1)))
        elif column == last:
            self._go_down(0)
        else:
            self._home = column if self._home is None else min(self._home, column)
            self.go_to(row, column + 1)

    def _enter(self, is_back: bool) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        if is_back:
            self.go_to(row - 1, column)
        else:
            self._go_down(column if self._home is None else self._home)

    def _go_down(self, column: int) -> None:
        if (row := self.currentIndex().row() + 1) < self.cells.rowCount():
            self.go_to(row, column)
        elif row > MOST_ROWS:
            status.tell(self, LIMIT)

    def _fit_columns(self) -> None:
        """A width that the user has dragged stays until the column needs another."""
        sheet, measure = self.cells.sheet, QFontMetrics(theme.font(strong=True)).horizontalAdvance
        rows = sheet.rows[: _CELLS_MEASURED // max(sheet.width, 1)]
        longest = [max(cells, key=len) for cells in zip(*rows, strict=True)]
        for column in range(self.cells.columnCount()):
            text = longest[column][:LETTERS_SHOWN] if column < sheet.width else ""
            wanted = measure(text) + 2 * PADDING + 8
            width = min(max(wanted, theme.scaled(_NARROWEST)), theme.scaled(_WIDEST))
            if self._widths.get(column) != width:
                self._widths[column] = width
                self.setColumnWidth(column, width)
