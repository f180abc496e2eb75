"""The table, beside the steps that prepared it."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.widgets.grid import Grid
from nbgui.widgets.layout import across, down, panel, rule, scrolling
from nbgui.widgets.table_columns import data_columns


class DataView(QWidget):
    """`tools` stand above the table, and `steps` beside it."""

    # A double click or Return. Carries the row's position in the table, and the column's name.
    cell_opened = Signal(int, str)

    def __init__(self, store: Store, tools: QWidget, steps: QWidget) -> None:
        super().__init__()
        self._store = store
        self.grid = Grid("The data")
        self.grid.link_followed.connect(lambda row: self.cell_opened.emit(row, self.column))
        QShortcut(
            QKeySequence("F2"), self.grid, self._open, context=Qt.ShortcutContext.WidgetShortcut
        )
        side = scrolling(panel(down(steps, None, margin=16)))
        side.setFixedWidth(theme.scaled(272))
        table = down(across(tools, None), (self.grid, 1), margin=8)
        self.setLayout(across((table, 1), rule(upright=True), side, spacing=0))
        store.watch_analysis(lambda now: now.table, self._show)

    @property
    def column(self) -> str:
        """The name of the chosen one."""
        return self._store.analysis.table.names[max(self.grid.currentIndex().column(), 0)]

    @property
    def row(self) -> int | None:
        """The current cell's position in the table."""
        index = self.grid.currentIndex()
        return int(self.grid.entries[index.row()]) if index.isValid() else None

    def _open(self) -> None:
        if self.row is not None:
            self.cell_opened.emit(self.row, self.column)

    def choose(self, name: str) -> None:
        place = self._store.analysis.table.names.index(name)
        self.grid.setCurrentIndex(self.grid.model().index(0, place))

    def _show(self, now: Analysis) -> None:
        table = now.table
        columns = [replace(each, blank="missing") for each in data_columns(table.columns)]
        self.grid.show_columns(columns, len(table), lambda row: f"{table.row_number(row):,}")
