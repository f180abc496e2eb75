"""The table's steps of the scale of type."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetrics

from nbgui import theme


@dataclass(frozen=True, eq=False)
class Fonts:
    body: QFont
    strong: QFont
    caption: QFont
    figure: QFont
    mark: QFont
    # The height of a line of the body, and the width of a step's numbered disc.
    line: int
    disc: int

    def mark_width(self, mark: str) -> int:
        return advance(self.mark, mark) + 8


@lru_cache(maxsize=64)
def fonts_for(font: QFont, scale: float) -> Fonts:
    """`font` is kept, so it must not be changed afterwards."""
    body = theme.font(body=font)
    body.setPointSizeF(font.pointSizeF() * scale)
    body.setFeature(QFont.Tag("tnum"), 1)
    mark = theme.font(strong=True, body=body)
    mark.setPointSizeF(body.pointSizeF() * 0.77)
    caption = theme.font("caption", body=body)
    caption.clearFeatures()
    strong, figure = theme.font(strong=True, body=body), theme.font("figure", body=body)
    line = QFontMetrics(body).height()
    return Fonts(body, strong, caption, figure, mark, line, line + 2)


@lru_cache(maxsize=4096)
def advance(font: QFont, text: str) -> int:
    return QFontMetrics(font).horizontalAdvance(text) + 1
