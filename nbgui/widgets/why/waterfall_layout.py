"""Where the columns, the axis and its marks lie in a waterfall of some width."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetrics

from nbcore.insight.waterfall import Waterfall
from nbcore.wording import waterfall as wording
from nbcore.wording.waterfall import Line
from nbgui import theme

GAP = 8
_COLUMN_GAP = 16
_LEAST_PLOT = 180
# Of the width. A column is no narrower, so that the bars keep their place from row to row.
_LEAST_SHARE = 0.14
_MOST_SHARE = 0.56


def figures_font(*, strong: bool = False) -> QFont:
    font = theme.font(strong=strong)
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


class Layout:
    """Each column is a left edge and a width."""

    def __init__(self, waterfall: Waterfall, lines: Sequence[Line], width: int) -> None:
        self._waterfall = waterfall
        plain, strong = QFontMetrics(theme.font()), QFontMetrics(figures_font(strong=True))
        self._small = small = QFontMetrics(theme.font("caption"))
        heading = small.horizontalAdvance(wording.share_heading(waterfall))
        shares = max(strong.horizontalAdvance(">99.9%"), heading) + 2
        names = max((plain if it.bar else strong).horizontalAdvance(it.name) for it in lines)
        values = max((strong if it.is_cell else plain).horizontalAdvance(it.value) for it in lines)
        spare = width - shares - 3 * _COLUMN_GAP - theme.scaled(_LEAST_PLOT)
        least = round(width * _LEAST_SHARE)
        # Only users' texts may be cut.
        remarks = max(plain.horizontalAdvance(it.value) for it in lines if not it.is_cell)
        room = max(min(spare, round(width * _MOST_SHARE)), 2 * (remarks + 2))
        names, values = _shared(max(names + 2, least), max(values + 2, least), room)
        self.names, self.values = (0, names), (names + _COLUMN_GAP, values)
        self.shares = width - shares, shares
        left = names + values + 2 * _COLUMN_GAP
        self.plot = left, width - shares - GAP - left
        # The axis stops short of the plot's end, to leave room for the factor after the last bar.
        factors = max(small.horizontalAdvance(each.factor) for each in lines) + 2 * GAP
        self._start = left + GAP
        self._length = max(self.plot[1] - GAP - max(factors, 3 * GAP), GAP)
        self.ticks = self._fitting_ticks()

    def x(self, log_odds: float) -> float:
        return self._start + self._waterfall.place(log_odds) * self._length

    def _fitting_ticks(self) -> list[tuple[float, str]]:
        """The finest marks whose labels stay apart: each one's place, and its label."""
        ticks: list[tuple[float, str]] = []
        for values in self._waterfall.tick_sets():
            ticks = [(self.x(each), wording.tick(each)) for each in values]
            spans = [(x, self._small.horizontalAdvance(text) / 2) for x, text in ticks]
            if all(x + half + GAP * 1.5 < x2 - half2 for (x, half), (x2, half2) in pairwise(spans)):
                break
        return ticks

    @property
    def boundary(self) -> float | None:
        """Where the prediction would change; nowhere, if a threshold of 0 or 1 settles it."""
        value = self._waterfall.boundary
        return self.x(value) if math.isfinite(value) else None


def box(column: tuple[int, int], top: float, height: float) -> QRectF:
    return QRectF(column[0], top, column[1], height)


def _shared(first: int, second: int, room: int) -> tuple[int, int]:
    """Where both do not fit, the wider one gives way first."""
    half = room // 2
    return min(first, max(half, room - second)), min(second, max(half, room - first))
