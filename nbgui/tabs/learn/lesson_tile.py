"""A lesson as a button: its thumbnail, its title and how far the learner has got."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from nbcore.bayes.formula import one_line
from nbcore.messages import counted
from nbgui import theme
from nbgui.tabs.learn.thumbnails import paint_thumbnail
from nbgui.widgets.icons import Sign
from nbgui.widgets.layout import across, down
from nbgui.widgets.painting import TILE_RADIUS, paint_bar
from nbgui.widgets.text import Text, tooltip

# In sizes of the font.
_PICTURE_HEIGHT, _LEAST_WIDTH = 7.5, 15
_TRACK = QSize(48, 4)


class LessonTile(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self._key, self._share, self._is_next = "", 0.0, False
        self.title, self.standing = Text(), Text(size="caption", muted=True)
        self.standing.setWordWrap(False)
        self._tick = Sign("check", "accent", 14)
        for text in (self.title, self.standing):
            text.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        standing = across(self._tick, self.standing, None, spacing=4)
        self._words = down(self.title, standing, None, spacing=2)
        self.setLayout(self._words)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._make_room()

    @property
    def least_width(self) -> int:
        return _LEAST_WIDTH * self.fontInfo().pixelSize()

    def show_lesson(
        self, key: str, title: str, summary: str, done: list[bool], *, is_next: bool = False
    ) -> None:
        self._key, self._share, self._is_next = key, sum(done) / len(done), is_next
        steps = counted(len(done), "step")
        standing = "Done" if all(done) else f"{sum(done)} of {steps} done" if any(done) else steps
        self.title.setText(one_line(title))
        self.standing.setText(standing)
        self._tick.setVisible(all(done))
        self.setAccessibleName(f"{title}, {standing}")
        self.setAccessibleDescription(summary)
        self.setToolTip(tooltip(summary or title))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.ignore()  # The grid knows which tile lies there.
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._make_room()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, picture = theme.scheme(), QRectF(0, 0, self.width(), self._picture_height())
        is_active = self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            paint_bar(painter, picture, colors.tint if is_active else colors.panel, TILE_RADIUS)
            paint_thumbnail(painter, picture, self._key)
            if self._is_next or self.hasFocus():
                painter.setPen(QPen(QColor(colors.accent), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(picture.adjusted(1, 1, -1, -1), TILE_RADIUS, TILE_RADIUS)
            if 0 < self._share < 1:
                words = QRectF(self.standing.geometry())
                track = QRectF(words.right() + 8, words.center().y() - 2, *_TRACK.toTuple())
                paint_bar(painter, track, colors.soft, 2)
                track.setWidth(track.width() * self._share)
                paint_bar(painter, track, colors.accent, 2)

    def _picture_height(self) -> int:
        return round(_PICTURE_HEIGHT * self.fontInfo().pixelSize())

    def _make_room(self) -> None:
        self._words.setContentsMargins(0, self._picture_height() + 8, 0, 0)
