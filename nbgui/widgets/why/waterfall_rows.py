"""The waterfall's lines, as a list that keys and screen readers can go through."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from nbcore.wording.waterfall import Line
from nbgui import theme
from nbgui.widgets.items import CHOOSING_KEYS, ROOT, Index
from nbgui.widgets.layout import reveal
from nbgui.widgets.painting import BAR_RADIUS, CONTROL_RADIUS, RIGHT, paint_bar, paint_focus, write
from nbgui.widgets.text import tooltip
from nbgui.widgets.why.waterfall_layout import GAP, Layout, box, figures_font

ROW_HEIGHT = 28
_BAR_HEIGHT, _LEAST_BAR = 16, 2
_DOT_RADIUS = 5
_Role = Qt.ItemDataRole


class Rows(QListView):
    # Carries the place of a line that has a bar.
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.places: Layout | None = None
        # The class that a bar to the right speaks for, and one to the left.
        self.sides = (0, 1)
        self.shows_highlights = True
        # The ring shows only once the keys are used, since the page opens with the focus here.
        self.has_keys = False
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMouseTracking(True)
        self.entered.connect(self._point)
        self.clicked.connect(self._choose)

    def show_lines(self, lines: Sequence[Line], sides: tuple[int, int]) -> None:
        place = min(max(self.currentIndex().row(), 0), len(lines) - 1)
        self._model.beginResetModel()
        self.lines, self.sides = lines, sides
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(place))

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        self.has_keys |= event.reason() in (reason.TabFocusReason, reason.BacktabFocusReason)
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.has_keys = False
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.has_keys = True
        self.viewport().update()
        if event.key() in CHOOSING_KEYS:
            self._choose(self.currentIndex())
            return
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before:  # The list is as tall as its lines: the page scrolls.
            reveal(self, self.visualRect(self.currentIndex()))

    def _point(self, index: Index) -> None:
        shape = Qt.CursorShape
        leads_on = self.lines[index.row()].bar is not None
        self.viewport().setCursor(shape.PointingHandCursor if leads_on else shape.ArrowCursor)

    def _choose(self, index: Index) -> None:
        if index.isValid() and self.lines[index.row()].bar:
            self.chosen.emit(index.row())


class _Model(QAbstractListModel):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows.lines)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if role == _Role.DisplayRole:
            return self._rows.lines[index.row()].sentence
        if role != _Role.ToolTipRole:
            return None
        line = self._rows.lines[index.row()]
        if line.bar is None:
            return tooltip(line.sentence)
        result = "list them" if len(line.bar.moves) > 1 else "see its likelihoods"
        return tooltip(f"{line.sentence}\nClick to {result}.")


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.scaled(ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows, colors = self._rows, theme.scheme()
        if (places := rows.places) is None:
            return
        line, row = rows.lines[index.row()], QRectF(option.rect)
        top, height, is_end = row.top(), row.height(), line.bar is None
        painter.save()
        if rows.shows_highlights and option.state & QStyle.StateFlag.State_MouseOver and line.bar:
            paint_bar(painter, row, colors.panel, CONTROL_RADIUS)
        if (
            rows.shows_highlights
            and rows.has_keys
            and option.state & QStyle.StateFlag.State_HasFocus
        ):
            paint_focus(painter, row, CONTROL_RADIUS)
        painter.translate(GAP, 0)
        painter.setFont(theme.font(strong=is_end))
        write(painter, box(places.names, top, height), line.name, colors.text)
        painter.setFont(figures_font(strong=True) if line.is_cell else theme.font())
        ink = colors.text if line.is_cell else colors.muted
        write(painter, box(places.values, top, height), line.value, ink)
        painter.setFont(figures_font(strong=is_end))
        ink = colors.text if is_end else colors.muted
        write(painter, box(places.shares, top, height), line.so_far, ink, RIGHT)
        self._paint_plot(painter, places, row, index.row())
        painter.restore()

    def _paint_plot(self, painter: QPainter, places: Layout, row: QRectF, at: int) -> None:
        line, colors = self._rows.lines[at], theme.scheme()
        middle, end = row.center().y(), places.x(line.log_odds)
        start = places.x(line.bar.start) if line.bar else end
        painter.setFont(theme.font("caption"))
        label = _label_box(painter, places, row, line, start, end)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        _paint_grid(painter, places, row, label)
        painter.setPen(QColor(colors.edge))
        if at > 0:
            _upright(painter, start, row.top(), middle)
        if at < len(self._rows.lines) - 1:
            _upright(painter, end, middle, row.bottom())
        if line.bar is None:
            dot = QRectF(end - _DOT_RADIUS, middle - _DOT_RADIUS, 2 * _DOT_RADIUS, 2 * _DOT_RADIUS)
            paint_bar(painter, dot, colors.text, _DOT_RADIUS)
            return
        if line.bar.shift:
            color = colors.class_color(self._rows.sides[line.bar.shift < 0])
            _paint_move(painter, start, end, middle, color, runs_off=math.isinf(line.bar.shift))
        write(painter, label, line.factor, colors.text if line.bar.shift else colors.muted)


def _label_box(
    painter: QPainter, places: Layout, row: QRectF, line: Line, start: float, end: float
) -> QRectF:
    """At the end that the bar points to, if there is room."""
    width = painter.fontMetrics().horizontalAdvance(line.factor) + 2 if line.factor else 0
    goes_left = end < start and end - GAP - width >= places.plot[0] - GAP
    left = end - GAP - width if goes_left else max(start, end) + GAP
    return QRectF(left, row.top(), width, row.height())


def _paint_grid(painter: QPainter, places: Layout, row: QRectF, label: QRectF) -> None:
    """A line stops short of the label, where it would turn a ÷ into a +."""
    colors = theme.scheme()
    dashed = QPen(QColor(colors.edge))
    dashed.setDashPattern([4, 3])
    pens = {x: QPen(QColor(colors.line)) for x, _ in places.ticks}
    if places.boundary is not None:
        pens[places.boundary] = dashed
    for x, pen in pens.items():
        if not (label.width() and label.left() - 3 < x < label.right() + 3):
            painter.setPen(pen)
            _upright(painter, x, row.top(), row.bottom())


def _upright(painter: QPainter, x: float, top: float, bottom: float) -> None:
    painter.drawLine(round(x), round(top), round(x), round(bottom) - 1)


def _paint_move(
    painter: QPainter, start: float, end: float, middle: float, color: str, *, runs_off: bool
) -> None:
    """A bar that `runs_off` to infinity ends in a point."""
    half, length = _BAR_HEIGHT / 2, abs(end - start)
    tip = math.copysign(half, end - start) if runs_off and length > 2 * half else 0
    left = min(start, end - tip)
    bar = QRectF(left, middle - half, max(length - abs(tip), _LEAST_BAR), _BAR_HEIGHT)
    paint_bar(painter, bar, color, 0 if tip or length < 2 * BAR_RADIUS else BAR_RADIUS)
    if tip:
        corners = (end - tip, middle - half), (end, middle), (end - tip, middle + half)
        painter.drawPolygon(QPolygonF([QPointF(*each) for each in corners]))
