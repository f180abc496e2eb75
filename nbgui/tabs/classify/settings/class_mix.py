"""The target's classes as one bar, with as much of a key as fits on a line under it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbcore.formatting import count_text
from nbcore.model.target import ClassCounts
from nbgui import theme
from nbgui.widgets.painting import DOT_ROOM, RIGHT, paint_bar, paint_dot, write
from nbgui.widgets.text import restyle, tooltip

_BAR_HEIGHT, _GAP, _KEY_GAP = 6, 2, 10
_TIP_LINES = 40


class ClassMix(QWidget):
    """Its height never changes, so that choosing another target moves nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rows of each class")
        restyle(self, "caption")
        self.setFixedHeight(theme.scaled(30))
        self.say("")

    def say(self, words: str, *, is_fault: bool = False) -> None:
        """In place of the classes."""
        self._words, self._is_fault = words, is_fault
        self._describe(None, words)

    def show_classes(self, found: ClassCounts) -> None:
        lines = [f"{name}: {text}" for name, text in zip(found.classes, found.texts, strict=True)]
        self._describe(found, "\n".join(lines[:_TIP_LINES]))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        with QPainter(self) as painter:
            if self._classes is None:
                write(
                    painter,
                    self.rect(),
                    self._words,
                    colors.warning if self._is_fault else colors.muted,
                )
            else:
                self._paint_bar(painter, self._classes)
                self._paint_key(painter, self._classes)

    def _describe(self, classes: ClassCounts | None, description: str) -> None:
        self._classes = classes
        self.setToolTip(tooltip(description))
        self.setAccessibleDescription(description)
        self.update()

    def _paint_bar(self, painter: QPainter, found: ClassCounts) -> None:
        gap = _GAP * (len(found.classes) * 4 * _GAP < self.width())
        room, left = self.width() - gap * (len(found.classes) - 1), 0.0
        for index, share in enumerate(found.shares):
            part = QRectF(left, 3, max(room * share, 1), _BAR_HEIGHT)
            paint_bar(painter, part, theme.scheme().class_color(index), 3 * bool(gap))
            left += room * share + gap

    def _paint_key(self, painter: QPainter, found: ClassCounts) -> None:
        colors, measure = theme.scheme(), self.fontMetrics().horizontalAdvance
        line = QRectF(self.rect()).adjusted(0, _BAR_HEIGHT + 7, 0, 0)
        names = [" ".join(name.split()) for name in found.classes]
        counts = [f" ({count_text(count)})" for count in found.counts]

        def widths(endings: list[str]) -> list[int]:
            return [
                DOT_ROOM + measure(name + end) + 1
                for name, end in zip(names, endings, strict=False)
            ]

        def fits(parts: list[int], room: float) -> bool:
            return sum(parts) + _KEY_GAP * (len(parts) - 1) <= room

        if not fits(widths(counts), line.width()):
            counts = [""] * len(names)
        parts = widths(counts)
        if len(names) > 2 and not fits(parts, line.width()):
            line.setWidth(line.width() - measure(f"+{len(names)} more") - _KEY_GAP)
            while len(parts) > 1 and not fits(parts, line.width()):
                parts.pop()
            more = line.adjusted(0, 0, self.width() - line.width(), 0)
            write(painter, more, f"+{len(names) - len(parts)} more", colors.muted, RIGHT)
        if not fits(parts, line.width()):
            parts = [int(line.width() + _KEY_GAP) // len(parts) - _KEY_GAP] * len(parts)
        gap = (line.width() - sum(parts)) / max(len(parts) - 1, 1)
        for index, width in enumerate(parts):
            box = QRectF(line.left(), line.top(), width, line.height())
            paint_dot(painter, box, colors.class_color(index))
            write(painter, box.adjusted(DOT_ROOM, 0, 0, 0), names[index], colors.text)
            write(painter, box, counts[index], colors.muted, RIGHT)
            line.translate(width + gap, 0)
