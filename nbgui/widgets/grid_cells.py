"""Paints a grid's cells, and sizes its row titles."""

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from nbgui import theme
from nbgui.widgets import icons
from nbgui.widgets.grid_model import GridModel, shown_text
from nbgui.widgets.items import Index
from nbgui.widgets.painting import (
    DOT_ROOM,
    LEFT,
    RIGHT,
    paint_bar,
    paint_dot,
    paint_focus,
    paint_hairline,
    write,
)

PADDING = 8
BAR_ROOM, SIGN_ROOM = 72, 22
_BAR_HEIGHT = 12
_MOST_TITLES_MEASURED = 1000


class Cells(QStyledItemDelegate):
    """Asks the columns directly: Qt's own painting would call the model seven times a cell."""

    def __init__(self, model: GridModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, entry = self._model.columns[index.column()], int(self._model.entries[index.row()])
        colors, box, state = theme.scheme(), option.rect, option.state
        is_selected = state & QStyle.StateFlag.State_Selected
        if fill := QColor(colors.tint) if is_selected else column.fill and column.fill(entry):
            painter.fillRect(box, fill)
        paint_hairline(painter, box)
        if state & QStyle.StateFlag.State_HasFocus:
            paint_focus(painter, box)
        box = box.adjusted(PADDING, 0, -PADDING, 0)
        swatch = column.swatch(entry) if column.swatch else None
        if column.bar:
            box = self._paint_bar(painter, box, column.bar(entry), column.longest, swatch, option)
        elif swatch is not None:
            paint_dot(painter, box, colors.class_color(swatch))
            box.setLeft(box.left() + DOT_ROOM)
        elif column.sign and (sign := column.sign(entry)):
            icons.paint_icon(painter, QRect(box.x(), box.y(), icons.SIZE, box.height()), *sign)
            box.setLeft(box.left() + SIGN_ROOM)
        painter.setFont(option.font)
        usual = "accent" if column.is_link else "text"
        ink = getattr(colors, column.ink(entry) if column.ink else usual)
        side = RIGHT if column.is_number and not column.bar else LEFT
        text = shown_text(column, entry)
        write(painter, box, text or column.blank, ink if text else colors.edge, side)

    def _paint_bar(
        self,
        painter: QPainter,
        box: QRect,
        length: float,
        figure: str,
        swatch: int | None,
        option: QStyleOptionViewItem,
    ) -> QRect:
        """Leaves room for the longest `figure`, and gives that which follows this bar."""
        colors = theme.scheme()
        room = box.width() - option.fontMetrics.horizontalAdvance(figure or "100.00%") - PADDING - 1
        top = box.top() + (box.height() - _BAR_HEIGHT) / 2
        bar = QRectF(box.left(), top, max(room * length, 1), _BAR_HEIGHT)
        color = colors.bar if swatch is None else colors.class_color(swatch)
        paint_bar(painter, bar, color)
        return box.adjusted(round(bar.width()) + PADDING, 0, 0, 0)


def headings_height(table: QTableView) -> int:
    """With no columns, the style sheet makes it −1."""
    return max(table.horizontalHeader().sizeHint().height(), 0)


class RowTitles(QHeaderView):
    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self.setSectionsClickable(True)
        self._longest: QSize | None = None
        self.sectionCountChanged.connect(self._forget)

    def reset(self) -> None:
        self._forget()
        super().reset()

    def changeEvent(self, event: QEvent) -> None:
        """What was measured before it had its font and its padding is too narrow."""
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._forget()
        super().changeEvent(event)

    def _forget(self) -> None:
        self._longest = None

    def sizeHint(self) -> QSize:
        """Qt would lay out two hundred titles. Of very many, only the longest in a sample is."""
        if self.count() <= _MOST_TITLES_MEASURED:
            return super().sizeHint()
        self.ensurePolished()
        if self._longest is None:
            title, side = self.model().headerData, self.orientation()
            sample = range(self.count() - 1, 0, -(self.count() // 200))
            longest = max(sample, key=lambda at: len(title(at, side) or ""))
            self._longest = self.sectionSizeFromContents(longest)
        return self._longest
