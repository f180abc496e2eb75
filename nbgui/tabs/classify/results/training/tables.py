"""All the tables, one under another, in one grid: so a thousand of them cost what five do."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontMetrics, QGuiApplication, QPainter
from PySide6.QtWidgets import QHeaderView

from nbcore.insight.training_tables import HEAD, MORE
from nbgui import theme
from nbgui.tabs.classify.results.training.listed import Listed
from nbgui.tabs.classify.results.training.painters import LINE_HEIGHT, Classes, Entries, Titles
from nbgui.tabs.classify.results.training.typesetting import Setting
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_cells import PADDING
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.grid_picture import GridPicture
from nbgui.widgets.items import Index
from nbgui.widgets.painting import (
    DOT_ROOM,
)

_STACKED_HEIGHT, _HEADING_HEIGHT = 38, 33
_NARROWEST_TITLES, _WIDEST_TITLES, _WIDEST_NAME = 96, 200, 200
_SCROLL_BAR = 12
_SHOW_ALL = "Show all"


class TablesGrid(Grid):
    # Carries the Spot of a number that was clicked, or that the keys have come to.
    spot_chosen = Signal(object)
    # Carries a table's place.
    unfold_asked = Signal(int)

    def __init__(self) -> None:
        self.listed: Listed | None = None
        self._class_width, self._has_heights = 0, False
        super().__init__("Training tables")
        self.setting, self.titles_width = Setting(self.font()), 0
        self.setItemDelegate(Entries(self))
        self.setVerticalHeader(Titles(self))
        self.take_headings(Classes(self))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.setVerticalScrollMode(Grid.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(Grid.ScrollMode.ScrollPerItem)
        self.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self.setProperty("look", "map")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.chosen.connect(self._take)

    def show_listed(self, listed: Listed | None) -> None:
        self.listed = listed
        if listed is None:
            self.show_columns([], 0)
            return
        columns = [
            GridColumn(
                name,
                partial(self._spoken, listed, at),
                copied=partial(listed.text, at),
                cell_tip=partial(listed.text, at),
            )
            for at, name in enumerate(listed.tables.model.classes)
        ]
        self.show_columns(columns, len(listed.lines), listed.title)
        self._has_heights = False

    def width_needed(self, is_stacked: bool, most: int | None = None) -> int:
        """For all the classes; or for as many as fit in the `most`, which is one at least."""
        classes = len(self.listed.tables.model.classes) if self.listed else 0
        each = self._width_of_a_class(self._setting_for(is_stacked))
        rest = self._width_of_titles() + _SCROLL_BAR
        if most is not None:
            classes = min(max((most - rest) // each, 1), classes)
        return rest + classes * each

    def set_stacked(self, is_stacked: bool) -> None:
        """Also measures the page anew."""
        was_stacked, self.setting = self.setting.is_stacked, self._setting_for(is_stacked)
        self.titles_width = self._width_of_titles()
        self._class_width = self._width_of_a_class(self.setting)
        if was_stacked != is_stacked or not self._has_heights:
            self._set_heights()
        self.updateGeometries()
        self.fit_room()

    def fit_columns(self) -> None:
        """`set_stacked` does it, with no need to ask each class for its cells."""

    def fit_room(self) -> None:
        """Only whole classes are in view, since half a fraction would mislead."""
        room = self.viewport().width()
        fitting = min(room // max(self._class_width, 1), self.model().columnCount())
        self.horizontalHeader().setDefaultSectionSize(room // max(fitting, 1))

    def copy_selection(self) -> None:
        """A click selects a number to light its rows, and hardly to copy it alone."""
        self.copy_all()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        # The focus alone makes the first cell current, which is no choice.
        if self.listed and current.isValid() and previous.isValid():
            spot = self.listed.spot(current.row(), current.column())
            if spot.line != MORE and not _is_clicking():
                self.spot_chosen.emit(spot)

    @staticmethod
    def _spoken(listed: Listed, owner: int, row: int) -> str:
        return listed.text(owner, row) or _SHOW_ALL

    def _take(self, row: int, owner: int) -> None:
        assert self.listed is not None
        spot = self.listed.spot(row, owner)
        if spot.line == MORE:
            self.unfold_asked.emit(spot.table)
        else:
            self.spot_chosen.emit(spot)

    def _setting_for(self, is_stacked: bool) -> Setting:
        setting = Setting(self.font(), is_stacked)
        entries = self.listed.entries if self.listed else []
        room = max((setting.result_width(each) for each in entries if each.ratios), default=0)
        return replace(setting, result_room=room)

    def _width_of_a_class(self, setting: Setting) -> int:
        if self.listed is None:
            return 0
        name = max(self.listed.tables.model.classes, key=len)[:_WIDEST_NAME]
        strong = QFontMetrics(theme.font(strong=True, body=self.font()))
        widths = [min(strong.horizontalAdvance(name) + DOT_ROOM + 4, theme.scaled(_WIDEST_NAME))]
        widths += map(setting.result_width, (*self.listed.heads, *self.listed.entries))
        widths += (setting.working_width(x) + setting.result_room for x in self.listed.entries)
        return max(widths) + 2 * PADDING

    def _width_of_titles(self) -> int:
        def width(listed: Listed, row: int) -> int:
            font = theme.font(strong=listed.spot(row, 0).line == HEAD, body=self.font())
            return QFontMetrics(font).horizontalAdvance(listed.title(row)[:100]) + 4

        widths = [width(self.listed, row) for row in self.listed.titled] if self.listed else []
        return min(max([theme.scaled(_NARROWEST_TITLES), *widths]), theme.scaled(_WIDEST_TITLES))

    def _set_heights(self) -> None:
        side, line = self.verticalHeader(), theme.scaled(LINE_HEIGHT)
        side.setDefaultSectionSize(
            theme.scaled(_STACKED_HEIGHT) if self.setting.is_stacked else line
        )
        self._has_heights = True
        if self.listed is not None:
            heading = theme.scaled(_HEADING_HEIGHT)
            # Else each of thousands of changes would find its place anew, to paint it.
            side.setUpdatesEnabled(False)
            with QSignalBlocker(side):
                for row in np.flatnonzero(self.listed.lines[:, 1] == HEAD).tolist():
                    side.resizeSection(row, heading)
                for row in self.listed.plain:
                    side.resizeSection(row, line)
            side.setUpdatesEnabled(True)
            self.viewport().update()


class TablesPicture(GridPicture):
    def __init__(self, grid: TablesGrid) -> None:
        super().__init__(grid, "training tables")

    def draw_headings(self, painter: QPainter, lefts: list[int], tops: list[int]) -> None:
        classes, titles = self._grid.horizontalHeader(), self._grid.verticalHeader()
        height = classes.height()
        for at, (left, right) in enumerate(pairwise(lefts)):
            classes.paintSection(painter, QRect(left, tops[0] - height, right - left, height), at)
        for at, (top, bottom) in enumerate(pairwise(tops)):
            titles.paintSection(painter, QRect(0, top, lefts[0], bottom - top), at)


def _is_clicking() -> bool:
    """The rows must not come in, and move the cell, between the press and the release."""
    return QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
