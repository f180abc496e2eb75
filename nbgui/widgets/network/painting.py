"""Paints a network's arrows, boxes and bars."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from nbcore.formatting import UNDEFINED, percent
from nbcore.networks.exact import Beliefs
from nbcore.networks.layout import BOX_WIDTH, TITLE_HEIGHT
from nbcore.networks.network import Node
from nbgui import theme
from nbgui.widgets.network.marks import ArrowMark
from nbgui.widgets.network.scene import Scene, Shaft

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_PAD = 7
# Below these zooms, the states' and then the nodes' names are too small to read.
ZOOM_FOR_STATES, _ZOOM_FOR_NAMES = 0.42, 0.17
# Each mark has a class colour, and a line of its own for those who cannot tell the colours.
_ARROW_STYLES = {
    "open": (2, Qt.PenStyle.SolidLine),
    "blocked": (5, Qt.PenStyle.DotLine),
    "cycle": (5, Qt.PenStyle.DashLine),
}


class NetworkPainter:
    """Lives for one paint event. The painter is already scaled by `zoom`."""

    def __init__(self, painter: QPainter, scene: Scene, zoom: float) -> None:
        self._painter, self._scene, self._zoom = painter, scene, zoom
        self._colors = colors = theme.scheme()
        self._ink, self._muted = QColor(colors.text), QColor(colors.muted)
        self._accent = QColor(colors.accent)
        self._bar = QColor(colors.accent)
        self._bar.setAlpha(95)
        self._plain, self._bold = _font(painter, 12, False), _font(painter, 12, True)
        self._small = _font(painter, 10, False)

    def arrows(self, shafts: Iterable[Shaft]) -> None:
        # A hairline is many times faster to draw, and no different from afar.
        color = QColor(self._muted)
        color.setAlpha(255 if self._zoom > _ZOOM_FOR_NAMES else 110)
        self._shafts(shafts, QPen(color, 1.4 if self._zoom > 0.7 else 0))

    def marked_arrow(self, shaft: Shaft, mark: ArrowMark) -> None:
        color, style = _ARROW_STYLES[mark]
        self._shafts([shaft], QPen(QColor(self._colors.class_color(color)), self._wide(3.2), style))

    def chosen_arrow(self, shaft: Shaft) -> None:
        self._shafts([shaft], QPen(self._accent, self._wide(3)))

    def node(self, node: Node, beliefs: Beliefs | None, observed: str | None) -> None:
        painter, box = self._painter, self._scene.boxes[node.name]
        painter.setPen(QPen(self._muted, 0))
        painter.setBrush(QColor(self._colors.tint if observed else self._colors.panel))
        painter.drawRoundedRect(box, 5, 5)
        chances = beliefs.marginals[node.name].tolist() if beliefs else [0] * len(node.states)
        for place, chance in enumerate(chances):
            track = self._scene.state_box(node.name, place).adjusted(4, 1, -4, -1)
            painter.fillRect(track, self._colors.page)
            painter.fillRect(track.adjusted(0, 0, (chance - 1) * track.width(), 0), self._bar)
            if self._zoom >= ZOOM_FOR_STATES:
                figure = UNDEFINED if beliefs is None else _figure(chance, beliefs, observed)
                self._state(track, node.states[place], figure, node.states[place] == observed)
        if self._zoom >= _ZOOM_FOR_NAMES:
            self._title(box, node.name, is_observed=observed is not None)

    def outline(self, box: QRectF, width: float, style: Qt.PenStyle) -> None:
        self._painter.setPen(QPen(self._accent, self._wide(width), style))
        self._painter.setBrush(_NO_BRUSH)
        self._painter.drawRoundedRect(box, 4, 4)

    def drawn_state(self, name: str, state: str) -> None:
        row = self._scene.state_box(name, self._scene.network[name].states.index(state))
        self.outline(row.adjusted(3, 0, -3, 0), 2, Qt.PenStyle.SolidLine)
        tip = QPointF(row.left() + 1, row.center().y())
        self._painter.setBrush(self._accent)
        self._painter.drawPolygon([tip, tip + QPointF(-10, -6), tip + QPointF(-10, 6)])

    def tag(self, name: str, text: str) -> None:
        """Under the box, clear of the arrowheads, and readable at any zoom."""
        painter = self._painter
        painter.save()
        painter.translate(self._scene.boxes[name].bottomLeft())
        painter.scale(*[max(1, 0.85 / self._zoom)] * 2)
        width = QFontMetricsF(self._bold).horizontalAdvance(text) + 14
        # It ends short of the middle, where the handle is.
        pill = QRectF(min(-6, BOX_WIDTH / 2 - 12 - width), -1, width, 17)
        painter.setPen(_NO_PEN)
        painter.setBrush(self._ink)
        painter.drawRoundedRect(pill, 8, 8)
        painter.setPen(QColor(self._colors.page))
        painter.setFont(self._bold)
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()

    def handle(self, middle: QPointF, radius: float) -> None:
        """The knob from which an arrow is pulled."""
        painter, unit = self._painter, radius / 2
        painter.setPen(_NO_PEN)
        painter.setBrush(self._accent)
        painter.drawEllipse(middle, radius, radius)
        painter.setPen(QPen(QColor(self._colors.on_accent), radius / 5))
        for x, y in ((0, -unit), (-unit, 0), (unit, 0)):
            painter.drawLine(middle + QPointF(x, y), middle + QPointF(0, unit))

    def _wide(self, width: float) -> float:
        return width / min(self._zoom * 1.3, 1)

    def _shafts(self, shafts: Iterable[Shaft], pen: QPen) -> None:
        painter, listed = self._painter, list(shafts)
        painter.setPen(pen)
        for shaft in listed:
            painter.drawPolyline(shaft.line)
        pen.setStyle(Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.setBrush(pen.color())
        for shaft in listed:
            painter.drawPolygon(shaft.head)

    def _title(self, box: QRectF, name: str, *, is_observed: bool) -> None:
        room = QRectF(box.left() + _PAD, box.top() + 1, box.width() - 2 * _PAD, TITLE_HEIGHT)
        font = self._bold
        if self._zoom < ZOOM_FOR_STATES:
            font = _font(self._painter, 21, False)
        elif is_observed:
            room = self._beside(room, "observed", self._small)
        self._write(room, name, font)

    def _state(self, track: QRectF, state: str, figure: str, is_observed: bool) -> None:
        font = self._bold if is_observed else self._plain
        room = self._beside(track.adjusted(3, 0, -3, 0), figure, font)
        self._write(room, f"✓ {state}" if is_observed else state, font)

    def _beside(self, room: QRectF, text: str, font: QFont) -> QRectF:
        """Write at the right-hand end, and give the room that is left."""
        self._painter.setPen(self._ink)
        self._painter.setFont(font)
        self._painter.drawText(room, _RIGHT, text)
        return room.adjusted(0, 0, -QFontMetricsF(font).horizontalAdvance(text) - 4, 0)

    def _write(self, room: QRectF, text: str, font: QFont) -> None:
        self._painter.setPen(self._ink)
        self._painter.setFont(font)
        shown = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        self._painter.drawText(room, _LEFT, shown)


def _figure(chance: float, beliefs: Beliefs, observed: str | None) -> str:
    text = percent(chance, 2 if 0 < min(chance, 1 - chance) < 0.01 else 1)
    return text if beliefs.is_exact or observed else f"≈ {text}"


def _font(painter: QPainter, pixels: int, bold: bool) -> QFont:
    font = QFont(painter.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    # Hinted letters have widths that do not scale with the zoom.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
