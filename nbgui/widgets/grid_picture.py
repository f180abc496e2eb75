"""Keeps a grid as a picture: the whole of it, however far it is scrolled."""

from itertools import accumulate, pairwise

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem

from nbgui import theme
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_cells import PADDING
from nbgui.widgets.painting import write
from nbgui.widgets.picture_menu import PictureMenu

_MOST_LINES = 200
_TITLE_HEIGHT = 28


class GridPicture(PictureMenu):
    """Its button is for a layout. A grid that paints its own headings overrides `draw_headings`."""

    def __init__(self, grid: Grid, name: str) -> None:
        super().__init__(grid, name, floats=False)
        self._grid, self.title = grid, ""

    def size(self) -> QSize:
        return QSize(self._lefts()[-1], self._tops()[-1])

    def draw(self, painter: QPainter) -> None:
        grid, lefts, tops = self._grid, self._lefts(), self._tops()
        painter.setFont(theme.font("heading"))
        write(painter, QRect(0, 0, lefts[-1], theme.scaled(20)), self.title, theme.scheme().text)
        self.draw_headings(painter, lefts, tops)
        option = QStyleOptionViewItem()
        option.font, option.fontMetrics = grid.font(), grid.fontMetrics()
        for row, (top, bottom) in enumerate(pairwise(tops)):
            for column, (left, right) in enumerate(pairwise(lefts)):
                option.rect = QRect(left, top, right - left, bottom - top)
                grid.itemDelegate().paint(painter, option, grid.model().index(row, column))

    def draw_headings(self, painter: QPainter, lefts: list[int], tops: list[int]) -> None:
        header = self._grid.horizontalHeader()
        painter.setFont(theme.font())
        for column, (left, right) in enumerate(pairwise(lefts)):
            box = QRect(left, tops[0] - header.height(), right - left, header.height())
            title, side = (
                self._grid.model().headerData(column, header.orientation(), role)
                for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole)
            )
            write(
                painter,
                box.adjusted(PADDING, 0, -PADDING, 0),
                title,
                theme.scheme().muted,
                int(side),
            )

    def _lefts(self) -> list[int]:
        side = self._grid.verticalHeader()
        return _edges(self._grid.horizontalHeader(), 0 if side.isHidden() else side.width())

    def _tops(self) -> list[int]:
        above = theme.scaled(_TITLE_HEIGHT) + self._grid.horizontalHeader().height()
        return _edges(self._grid.verticalHeader(), above)


def _edges(header: QHeaderView, start: int) -> list[int]:
    sizes = map(header.sectionSize, range(min(header.count(), _MOST_LINES)))
    return list(accumulate(sizes, initial=start))
