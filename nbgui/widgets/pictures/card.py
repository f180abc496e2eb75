"""A painted card with a title and a caption, and the means to label what is drawn on it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nbcore.bayes.formula import one_line
from nbgui import theme
from nbgui.widgets.stepper import cells
from nbgui.widgets.stepper.fitting import fitted

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTER = Qt.AlignmentFlag.AlignHCenter

_MARGIN = 9
_CORNER = 5
_ON_ONE_LINE = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip)


class Card(QWidget):
    """A subclass gives `title`, `caption` and `draw`."""

    title = ""
    caption_lines = 2
    # What the paint in progress covers, and what it writes with: plain, then bold or muted.
    exposed = QRectF()
    _fonts: tuple[QFont, QFont]
    _inks: tuple[QColor, QColor]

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
        self._fonts = QFont(self.font()), cells.bold(self.font())
        self._fonts[0].setBold(False)
        self._inks = QColor(colors.text), QColor(colors.muted)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.rect().adjusted(_CORNER, _CORNER, -_CORNER, -_CORNER).contains(event.rect()):
                painter.fillRect(event.rect(), QColor(colors.page))
            else:
                painter.setPen(QColor(colors.line))
                painter.setBrush(QColor(colors.page))
                frame = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                painter.drawRoundedRect(frame, _CORNER, _CORNER)
            if exposed.top() < canvas.top():
                heading = QRectF(_MARGIN, _MARGIN - 3, canvas.width(), self.line)
                self.write(painter, heading, self.title, bold=True)
            self.paint_content(painter, canvas)

    def paint_content(self, painter: QPainter, canvas: QRectF) -> None:
        """All but the frame and the title."""
        self.draw(painter, canvas)
        if self.exposed.bottom() > canvas.bottom():
            self._write_caption(painter, canvas)

    def write(
        self,
        painter: QPainter,
        space: QRectF,
        text: str,
        side: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
        muted: bool = False,
    ) -> None:
        """One line of plain text, which is shortened where it does not fit."""
        font, shown = fitted(self._fonts[bold], one_line(text), int(space.width()))
        painter.setFont(font)
        painter.setPen(self._inks[muted])
        painter.drawText(space, int(side) | _ON_ONE_LINE, shown)

    def widest(self, texts: Sequence[str]) -> int:
        """The width that holds any of these, in bold."""
        font = self.font()
        font.setBold(True)
        return max(map(QFontMetrics(font).horizontalAdvance, texts)) + 2

    def canvas(self) -> QRectF:
        top, bottom = _MARGIN + self.line + 2, _MARGIN + self.caption_lines * self.line
        return QRectF(self.rect()).adjusted(_MARGIN, top, -_MARGIN, -bottom)

    def _write_caption(self, painter: QPainter, canvas: QRectF) -> None:
        """Under the canvas, in type made as small as it must be to fit."""
        if not (caption := self.caption()):
            return
        space = QRectF(
            _MARGIN, canvas.bottom() + 4, canvas.width(), self.caption_lines * self.line + 3
        )
        flags, font = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, QFont(self.font())
        for scale in (0.92, 0.85, 0.78, 0.7):
            font.setPointSizeF(self.font().pointSizeF() * scale)
            painter.setFont(font)
            if painter.boundingRect(space, flags, caption).height() <= space.height():
                break
        painter.setPen(QColor(theme.scheme().muted))
        painter.drawText(space, flags, caption)
