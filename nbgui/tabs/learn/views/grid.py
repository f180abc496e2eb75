"""A small table whose cells light up, and can be typed in or clicked."""

from typing import cast

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView, QWidget

from nbcore.bayes.formula import one_line
from nbgui import theme
from nbgui.tabs.learn.views.controls import SMALLEST_POINTS, Apply
from nbgui.tabs.learn.views.grid_cells import CellPainter, Cells, bold
from nbgui.widgets.grid_cells import headings_height
from nbgui.widgets.items import CHOOSING_KEYS, Index
from nbgui.widgets.layout import across, down
from nbgui.widgets.painting import CENTER, DOT_ROOM, LEFT, write
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.stepper.cells import paint_cells
from nbgui.widgets.text import Text
from nblearn.parts import Grid

_MOST_ROWS_IN_VIEW = 12
_MARGINS = 18
_LEAST_SCALE = 0.85


class _Table(QTableView):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.cells = Cells(apply, self)
        self._widths: list[int] = []
        self.setModel(self.cells)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.clicked.connect(self._activate)
        self.horizontalHeader().viewport().installEventFilter(self)

    def show_grid(self, grid: Grid) -> None:
        before, swatched, widths = self.cells.grid, self.cells.swatched, self._widths
        if grid == before:
            return
        self.cells.set_grid(grid)
        self._fit()
        # Left to Qt, new widths would be painted in a second pass.
        if swatched != self.cells.swatched or widths != self._widths:
            self.viewport().update()
        for row, (olds, news) in enumerate(zip(before.rows, grid.rows, strict=False)):
            for at, (old, new) in enumerate(zip(olds, news, strict=False)):
                if old != new:
                    left, top = self.columnViewportPosition(at), self.rowViewportPosition(row)
                    self.viewport().update(left, top, self.columnWidth(at), self.rowHeight(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_cells(self, event, CellPainter(self.cells, self.font()).paint)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 0)

    def sizeHint(self) -> QSize:
        """Its type may shrink a little, sooner than leave a neighbour's side."""
        needed = sum(self._needed_widths(cast(QWidget, self.parent()).font()))
        return QSize(round(_LEAST_SCALE * needed), self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        activates = event.key() in CHOOSING_KEYS
        if activates and self.state() != QTableView.State.EditingState:
            self._activate(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would spend a key on finding a cell, and type only the next ones into it."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on a heading is most likely a near miss of the cell below."""
        is_click = event.type() == QEvent.Type.MouseButtonRelease
        if is_click and watched is self.horizontalHeader().viewport():
            column = self.columnAt(cast(QMouseEvent, event).position().toPoint().x())
            if self.cells.cell(below := self.cells.index(max(self.rowAt(0), 0), column)).place:
                self.setCurrentIndex(below)
                self._activate(below)
        return super().eventFilter(watched, event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if changes := self.cells.cell(current).on_visit:
            self.cells.apply(changes)

    def _activate(self, index: QModelIndex) -> None:
        cell = self.cells.cell(index)
        # A cell that is already current gets no visit from a click.
        if changes := cell.on_click or cell.on_visit:
            self.cells.apply(changes)
        elif cell.place and self.state() != QTableView.State.EditingState:
            self.edit(index)

    def _fit(self) -> None:
        """Smaller type, sooner than a number that is cut short."""
        font, room = cast(QWidget, self.parent()).font(), self.viewport().width()
        needed = self._needed_widths(font)
        if self.isVisible() and sum(needed) > room:
            margins = _MARGINS * len(needed)
            scale = (room - margins) / (sum(needed) - margins)
            font.setPointSizeF(max(font.pointSizeF() * scale, SMALLEST_POINTS))
            needed = self._needed_widths(font)
        self.setFont(font)
        self.horizontalHeader().setFont(font)
        self._widths = [width * room // sum(needed) for width in needed]
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width)
        row = self.fontMetrics().height() + 9
        if self.verticalHeader().defaultSectionSize() != row:  # Qt would repaint all regardless.
            self.verticalHeader().setDefaultSectionSize(row)
        rows = min(self.cells.rowCount(), _MOST_ROWS_IN_VIEW)
        self.setFixedHeight(rows * row + headings_height(self) + 2)

    def _needed_widths(self, font: QFont) -> list[int]:
        """Room for four decimals, so that the columns hold still under a slider."""
        grid, advance = self.cells.grid, QFontMetrics(bold(font)).horizontalAdvance
        return [
            advance(max((heading, "0.0000", *(row[at].text for row in grid.rows)), key=len)[:30])
            + _MARGINS
            + DOT_ROOM * (at in self.cells.swatched)
            for at, heading in enumerate(grid.headings)
        ]


class _WholeGrid(PictureMenu):
    """Every row, and a title and headings in ink for paper, which the style sheet's are not."""

    def __init__(self, view: QWidget, table: _Table) -> None:
        super().__init__(view, "table", floats=False)
        self._table = table

    def size(self) -> QSize:
        title = QFontMetrics(bold(self._table.font())).horizontalAdvance(
            self._table.cells.grid.title
        )
        rows = self._table.cells.rowCount() + 2
        return QSize(max(self._table.width(), title + 4), rows * self._table.rowHeight(0))

    def draw(self, painter: QPainter) -> None:
        table, colors = self._table, theme.scheme()
        grid, height = table.cells.grid, table.rowHeight(0)
        painter.setFont(bold(table.font()))
        write(painter, QRect(0, 0, self.size().width(), height), grid.title, colors.text)
        cells = CellPainter(table.cells, table.font())
        for at, heading in enumerate(grid.headings):
            box = QRect(table.columnViewportPosition(at), height, table.columnWidth(at), height)
            painter.setFont(table.font())
            side = LEFT if at in table.cells.swatched else CENTER
            write(painter, box.adjusted(4, 0, -4, 0), one_line(heading), colors.muted, side)
            for row in range(len(grid.rows)):
                cells.paint(painter, box.translated(0, (row + 1) * height), row, at, False)


class GridView(QWidget):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.title = Text(strong=True)
        self.table = _Table(apply)
        self.picture_menu = _WholeGrid(self, self.table)
        head = across((self.title, 1), self.picture_menu.button)
        self.setLayout(down(head, self.table, None, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(self.table.sizeHint().width(), super().sizeHint().height())

    def show_part(self, grid: Grid) -> None:
        self.title.setText(grid.title)
        self.table.setAccessibleName(grid.title)
        self.table.show_grid(grid)
