"""The grid's headings: each column's type, name, shape and missing cells, and arrows to sort by."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from nbcore.insight.looking import Look, Nature
from nbcore.insight.sketch import BARS, Sketch
from nbcore.messages import shortened
from nbcore.wording import profiles as wording
from nbgui import theme
from nbgui.colors import mixed
from nbgui.tabs.classify.data.sketches import Sketches
from nbgui.widgets import icons
from nbgui.widgets.grid_cells import PADDING
from nbgui.widgets.painting import paint_bar, write
from nbgui.widgets.text import tooltip

_ICONS: dict[Nature, str] = {
    "target": "target",
    "number": "hash",
    "time": "clock",
    "date": "calendar",
    "label": "tag",
    "yes/no": "toggle-left",
    "words": "type",
    "identifier": "key-round",
}
_ICON, _ICON_ROOM, _ARROWS = 14, 19, 22
# From the top: the name, the bars, and the line on missing cells.
_NAME_HEIGHT, _BARS_HEIGHT, _FOOT_HEIGHT = 30, 26, 26
_WIDEST_BAR, _WIDEST_BARS = 20, 108
# A longer name is cut, or its column's cells would be far from their neighbours.
_WIDEST_NAME, _LETTERS_SHOWN = 190, 200


class Headings(QHeaderView):
    """The signals carry a column's place."""

    picked = Signal(int)
    sort_asked = Signal(int)
    # A heading was painted whose sketch is yet to be made.
    lacking = Signal()

    def __init__(self, grid: QTableView, look_at: Callable[[int], Look], kept: Sketches) -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self._look_at, self._sketches = look_at, kept
        self.chosen = self._pointed = -1
        self._is_on_arrows = False
        self.setAccessibleName("The columns' headings")
        self.setMouseTracking(True)

    def room_for(self, name: str) -> int:
        """Within the padding."""
        metrics, least, most = self._name_room
        return max(min(metrics.horizontalAdvance(name[:_LETTERS_SHOWN]) + _ICON_ROOM, most), least)

    @cached_property
    def _name_room(self) -> tuple[QFontMetrics, int, int]:
        foot = QFontMetrics(theme.font("caption", strong=True)).horizontalAdvance(">99% missing")
        return QFontMetrics(theme.font(strong=True)), foot, theme.scaled(_WIDEST_NAME)

    def arrows_box(self, place: int) -> QRect:
        left = self.sectionViewportPosition(place) + self.sectionSize(place) - _ARROWS - 5
        return QRect(left, theme.scaled(_NAME_HEIGHT) + _BARS_HEIGHT - _ARROWS, _ARROWS, _ARROWS)

    def sizeHint(self) -> QSize:
        return QSize(1, theme.scaled(_NAME_HEIGHT + _FOOT_HEIGHT) + _BARS_HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        spot = event.position().toPoint()
        is_resizing = self.cursor().shape() == Qt.CursorShape.SplitHCursor
        if (place := self.logicalIndexAt(spot)) >= 0 and not is_resizing:
            self.picked.emit(place)
            if event.button() == Qt.MouseButton.LeftButton and self.arrows_box(place).contains(
                spot
            ):
                self.sort_asked.emit(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = event.position().toPoint()
        if (place := self.logicalIndexAt(spot)) >= 0 and self.arrows_box(place).contains(spot):
            self.sort_asked.emit(place)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point_at(event.position().toPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        if not isinstance(event, QHelpEvent) or (place := self.logicalIndexAt(event.pos())) < 0:
            return super().viewportEvent(event)
        look = self._look_at(place)
        tip = wording.heading_tip(look, self._sketches.of(look.column))
        tip = "Sort by this column" if self.arrows_box(place).contains(event.pos()) else tip
        QToolTip.showText(event.globalPos(), tooltip(tip), self)
        return True

    def paintSection(self, painter: QPainter, box: QRect, place: int) -> None:
        colors, look, is_chosen = theme.scheme(), self._look_at(place), place == self.chosen
        if is_chosen or place == self._pointed:
            painter.fillRect(box, QColor(colors.tint if is_chosen else colors.panel))
        painter.fillRect(box.x(), box.bottom(), box.width(), 1, QColor(colors.soft))
        inner = box.adjusted(PADDING, 0, -PADDING, 0)
        top = QRect(inner.x(), inner.y() + 2, inner.width(), theme.scaled(_NAME_HEIGHT) - 2)
        square = QRect(top.x(), top.y(), _ICON, top.height())
        icon = _ICONS[look.treatment.nature]
        icons.paint_icon(painter, square, icon, "accent" if is_chosen else "muted")
        painter.setFont(theme.font(strong=True))
        name = shortened(look.name, _LETTERS_SHOWN)
        ink = colors.accent if is_chosen else colors.text
        write(painter, top.adjusted(_ICON_ROOM, 0, 0, 0), name, ink)
        if found := self._sketches.of(look.column):
            width = min(inner.width() - _ARROWS + 3, _WIDEST_BARS)
            bars = QRectF(inner.x(), top.bottom() + 1, width, _BARS_HEIGHT)
            if found.are_all_different:
                painter.setFont(theme.font("caption"))
                write(painter, bars, "all differ", colors.muted)
            else:
                _paint_bars(painter, bars, found)
            foot = inner.adjusted(0, round(bars.bottom()), 0, -3)
            _paint_missing(painter, foot, found.missing, look.counting.size)
        self._paint_arrows(painter, place)
        if not self._sketches.is_current(look):
            self.lacking.emit()

    def _paint_arrows(self, painter: QPainter, place: int) -> None:
        is_sorted = self.isSortIndicatorShown() and self.sortIndicatorSection() == place
        if not (is_sorted or place in (self.chosen, self._pointed)):
            return
        box, icon = self.arrows_box(place), "arrow-down-up"
        if place == self._pointed and self._is_on_arrows:
            paint_bar(painter, box, theme.scheme().soft)
        if is_sorted:
            rises = self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            icon = "arrow-down-narrow-wide" if rises else "arrow-down-wide-narrow"
        icons.paint_icon(
            painter, box.adjusted(4, 4, -4, -4), icon, "accent" if is_sorted else "muted"
        )

    def _point_at(self, spot: QPoint | None) -> None:
        place = -1 if spot is None else self.logicalIndexAt(spot)
        now = place, spot is not None and place >= 0 and self.arrows_box(place).contains(spot)
        if now != (self._pointed, self._is_on_arrows):
            self._pointed, self._is_on_arrows = now
            self.viewport().update()


def _paint_bars(painter: QPainter, box: QRectF, found: Sketch) -> None:
    colors, heights = theme.scheme(), found.bars
    if not len(heights) or not heights.max():
        return
    pitch = max(min(int(box.width()) // len(heights), _WIDEST_BAR), 2)
    gap = 2 if len(heights) < BARS / 2 else 1
    for at, share in enumerate((heights / heights.max()).tolist()):
        color = mixed(colors.bar, colors.page, 0.3)
        if found.bar_classes:
            color = colors.class_color(found.bar_classes[at])
        height = max(round(share * box.height()), 2) if share else 1
        bar = QRectF(box.x() + at * pitch, box.bottom() - height, pitch - gap, height)
        paint_bar(painter, bar, color if share else colors.line, min(2, height // 2))


def _paint_missing(painter: QPainter, box: QRect, count: int, rows: int) -> None:
    colors, (whole, brief) = theme.scheme(), wording.missing_in_brief(count, rows)
    painter.setFont(theme.font("caption", strong=count > 0))
    fits = painter.fontMetrics().horizontalAdvance(whole) < box.width()
    write(painter, box, whole if fits else brief, colors.text if count else colors.muted)
