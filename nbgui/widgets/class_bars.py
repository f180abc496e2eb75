"""A bar for each class, in its colour: its rows, or its probability."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbgui import theme
from nbgui.widgets.text import tooltip

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_TIP_LINES = 40


class ClassBars(QWidget):
    """Where the classes outnumber `most_lines`, the largest show and the tooltip lists more."""

    def __init__(self, name: str, most_lines: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._most_lines = most_lines
        # The class's index, its name, its bar's length from 0 to 1, and the figure beside it.
        self.lines: list[tuple[int, str, float, str]] = []
        self._hidden = 0

    def show_bars(
        self, names: Sequence[str], lengths: Sequence[float], texts: Sequence[str]
    ) -> None:
        every = list(zip(range(len(names)), names, lengths, texts, strict=True))
        self.lines = every
        if len(every) > self._most_lines:
            self.lines = sorted(sorted(every, key=lambda line: -line[2])[: self._most_lines - 1])
        self._hidden = len(every) - len(self.lines)
        listing = "\n".join(f"{name}: {text}" for _, name, _, text in every[:_TIP_LINES])
        self.setToolTip(tooltip(listing))
        self.setAccessibleDescription(listing)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(
            200, (len(self.lines) + bool(self._hidden)) * (self.fontMetrics().height() + 2)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.lines:
            return
        colors, metrics = theme.scheme(), self.fontMetrics()
        step = metrics.height() + 2
        widest = max(metrics.horizontalAdvance(line[1]) for line in self.lines) + 2
        names = min(widest, self.width() * 2 // 5)
        figures = max(metrics.horizontalAdvance(line[3]) for line in self.lines) + 8
        room = self.width() - names - figures - 8
        with QPainter(self) as painter:
            for place, (index, name, length, text) in enumerate(self.lines):
                line = QRectF(0, place * step, self.width(), step)
                painter.setPen(QColor(colors.text))
                shown = metrics.elidedText(
                    " ".join(name.split()), Qt.TextElideMode.ElideMiddle, names
                )
                painter.drawText(line, _LEFT, shown)
                painter.drawText(line, _RIGHT, text)
                bar = QRectF(names + 8, line.top() + 3, max(room * length, 1), step - 6)
                painter.fillRect(bar, QColor(colors.class_color(index)))
            if self._hidden:
                painter.setPen(QColor(colors.muted))
                last = QRectF(0, len(self.lines) * step, self.width(), step)
                painter.drawText(last, _LEFT, f"and {self._hidden:,} more (point to see them)")
