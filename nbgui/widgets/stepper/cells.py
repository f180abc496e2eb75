"""Strokes and shortcuts for tables that paint their own cells."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from nbgui.widgets.painting import LEFT
from nbgui.widgets.stepper.fitting import fitted

_UNCLIPPED_LEFT = LEFT | int(Qt.TextFlag.TextDontClip)


def set_column_widths(view: QTableView, widths: Sequence[int]) -> None:
    """A width of 0 hides its column. Left to Qt, new widths are painted in a second pass."""
    header = view.horizontalHeader()
    changed = [(at, width) for at, width in enumerate(widths) if header.sectionSize(at) != width]
    if not changed:
        return
    with QSignalBlocker(header):
        for at, width in changed:
            header.setSectionHidden(at, not width)
            if width:
                header.resizeSection(at, width)
    view.updateGeometries()
    view.viewport().update()


def paint_cells(
    view: QTableView, event: QPaintEvent, paint: Callable[[QPainter, QRect, int, int, bool], None]
) -> None:
    """Call `paint` with each exposed cell's place, row and column, and whether it has the focus.

    Qt's own loop would call into Python many times for each cell, through the model.
    """
    region, current = event.region(), view.currentIndex()
    focused = (current.row(), current.column()) if view.hasFocus() else None
    bounds = region.boundingRect()
    columns = spans(view.horizontalHeader(), bounds.left(), bounds.right())
    with QPainter(view.viewport()) as painter:
        for row, top, height in spans(view.verticalHeader(), bounds.top(), bounds.bottom()):
            for column, left, width in columns:
                if region.intersects(rect := QRect(left, top, width, height)):
                    paint(painter, rect, row, column, (row, column) == focused)


def spans(header: QHeaderView, low: int, high: int) -> list[tuple[int, int, int]]:
    """The number, start and size of each section that shows between two pixels."""
    ends = (header.logicalIndexAt(low), header.logicalIndexAt(high))
    first, last = sorted(header.count() - 1 if each < 0 else each for each in ends)
    return [
        (at, header.sectionViewportPosition(at), size)
        for at in range(max(first, 0), last + 1)
        if (size := header.sectionSize(at))
    ]


def write_fitted(painter: QPainter, space: QRect, text: str, font: QFont, ink: str) -> None:
    font, shown = fitted(font, text, space.width())
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(space, _UNCLIPPED_LEFT, shown)
