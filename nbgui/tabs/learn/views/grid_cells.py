"""The cells of a lesson's small table: their model, and how one is painted."""

from functools import partial

from PySide6.QtCore import (
    QAbstractTableModel,
    QObject,
    QRect,
    QRectF,
    Qt,
    QTimer,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPen,
)

from nbcore.bayes.formula import one_line
from nbcore.bayes.working import Highlight
from nbgui import theme
from nbgui.tabs.learn.views.controls import Apply
from nbgui.widgets.items import ROOT, Index
from nbgui.widgets.painting import DOT_ROOM, paint_dot, paint_hairline
from nbgui.widgets.stepper.fitting import fitted
from nbgui.widgets.text import tooltip
from nblearn.parts import Cell, Grid

Role = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TYPED = _FIXED | Qt.ItemFlag.ItemIsEditable
_TEXT_ROLES = (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole)


class Cells(QAbstractTableModel):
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

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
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


class CellPainter:
    """What can be changed is underlined, in the colour of a link."""

    def __init__(self, cells: Cells, font: QFont) -> None:
        self._cells, self._font, self._colors = cells, font, theme.scheme()

    def paint(self, painter: QPainter, rect: QRect, row: int, column: int, has_focus: bool) -> None:
        cell, colors = self._cells.grid.rows[row][column], self._colors
        is_live, space = bool(cell.place or cell.on_click), rect.adjusted(4, 0, -4, 0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_hairline(painter, rect)
        _paint_light(painter, rect.adjusted(0, 0, 0, -1), cell.highlight, has_focus)
        side = Qt.AlignmentFlag.AlignCenter
        if cell.tint is not None:
            paint_dot(painter, space.adjusted(4, 0, 0, 0), colors.class_color(cell.tint))
        if column in self._cells.swatched:
            space.adjust(DOT_ROOM + 4, 0, 0, 0)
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


def bold(font: QFont) -> QFont:
    heavy = QFont(font)
    heavy.setBold(True)
    return heavy


def _paint_light(painter: QPainter, rect: QRect, highlight: Highlight, has_focus: bool) -> None:
    if highlight in (Highlight.PLAIN, Highlight.TO_COME) and not has_focus:
        return
    colors, frame = theme.scheme(), QRectF(rect).adjusted(1.5, 1.5, -1.5, -0.5)
    is_lit = highlight in (Highlight.USED, Highlight.WORKED_OUT)
    painter.setBrush(QColor(colors.tint if is_lit else Qt.GlobalColor.transparent))
    if has_focus:
        painter.setPen(QPen(QColor(colors.text), 1.5))
    elif highlight is Highlight.USED:
        painter.setPen(QPen(QColor(colors.accent), 1, Qt.PenStyle.DashLine))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
    painter.drawRoundedRect(frame, 4, 4)
