"""A lesson as a button: its thumbnail, its title and how far the learner has got."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from nbcore.bayes.formula import one_line
from nbcore.messages import counted, shortened
from nbgui import theme
from nbgui.tabs.learn.thumbnails import paint_thumbnail
from nbgui.widgets.buttons import icon_button
from nbgui.widgets.icons import Sign
from nbgui.widgets.items import ENTER_KEYS
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.painting import TILE_RADIUS, paint_bar
from nbgui.widgets.text import Line, Text, menu_text, tooltip
from nblearn.progress import Outline
from nbresources.lessons import SHORT_PATH

# In sizes of the font.
_PICTURE_HEIGHT, _LEAST_WIDTH = 6.5, 13.5
_TITLE_LETTERS = 34


def button_title(title: str) -> str:
    return menu_text(shortened(one_line(title), _TITLE_LETTERS))


class LessonTile(QAbstractButton):
    def __init__(self, remove: Callable[[], object] | None = None) -> None:
        """With `remove` it has a button for that, and Delete does the same."""
        super().__init__()
        self._key, self._share, self._is_next = "", 0.0, False
        self.title, self.standing = Text(), Line(size="caption", muted=True)
        self.mark = Text(size="caption", strong=True)
        self.mark.setWordWrap(False)
        self.mark.setProperty("tone", "accent")
        self._mark = panel(across(Sign("route", "accent", 14), self.mark, 2, spacing=4))
        self._tick = Sign("check", "muted", 14)
        for each in (self.title, self.standing, self._mark):
            each.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.remove_button = remove and icon_button("x", "Remove from Contents", remove)
        if self.remove_button:
            self.remove_button.setParent(self)
        standing = across(self._mark, self._tick, (self.standing, 1), spacing=4)
        self._words = down(self.title, standing, None, spacing=2)
        self.setLayout(self._words)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._make_room()

    @property
    def least_width(self) -> int:
        return round(_LEAST_WIDTH * self.fontInfo().pixelSize())

    def show_lesson(
        self, key: str, outline: Outline, done: list[bool], *, is_next: bool = False
    ) -> None:
        done = done[: outline.needed]
        self._key, self._share, self._is_next = key, sum(done) / len(done), is_next
        begun = f"{sum(done)} of {len(done)} done" if any(done) else counted(len(done), "step")
        standing = "Done" if all(done) else begun
        mark = f"Short path {SHORT_PATH.index(key) + 1}" if key in SHORT_PATH else ""
        self.title.setText(one_line(outline.title))
        # Beside the mark there is room only for the figures.
        self.standing.setText(standing.removesuffix(" done") if mark else standing)
        self.mark.setText(mark)
        self._mark.setVisible(bool(mark))
        self._tick.setVisible(all(done))
        self.setAccessibleName(", ".join(filter(None, (outline.title, mark, standing))))
        self.setAccessibleDescription(outline.summary)
        tip = outline.summary or outline.title
        self.setToolTip(tooltip(f"{tip}\n{key}" if self.remove_button else tip))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        elif event.key() == Qt.Key.Key_Delete and self.remove_button:
            self.remove_button.click()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.ignore()  # The grid knows which tile lies there.
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if corner := self.remove_button:
            corner.adjustSize()
            corner.move(self.width() - corner.width() - 4, 4)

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
                track = QRectF(12, picture.bottom() - 7, picture.width() - 24, 3)
                paint_bar(painter, track, colors.soft, 2)
                track.setWidth(track.width() * self._share)
                paint_bar(painter, track, colors.accent, 2)

    def _picture_height(self) -> int:
        return round(_PICTURE_HEIGHT * self.fontInfo().pixelSize())

    def _make_room(self) -> None:
        self._words.setContentsMargins(0, self._picture_height() + 6, 0, 4)
