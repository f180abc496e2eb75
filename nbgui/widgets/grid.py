"""A read-only table over arrays: it sorts, copies, and scrolls a million rows at no cost."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from nbcore.arrays import Ints
from nbcore.messages import counted
from nbgui import theme
from nbgui.tasks import Job
from nbgui.widgets import status
from nbgui.widgets.grid_cells import Cells, RowTitles, headings_height
from nbgui.widgets.grid_model import GridColumn, GridModel, as_text
from nbgui.widgets.grid_widths import LETTERS_MEASURED, WIDEST, fitted_widths, needed_widths
from nbgui.widgets.items import ENTER_KEYS, Index
from nbgui.widgets.layout import paint_later

_ROW_HEIGHT = 27
_MOST_PAINTED_AT_ONCE = 10_000
_MOST_CELLS_COPIED = 5_000_000


class Grid(QTableView):
    """The signals give an entry's number, whatever the order on screen, and a column."""

    # A click, or Return.
    chosen = Signal(int, int)
    # A click on a row's link; or, anywhere in the row, a double click or Return.
    link_followed = Signal(int)
    moved_to = Signal(int)

    def __init__(self, name: str, *, by_rows: bool = False, fills: bool = False) -> None:
        """Spare width goes to long texts; then, in a grid that `fills`, to bars or to all."""
        super().__init__()
        self._fills = fills
        # What each column needs to be shown whole.
        self._widths: list[int] = []
        self._most_rows: int | None = None
        self.setAccessibleName(name)
        self._model = GridModel(self)
        self._unsorted = self._model.entries
        self._sorting = Job(self, "views")
        self._copying = Job(self)
        self.setItemDelegate(Cells(self._model))
        self.setVerticalHeader(RowTitles(self))
        self.setModel(self._model)
        self.setShowGrid(False)
        font = QFont()
        font.setFeature(QFont.Tag("tnum"), 1)  # Digits of one width, so that they line up.
        self.setFont(font)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        if by_rows:
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._set_up_headers()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction("Copy the selection").triggered.connect(self.copy_selection)
        self.addAction("Copy the whole table").triggered.connect(self.copy_all)
        self._sort_action = self.addAction("Sort by this column")
        self._sort_action.triggered.connect(self._sort_by_current)
        self._sort_action.setVisible(False)
        self.clicked.connect(partial(self._choose, opens=False))
        self.doubleClicked.connect(partial(self._choose, opens=True))

    @property
    def entries(self) -> Ints:
        """In the order on screen."""
        return self._model.entries

    def show_columns(
        self,
        columns: Sequence[GridColumn],
        entries: Ints | int,
        row_title: Callable[[int], str] | None = None,
    ) -> None:
        """`entries` are the ones to list, or how many there are."""
        self._sorting.cancel()
        self._unsorted = np.arange(entries) if isinstance(entries, int) else entries
        if len(self._unsorted) > _MOST_PAINTED_AT_ONCE:
            paint_later(self.viewport(), turns=2)
        self._model.beginResetModel()
        self._model.columns, self._model.entries = columns, self._unsorted
        self._model.row_title = row_title
        self._model.endResetModel()
        self.verticalHeader().setVisible(row_title is not None)
        sortable = any(column.keys for column in columns)
        self._sort_action.setVisible(sortable)
        self._show_sorting(-1, Qt.SortOrder.AscendingOrder)
        self.fit_columns()

    def fit_height(self, most_rows: int) -> None:
        """Be as tall as the rows need, up to `most_rows`."""
        self._most_rows = most_rows
        self.fit_room()

    def sort_by(self, place: int) -> None:
        """Each call moves on: one way, the other way, then the first order again."""
        if self._model.columns[place].keys is None:
            return
        was, order = self._sorted
        first_sign = -1 if self._model.columns[place].largest_first else 1
        if was == place and order != Qt.SortOrder(int(first_sign < 0)):
            self._show_sorting(-1, Qt.SortOrder.AscendingOrder)
        else:
            sign = -first_sign if was == place else first_sign
            self._show_sorting(place, Qt.SortOrder(int(sign < 0)))
        self._sort(self._replace)

    def show_entries(self, entries: Ints, *, stays: bool = False) -> None:
        """Others under the same columns, sorted as before. Unless it `stays`, from the top."""
        self._unsorted = entries
        self._sort(partial(self._replace, stays=stays))

    @property
    def scrolled(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    @property
    def current_place(self) -> int:
        """The column that the keys are in."""
        return max(self.currentIndex().column(), 0)

    def scroll_back(self, scrolled: QPoint, row: int) -> None:
        """To where it was before it was filled again, and to that `row` if it is not −1."""
        if 0 <= row < len(self.entries):
            self.setCurrentIndex(self._model.index(row, self.current_place))
        self.updateGeometries()
        self.horizontalScrollBar().setValue(scrolled.x())
        self.verticalScrollBar().setValue(scrolled.y())

    def take_headings(self, headings: QHeaderView) -> None:
        """In place of the plain ones. A click on these does nothing by itself."""
        self.setHorizontalHeader(headings)
        _quieten(headings)

    def title_room(self, title: str) -> int:
        return self.fontMetrics().horizontalAdvance(title[:LETTERS_MEASURED])

    def copy_all(self) -> None:
        self._copy(self.entries, self._model.columns, headings=True)

    def copy_selection(self) -> None:
        """With nothing selected, the whole table."""
        ranges = self.selectionModel().selection()
        if ranges.isEmpty():
            self.copy_all()
            return
        area = ranges.first()
        entries = self.entries[area.top() : area.bottom() + 1]
        columns = self._model.columns[area.left() : area.right() + 1]
        self._copy(entries, columns, headings=len(entries) == len(self.entries) > 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_selection()
        elif event.key() in ENTER_KEYS:
            self._choose(self.currentIndex(), opens=True)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_room()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row():
            self.moved_to.emit(int(self.entries[current.row()]))

    def _set_up_headers(self) -> None:
        self._sorted = (-1, Qt.SortOrder.AscendingOrder)
        top, side = self.horizontalHeader(), self.verticalHeader()
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        side.setMinimumSectionSize(1)
        side.setDefaultSectionSize(theme.scaled(_ROW_HEIGHT))
        side.setMaximumWidth(WIDEST)
        for header in (top, side):
            header.setHighlightSections(False)
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        _quieten(top)
        top.sectionClicked.connect(self._heading_clicked)

    def _heading_clicked(self, place: int) -> None:
        self.sort_by(place)
        self._show_sorting(*self._sorted)

    def _show_sorting(self, place: int, order: Qt.SortOrder) -> None:
        self._sorted = (place, order)
        self.horizontalHeader().setSortIndicatorShown(place >= 0)
        self.horizontalHeader().setSortIndicator(place, order)

    def _sort_by_current(self) -> None:
        if self._model.columns:
            self.sort_by(self.current_place)

    def _sort(self, show: Callable[[Ints], None]) -> None:
        (place, order), entries = self._sorted, self._unsorted
        self._sorting.cancel()
        if place < 0 or (keys := self._model.columns[place].keys) is None:
            show(entries)
            return
        sign = 1 if order == Qt.SortOrder.AscendingOrder else -1
        self._sorting.start(
            lambda _: entries[np.argsort(sign * keys()[entries], kind="stable")], show
        )

    def _replace(self, entries: Ints, *, stays: bool = False) -> None:
        scrolled, row = self.scrolled, self.currentIndex().row()
        # The current cell must not come to be another row's.
        is_kept = stays and 0 <= row < len(entries) and entries[row] == self.entries[row]
        if not is_kept:
            self.selectionModel().clear()
        if max(len(entries), len(self.entries)) > _MOST_PAINTED_AT_ONCE:
            paint_later(self.viewport(), turns=2)
        self._model.take_entries(entries)
        self.scroll_back(scrolled if stays else QPoint(scrolled.x(), 0), -1)
        self.viewport().update()
        self.verticalHeader().viewport().update()

    def _choose(self, index: Index, *, opens: bool) -> None:
        if index.isValid():
            entry = int(self.entries[index.row()])
            # Asked first, since whoever hears of the choice may empty the grid.
            follows = opens or self._model.columns[index.column()].is_link
            self.chosen.emit(entry, index.column())
            if follows:
                self.link_followed.emit(entry)

    def fit_columns(self) -> None:
        model = self._model
        self._widths = needed_widths(
            model.columns, model.entries, self.fontMetrics(), self.title_room
        )
        self.fit_room()

    def fit_room(self) -> None:
        widths = fitted_widths(
            self._widths, self._model.columns, self.viewport().width(), fills=self._fills
        )
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)
        spare = self.viewport().width() - sum(widths)
        if self._most_rows is not None:
            rows = (
                min(len(self.entries), self._most_rows) * self.verticalHeader().defaultSectionSize()
            )
            bar = self.horizontalScrollBar().sizeHint().height() if spare < 0 else 0
            self.setFixedHeight(rows + headings_height(self) + bar)

    def _copy(self, entries: Ints, columns: Sequence[GridColumn], *, headings: bool) -> None:
        if len(entries) * len(columns) > _MOST_CELLS_COPIED:
            status.tell(self, f"At most {_MOST_CELLS_COPIED:,} cells can be copied. Select fewer.")
            return
        columns = [column for column in columns if not column.is_link]
        if headings and self._model.row_title:
            columns.insert(0, GridColumn("", self._model.row_title))
        self._copying.start(
            partial(as_text, entries, columns, headings),
            lambda text: status.copy(self, text, counted(len(entries), "row")),
            label="Copying",
        )


def _quieten(headings: QHeaderView) -> None:
    """Left alone, a click on a heading would select a million cells."""
    headings.sectionPressed.disconnect()
    headings.sectionEntered.disconnect()
