"""What the pictures of a Bayes table share."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent

from nbcore.bayes.figures import Share, shares
from nbcore.bayes.working import Stage, Working
from nbgui import theme
from nbgui.widgets.painting import BAR_RADIUS
from nbgui.widgets.pictures.card import Card
from nbgui.widgets.text import tooltip

# The width, in lines' heights, from which a caption needs no second line.
_ONE_LINE_CAPTION = 36


class Picture(Card):
    """Besides what a card needs, a subclass gives `stage`, `lines_per_share` and `describe`."""

    # The step of the working whose numbers the picture shows.
    stage: Stage
    lines_per_share: float
    most_shares = 100

    def __init__(self, *, headed: bool = True) -> None:
        super().__init__(headed=headed)
        self._working: Working | None = None
        self.shares: Sequence[Share] = ()
        self.setAccessibleName(self.title)

    def show_working(self, working: Working) -> None:
        self._working = working
        room = int(self.canvas().height() / (self.lines_per_share * self.line))
        self.shares = shares(working, max(2, min(room, self.most_shares)))
        self.prepare(working)
        description = "\n".join([self.caption(), *self.describe()])
        self.setAccessibleDescription(description)
        self.setToolTip(tooltip(description))
        self.update()

    def prepare(self, working: Working) -> None:
        """Fetch the figures for `self.shares`, if the picture needs more than those."""

    def describe(self) -> list[str]:
        """What is drawn, in words, for a screen reader and the tooltip."""
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.caption_lines = 1 if self.width() > _ONE_LINE_CAPTION * self.line else 2
        if self._working:
            self.show_working(self._working)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shares:
            super().paintEvent(event)


def color_of(share: Share, alpha: int = 255) -> QColor:
    """The hypothesis's own colour, or grey for a pool of several."""
    colors = theme.scheme()
    color = QColor(colors.muted if share.row is None else colors.class_color(share.row))
    color.setAlpha(alpha)
    return color


def paint_unknown(painter: QPainter, box: QRectF, share: Share) -> None:
    """All the room that a held-back value could take, in a dashed outline."""
    painter.setPen(QPen(color_of(share), 1, Qt.PenStyle.DashLine))
    painter.setBrush(QColor(theme.scheme().page))
    painter.drawRoundedRect(box, BAR_RADIUS, BAR_RADIUS)


def rows_of(canvas: QRectF, count: int) -> list[QRectF]:
    height = canvas.height() / count
    return [
        QRectF(canvas.left(), canvas.top() + at * height, canvas.width(), height)
        for at in range(count)
    ]
