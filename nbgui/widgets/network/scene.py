"""The shapes of a network's picture, in the canvas's own units."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from nbcore.arrays import Floats
from nbcore.networks.layout import BOX_WIDTH, STATE_HEIGHT, TITLE_HEIGHT, boxes
from nbcore.networks.network import Arrow, Network

_HEAD_LENGTH, _HEAD_WIDTH = 11, 4.5
_BENDS = (70, -70, 150, -150, 250, -250)
# As a share of the arrow's length. Any more, and it would loop.
_MOST_BEND = 0.65
_ALONG = np.linspace(0, 1, 25)[:, None]
# In a larger network there is no clear way round, and looking for one would slow a drag.
_MOST_NODES_AVOIDED = 40


@dataclass(frozen=True)
class Shaft:
    """An arrow's line, and the head at its end."""

    line: QPolygonF
    head: QPolygonF

    @classmethod
    def through(cls, points: list[QPointF]) -> "Shaft":
        back = QLineF(points[-1], points[-2])
        back.setLength(_HEAD_LENGTH)
        side = QPointF(back.dy(), -back.dx()) * (_HEAD_WIDTH / _HEAD_LENGTH)
        head = QPolygonF([points[-1], back.p2() + side, back.p2() - side])
        return cls(QPolygonF([*points[:-1], back.p2()]), head)

    def distance(self, point: QPointF) -> float:
        corners = np.array([(p.x(), p.y()) for p in (*self.line.toList(), self.head.at(0))])
        steps, offsets = np.diff(corners, axis=0), (point.x(), point.y()) - corners[:-1]
        share = (steps * offsets).sum(axis=1) / np.maximum(np.square(steps).sum(axis=1), 1e-9)
        return float(np.hypot(*(offsets - share.clip(0, 1)[:, None] * steps).T).min())


class Scene:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._corners = boxes(network)
        self.boxes = {
            name: QRectF(left, top, right - left, bottom - top)
            for name, (left, top, right, bottom) in zip(
                network.names, self._corners.tolist(), strict=True
            )
        }
        self.shafts: Mapping[Arrow, Shaft] = {arrow: self.shaft(arrow) for arrow in network.arrows}

    @property
    def bounds(self) -> QRectF:
        bounds = QRectF()
        for box in self.boxes.values():
            bounds |= box
        for shaft in self.shafts.values():
            bounds |= shaft.line.boundingRect()
        return bounds

    def state_box(self, name: str, place: int) -> QRectF:
        box = self.boxes[name]
        top = box.top() + TITLE_HEIGHT + 2 + place * STATE_HEIGHT
        return QRectF(box.left(), top, BOX_WIDTH, STATE_HEIGHT)

    def node_at(self, point: QPointF) -> str | None:
        return next((n for n, box in reversed(self.boxes.items()) if box.contains(point)), None)

    def state_at(self, name: str, point: QPointF) -> int | None:
        place = math.floor((point.y() - self.state_box(name, 0).top()) / STATE_HEIGHT)
        return place if 0 <= place < len(self.network[name].states) else None

    def arrow_at(self, point: QPointF, reach: float) -> Arrow | None:
        margin = reach + _HEAD_LENGTH
        near = {
            arrow: shaft.distance(point)
            for arrow, shaft in self.shafts.items()
            if shaft.line.boundingRect().adjusted(-margin, -margin, margin, margin).contains(point)
        }
        nearest = min(near, key=near.__getitem__, default=None)
        return nearest if nearest and near[nearest] <= reach else None

    def shaft(self, arrow: Arrow) -> Shaft:
        """Straight, or bent round the boxes that a straight line would run under."""
        start, end = (self.boxes[name] for name in arrow)
        straight = _straight(start, end)
        bend = self._bend(arrow, straight) if len(self.boxes) <= _MOST_NODES_AVOIDED else 0
        curve = _curve(start.center(), end.center(), bend).tolist() if bend else []
        points = [QPointF(x, y) for x, y in curve]
        points = [p for p in points if not _near(start, p) and not _near(end, p)]
        if not points:
            return Shaft.through(list(straight))
        return Shaft.through([edge_point(start, points[0]), *points, edge_point(end, points[-1])])

    def _bend(self, arrow: Arrow, straight: tuple[QPointF, QPointF]) -> int:
        if arrow[::-1] in self.network.arrows:
            return _BENDS[2]
        others = np.delete(self._corners, [self.network.places[name] for name in arrow], axis=0)
        if _is_clear(_curve(*straight, 0), others):
            return 0
        start, end = (self.boxes[name].center() for name in arrow)
        gentle = (bend for bend in _BENDS if abs(bend) < QLineF(start, end).length() * _MOST_BEND)
        return next((bend for bend in gentle if _is_clear(_curve(start, end, bend), others)), 0)


def _straight(start: QRectF, end: QRectF) -> tuple[QPointF, QPointF]:
    """From foot to head where the child is below, which keeps clear of its neighbours."""
    if end.top() - start.bottom() < 2 * _HEAD_LENGTH:
        return edge_point(start, end.center()), edge_point(end, start.center())
    lean = 0.42 * BOX_WIDTH * math.tanh((end.center().x() - start.center().x()) / BOX_WIDTH)
    return (
        QPointF(start.center().x() + lean, start.bottom()),
        QPointF(end.center().x() - lean, end.top() - 1),
    )


def _is_clear(points: Floats, corners: Floats) -> bool:
    inside = (points[:, None] > corners[:, :2] - 2) & (points[:, None] < corners[:, 2:] + 2)
    return not inside.all(axis=2).any()


def edge_point(box: QRectF, towards: QPointF) -> QPointF:
    """Where the line from the middle of the box leaves it."""
    step = towards - box.center()
    reach = max(abs(step.x()) / (box.width() / 2 + 1), abs(step.y()) / (box.height() / 2 + 1))
    return box.center() + step / max(reach, 1e-9)


def _near(box: QRectF, point: QPointF) -> bool:
    return box.adjusted(-_HEAD_LENGTH, -_HEAD_LENGTH, _HEAD_LENGTH, _HEAD_LENGTH).contains(point)


def _curve(start: QPointF, end: QPointF, bend: float) -> Floats:
    """Points on a parabola whose middle lies `bend` to one side of the straight line."""
    a, b = np.array([start.x(), start.y()]), np.array([end.x(), end.y()])
    sideways = (b - a)[::-1] * (1, -1) / max(math.dist(a, b), 1)
    points: Floats = a + _ALONG * (b - a) + 4 * _ALONG * (1 - _ALONG) * bend * sideways
    return points
