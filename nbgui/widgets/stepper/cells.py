"""Paints the table's cells and its headings."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from nbcore.bayes.working import Light
from nbgui import theme
from nbgui.widgets.stepper.model import Cell, Index, WorkingModel

PADDING = 7
SWATCH = 16


def bold(font: QFont) -> QFont:
    heavy = QFont(font)
    heavy.setBold(True)
    return heavy


def mark_width(font: QFont) -> int:
    return QFontMetrics(_mark_font(font)).horizontalAdvance("MAP") + 10


def title_lines(title: str) -> tuple[str, str]:
    """An observation's title on two lines: `age` over `= 22`, or else broken at its last space."""
    name, equals, value = title.partition(" = ")
    if equals:
        return name, f"= {value}"
    start, _, last = title.rpartition(" ")
    return start, last


class CellPainter(QStyledItemDelegate):
    """Lit cells differ by more than colour: a result is bold, and what it uses is outlined."""

    def __init__(self, model: WorkingModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, colors = self._model.cell(index.row(), index.column()), theme.scheme()
        painter.save()
        if index.row() == self._model.rowCount() - 1:
            painter.setPen(QColor(colors.line))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_light(painter, option, cell.light)
        space = option.rect.adjusted(PADDING, 0, -PADDING, 0)
        if cell.hypothesis is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.class_color(cell.hypothesis)))
            painter.drawRoundedRect(QRectF(space.left(), space.center().y() - 4, 10, 10), 2, 2)
            space.adjust(SWATCH, 0, 0, 0)
        painter.setFont(bold(option.font) if cell.light is Light.WORKED_OUT else option.font)
        if cell.mark:
            _paint_mark(painter, space, cell, option.font)
        painter.setPen(QColor(colors.muted if cell.light is Light.TO_COME else colors.text))
        _paint_text(painter, space, cell.text, index.column())
        painter.restore()


class Headings(QHeaderView):
    """Each column's name over its symbol, which ties the words to the formulas."""

    # Whether the observations' titles take two lines.
    wraps = False

    def __init__(self, model: WorkingModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, (2 + self.wraps) * self.fontMetrics().height() + 7)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colors, line = theme.scheme(), self.fontMetrics().height()
        title, symbol = self._model.heading(section)
        painter.fillRect(rect, QColor(colors.stripe))
        painter.setPen(QColor(colors.line))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        space = QRect(rect.left() + PADDING, rect.top() + 3, rect.width() - 2 * PADDING, line)
        column, lines = self._model.column_at(section), [title]
        if self.wraps:
            is_observation = column is not None and column.observation is not None
            lines = [*title_lines(title)] if is_observation else ["", title]
        for text, font, ink in (
            *((text, bold(self.font()), colors.text) for text in lines),
            (symbol, self.font(), colors.muted),
        ):
            painter.setFont(font)
            painter.setPen(QColor(ink))
            _paint_text(painter, space, text, section)
            space.translate(0, line)


def paint_light(painter: QPainter, option: QStyleOptionViewItem, light: Light) -> None:
    has_focus = option.state & QStyle.StateFlag.State_HasFocus
    if light in (Light.PLAIN, Light.TO_COME) and not has_focus:
        return
    colors, frame = theme.scheme(), QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -0.5)
    fills = {Light.USED: colors.note, Light.WORKED_OUT: colors.highlight}
    painter.setBrush(QColor(fills[light]) if light in fills else QColor(Qt.GlobalColor.transparent))
    if has_focus:
        painter.setPen(QPen(QColor(colors.text), 1.5))
    elif light is Light.USED:
        painter.setPen(QPen(QColor(colors.accent), 1, Qt.PenStyle.DashLine))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
    painter.drawRoundedRect(frame, 4, 4)


def _paint_mark(painter: QPainter, space: QRect, cell: Cell, font: QFont) -> None:
    """A badge just left of the cell's number."""
    colors, width = theme.scheme(), mark_width(font)
    left = space.right() - painter.fontMetrics().horizontalAdvance(cell.text) - width - 6
    badge = QRectF(max(left, space.left() - 4), space.top() + 4.5, width, space.height() - 8)
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors.accent if cell.mark == "MAP" else colors.muted))
    painter.drawRoundedRect(badge, 6, 6)
    painter.setPen(QColor(colors.on_accent))
    painter.setFont(_mark_font(font))
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, cell.mark)
    painter.restore()


def _paint_text(painter: QPainter, space: QRect, text: str, section: int) -> None:
    if not text:
        return
    side = Qt.AlignmentFlag.AlignRight if section else Qt.AlignmentFlag.AlignLeft
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, space.width())
    painter.drawText(space, side | Qt.AlignmentFlag.AlignVCenter, shown)


def _mark_font(font: QFont) -> QFont:
    small = bold(font)
    small.setPointSizeF(font.pointSizeF() * 0.8)
    return small
