"""A class's rate at each level or range of a column, against its rate in all rows."""

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from nbcore.formatting import percent
from nbcore.insight.parts import Part
from nbcore.insight.rates import Band
from nbcore.wording.rates import RateWording, band_name, band_size, brief_name
from nbgui import theme
from nbgui.colors import mixed
from nbgui.widgets.items import CHOOSING_KEYS
from nbgui.widgets.layout import reveal
from nbgui.widgets.painting import CONTROL_RADIUS, RIGHT, paint_bar, paint_focus, write
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.text import tooltip

_TRACK, _GAP, _INSET = 10, 8, 4
_BUTTON_ROOM = 32
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
# So many bands get more air between them.
_FEW_BANDS = 5
# A rare class's bars would be too short to compare on a track that runs to 100%.
_TRACK_ENDS = (0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 1)


class RateBars(QWidget):
    """It is as tall as its bands need, so put it where it can scroll."""

    # If it `lists_rows`: a click on a band, or Return. Carries its Part.
    chosen = Signal(object)

    def __init__(self, *, lists_rows: bool = False) -> None:
        super().__init__()
        self._lists_rows = lists_rows
        # The band that the pointer is on, the one that the keys are on, and the listed one.
        self._pointed, self._current = -1, 0
        self._marked: Part | None = None
        self.setMouseTracking(lists_rows)
        self.setAccessibleName("Rates of the class")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._told: RateWording | None = None
        self._bands: list[Band] = []
        # The rate of a full track, the line under the title, and what precedes a band's size.
        self._end, self._key, self._dot = 1.0, "", ""
        self.keeping = PictureMenu(self, "rates")

    def show_rates(self, told: RateWording | None) -> None:
        self._told, self._bands = told, told.bands if told else []
        self._current = 0
        highest = max(map(told.share, self._bands), default=1) if told else 1
        self._end = next(each for each in _TRACK_ENDS if each >= min(highest, 1))
        scale = f"a full bar: {100 * self._end:g}%" * (self._end < 1)
        # Or the level 1 and its 216 rows would read as 1,216.
        self._dot = "· " * any(band.name[-1:].isdigit() for band in self._bands)
        self._key = " · ".join(filter(None, (told.overall if told else "", scale)))
        lines = [told.title, told.overall, *map(told.line, self._bands)] if told else []
        self.setAccessibleDescription("\n".join(filter(None, lines)))
        self.updateGeometry()
        self.update()

    def mark(self, part: Part | None) -> None:
        self._marked = part
        self.update()

    def band_box(self, at: int) -> QRect:
        return QRect(0, self._box(at).y() - 3, self.width(), self._box(at).height() + _TRACK + 10)

    def sizeHint(self) -> QSize:
        return QSize(320, self._head() + len(self._bands) * self._pitch())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()  # The title may wrap.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._band_at(event.position().y()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(-1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self._band_at(event.position().y())
        if self._lists_rows and at >= 0 and event.button() == Qt.MouseButton.LeftButton:
            self._current = at
            self.chosen.emit(self._bands[at].part)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._lists_rows and self._bands):
            super().keyPressEvent(event)
        elif event.key() in CHOOSING_KEYS:
            self.chosen.emit(self._bands[self._current].part)
        elif step := _STEPS.get(event.key()):
            self._current = min(max(self._current + step, 0), len(self._bands) - 1)
            reveal(self, self.band_box(self._current))
            self.update()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or self._told is None:
            return super().event(event)
        at = self._band_at(event.y())
        tip = self._told.breakdown(self._bands[at]) if at >= 0 else ""
        tip += "\nClick to list its rows." * bool(tip and self._lists_rows)
        QToolTip.showText(event.globalPos(), tooltip(tip), self, self._box(at))
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if (told := self._told) is None:
            return
        with QPainter(self) as painter:
            self._paint_head(painter, told)
            detail = self._detail(told)
            head, pitch, seen = self._head(), self._pitch(), event.rect()
            first = max((seen.top() - head) // pitch - 1, 0)
            for at, band in enumerate(
                self._bands[first : max((seen.bottom() - head) // pitch + 2, 0)], first
            ):
                if band.part == self._marked or at == self._pointed:
                    colors = theme.scheme()
                    fill = colors.tint if band.part == self._marked else colors.panel
                    paint_bar(painter, self.band_box(at), fill, CONTROL_RADIUS)
                self._paint_band(painter, self._box(at), told, band, detail)
            if self.hasFocus():
                paint_focus(
                    painter, self.band_box(self._current) if self._lists_rows else self.rect()
                )

    def _band_at(self, height: float) -> int:
        """−1 where there is none."""
        at = int(height + 4 - self._head()) // self._pitch()
        return at if 0 <= at < len(self._bands) else -1

    def _point_at(self, at: int) -> None:
        if self._lists_rows and at != self._pointed:
            self._pointed = at
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if at >= 0 else Qt.CursorShape.ArrowCursor
            )
            self.update()

    def _title_box(self) -> QRect:
        room = QRect(_INSET, 6, self.width() - _BUTTON_ROOM - _INSET, 0)
        title = self._told.title if self._told else ""
        metrics = QFontMetrics(theme.font(strong=True))
        room.setHeight(metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, title).height())
        return room

    def _head(self) -> int:
        return self._title_box().bottom() + self.fontMetrics().height() * bool(self._key) + 16

    def _pitch(self) -> int:
        air = 24 if len(self._bands) <= _FEW_BANDS else 14
        air -= 4 * self._lists_rows
        return self.fontMetrics().height() + _TRACK + air

    def _box(self, at: int) -> QRect:
        top = self._head() + at * self._pitch()
        return QRect(_INSET, top, self.width() - 2 * _INSET, self.fontMetrics().height())

    def _detail(self, told: RateWording) -> tuple[str, int]:
        """What stands before each rate, and the room for the sizes if they go by the tracks."""
        plain, small = self.fontMetrics(), QFontMetrics(theme.font("caption"))
        names = max(plain.horizontalAdvance(band_name(band)) for band in self._bands)
        sizes = max(small.horizontalAdvance(band_size(band)) for band in self._bands) + _GAP + 2
        room = self._box(0).width() - _rate_room() - _GAP
        lead = told.lead
        lead = lead if min(names, room // 2) + small.horizontalAdvance(lead) < room else ""
        return lead, sizes * (names + sizes + small.horizontalAdvance(self._dot + lead) > room)

    def _paint_head(self, painter: QPainter, told: RateWording) -> None:
        colors, title = theme.scheme(), self._title_box()
        painter.setFont(theme.font(strong=True))
        painter.setPen(QColor(colors.text))
        painter.drawText(title, Qt.TextFlag.TextWordWrap, told.title)
        key = QRect(_INSET, title.bottom() + 4, self._box(0).width(), self.fontMetrics().height())
        if told.overall:
            painter.fillRect(key.x(), key.y() + 2, 1, key.height() - 4, QColor(colors.text))
            key.setLeft(key.left() + _GAP)
        painter.setFont(theme.font("caption"))
        write(painter, key, self._key, colors.muted)

    def _paint_band(
        self,
        painter: QPainter,
        line: QRect,
        told: RateWording,
        band: Band,
        detail: tuple[str, int],
    ) -> None:
        colors, (lead, beside), end = theme.scheme(), detail, self._end
        rate, name, index = told.share(band), band_name(band), told.class_of(band)
        painter.setFont(theme.font(strong=True))
        write(painter, line, percent(rate), colors.text, RIGHT)
        words = line.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(percent(rate)) - 5, 0)
        painter.setFont(theme.font("caption"))
        write(painter, words, lead, colors.muted, RIGHT)
        words.setRight(line.right() - _rate_room() - painter.fontMetrics().horizontalAdvance(lead))
        track = QRectF(line.x(), line.bottom() + 5, line.width() - beside, _TRACK)
        if beside:
            box = QRectF(line.x(), track.top() - 4, line.width(), _TRACK + 8)
            write(painter, box, band_size(band), colors.muted, RIGHT)
        else:
            after = self.fontMetrics().horizontalAdvance(name) + _GAP
            write(
                painter, words.adjusted(after, 0, 0, 0), self._dot + band_size(band), colors.muted
            )
        painter.setFont(theme.font())
        fits = painter.fontMetrics().horizontalAdvance(name) < words.width()
        write(painter, words, name if fits else brief_name(band), colors.text)
        paint_bar(painter, track, colors.line)
        color = colors.bar if index is None else colors.class_color(index)
        if rate:
            bar = QRectF(track.x(), track.y(), max(track.width() * rate / end, 2), _TRACK)
            is_rough = told.is_rough(band)
            paint_bar(painter, bar, mixed(color, colors.page, 0.45) if is_rough else color)
        if not told.overall:
            return
        mark = track.x() + (track.width() - 1) * min(told.rates.overall[told.index] / end, 1)
        painter.fillRect(QRectF(round(mark), track.y() - 2, 1, _TRACK + 4), QColor(colors.text))


def _rate_room() -> int:
    return QFontMetrics(theme.font(strong=True)).horizontalAdvance("88.8%") + _GAP
