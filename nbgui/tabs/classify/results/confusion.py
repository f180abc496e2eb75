"""The confusion matrix as a square map: true classes down the side, predicted ones across."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from nbcore.evaluation.result import Evaluation
from nbcore.wording import confusion as wording
from nbgui import theme
from nbgui.colors import ink_on
from nbgui.theme import TypeSize
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.grid_picture import GridPicture
from nbgui.widgets.items import Index
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.painting import (
    BAR_RADIUS,
    CENTER,
    CONTROL_RADIUS,
    DOT_ROOM,
    paint_bar,
    paint_dot,
    paint_focus,
    write,
)
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text

# A cell's side, in pixels: the least; enough for a share too; for large type; the most.
_LEAST, _FOR_SHARES, _FOR_FIGURES, _MOST = 22, 40, 72, 230
_COUNT_SIZES: dict[TypeSize, int] = {"verdict": _FOR_FIGURES, "body": _FOR_SHARES}
_WIDEST_NAME = 150
_MOST_CLASSES_IN_VIEW = 20
_CLASSES_MEASURED = 60


class ConfusionMap(Grid):
    """`chosen` gives the true and the predicted class of a clicked cell."""

    def __init__(self) -> None:
        self.result: Evaluation | None = None
        self.cell = self._least_cell = _LEAST
        self._names_width = 0
        # Where the names do not fit above the cells, numbers stand for them.
        self.is_numbered = False
        super().__init__("Confusion matrix")
        self.setItemDelegate(_Tiles(self))
        self.setHorizontalHeader(_Classes(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Classes(Qt.Orientation.Vertical, self))
        self.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setProperty("look", "map")
        self._corner = caption("Truly", size="caption", muted=True)
        self._corner.setParent(self)
        self._corner.move(0, theme.scaled(18))
        self.horizontalScrollBar().valueChanged.connect(
            lambda: self.horizontalHeader().viewport().update()
        )
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def classes(self) -> Sequence[str]:
        return self.result.classes if self.result else ()

    @property
    def least_size(self) -> QSize:
        """That shows every count whole, or as many of them as a page can hold."""
        side = self._least_cell * min(len(self.classes), _MOST_CLASSES_IN_VIEW)
        return QSize(side + self._names_width, side + self.horizontalHeader().sizeHint().height())

    def show_result(self, result: Evaluation | None) -> None:
        self.result = result
        columns = []
        if result:
            measure = QFontMetrics(theme.font("rail")).horizontalAdvance
            largest = wording.count(
                result, *divmod(int(result.confusion.argmax()), len(result.classes))
            )
            self._least_cell = max(theme.scaled(_LEAST), measure(largest) + 6)
            columns = [
                GridColumn(
                    name,
                    partial(_of_column, wording.count, result, index),
                    f"Predicted to be {name}",
                    cell_tip=partial(_of_column, wording.sentence, result, index),
                )
                for index, name in enumerate(result.classes)
            ]
        measure = self.fontMetrics().horizontalAdvance
        widest = max(map(measure, ["Truly", *self.classes[:_CLASSES_MEASURED]]))
        number = measure(f"{len(self.classes)}  ") * (len(self.classes) > 2)
        self._names_width = min(widest + number, _WIDEST_NAME) + DOT_ROOM + 6
        self.show_columns(columns, len(columns), self.classes.__getitem__)

    def fit_room(self) -> None:
        if not self.classes:
            return
        top, side = self.horizontalHeader(), self.verticalHeader()
        room = min(self.width() - self._names_width, self.height() - top.sizeHint().height())
        self.cell = max(min(room // len(self.classes), theme.scaled(_MOST)), self._least_cell)
        measure = QFontMetrics(theme.font("caption")).horizontalAdvance
        self.is_numbered = max(map(measure, self.classes)) + 4 > self.cell
        side.setFixedWidth(self._names_width)
        for header in (top, side):
            header.setDefaultSectionSize(self.cell)
            header.viewport().update()
        self.updateGeometries()  # Or scroll bars stay after a shrink to an exact fit.


def _of_column(
    text: Callable[[Evaluation, int, int], str], result: Evaluation, predicted: int, true: int
) -> str:
    return text(result, true, predicted)


class _Tiles(QStyledItemDelegate):
    def __init__(self, grid: ConfusionMap) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        result, true, predicted = self._grid.result, index.row(), index.column()
        if result is None:
            return
        colors, box, side = theme.scheme(), option.rect.adjusted(0, 0, -2, -2), self._grid.cell
        is_empty = not result.confusion[true, predicted]
        share = result.matrix.row_shares[true, predicted]
        fill = colors.panel if is_empty else colors.confusion_color(true, predicted, share)
        paint_bar(painter, box, fill, min(CONTROL_RADIUS, side // 8))
        if option.state & QStyle.StateFlag.State_HasFocus:
            # On the page's colour, since the accent is lost on a class's.
            paint_bar(painter, box, colors.page, 0)
            paint_bar(painter, box.adjusted(4, 4, -4, -4), fill, min(BAR_RADIUS, side // 8))
            paint_focus(painter, box, CONTROL_RADIUS)
        ink = colors.muted if is_empty else ink_on(fill)
        count = wording.count(result, true, predicted)
        sizes = (size for size, least in _COUNT_SIZES.items() if side >= least and not is_empty)
        fitting = (theme.font(size, strong=True) for size in sizes)
        font = next(
            (f for f in fitting if QFontMetrics(f).horizontalAdvance(count) + 6 < side),
            theme.font("body" if is_empty and side >= _FOR_SHARES else "rail"),
        )
        small = theme.font("caption" if side >= _FOR_FIGURES else "rail")
        texts = () if is_empty or side < _FOR_SHARES else wording.shares(result, true, predicted)
        under = next(
            (text for text in texts if QFontMetrics(small).horizontalAdvance(text) + 6 < side), ""
        )
        lower = QFontMetrics(small).height() * bool(under)
        painter.setFont(font)
        write(painter, box.adjusted(0, 0, 0, -lower), count, ink, CENTER)
        painter.setFont(small)
        write(painter, box.adjusted(0, QFontMetrics(font).height(), 0, 0), under, ink, CENTER)


class _Classes(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, grid: ConfusionMap) -> None:
        super().__init__(orientation, grid)
        self._grid = grid
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)

    def sizeHint(self) -> QSize:
        return QSize(1, theme.scaled(36))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.orientation() == Qt.Orientation.Horizontal:
            with QPainter(self.viewport()) as painter:
                painter.setFont(theme.font("caption"))
                above = QRect(0, 0, min(self.length(), self.width()), self.height() // 2)
                write(painter, above, "Predicted", theme.scheme().muted, CENTER)

    def paintSection(self, painter: QPainter, box: QRect, index: int) -> None:
        colors, is_numbered = theme.scheme(), self._grid.is_numbered
        name = " ".join(self._grid.classes[index].split())
        painter.setFont(theme.font("caption"))
        if self.orientation() == Qt.Orientation.Horizontal:
            below = box.adjusted(0, box.height() // 2 - 2, -2, 0)
            write(painter, below, str(index + 1) if is_numbered else name, colors.text, CENTER)
            return
        paint_dot(painter, box, colors.class_color(index))
        painter.setFont(theme.font())
        write(
            painter,
            box.adjusted(DOT_ROOM, 0, -4, 0),
            f"{index + 1}  {name}" if is_numbered else name,
            colors.text,
        )


class _MapPicture(GridPicture):
    def __init__(self, grid: ConfusionMap) -> None:
        super().__init__(grid, "confusion matrix")
        self._map = grid

    def draw_headings(self, painter: QPainter, lefts: list[int], tops: list[int]) -> None:
        across, side = self._map.horizontalHeader(), self._map.verticalHeader()
        height, muted = across.height(), theme.scheme().muted
        top = tops[0] - height
        painter.setFont(theme.font("caption"))
        write(
            painter,
            QRect(lefts[0], top, lefts[-1] - lefts[0], height // 2),
            "Predicted",
            muted,
            CENTER,
        )
        write(painter, QRect(0, top + height // 2, lefts[0], height // 2), "Truly", muted)
        for index, (left, upper) in enumerate(zip(lefts[:-1], tops, strict=False)):
            across.paintSection(painter, QRect(left, top, self._map.cell, height), index)
            side.paintSection(painter, QRect(0, upper, lefts[0], self._map.cell), index)


class ConfusionView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grid = ConfusionMap()
        self._keeping = _MapPicture(self.grid)
        title = across(
            TermLink("Confusion matrix", "confusion-matrix", "heading"), None, self._keeping.button
        )
        self._hint = Text("", "caption", muted=True)
        self.setLayout(down(title, (self.grid, 1), self._hint, spacing=2))

    @property
    def least_size(self) -> QSize:
        return self.grid.least_size + QSize(0, theme.scaled(52))

    def show_result(self, result: Evaluation | None) -> None:
        self.grid.show_result(result)
        if result:
            self._keeping.title = result.model.recipe.target
            self._hint.setText(f"{wording.sought(result)} Click a cell for its rows.".strip())
