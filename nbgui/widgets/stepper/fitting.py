"""Makes a line of text fit its room without cutting a number, which would then read as another."""

import re
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics

_NUMBER = re.compile(r"(?<![\w.])[-−]?\d(?:[\d.,/×⁻⁰¹²³⁴⁵⁶⁷⁸⁹%]|e[-+]?\d)*")
_SMALLER = (0.9, 0.8, 0.7)


@lru_cache(maxsize=1024)
def fitted(
    font: QFont, text: str, width: int, mode: Qt.TextElideMode = Qt.TextElideMode.ElideMiddle
) -> tuple[QFont, str]:
    """The font and the text to draw. Words are cut short; a number shrinks, or goes whole.

    Measuring costs as much as drawing. `font` is kept, so it must not be changed afterwards.
    """
    shown = QFontMetrics(font).elidedText(text, mode, width)
    if shown == text:
        return font, text
    head, _, tail = shown.partition("…")
    start, end = len(head), len(text) - len(tail)
    cut = [
        n for n in _NUMBER.finditer(text) if any(n.start() < at < n.end() for at in (start, end))
    ]
    if not cut:
        return font, shown
    for scale in _SMALLER:
        small = QFont(font)
        small.setPointSizeF(font.pointSizeF() * scale)
        if QFontMetrics(small).horizontalAdvance(text) <= width:
            return small, text
    return font, f"{text[: min(start, cut[0].start())]}…{text[max(end, cut[-1].end()) :]}"
