"""A small table whose cells light up, and can be typed in or clicked."""

from functools import partial
from typing import cast

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView, QWidget

from nbcore.bayes.formula import one_line
from nbcore.bayes.working import Highlight
from nbgui import theme
from nbgui.tabs.learn.views.controls import SMALLEST_POINTS, Apply
from nbgui.tabs.learn.views.crowd import tint_color
from nbgui.widgets.layout import down
from nbgui.widgets.stepper.cells import SWATCH, bold, paint_cells, paint_light, set_row_height
from nbgui.widgets.stepper.fitting import fitted
from nbgui.widgets.stepper.model import Index
from nbgui.widgets.text import Text, tooltip
from nblearn.parts import Cell, Grid

Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_ROWS_IN_VIEW = 12
_MARGINS = 12


class _Cells(QAbstractTableModel):
    def __init__(self, apply: Apply, parent: QObject) -> None:
        super().__init__(parent)
        self.apply = apply
        self.grid = Grid("", (), ())
        self.swatched: set[int] = set()

    def set_grid(self, grid: Grid) -> None:
        self.swatched = {
            at for row in grid.rows for at, cell in enumerate(row) if cell.tint is not None
        }
        if (len(grid.rows), grid.headings) == (self.rowCount(), self.grid.headings):
            self.grid = grid
            return
        self.beginResetModel()
        self.grid = grid
        self.endResetModel()

    def cell(self, index: Index) -> Cell:
        return self.grid.rows[index.row()][index.column()] if index.isValid() else Cell()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.grid.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _TYPED if self.cell(index).place else _FIXED

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role == Role.ToolTipRole:
            return tooltip(self.cell(index).text)
        return self.cell(index).text if role in _TEXT_ROLES else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if place := self.cell(index).place:
            # Once the editor has closed, since the change may reshape the grid.
            QTimer.singleShot(0, self, partial(self.apply, {place: str(value)}))
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | Qt.AlignmentFlag | None:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role in _TEXT_ROLES:
            return one_line(self.grid.headings[section])
        if role == Role.TextAlignmentRole and section in self.swatched:
            return _LEFT
        return None


_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TYPED = _FIXED | Qt.ItemFlag.ItemIsEditable
_TEXT_ROLES = (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole)


class _CellPainter:
    """What can be changed is underlined, in the colour of a link."""

    def __init__(self, cells: _Cells, font: QFont) -> None:
        self._cells, self._font, self._colors = cells, font, theme.scheme()

    def paint(self, painter: QPainter, rect: QRect, row: int, column: int, has_focus: bool) -> None:
        cell, colors = self._cells.grid.rows[row][column], self._colors
        is_live, space = bool(cell.place or cell.on_click), rect.adjusted(4, 0, -4, 0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_light(painter, rect, cell.highlight, has_focus)
        side = Qt.AlignmentFlag.AlignCenter
        if cell.tint is not None:
            swatch = QRectF(space.left() + 3, space.center().y() - 4, 10, 10)
            painter.fillRect(swatch, tint_color(cell.tint))
        if column in self._cells.swatched:
            space.adjust(SWATCH + 3, 0, 0, 0)
            side = _LEFT
        font = QFont(self._font)
        font.setBold(cell.highlight is Highlight.WORKED_OUT)
        font.setItalic(cell.highlight is Highlight.TO_COME)
        font.setUnderline(is_live)
        ink = colors.accent if is_live else colors.text
        painter.setPen(QColor(colors.muted if cell.highlight is Highlight.TO_COME else ink))
        elide = Qt.TextElideMode.ElideRight
        font, shown = fitted(font, one_line(cell.text), space.width(), elide)
        painter.setFont(font)
        painter.drawText(space, side, shown)


class _Table(QTableView):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.cells = _Cells(apply, self)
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
        paint_cells(self, event, _CellPainter(self.cells, self.font()).paint)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        activates = event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if activates and self.state() != QTableView.State.EditingState:
            self._activate(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if changes := self.cells.cell(current).on_visit:
            self.cells.apply(changes)

    def _activate(self, index: QModelIndex) -> None:
        cell = self.cells.cell(index)
        if cell.on_click:
            self.cells.apply(cell.on_click)
        elif cell.place and self.state() != QTableView.State.EditingState:
            self.edit(index)

    def _fit(self) -> None:
        """Smaller type, sooner than a number that is cut short."""
        font, room = cast(QWidget, self.parent()).font(), self.viewport().width()
        needed = self._needed_widths(font)
        if self.isVisible() and sum(needed) > room:
            font.setPointSizeF(max(font.pointSizeF() * room / sum(needed), SMALLEST_POINTS))
            needed = self._needed_widths(font)
        self.setFont(font)
        self._widths = [width * room // sum(needed) for width in needed]
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width)
        row = self.fontMetrics().height() + 5
        set_row_height(self, row)
        rows = min(self.cells.rowCount(), _MOST_ROWS_IN_VIEW)
        self.setFixedHeight(rows * row + self.horizontalHeader().sizeHint().height() + 2)

    def _needed_widths(self, font: QFont) -> list[int]:
        """Room for four decimals, so that the columns hold still under a slider."""
        grid, advance = self.cells.grid, QFontMetrics(bold(font)).horizontalAdvance
        return [
            advance(max((heading, "0.0000", *(row[at].text for row in grid.rows)), key=len)[:30])
            + _MARGINS
            + SWATCH * (at in self.cells.swatched)
            for at, heading in enumerate(grid.headings)
        ]


class GridView(QWidget):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.title = Text(strong=True)
        self.table = _Table(apply)
        self.setLayout(down(self.title, self.table, None, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_part(self, grid: Grid) -> None:
        self.title.setText(grid.title)
        self.table.setAccessibleName(grid.title)
        self.table.show_grid(grid)
