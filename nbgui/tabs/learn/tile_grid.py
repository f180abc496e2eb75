"""Tiles under headings, in as many columns as fit."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from nbgui.tabs.learn.lesson_tile import LessonTile
from nbgui.widgets.layout import reveal

_GAP = 16
_ASIDE_COLUMNS = 2
Section = tuple[QWidget, Sequence[LessonTile]]


class TileGrid(QWidget):
    """Up and Down move between its rows."""

    def __init__(self, aside: QWidget) -> None:
        super().__init__()
        self._aside, self._aside_after = aside, 0
        self._sections: Sequence[Section] = ()
        self._rows: list[Sequence[LessonTile]] = []
        self._columns = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(_GAP)
        self._grid.setVerticalSpacing(8)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_sections(self, sections: Sequence[Section], aside_after: int) -> None:
        """The aside follows the section at that place, in its last row if there is room."""
        self._sections, self._aside_after = sections, aside_after
        self._lay_out()

    def arrange(self) -> None:
        if self._sections and self._fitting() != self._columns:
            self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if not (way and isinstance(tile := self.focusWidget(), LessonTile)):
            super().keyPressEvent(event)
            return
        at = next(at for at, row in enumerate(self._rows) if tile in row)
        if 0 <= at + way < len(self._rows):
            row = self._rows[at + way]
            target = row[min(self._rows[at].index(tile), len(row) - 1)]
            target.setFocus(Qt.FocusReason.TabFocusReason)
            reveal(target)

    def _fitting(self) -> int:
        return max(1, (self.width() + _GAP) // (self._sections[0][1][0].least_width + _GAP))

    def _lay_out(self) -> None:
        grid, columns, line = self._grid, self._fitting(), 0
        while grid.takeAt(0):
            pass
        for column in range(max(columns, self._columns)):
            grid.setColumnStretch(column, int(column < columns))
        self._columns, self._rows = columns, []
        for at, (heading, tiles) in enumerate(self._sections):
            grid.addWidget(heading, line, 0, 1, columns)
            for start in range(0, len(tiles), columns):
                self._rows.append(row := tiles[start : start + columns])
                line += 1
                for column, tile in enumerate(row):
                    grid.addWidget(tile, line, column)
            if at == self._aside_after:
                left = len(row) if columns - len(row) >= _ASIDE_COLUMNS else 0
                line += not left
                grid.addWidget(self._aside, line, left, 1, columns - left)
            line += 1
