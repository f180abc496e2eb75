"""Sets a cell's fractions: on one line, or one part over the other where width is short."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from nbcore.likelihoods.tabulation import Entry, Ratio
from nbgui import theme
from nbgui.widgets.painting import CENTER, LEFT, RIGHT, write

_GAP = 5


@dataclass(frozen=True)
class Setting:
    body: QFont
    is_stacked: bool = False
    # The width that is kept for what the fractions come to, so that the signs line up.
    result_room: int = 0

    def working_width(self, entry: Entry) -> int:
        """That of its fractions, each with the sign after it."""
        return sum(self._width(each) + self._sign_width for each in entry.ratios)

    def result_width(self, entry: Entry) -> int:
        return self._measure(entry.result)

    def paint(self, painter: QPainter, box: QRect, entry: Entry, is_share: bool) -> None:
        """What the model goes on with is strong: a share's fraction, or else the result."""
        colors = theme.scheme()
        room = min(max(self.result_room, self.result_width(entry)), box.width())
        while self.working_width(entry) > box.width() - room:  # The tooltip has the whole.
            entry = replace(entry, ratios=entry.ratios[1:])
        left, leads = box.right() + 1 - room, is_share and bool(entry.ratios)
        painter.setFont(self.body)
        ink = colors.muted if leads else colors.text
        write(painter, QRect(left, box.y(), room, box.height()), entry.result, ink, LEFT)
        for at, ratio in enumerate(reversed(entry.ratios)):
            left -= self._sign_width
            painter.setFont(self.body)
            place = QRect(left, box.y(), self._sign_width, box.height())
            write(painter, place, "=" if at else entry.sign, colors.muted, CENTER)
            left -= self._width(ratio)
            place = QRect(left, box.y(), self._width(ratio), box.height())
            self._paint_ratio(painter, place, ratio, is_strong=is_share and not at)

    def _paint_ratio(self, painter: QPainter, box: QRect, ratio: Ratio, is_strong: bool) -> None:
        ink = theme.scheme().text if is_strong else theme.scheme().muted
        if not self.is_stacked:
            write(painter, box, str(ratio), ink, RIGHT)
            return
        middle, height = box.center().y(), painter.fontMetrics().height()
        painter.fillRect(box.x(), middle, box.width(), 1, QColor(ink))
        for top, text in ((middle - height, ratio.top), (middle + 1, ratio.bottom)):
            write(painter, QRect(box.x(), top, box.width(), height), text, ink, CENTER)

    def _width(self, ratio: Ratio) -> int:
        return max(map(self._measure, ratio)) + 2 if self.is_stacked else self._measure(str(ratio))

    @property
    def _sign_width(self) -> int:
        return self._measure("=") + 2 * _GAP

    def _measure(self, text: str) -> int:
        return QFontMetrics(self.body).horizontalAdvance(text) + 1
