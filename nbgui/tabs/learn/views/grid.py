"""A small table whose cells light up, and can be typed in or clicked."""

from functools import partial
from typing import cast

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from nbcore.bayes.formula import one_line
from nbcore.bayes.working import Light
from nbcore.lessons.parts import Cell, Grid
from nbgui import theme
from nbgui.tabs.learn.views.controls import SMALLEST_POINTS, Apply
from nbgui.tabs.learn.views.crowd import tint_color
from nbgui.widgets.layout import down
from nbgui.widgets.stepper.cells import SWATCH, bold, paint_light
from nbgui.widgets.stepper.model import Index
from nbgui.widgets.text import Text, tooltip

Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_ROWS_IN_VIEW = 12
_MARGINS = 12


class _Cells(QAbstractTableModel):
    def __init__(self, apply: Apply, parent: QObject) -> None:
        super().__init__(parent)
        self.apply = apply
        self.grid = Grid("", (), ())

    def set_grid(self, grid: Grid) -> None:
        if (len(grid.rows), grid.headings) == (self.rowCount(), self.grid.headings):
            self.grid = grid
            return
        self.beginResetModel()
        self.grid = grid
        self.endResetModel()

    def cell(self, index: Index) -> Cell:
        return self.grid.rows[index.row()][index.column()] if index.isValid() else Cell()

    def has_swatches(self, column: int) -> bool:
        return any(row[column].tint is not None for row in self.grid.rows)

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
        if role == Role.TextAlignmentRole and self.has_swatches(section):
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        return None


_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TYPED = _FIXED | Qt.ItemFlag.ItemIsEditable
_TEXT_ROLES = (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole)


class _CellPainter(QStyledItemDelegate):
    """What can be changed is underlined, in the colour of a link."""

    def __init__(self, cells: _Cells, parent: QWidget) -> None:
        super().__init__(parent)
        self._cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, colors = self._cells.cell(index), theme.scheme()
        is_live, space = bool(cell.place or cell.on_click), option.rect.adjusted(4, 0, -4, 0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_light(painter, option, cell.light)
        side = Qt.AlignmentFlag.AlignHCenter
        if cell.tint is not None:
            swatch = QRectF(space.left() + 3, space.center().y() - 4, 10, 10)
            painter.fillRect(swatch, tint_color(cell.tint))
        if self._cells.has_swatches(index.column()):
            space.adjust(SWATCH + 3, 0, 0, 0)
            side = Qt.AlignmentFlag.AlignLeft
        font = option.font
        font.setBold(cell.light is Light.WORKED_OUT)
        font.setItalic(cell.light is Light.TO_COME)
        font.setUnderline(is_live)
        painter.setFont(font)
        ink = colors.accent if is_live else colors.text
        painter.setPen(QColor(colors.muted if cell.light is Light.TO_COME else ink))
        elide = Qt.TextElideMode.ElideRight
        shown = painter.fontMetrics().elidedText(one_line(cell.text), elide, space.width())
        painter.drawText(space, side | Qt.AlignmentFlag.AlignVCenter, shown)


class _Table(QTableView):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.cells = _Cells(apply, self)
        self.setModel(self.cells)
        self.setItemDelegate(_CellPainter(self.cells, self))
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
        if grid != self.cells.grid:
            self.cells.set_grid(grid)
            self._fit()
            self.viewport().update()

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
        for at, width in enumerate(needed):
            self.setColumnWidth(at, width * room // sum(needed))
        row = self.fontMetrics().height() + 5
        self.verticalHeader().setDefaultSectionSize(row)
        rows = min(self.cells.rowCount(), _MOST_ROWS_IN_VIEW)
        self.setFixedHeight(rows * row + self.horizontalHeader().sizeHint().height() + 2)

    def _needed_widths(self, font: QFont) -> list[int]:
        """Room for four decimals, so that the columns hold still under a slider."""
        grid, advance = self.cells.grid, QFontMetrics(bold(font)).horizontalAdvance
        return [
            advance(max((heading, "0.0000", *(row[at].text for row in grid.rows)), key=len)[:30])
            + _MARGINS
            + SWATCH * self.cells.has_swatches(at)
            for at, heading in enumerate(grid.headings)
        ]


class GridView(QWidget):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.title = Text(bold=True)
        self.table = _Table(apply)
        self.setLayout(down(self.title, self.table, None, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_part(self, grid: Grid) -> None:
        self.title.setText(grid.title)
        self.table.setAccessibleName(grid.title)
        self.table.show_grid(grid)
