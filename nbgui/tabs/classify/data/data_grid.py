"""The table with its profiled headings, of which one column is always the chosen one."""

from collections.abc import Mapping
from itertools import takewhile

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu

from nbcore.arrays import Ints, Mask
from nbcore.insight.looking import Look
from nbcore.model.recipe import IGNORE
from nbgui import theme
from nbgui.tabs.classify.data.cells import DataColumns
from nbgui.tabs.classify.data.headings import Headings
from nbgui.tabs.classify.data.looks import Looks
from nbgui.tabs.classify.data.sketches import Sketches
from nbgui.widgets.grid import Grid
from nbgui.widgets.items import Index

# Sketches are made for so many columns on either side of those in sight.
_AHEAD = 20
_UNMEASURED_WIDTH = 150


class DataGrid(Grid):
    """An entry is a row's position in the table."""

    column_chosen = Signal()

    def __init__(self) -> None:
        super().__init__("The data")
        self._looks: Looks | None = None
        self._names: list[str] = []
        self._sketches = Sketches(self)
        self._columns = DataColumns((), None, self._sketches)
        self.headings = Headings(self, self._look_at, self._sketches)
        self.take_headings(self.headings)
        self.headings.setDefaultSectionSize(theme.scaled(_UNMEASURED_WIDTH))
        self.headings.picked.connect(self._pick)
        self.headings.sort_asked.connect(self.sort_by)
        self.headings.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.headings.customContextMenuRequested.connect(self._offer_menu)
        self._menu = QMenu(self)
        self._asking = QTimer(self, singleShot=True)
        self._asking.timeout.connect(self._ask_for_sketches)
        self.headings.lacking.connect(self._asking.start)
        self._sketches.arrived.connect(self._show_sketches)

    @property
    def column(self) -> str:
        return self._columns.chosen

    @property
    def row(self) -> int | None:
        index = self.currentIndex()
        return int(self.entries[index.row()]) if index.isValid() else None

    @property
    def current_place(self) -> int:
        return self.headings.chosen

    def show_looks(self, looks: Looks, *, keeps_place: bool) -> None:
        """With `keeps_place`, the sorting, the chosen column and the scroll position stay."""
        earlier, self._looks = self._looks, looks
        self._sketches.cancel()
        if looks.has_columns_of(earlier):
            self._show_sketches()
            return
        old_names, self._names, table = self._names, looks.names, looks.table
        chosen = self._still_chosen(old_names)
        row = self.currentIndex().row()
        scrolled = self.scrolled
        (place, order), shown, listed = self._sorted, self.entries, self._unsorted
        # Till the rows have been found and sorted again, the old ones are the best guess.
        keeps_rows = keeps_place and earlier is not None and len(earlier.table) == len(table)
        columns = [looks.columns[name] for name in self._names]
        self._columns = DataColumns(columns, looks.form.target, self._sketches)
        self.show_columns(
            self._columns,
            shown if keeps_rows else len(table),
            lambda row: f"{table.row_number(row):,}",
        )
        self._unsorted = listed if keeps_rows else self._unsorted
        self._mark_chosen(chosen if keeps_place and chosen else _first_of_interest(looks))
        if keeps_place and place >= 0 and old_names[place] in looks.columns:
            self._show_sorting(self._names.index(old_names[place]), order)
        self.scroll_back(scrolled if keeps_place else QPoint(), row if keeps_rows else -1)
        self._asking.start()

    def list_rows(self, rows: Ints | None, found: Mapping[str, Mask], *, stays: bool) -> None:
        """None is all of them. The cells that are `found` stand out."""
        assert self._looks
        self._columns.found = found
        self.show_entries(np.arange(len(self._looks.table)) if rows is None else rows, stays=stays)

    def choose(self, name: str) -> None:
        if name not in self._names:
            return
        self._pick(place := self._names.index(name))
        self.updateGeometries()
        bar, left = self.horizontalScrollBar(), self.headings.sectionPosition(place)
        least = left + self.columnWidth(place) - self.viewport().width()
        if not least <= bar.value() <= left:
            # So that the grid starts with a whole column, as far to the left as it can.
            starts = map(self.headings.sectionPosition, range(place, -1, -1))
            bar.setValue(min(takewhile(lambda start: start >= least, starts), default=left))

    def title_room(self, title: str) -> int:
        return self.headings.room_for(title)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and self._names[current.column()] != self.column:
            self._mark_chosen(self._names[current.column()])
            self.column_chosen.emit()

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """With no current cell, the keys start in the chosen column, and in sight."""
        if self.currentIndex().isValid():
            return super().moveCursor(action, modifiers)
        step = {action.MoveLeft: -1, action.MoveRight: 1}.get(action, 0)
        place = min(max(self.current_place + step, 0), len(self._names) - 1)
        return self.model().index(max(self.rowAt(0), 0), place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2:
            self._choose(self.currentIndex(), opens=True)
        else:
            super().keyPressEvent(event)

    def _still_chosen(self, old_names: list[str]) -> str:
        """A column that has gone leaves the choice to its new name, or to its neighbour."""
        if not old_names or self.column in self._names:
            return self.column
        return self._names[min(self.current_place, len(self._names) - 1)]

    def _pick(self, place: int) -> None:
        if self.currentIndex().column() != place:
            self.selectionModel().setCurrentIndex(
                QModelIndex(), QItemSelectionModel.SelectionFlag.Clear
            )
        if self._names[place] != self.column:
            self._mark_chosen(self._names[place])
            self.column_chosen.emit()

    def _mark_chosen(self, name: str) -> None:
        self._columns.chosen, self.headings.chosen = name, self._names.index(name)
        self._repaint()

    def _look_at(self, place: int) -> Look:
        assert self._looks
        return self._looks.glance(self._names[place])

    def _ask_for_sketches(self) -> None:
        if self.isVisible():
            first, last = self.columnAt(0), self.columnAt(self.viewport().width())
            end = len(self._names) if last < 0 else min(last + _AHEAD, len(self._names))
            self._sketches.ask_for(map(self._look_at, range(max(first - _AHEAD, 0), end)))

    def _show_sketches(self) -> None:
        self._repaint()
        self._asking.start()

    def _repaint(self) -> None:
        self.headings.viewport().update()
        self.viewport().update()

    def _offer_menu(self, spot: QPoint) -> None:
        self._menu.clear()
        self._menu.addActions(self.actions())
        self._menu.popup(self.headings.viewport().mapToGlobal(spot))


def _first_of_interest(looks: Looks) -> str:
    form = looks.form
    used = (name for name in looks.columns if name not in form.roles and form.kind(name) != IGNORE)
    return next(used, looks.names[0])
