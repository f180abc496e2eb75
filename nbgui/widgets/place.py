"""What each of the rail's five places is made of: perhaps a side panel, a page, and the foot."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QSplitter, QWidget

from nbgui import theme
from nbgui.widgets.layout import down, panel, surface

SIDE_WIDTH = 272
_RADIUS = 10


class Place(QFrame):
    """A subclass calls `arrange` once.

    Where it `has_notes`, the foot keeps its room even while it is empty, so nothing ever jumps.
    Elsewhere the foot lies over the page's lower edge, for as long as it has something to say.
    """

    notes_changed = Signal()

    def __init__(self, *, has_notes: bool) -> None:
        super().__init__()
        self.setProperty("surface", "sheet")
        self.has_notes = has_notes
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._cells = QGridLayout()
        self._cells.setContentsMargins(0, 0, 0, 0)
        self._cells.setSpacing(0)
        self._cells.setRowStretch(0, 1)

    def arrange(self, page: QWidget, side: QLayout | None = None) -> None:
        """The side panel can be dragged wider."""
        self._cells.addWidget(page, 0, 0)
        if side is not None:
            self.side = surface("side", side)
            self.side.setMinimumWidth(theme.scaled(SIDE_WIDTH))
            self.splitter.addWidget(self.side)
        self.splitter.addWidget(panel(self._cells))
        self.splitter.setStretchFactor(self.splitter.count() - 1, 1)
        self.set_side_width(0)
        self.setLayout(down(self.splitter))
        _Corner(self)

    def set_side_width(self, width: int) -> None:
        self.splitter.setSizes([max(width, 1), 1])

    def keep_room_for_notes(self, has_notes: bool) -> None:
        self.has_notes = has_notes
        self.notes_changed.emit()

    def take_foot(self, foot: QWidget) -> None:
        self._cells.addWidget(foot, int(self.has_notes), 0, Qt.AlignmentFlag.AlignBottom)
        foot.raise_()


class _Corner(QWidget):
    """Rounds a place's corner. The style sheet would clip the whole of it, at every paint."""

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.setFixedSize(_RADIUS, _RADIUS)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, outside = theme.scheme(), QPainterPath()
        outside.addRect(QRectF(-_RADIUS, -_RADIUS, 4 * _RADIUS, 4 * _RADIUS))
        outside.addEllipse(QRectF(0.5, 0.5, 2 * _RADIUS, 2 * _RADIUS))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.line))
            painter.setBrush(QColor(colors.chrome))
            painter.drawPath(outside)
