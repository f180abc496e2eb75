"""A class's rate at each level or range of a column, against its rate in all rows."""

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from nbcore.formatting import percent
from nbcore.insight.rates import Band
from nbcore.wording.rates import RateWording, band_name, band_size, brief_name
from nbgui import theme
from nbgui.colors import mixed
from nbgui.widgets.painting import RIGHT, paint_bar, paint_focus, write
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.text import tooltip

_TRACK, _GAP, _INSET = 10, 8, 4
_BUTTON_ROOM = 32
# So many bands get more air between them.
_FEW_BANDS = 5
# A rare class's bars would be too short to compare on a track that runs to 100%.
_TRACK_ENDS = (0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 1)


class RateBars(QWidget):
    """It is as tall as its bands need, so put it where it can scroll."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rates of the class")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._told: RateWording | None = None
        self._bands: list[Band] = []
        self.keeping = PictureMenu(self, "rates")

    def show_rates(self, told: RateWording | None) -> None:
        self._told, self._bands = told, told.rates.listed(told.index) if told else []
        lines = [told.title, told.overall, *map(told.line, self._bands)] if told else []
        self.setAccessibleDescription("\n".join(lines))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(320, self._head() + len(self._bands) * self._pitch())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()  # The title may wrap.

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or self._told is None:
            return super().event(event)
        at = (event.y() - self._head()) // self._pitch()
        tip = self._told.breakdown(self._bands[at]) if 0 <= at < len(self._bands) else ""
        QToolTip.showText(event.globalPos(), tooltip(tip), self, self._box(at))
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if (told := self._told) is None:
            return
        highest = max(band.rate(told.index) for band in self._bands)
        end = next(each for each in _TRACK_ENDS if each >= min(highest, 1))
        with QPainter(self) as painter:
            self._paint_head(painter, told, end)
            detail = self._detail(told)
            for at, band in enumerate(self._bands):
                self._paint_band(painter, self._box(at), told, band, end, detail)
            if self.hasFocus():
                paint_focus(painter, self.rect())

    def _title_box(self) -> QRect:
        room = QRect(_INSET, 6, self.width() - _BUTTON_ROOM - _INSET, 0)
        title, metrics = (
            self._told.title if self._told else "",
            QFontMetrics(theme.font(strong=True)),
        )
        room.setHeight(metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, title).height())
        return room

    def _head(self) -> int:
        return self._title_box().bottom() + self.fontMetrics().height() + 16

    def _pitch(self) -> int:
        air = 24 if len(self._bands) <= _FEW_BANDS else 14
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
        lead = f"{told.outcome}:"
        lead = lead if min(names, room // 2) + small.horizontalAdvance(lead) < room else ""
        return lead, sizes * (names + sizes + small.horizontalAdvance(lead) > room)

    def _paint_head(self, painter: QPainter, told: RateWording, end: float) -> None:
        colors, title = theme.scheme(), self._title_box()
        painter.setFont(theme.font(strong=True))
        painter.setPen(QColor(colors.text))
        painter.drawText(title, Qt.TextFlag.TextWordWrap, told.title)
        key = QRect(_INSET, title.bottom() + 4, self._box(0).width(), self.fontMetrics().height())
        painter.fillRect(key.x(), key.y() + 2, 1, key.height() - 4, QColor(colors.text))
        painter.setFont(theme.font("caption"))
        scale = f" · a full bar: {100 * end:g}%" if end < 1 else ""
        write(painter, key.adjusted(_GAP, 0, 0, 0), told.overall + scale, colors.muted)

    def _paint_band(
        self,
        painter: QPainter,
        line: QRect,
        told: RateWording,
        band: Band,
        end: float,
        detail: tuple[str, int],
    ) -> None:
        colors, (lead, beside) = theme.scheme(), detail
        rate, name = band.rate(told.index), band_name(band)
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
            write(painter, words.adjusted(after, 0, 0, 0), band_size(band), colors.muted)
        painter.setFont(theme.font())
        fits = painter.fontMetrics().horizontalAdvance(name) < words.width()
        write(painter, words, name if fits else brief_name(band), colors.text)
        paint_bar(painter, track, colors.line)
        color = colors.class_color(told.index)
        if rate:
            bar = QRectF(track.x(), track.y(), max(track.width() * rate / end, 2), _TRACK)
            is_rough = band.rows < told.rates.enough
            paint_bar(painter, bar, mixed(color, colors.page, 0.45) if is_rough else color)
        mark = track.x() + (track.width() - 1) * min(told.rates.overall[told.index] / end, 1)
        painter.fillRect(QRectF(round(mark), track.y() - 2, 1, _TRACK + 4), QColor(colors.text))


def _rate_room() -> int:
    return QFontMetrics(theme.font(strong=True)).horizontalAdvance("88.8%") + _GAP
