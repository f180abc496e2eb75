"""Paints the tables: their cells, the lines' titles, and the classes over them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from nbcore.insight.training_tables import HEAD, MORE
from nbgui import theme
from nbgui.widgets.grid_cells import PADDING
from nbgui.widgets.items import Index
from nbgui.widgets.painting import (
    CONTROL_RADIUS,
    DOT_ROOM,
    LEFT,
    RIGHT,
    paint_bar,
    paint_dot,
    paint_focus,
    paint_hairline,
    write,
)

if TYPE_CHECKING:
    from nbgui.tabs.classify.results.training.tables import TablesGrid

LINE_HEIGHT = 24


def _ruled(painter: QPainter, box: QRect, line: int) -> QRect:
    """Draws the rule under a line, and gives the place for its text. A heading has air above it."""
    if line != HEAD:
        paint_hairline(painter, box)
        return box.adjusted(0, 0, 0, -1)
    painter.fillRect(box.x(), box.bottom(), box.width(), 1, QColor(theme.scheme().edge))
    return box.adjusted(0, box.height() - theme.scaled(LINE_HEIGHT), 0, -1)


class Entries(QStyledItemDelegate):
    def __init__(self, grid: "TablesGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (listed := self._grid.listed) is None:
            return
        spot, colors = listed.spot(index.row(), index.column()), theme.scheme()
        box = _ruled(painter, option.rect, spot.line)
        if option.state & QStyle.StateFlag.State_Selected:
            paint_bar(painter, box, colors.tint, CONTROL_RADIUS)
        if option.state & QStyle.StateFlag.State_HasFocus:
            paint_focus(painter, box, CONTROL_RADIUS)
        box.adjust(PADDING, 0, -PADDING, 0)
        painter.setFont(option.font)
        if spot.line == MORE:
            write(painter, box, index.data(), colors.accent, RIGHT)
        elif spot.line == HEAD:
            write(painter, box, index.data(), colors.muted, RIGHT)
        else:
            line = listed.tables.tables[spot.table].line(spot.line)
            self._grid.setting.paint(painter, box, line.entry(spot.owner), line.is_share)


class Titles(QHeaderView):
    def __init__(self, grid: "TablesGrid") -> None:
        super().__init__(Qt.Orientation.Vertical, grid)
        self._grid = grid

    def sizeHint(self) -> QSize:
        return QSize(self._grid.titles_width, 1)

    def paintSection(self, painter: QPainter, box: QRect, row: int) -> None:
        if (listed := self._grid.listed) is None or row >= len(listed.lines):
            return
        line, colors = listed.spot(row, 0).line, theme.scheme()
        painter.setFont(theme.font(strong=line == HEAD, body=self._grid.font()))
        title = " ".join(listed.title(row)[:300].split())
        ink = colors.muted if line == MORE else colors.text
        write(painter, _ruled(painter, box, line), title, ink, LEFT)


class Classes(QHeaderView):
    def __init__(self, grid: "TablesGrid") -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self._grid = grid

    def sizeHint(self) -> QSize:
        return QSize(1, theme.scaled(LINE_HEIGHT))

    def paintSection(self, painter: QPainter, box: QRect, owner: int) -> None:
        if (listed := self._grid.listed) is None:
            return
        name = " ".join(listed.tables.model.classes[owner][:300].split())
        painter.setFont(theme.font(strong=True, body=self._grid.font()))
        box = box.adjusted(PADDING, 0, -PADDING, 0)
        width = painter.fontMetrics().horizontalAdvance(name) + DOT_ROOM + 2
        box.setLeft(max(box.left(), box.right() - width))
        paint_dot(painter, box, theme.scheme().class_color(owner))
        write(painter, box.adjusted(DOT_ROOM, 0, 0, 0), name, theme.scheme().text, RIGHT)
