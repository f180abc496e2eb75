"""A large button for a list of things to open: an icon, a title and a muted line."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from nbgui import theme
from nbgui.widgets.icons import paint_icon
from nbgui.widgets.painting import CONTROL_RADIUS, TILE_RADIUS, paint_bar, paint_focus, write
from nbgui.widgets.text import menu_text, tooltip

Shape = Literal["line", "two lines", "tile"]
_HEIGHTS: dict[Shape, int] = {"line": 30, "two lines": 48, "tile": 56}
_INSET, _ICON, _TILE, _GAP = 6, 18, 44, 12


class Entry(QAbstractButton):
    """On one line, the detail starts at `indent`; with none, it is only in the tooltip."""

    def __init__(
        self, shape: Shape, icon: str, title: str, detail: str, clicked: Callable[[], object]
    ) -> None:
        super().__init__()
        self._shape, self._icon, self.title, self.detail = shape, icon, title, detail
        self.indent: int | None = None
        self.setText(menu_text(title))
        self.setAccessibleDescription(detail)
        self.setToolTip(tooltip(detail))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: clicked())

    @property
    def title_end(self) -> int:
        """Where a detail could start."""
        return self._text_start + QFontMetrics(self._title_font).horizontalAdvance(self.title) + 16

    def sizeHint(self) -> QSize:
        return QSize(self.title_end, theme.scaled(_HEIGHTS[self._shape]))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, is_tile = theme.scheme(), self._shape == "tile"
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                paint_bar(painter, self.rect(), colors.panel, CONTROL_RADIUS)
            if self.hasFocus():
                paint_focus(painter, self.rect(), CONTROL_RADIUS)
            side = _TILE if is_tile else _ICON
            square = QRect(_INSET, (self.height() - side) // 2, side, side)
            if is_tile:
                paint_bar(painter, square, colors.tint, TILE_RADIUS)
                square.adjust(_GAP, _GAP, -_GAP, -_GAP)
            paint_icon(painter, square, self._icon, "accent" if is_tile else "muted")
            title, detail = self._boxes()
            painter.setFont(self._title_font)
            write(painter, title, self.title, colors.text)
            if detail:
                painter.setFont(theme.font("body" if self._shape == "line" else "caption"))
                write(painter, detail, self.detail, colors.muted)

    @property
    def _title_font(self) -> QFont:
        return theme.font(strong=self._shape == "tile")

    @property
    def _text_start(self) -> int:
        return _INSET + (_TILE if self._shape == "tile" else _ICON) + _GAP

    def _boxes(self) -> tuple[QRect, QRect | None]:
        box = self.rect().adjusted(self._text_start, 0, 0, 0)
        if self._shape == "line":
            return box, self.rect().adjusted(self.indent, 0, 0, 0) if self.indent else None
        line = self.fontMetrics().height() + 3
        title = QRect(box.left(), self.height() // 2 - line, box.width(), line)
        return title, title.translated(0, line)
