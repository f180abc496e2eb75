"""A read-only table over arrays: it sorts, copies, and scrolls a million rows at no cost."""

import csv
import io
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from nbcore.arrays import Ints
from nbcore.messages import counted
from nbcore.progress import Progress
from nbcore.storage.export import inert
from nbgui.tasks import Job
from nbgui.widgets import status
from nbgui.widgets.grid_headers import INDENT, IndentingHeader, RowTitles
from nbgui.widgets.grid_model import GridColumn, GridModel, Index
from nbgui.widgets.layout import paint_later

_WIDEST = 340
_WIDEST_TITLE = 190
_COLUMNS_MEASURED = 60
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
        """Spare width goes to every column of a grid that `fills`, and else to long texts."""
        super().__init__()
        self._fills = fills
        self._widths: list[int] = []
        self._most_rows: int | None = None
        self.setAccessibleName(name)
        self._model = GridModel(self)
        self._unsorted = self._model.entries
        self._sorting = Job(self, "views")
        self._copying = Job(self)
        self._header = IndentingHeader(self)
        self.setHorizontalHeader(self._header)
        self.setVerticalHeader(RowTitles(self))
        self.setModel(self._model)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setIconSize(QSize(10, 10))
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
        self._header.set_columns(columns)
        self.verticalHeader().setVisible(row_title is not None)
        sortable = any(column.keys for column in columns)
        self._sort_action.setVisible(sortable)
        self._show_sorting(-1, Qt.SortOrder.AscendingOrder)
        self._fit_columns()

    def fit_height(self, most_rows: int) -> None:
        """Be as tall as the rows need, up to `most_rows`."""
        self._most_rows = most_rows
        self._fit_room()

    def sort_by(self, place: int) -> None:
        """Each call moves on: one way, the other way, then the first order again."""
        keys = self._model.columns[place].keys
        if keys is None:
            return
        was, order = self._sorted
        first_sign = -1 if self._model.columns[place].largest_first else 1
        if was == place and order != Qt.SortOrder(int(first_sign < 0)):
            self._sorting.cancel()
            self._show_sorting(-1, Qt.SortOrder.AscendingOrder)
            self._reorder(self._unsorted)
            return
        sign = -first_sign if was == place else first_sign
        self._show_sorting(place, Qt.SortOrder(int(sign < 0)))
        entries = self._unsorted
        self._sorting.start(
            lambda _: entries[np.argsort(sign * keys()[entries], kind="stable")], self._reorder
        )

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
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex(), opens=True)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_room()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row():
            self.moved_to.emit(int(self.entries[current.row()]))

    def _set_up_headers(self) -> None:
        self._sorted = (-1, Qt.SortOrder.AscendingOrder)
        top, side = self.horizontalHeader(), self.verticalHeader()
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        side.setMinimumSectionSize(1)
        side.setDefaultSectionSize(self.fontMetrics().height() + 8)
        side.setMaximumWidth(_WIDEST // 2)
        for header in (top, side):
            header.setHighlightSections(False)
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        # A click on a heading sorts; left alone, it would also select a million cells.
        top.sectionPressed.disconnect()
        top.sectionEntered.disconnect()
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
            self.sort_by(max(self.currentIndex().column(), 0))

    def _reorder(self, entries: Ints) -> None:
        self.selectionModel().clear()
        self._model.entries = entries
        self.scrollToTop()
        self.viewport().update()
        self.verticalHeader().viewport().update()

    def _choose(self, index: Index, *, opens: bool) -> None:
        if index.isValid():
            entry = int(self.entries[index.row()])
            self.chosen.emit(entry, index.column())
            if opens or self._model.columns[index.column()].is_link:
                self.link_followed.emit(entry)

    def _fit_columns(self) -> None:
        """By a few rows: Qt's own fitting would ask for every role of a thousand."""
        measure = self.fontMetrics().horizontalAdvance
        sample = self.entries[:: len(self.entries) // 25 + 1].tolist()
        self._widths = []
        for place, column in enumerate(self._model.columns[:_COLUMNS_MEASURED]):
            longest = max((column.text(entry)[:80] for entry in sample), key=len, default="")
            title = min(measure(column.title[:80]), _WIDEST_TITLE) + 14 * bool(column.keys)
            cell = measure(longest) + 6 + 18 * bool(column.swatch)
            indent = measure(INDENT) * (place in self._header.indented)
            widest = _WIDEST_TITLE if column.swatch else _WIDEST
            self._widths.append(min(max(title, cell, 16) + indent + 14, widest))
            self.setColumnWidth(place, self._widths[-1])
        self._fit_room()

    def _fit_room(self) -> None:
        spare = self.viewport().width() - sum(self._widths)
        for place, width in enumerate(self._widths if self._fills else ()):
            self.setColumnWidth(
                place, width + min(max(spare, 0) // len(self._widths), _WIDEST // 2)
            )
        cut = [place for place, width in enumerate(self._widths) if width == _WIDEST]
        for place in () if self._fills else cut:
            self.setColumnWidth(place, _WIDEST + max(spare, 0) // len(cut))
        if self._most_rows is not None:
            rows = (
                min(len(self.entries), self._most_rows) * self.verticalHeader().defaultSectionSize()
            )
            bar = self.horizontalScrollBar().sizeHint().height() if spare < 0 else 0
            self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + bar + 2)

    def _copy(self, entries: Ints, columns: Sequence[GridColumn], *, headings: bool) -> None:
        if len(entries) * len(columns) > _MOST_CELLS_COPIED:
            status.tell(self, f"At most {_MOST_CELLS_COPIED:,} cells can be copied. Select fewer.")
            return
        columns = [column for column in columns if not column.is_link]
        if headings and self._model.row_title:
            columns.insert(0, GridColumn("", self._model.row_title))
        self._copying.start(
            partial(_as_text, entries, columns, headings),
            lambda text: status.copy(self, text, counted(len(entries), "row")),
            label="Copying",
        )


def _as_text(
    entries: Ints, columns: Sequence[GridColumn], headings: bool, progress: Progress
) -> str:
    """Tab-separated, as spreadsheets paste it."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    if headings:
        writer.writerow(inert(column.title) for column in columns)
    for done, entry in enumerate(entries.tolist()):
        if done % 500 == 0:
            progress(done / len(entries))
        writer.writerow(inert((column.copied or column.text)(entry)) for column in columns)
    return text.getvalue()
