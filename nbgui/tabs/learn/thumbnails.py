"""The small picture on each lesson's tile. They are emblems: no number in them means anything."""

import math
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from nbgui import theme
from nbgui.colors import mixed
from nbgui.widgets.icons import paint_icon
from nbgui.widgets.painting import paint_bar

WIDTH, HEIGHT = 176, 84
_Point = tuple[float, float]
_NODE_RADIUS = 8.5


class _Sketch:
    """Strokes in a box of `WIDTH` by `HEIGHT`, and the colours for them."""

    def __init__(self, painter: QPainter) -> None:
        self.painter, self.colors = painter, theme.scheme()
        self.blue, self.orange, self.green = self.colors.classes[:3]
        self.grey, self.soft = self.colors.bar, self.colors.soft

    def pale(self, color: str) -> str:
        return mixed(color, self.colors.panel, 0.72)

    def box(self, x: float, y: float, width: float, height: float, color: str) -> None:
        paint_bar(self.painter, QRectF(x, y, width, height), color)

    def dot(self, x: float, y: float, color: str, radius: float = 3.4) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(color))
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def line(self, points: Iterable[_Point], color: str, width: float = 1.8) -> None:
        pen = QPen(QColor(color), width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        self.painter.setPen(pen)
        self.painter.drawPolyline([QPointF(*each) for each in points])

    def curve(self, y_at: Callable[[float], float], color: str) -> None:
        """`y_at` takes the share of the way across."""
        self.line(((24 + 128 * at / 64, y_at(at / 64)) for at in range(65)), color)

    def bell(self, middle: float, spread: float, foot: float, height: float, color: str) -> None:
        places = (at / 8 for at in range(-24, 25))
        points = [(middle + z * spread, foot - height * math.exp(-z * z / 2)) for z in places]
        fill = QColor(color)
        fill.setAlpha(50)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawPolygon(QPolygonF([QPointF(*each) for each in points]))
        self.line(points, color)

    def graph(self, nodes: Sequence[tuple[float, float, str]], *arrows: tuple[int, int]) -> None:
        """A node with no colour is a ring."""
        for parent, child in arrows:
            shaft = QLineF(*nodes[parent][:2], *nodes[child][:2])
            shaft.setLength(shaft.length() - _NODE_RADIUS - 2)
            tip = shaft.x2(), shaft.y2()
            left, right = (QLineF.fromPolar(6, shaft.angle() + turn) for turn in (150, -150))
            barbs = [(tip[0] + each.dx(), tip[1] + each.dy()) for each in (left, right)]
            self.line([nodes[parent][:2], tip, barbs[0], tip, barbs[1]], self.grey, 1.3)
        for x, y, color in nodes:
            self.dot(x, y, color or self.grey, _NODE_RADIUS + 0.6)
            self.dot(x, y, color or self.colors.field, _NODE_RADIUS - 0.7)


def paint_thumbnail(painter: QPainter, box: QRectF, key: str) -> None:
    """As large as fits, in the middle. `key` is the lesson's; one with no emblem gets a book."""
    scale = min(box.width() / WIDTH, box.height() / HEIGHT)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center() - QPointF(WIDTH, HEIGHT) * scale / 2)
    painter.scale(scale, scale)
    _EMBLEMS.get(key.partition("-")[2], _book)(_Sketch(painter))
    painter.restore()


def _book(sketch: _Sketch) -> None:
    paint_icon(sketch.painter, QRectF(WIDTH / 2 - 18, HEIGHT / 2 - 18, 36, 36), "book-open", "edge")


def _people(sketch: _Sketch) -> None:
    for at in range(75):
        color = sketch.orange if at < 4 else sketch.blue if at < 15 else sketch.pale(sketch.blue)
        sketch.dot(18 + 10 * (at // 5), 22 + 10 * (at % 5), color)


def _letter(sketch: _Sketch) -> None:
    sketch.box(36, 11, 104, 62, sketch.soft)
    sketch.box(37, 12, 102, 60, sketch.colors.field)
    marked = {(0, 1): sketch.orange, (1, 2): sketch.blue, (2, 0): sketch.orange}
    for row, widths in enumerate(((20, 30, 26), (28, 18, 30), (26, 32))):
        for at, width in enumerate(widths):
            left = 46 + sum(widths[:at]) + 4 * at
            sketch.box(left, 23 + 15 * row, width, 8, marked.get((row, at), sketch.soft))


def _square(sketch: _Sketch) -> None:
    sketch.box(38, 14, 36, 34, sketch.orange)
    sketch.box(38, 50, 36, 20, sketch.pale(sketch.orange))
    sketch.box(76, 14, 62, 14, sketch.blue)
    sketch.box(76, 30, 62, 40, sketch.pale(sketch.blue))


def _scales(sketch: _Sketch) -> None:
    sketch.line([(32, 42), (144, 58)], sketch.grey, 2.2)
    sketch.line([(88, 51), (79, 70), (97, 70), (88, 51)], sketch.grey)
    sketch.dot(44, 36.5, sketch.orange, 5.5)
    for x, y in ((110, 46), (122, 47.7), (134, 49.4), (117.5, 36.5), (129.5, 38.2), (125, 27)):
        sketch.dot(x, y, sketch.blue, 5.5)


def _bell_height(sketch: _Sketch) -> None:
    sketch.bell(88, 21, 68, 52, sketch.blue)
    top = 68 - 52 * math.exp(-0.5)
    sketch.line([(109, 68), (109, top)], sketch.orange)
    sketch.dot(109, top, sketch.orange)


def _posteriors(sketch: _Sketch) -> None:
    sketch.curve(lambda t: 66 - 52 / (1 + math.exp(3.4 - 8 * t)), sketch.orange)
    sketch.curve(lambda t: 66 - 20 * math.exp(-(((t - 0.2) / 0.45) ** 2)), sketch.blue)
    sketch.curve(lambda t: 69 - 35 * math.exp(-7 * t), sketch.green)


def _survivors(sketch: _Sketch) -> None:
    for at in range(18):
        x, y, survives = 30 + 20 * (at % 6), 14 + 20 * (at // 6), at in (3, 8, 10, 15)
        sketch.box(x, y, 16, 16, sketch.blue if survives else sketch.colors.line)
        if not survives:
            sketch.line([(x + 5, y + 11), (x + 11, y + 5)], sketch.grey, 1.2)


def _vote(sketch: _Sketch) -> None:
    sketch.box(32, 20, 74, 18, sketch.orange)
    sketch.box(32, 46, 55, 18, sketch.blue)
    sketch.box(89, 46, 55, 18, sketch.blue)


def _residuals(sketch: _Sketch) -> None:
    sketch.line([(22, 64), (154, 20)], sketch.grey)
    for at, miss in enumerate((-12, 9, -9, 13, -11, 7, 14)):
        x, y = 34 + 18 * at, 60 - 6 * at
        sketch.line([(x, y), (x, y + miss)], sketch.orange, 1.4)
        sketch.dot(x, y + miss, sketch.blue)


def _star(sketch: _Sketch) -> None:
    columns = [(34 + 36 * at, 62, "") for at in range(4)]
    sketch.graph([(88, 20, sketch.orange), *columns], *((0, at) for at in range(1, 5)))


def _two_bells(sketch: _Sketch) -> None:
    for middle, height, color in ((66, 44, sketch.blue), (110, 48, sketch.orange)):
        sketch.bell(middle, 15, 61, height, color)
        for offset in (-13, -3, 4, 14):
            sketch.dot(middle + offset, 71, color, 2.5)


def _families(sketch: _Sketch) -> None:
    sketch.bell(40, 8, 66, 42, sketch.blue)
    for at, height in enumerate((20, 40, 32, 18, 7)):
        sketch.box(75 + 8 * at, 66 - height, 6, height, sketch.orange)
    sketch.box(126, 30, 14, 36, sketch.green)
    sketch.box(142, 48, 14, 18, sketch.green)


def _underflow(sketch: _Sketch) -> None:
    sketch.curve(lambda t: 68 - 54 * math.exp(-9 * t), sketch.orange)
    sketch.curve(lambda t: 14 + 40 * t, sketch.blue)


def _scores(sketch: _Sketch) -> None:
    for middle, y, color in ((74, 30, sketch.blue), (104, 56, sketch.orange)):
        sketch.line([(middle - 44, y), (middle + 44, y)], sketch.soft, 1.2)
        for at, offset in enumerate((-30, -19, -12, -7, -2, 2, 6, 11, 18, 29)):
            sketch.dot(middle + offset, y + 4.5 * math.sin(2.4 * at), color, 2.8)


def _diamond(sketch: _Sketch) -> None:
    nodes = [(36, 42, ""), (88, 20, ""), (88, 64, ""), (140, 42, sketch.blue)]
    sketch.graph(nodes, (0, 1), (0, 2), (1, 3), (2, 3))


def _common_effect(sketch: _Sketch) -> None:
    sketch.graph([(50, 22, sketch.orange), (126, 22, ""), (88, 62, sketch.blue)], (0, 2), (1, 2))


def _settling(sketch: _Sketch) -> None:
    sketch.line([(22, 42), (154, 42)], sketch.soft, 1.2)
    sketch.curve(lambda t: 42 + 26 * math.cos(34 * t) / (1 + 3 * t) ** 1.5, sketch.blue)


# By a bundled lesson's key, without its number.
_EMBLEMS: dict[str, Callable[[_Sketch], None]] = {
    "bayes-rule": _people,
    "who-wrote-it": _letter,
    "three-rules": _square,
    "odds": _scales,
    "bell-curve": _bell_height,
    "learning": _posteriors,
    "version-spaces": _survivors,
    "weighted-vote": _vote,
    "least-squares": _residuals,
    "independence": _star,
    "training": _two_bells,
    "likelihoods": _families,
    "logs": _underflow,
    "is-it-better": _scores,
    "reading-a-network": _diamond,
    "explaining-away": _common_effect,
    "sampling": _settling,
}
