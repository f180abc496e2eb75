"""A bar for each class, in its colour, under its name and its figure."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.widgets.painting import DOT_ROOM, RIGHT, paint_bar, paint_dot, write
from nbgui.widgets.text import tooltip

_TIP_LINES = 40
# A line grows between these heights with the room that there is.
_LEAST_LINE, _ROOMY_LINE, _MOST_LINE = 36, 68, 92


class ClassBars(QWidget):
    """Where the classes outnumber `most_lines`, the largest show and the tooltip lists more."""

    def __init__(self, name: str, most_lines: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._most_lines = most_lines
        # The class's index, its name, its bar's length from 0 to 1, and the figure beside it.
        self.lines: list[tuple[int, str, float, str]] = []
        self._marks: Sequence[tuple[float, str]] = ()
        self._hidden = 0

    def show_bars(
        self,
        names: Sequence[str],
        lengths: Sequence[float],
        texts: Sequence[str],
        marks: Sequence[tuple[float, str]] = (),
    ) -> None:
        """`marks` are named lengths to compare the bars with. They are drawn if there is room."""
        every = list(zip(range(len(names)), names, lengths, texts, strict=True))
        self.lines, self._marks = every, marks
        if len(every) > self._most_lines:
            every = sorted(every, key=lambda line: -line[2])
            self.lines = every[: self._most_lines - 1]
        self._hidden = len(every) - len(self.lines)
        listing = "\n".join(f"{name}: {text}" for _, name, _, text in every[:_TIP_LINES])
        self.setToolTip(tooltip(listing))
        self.setAccessibleDescription(listing)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self._count * theme.scaled(_LEAST_LINE))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.lines:
            return
        step = min(self.height() // self._count, theme.scaled(_MOST_LINE))
        with QPainter(self) as painter:
            for place, line in enumerate(self.lines):
                self._paint_line(painter, QRectF(0, place * step, self.width(), step), *line)
            if self._hidden:
                painter.setFont(theme.font())
                last = QRectF(0, len(self.lines) * step, self.width(), theme.scaled(24))
                write(painter, last, f"and {self._hidden:,} more classes", theme.scheme().muted)

    @property
    def _count(self) -> int:
        return len(self.lines) + bool(self._hidden)

    def _paint_line(
        self, painter: QPainter, room: QRectF, index: int, name: str, length: float, text: str
    ) -> None:
        colors, is_roomy = theme.scheme(), room.height() >= theme.scaled(_ROOMY_LINE)
        color = colors.class_color(index)
        words = QRectF(0, room.top(), room.width(), theme.scaled(32 if is_roomy else 22))
        painter.setFont(theme.font("figure" if is_roomy else "body", strong=True))
        write(painter, words, text, colors.text, RIGHT)
        beside = painter.fontMetrics().horizontalAdvance(text) + 12
        painter.setFont(theme.font())
        paint_dot(painter, words, color)
        write(painter, words.adjusted(DOT_ROOM, 0, -beside, 0), " ".join(name.split()), colors.text)
        track = QRectF(0, words.bottom(), room.width(), 14 if is_roomy else 8)
        paint_bar(painter, track, colors.line)
        if length:
            filled = max(track.width() * length, 2)
            paint_bar(painter, QRectF(0, track.top(), filled, track.height()), color)
        if self._marks and is_roomy:
            _paint_mark(painter, track, *self._marks[index])


def _paint_mark(painter: QPainter, track: QRectF, length: float, name: str) -> None:
    x, colors = round((track.width() - 1) * length), theme.scheme()
    painter.fillRect(QRectF(x, track.top() - 3, 1, track.height() + 6), QColor(colors.text))
    painter.setFont(theme.font("caption"))
    width = painter.fontMetrics().horizontalAdvance(name) + 2
    left = min(max(x - width / 2, 0), track.width() - width)
    write(painter, QRectF(left, track.bottom() + 3, width, theme.scaled(18)), name, colors.muted)
