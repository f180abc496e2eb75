"""A painted picture with a title, a caption and a menu, and the means to label what is drawn."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintEngine, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbcore.bayes.formula import one_line
from nbgui import theme
from nbgui.widgets.painting import LEFT
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.stepper.fitting import fitted

# Room for a stroke on the canvas's edge.
_MARGIN = 2
_GAP = 8
_BUTTON_ROOM = 32
_UNCLIPPED = int(Qt.TextFlag.TextDontClip)


class Card(QWidget):
    """A subclass gives `title`, `caption` and `draw`.

    One that is not `headed` leaves its title and its menu's button for its owner to place.
    """

    title = ""
    caption_lines = 2
    # What the paint in progress covers, and what it writes with: plain, then bold or muted.
    exposed = QRectF()
    _fonts: tuple[QFont, QFont]
    _inks: tuple[QColor, QColor]

    def __init__(self, *, headed: bool = True) -> None:
        super().__init__()
        self._is_headed = headed
        self.picture_menu = PictureMenu(self, "picture", floats=headed)

    def caption(self) -> str:
        """How to read the picture."""
        raise NotImplementedError

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        raise NotImplementedError

    @property
    def line(self) -> int:
        """The height of a line of text."""
        return self.fontMetrics().height()

    def minimumSizeHint(self) -> QSize:
        return QSize(190, 11 * self.line)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, canvas = theme.scheme(), self.canvas()
        self.exposed = exposed = QRectF(event.rect())
        self._fonts = theme.font(body=self.font()), theme.font(strong=True, body=self.font())
        self._inks = QColor(colors.text), QColor(colors.muted)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_headed and exposed.top() < canvas.top():
                heading = QRectF(_MARGIN, 0, canvas.width() - _BUTTON_ROOM, canvas.top())
                self.write(painter, heading, self.title, bold=True)
            self.paint_content(painter, canvas)

    def paint_content(self, painter: QPainter, canvas: QRectF) -> None:
        """All but the title."""
        self.draw(painter, canvas)
        if self.exposed.bottom() > canvas.bottom():
            self._write_caption(painter, canvas)

    def write(
        self,
        painter: QPainter,
        space: QRectF,
        text: str,
        side: int = LEFT,
        *,
        bold: bool = False,
        muted: bool = False,
    ) -> None:
        """One line of plain text, which is shortened where it does not fit."""
        font, shown = fitted(self._fonts[bold], one_line(text), int(space.width()))
        painter.setFont(font)
        painter.setPen(self._inks[muted])
        painter.drawText(space, side | _UNCLIPPED, shown)

    def widest(self, texts: Sequence[str]) -> int:
        """The width that holds any of these, in bold."""
        font = theme.font(strong=True, body=self.font())
        return max(map(QFontMetrics(font).horizontalAdvance, texts)) + 2

    def is_on_screen(self, painter: QPainter) -> bool:
        """Else the picture is being kept, and pixels that were cached for the screen would blur."""
        is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        return is_raster and painter.deviceTransform().m11() == self.devicePixelRatioF()

    def canvas(self) -> QRectF:
        top = max(self.line + _GAP, _BUTTON_ROOM) if self._is_headed else _MARGIN
        bottom = _GAP + self.caption_lines * self.line
        return QRectF(self.rect()).adjusted(_MARGIN, top, -_MARGIN, -bottom)

    def _write_caption(self, painter: QPainter, canvas: QRectF) -> None:
        """Under the canvas, in type made as small as it must be to fit."""
        if not (caption := self.caption()):
            return
        space = QRectF(
            _MARGIN, canvas.bottom() + _GAP, canvas.width(), self.caption_lines * self.line
        )
        flags, font = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, QFont(self.font())
        for scale in (0.92, 0.85, 0.78, 0.7):
            font.setPointSizeF(self.font().pointSizeF() * scale)
            painter.setFont(font)
            if painter.boundingRect(space, flags, caption).height() <= space.height():
                break
        painter.setPen(QColor(theme.scheme().muted))
        painter.drawText(space, flags, caption)
