"""The strokes of each kind of a chart's series, through places on the screen."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from nbgui import theme
from nbgui.widgets.painting import BAR_RADIUS
from nbgui.widgets.pictures.figure import tint_color
from nblearn.parts import Series

# Radii, in lines of text.
RING, _DOT = 0.42, 0.21
_CORNERS = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.2), (1.2, 1), (-1.2, 1)),
    ((0, -1.5), (1.2, 0), (0, 1.5), (-1.2, 0)),
    ((0, 1.2), (1.2, -1), (-1.2, -1)),
    ((-1.2, -1.2), (1.2, 1.2), (1.2, -1.2), (-1.2, 1.2)),
    ((1.2, 0), (-1, 1.2), (-1, -1.2)),
    ((-1.2, 0), (1, 1.2), (1, -1.2)),
)


def draw_series(painter: QPainter, series: Series, spots: list[QPointF], line: int) -> None:
    """Any but bars. `line` is the height of a line of text."""
    color = tint_color(series.tint)
    if series.kind == "dashed":  # As one path, or short pieces would each be one dash.
        painter.setPen(QPen(color, 2, Qt.PenStyle.DashLine))
        painter.drawPolyline(QPolygonF(spots))
    elif series.kind == "line":
        painter.setPen(QPen(color, 2))
        # Far quicker than one wide, smoothed path with its joins.
        painter.drawLines([QLineF(*pair) for pair in pairwise(spots)])
    elif series.kind == "spans":
        painter.setPen(QPen(color, 2))
        tick = QPointF(0, 4)
        painter.drawLines([QLineF(*pair) for pair in zip(spots[::2], spots[1::2], strict=True)])
        painter.drawLines([QLineF(spot - tick, spot + tick) for spot in spots])
    elif series.kind == "area":
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint_color(series.tint, 55))
        painter.drawPolygon(QPolygonF(spots))
    elif series.kind == "squares":
        painter.setPen(color)
        painter.setBrush(tint_color(series.tint, 60))
        for one, other in zip(spots[::2], spots[1::2], strict=True):
            side = abs(one.y() - other.y())
            painter.drawRect(QRectF(one.x(), min(one.y(), other.y()), side, side))
    else:
        draw_marks(painter, series, spots, line * (RING if series.kind == "rings" else _DOT))


def draw_bars(
    painter: QPainter, series: Series, tops: list[QPointF], width: float, floor: float
) -> None:
    """Each is topped with the series' own mark."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint_color(series.tint, 150))
    for top in tops:
        bar = QRectF(top.x() - width / 2, top.y(), width - 1, floor - top.y())
        painter.drawRoundedRect(bar, BAR_RADIUS, BAR_RADIUS)
    draw_marks(painter, series, tops, min(4, width / 2))


def draw_marks(painter: QPainter, series: Series, spots: list[QPointF], radius: float) -> None:
    """Each colour has a shape of its own too."""
    is_ring = series.kind == "rings"
    ink = QColor(theme.scheme().text) if series.tint is None else tint_color(series.tint)
    painter.setPen(QPen(ink, 2) if is_ring else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(Qt.GlobalColor.transparent) if is_ring else ink)
    shape = 0 if is_ring else (series.tint or 0) % len(_CORNERS)
    corners = [QPointF(x * radius, y * radius) for x, y in _CORNERS[shape]]
    for spot in spots:
        if corners:
            painter.drawPolygon(QPolygonF(corners).translated(spot))
        else:
            painter.drawEllipse(spot, radius, radius)
