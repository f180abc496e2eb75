"""Two columns' levels against each other. A cell has its count, and its classes as a bar."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from nbcore.arrays import Floats
from nbcore.formatting import count_text, percent
from nbcore.insight.pairs import CrossTable
from nbcore.insight.parts import Part
from nbcore.wording import pairs as wording
from nbcore.wording.listing import condition
from nbcore.wording.rates import band_name, brief_name
from nbgui import theme
from nbgui.colors import mixed
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_cells import PADDING, headings_height
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.grid_picture import GridPicture
from nbgui.widgets.items import Index
from nbgui.widgets.layout import across, down
from nbgui.widgets.painting import (
    CONTROL_RADIUS,
    DOT_ROOM,
    RIGHT,
    paint_bar,
    paint_dot,
    paint_focus,
    write,
)
from nbgui.widgets.text import Name

_ALL = "All"
_LEAST_HEIGHT, _MOST_HEIGHT, _LEAST_WIDTH = 44, 80, 80
_BAR_HEIGHT, _KEY_GAP = 8, 12


class CrossTableView(QWidget):
    # Carries the Part down and the Part across. A total has None.
    cell_chosen = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.grid, self.key, self._title = _CrossGrid(), _ClassKey(), Name(strong=True)
        self.grid.chosen.connect(
            lambda down, across: self.cell_chosen.emit(*self.grid.parts(down, across))
        )
        self._keeping = _Picture(self.grid, self.key)
        head = across((self._title, 1), self._keeping.button)
        self.setLayout(down(head, self.key, (self.grid, 1), spacing=4))

    def show_table(
        self,
        table: CrossTable,
        names: tuple[str, str],
        classes: Sequence[str],
        positive: int | None,
    ) -> None:
        """Each cell names the `positive` class's share, or else its commonest class's."""
        self._keeping.title = wording.table_title(*names)
        self._title.setText(self._keeping.title)
        self.key.show_classes(classes)
        self.grid.show_table(table, names, classes, positive)

    def let_go(self) -> None:
        self.grid.show_columns([], 0)


class _CrossGrid(Grid):
    """Its last row and its last column are the totals."""

    def __init__(self) -> None:
        self._table = CrossTable((), (), np.zeros((0, 0, 1)))
        self.counts = self._table.counts
        super().__init__("Cross-table", fills=True)
        self._names, self.classes = ("", ""), list[str]()
        self.positive: int | None = None
        self.largest = 0.0
        self.setItemDelegate(_Tiles(self))
        self.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(Grid.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setProperty("look", "map")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_table(
        self,
        table: CrossTable,
        names: tuple[str, str],
        classes: Sequence[str],
        positive: int | None,
    ) -> None:
        self._table, self._names, self.classes, self.positive = table, names, [*classes], positive
        self.counts = table.with_totals
        self.largest = float(table.counts.sum(axis=2).max())
        titles = [*map(band_name, table.down), _ALL]
        columns = [
            GridColumn(title, partial(self._count, at), cell_tip=partial(self._tip, at))
            for at, title in enumerate([*map(brief_name, table.across), _ALL])
        ]
        self.show_columns(columns, len(titles), titles.__getitem__)

    def parts(self, down: int, across: int) -> tuple[Part | None, Part | None]:
        return [*self._table.down, None][down], [*self._table.across, None][across]

    def title_room(self, title: str) -> int:
        return max(super().title_room(title), theme.scaled(_LEAST_WIDTH))

    def fit_room(self) -> None:
        room = (self.height() - headings_height(self) - 12) // max(len(self.counts), 1)
        height = min(max(room, theme.scaled(_LEAST_HEIGHT)), theme.scaled(_MOST_HEIGHT))
        self.verticalHeader().setDefaultSectionSize(height)
        self.verticalHeader().setMaximumWidth(self.width() // 4)
        super().fit_room()

    def _count(self, across: int, down: int) -> str:
        return count_text(self.counts[down, across].sum())

    def _tip(self, across: int, down: int) -> str:
        pairs = zip(self._names, self.parts(down, across), strict=True)
        conditions = [condition(name, part) for name, part in pairs if part]
        return wording.cell_tip(conditions, self.counts[down, across], self.classes)


class _Tiles(QStyledItemDelegate):
    """A tile is the darker, the more rows it has. Totals have none."""

    def __init__(self, grid: _CrossGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, colors, box = self._grid, theme.scheme(), option.rect.adjusted(0, 2, -2, 0)
        counts = grid.counts[index.row(), index.column()]
        rows = float(counts.sum())
        if all(grid.parts(index.row(), index.column())) and rows:
            depth = 0.07 + (0.2 if grid.classes else 0.45) * rows / grid.largest
            fill = mixed(colors.page, colors.bar, depth)
            paint_bar(painter, box, fill, CONTROL_RADIUS)
        if option.state & QStyle.StateFlag.State_HasFocus:
            paint_focus(painter, box, CONTROL_RADIUS)
        painter.setFont(theme.font(strong=rows > 0))
        has_bar, height = bool(grid.classes), painter.fontMetrics().height()
        top = box.center().y() - (height + (_BAR_HEIGHT + 4) * has_bar) // 2
        line = QRect(box.x() + PADDING, top, box.width() - 2 * PADDING, height)
        write(painter, line, index.data(), colors.text if rows else colors.edge)
        if not (has_bar and rows):
            return
        room = line.width() - painter.fontMetrics().horizontalAdvance(index.data()) - PADDING
        painter.setFont(theme.font("caption"))
        named = int(counts.argmax()) if grid.positive is None else grid.positive
        share = percent(counts[named] / rows, 0)
        if (wide := painter.fontMetrics().horizontalAdvance(share) + DOT_ROOM - 2) < room:
            write(painter, line, share, colors.muted, RIGHT)
            paint_dot(
                painter, line.adjusted(line.width() - wide, 0, 0, 0), colors.class_color(named)
            )
        _paint_mix(painter, QRectF(line.x(), line.bottom() + 4, line.width(), _BAR_HEIGHT), counts)


def _paint_mix(painter: QPainter, box: QRectF, counts: Floats) -> None:
    left = box.x()
    for index in np.flatnonzero(counts).tolist():
        width = box.width() * counts[index] / counts.sum()
        part = QRectF(left, box.y(), max(width - 1, 1), box.height())
        paint_bar(painter, part, theme.scheme().class_color(index), 2)
        left += width


class _ClassKey(QWidget):
    """The classes beside their colours, on as many as two lines."""

    def __init__(self) -> None:
        super().__init__()
        self._classes: Sequence[str] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_classes(self, classes: Sequence[str]) -> None:
        self._classes = [" ".join(name.split()) for name in classes]
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, self.height_at(self.width()))

    def height_at(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self._boxes(width)), default=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, self.width())

    def draw(self, painter: QPainter, width: int) -> None:
        colors, boxes = theme.scheme(), self._boxes(width)
        painter.setFont(theme.font("caption"))
        for index, box in enumerate(boxes):
            paint_dot(painter, box, colors.class_color(index))
            write(painter, box.adjusted(DOT_ROOM, 0, 0, 0), self._classes[index], colors.text)
        if boxes and (more := len(self._classes) - len(boxes)):
            rest = QRect(0, boxes[-1].y(), width, boxes[-1].height())
            write(painter, rest, f"+{more} more", colors.muted, RIGHT)

    def _boxes(self, width: int) -> list[QRect]:
        metrics, boxes, left, top = QFontMetrics(theme.font("caption")), list[QRect](), 0, 0
        for name in self._classes:
            wide = min(metrics.horizontalAdvance(name), width // 2) + DOT_ROOM + 2
            if left + wide > width - bool(top) * metrics.horizontalAdvance("+888 more"):
                if top:
                    break
                left, top = 0, metrics.height() + 2
            boxes.append(QRect(left, top, wide, metrics.height() + 2))
            left += wide + _KEY_GAP
        return boxes


class _Picture(GridPicture):
    """With the rows' titles, and the key to the classes below."""

    def __init__(self, grid: _CrossGrid, key: _ClassKey) -> None:
        super().__init__(grid, "cross-table")
        self._cross, self._key = grid, key

    def size(self) -> QSize:
        size = super().size()
        return size + QSize(0, self._key.height_at(size.width()) + PADDING)

    def draw_headings(self, painter: QPainter, lefts: list[int], tops: list[int]) -> None:
        super().draw_headings(painter, lefts, tops)
        for row, top in enumerate(tops[:-1]):
            title = self._cross.model().headerData(
                row, Qt.Orientation.Vertical, Qt.ItemDataRole.DisplayRole
            )
            box = QRect(0, top, lefts[0] - PADDING, tops[row + 1] - top)
            write(painter, box, title, theme.scheme().muted)
        painter.save()
        painter.translate(0, tops[-1] + PADDING)
        self._key.draw(painter, lefts[-1])
        painter.restore()
