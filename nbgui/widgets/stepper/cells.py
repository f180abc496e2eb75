"""Paints the table's cells and its headings."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from nbcore.bayes.working import Highlight
from nbgui import theme
from nbgui.widgets.stepper.fitting import fitted
from nbgui.widgets.stepper.model import Cell, WorkingModel

PADDING = 7
SWATCH = 16

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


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


def set_column_widths(view: QTableView, widths: Sequence[int]) -> None:
    """A width of 0 hides its column. Left to Qt, new widths are painted in a second pass."""
    header = view.horizontalHeader()
    changed = [(at, width) for at, width in enumerate(widths) if header.sectionSize(at) != width]
    if not changed:
        return
    with QSignalBlocker(header):
        for at, width in changed:
            header.setSectionHidden(at, not width)
            if width:
                header.resizeSection(at, width)
    view.updateGeometries()
    view.viewport().update()


def set_row_height(view: QTableView, height: int) -> None:
    """Qt repaints the whole table even for the height that it has."""
    if view.verticalHeader().defaultSectionSize() != height:
        view.verticalHeader().setDefaultSectionSize(height)


def paint_cells(
    view: QTableView, event: QPaintEvent, paint: Callable[[QPainter, QRect, int, int, bool], None]
) -> None:
    """Call `paint` with each exposed cell's place, row and column, and whether it has the focus.

    Qt's own loop would call into Python many times for each cell, through the model.
    """
    region, current = event.region(), view.currentIndex()
    focused = (current.row(), current.column()) if view.hasFocus() else None
    bounds = region.boundingRect()
    columns = _spans(view.horizontalHeader(), bounds.left(), bounds.right())
    with QPainter(view.viewport()) as painter:
        for row, top, height in _spans(view.verticalHeader(), bounds.top(), bounds.bottom()):
            for column, left, width in columns:
                if region.intersects(rect := QRect(left, top, width, height)):
                    paint(painter, rect, row, column, (row, column) == focused)


def _spans(header: QHeaderView, low: int, high: int) -> list[tuple[int, int, int]]:
    """The number, start and size of each section that shows between two pixels."""
    ends = (header.logicalIndexAt(low), header.logicalIndexAt(high))
    first, last = sorted(header.count() - 1 if each < 0 else each for each in ends)
    return [
        (at, header.sectionViewportPosition(at), size)
        for at in range(max(first, 0), last + 1)
        if (size := header.sectionSize(at))
    ]


class CellPainter:
    """Lit cells differ by more than colour: a result is bold, and what it uses is outlined."""

    def __init__(self, model: WorkingModel, font: QFont) -> None:
        self._model, self._colors = model, theme.scheme()
        self._font, self._bold = QFont(font), bold(font)

    def paint(self, painter: QPainter, rect: QRect, row: int, column: int, has_focus: bool) -> None:
        cell, colors = self._model.cell(row, column), self._colors
        if row == self._model.rowCount() - 1:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QColor(colors.line))
            painter.drawLine(rect.topLeft(), rect.topRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_light(painter, rect, cell.highlight, has_focus)
        space = rect.adjusted(PADDING, 0, -PADDING, 0)
        if cell.hypothesis is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.class_color(cell.hypothesis)))
            painter.drawRoundedRect(QRectF(space.left(), space.center().y() - 4, 10, 10), 2, 2)
            space.adjust(SWATCH, 0, 0, 0)
        font = self._bold if cell.highlight is Highlight.WORKED_OUT else self._font
        painter.setFont(font)
        if cell.mark:
            _paint_mark(painter, space, cell, self._font)
        painter.setPen(QColor(colors.muted if cell.highlight is Highlight.TO_COME else colors.text))
        _paint_text(painter, font, space, cell.text, column)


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
        painter.fillRect(rect, QColor(colors.panel))
        painter.setPen(QColor(colors.line))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        space = QRect(rect.left() + PADDING, rect.top() + 3, rect.width() - 2 * PADDING, line)
        column, lines = self._model.column_at(section), [title]
        if self.wraps:
            is_observation = column is not None and column.observation is not None
            lines = [*title_lines(title)] if is_observation else ["", title]
        for text, font, ink in (
            *((text, bold(self.font()), colors.text) for text in lines),
            (symbol, QFont(self.font()), colors.muted),
        ):
            painter.setPen(QColor(ink))
            _paint_text(painter, font, space, text, section)
            space.translate(0, line)


def paint_light(painter: QPainter, rect: QRect, highlight: Highlight, has_focus: bool) -> None:
    if highlight in (Highlight.PLAIN, Highlight.TO_COME) and not has_focus:
        return
    colors, frame = theme.scheme(), QRectF(rect).adjusted(1.5, 1.5, -1.5, -0.5)
    fills = {Highlight.USED: colors.tint, Highlight.WORKED_OUT: colors.tint}
    painter.setBrush(
        QColor(fills[highlight]) if highlight in fills else QColor(Qt.GlobalColor.transparent)
    )
    if has_focus:
        painter.setPen(QPen(QColor(colors.text), 1.5))
    elif highlight is Highlight.USED:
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


def _paint_text(painter: QPainter, font: QFont, space: QRect, text: str, section: int) -> None:
    if not text:
        return
    font, shown = fitted(font, text, space.width())
    painter.setFont(font)
    painter.drawText(space, _RIGHT if section else _LEFT, shown)


def _mark_font(font: QFont) -> QFont:
    small = bold(font)
    small.setPointSizeF(font.pointSizeF() * 0.8)
    return small
