"""Paints a network's arrows, boxes and bars."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from nbcore.formatting import UNDEFINED
from nbcore.networks.exact import Beliefs
from nbcore.networks.layout import BOX_WIDTH, TITLE_HEIGHT
from nbcore.networks.network import Node
from nbcore.wording.networks import chance_text
from nbgui import theme
from nbgui.colors import mixed
from nbgui.widgets.icons import paint_icon
from nbgui.widgets.network.marks import ArrowMark
from nbgui.widgets.network.scene import Scene, Shaft
from nbgui.widgets.painting import BAR_RADIUS, TILE_RADIUS

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_PAD = 9
_OBSERVED = "observed"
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
        self._ink, self._accent = QColor(colors.text), QColor(colors.accent)
        self._edge = mixed(colors.soft, colors.edge, 0.4)
        # Pale enough for the text on them.
        self._bar = QColor(mixed(colors.field, colors.bar, 0.42))
        self._track = QColor(mixed(colors.field, colors.bar, 0.08))
        self._plain, self._bold = _font(painter, 12, False), _font(painter, 12, True)
        self._small, self._tag = _font(painter, 10, False), _font(painter, 11, False)

    def arrows(self, shafts: Iterable[Shaft]) -> None:
        # A hairline is many times faster to draw, and no different from afar.
        color = QColor(self._colors.edge)
        color.setAlpha(255 if self._zoom > _ZOOM_FOR_NAMES else 110)
        self._shafts(shafts, QPen(color, 1.4 if self._zoom > 0.7 else 0))

    def marked_arrow(self, shaft: Shaft, mark: ArrowMark) -> None:
        color, style = _ARROW_STYLES[mark]
        self._shafts([shaft], QPen(QColor(self._colors.class_color(color)), self._wide(3.2), style))

    def chosen_arrow(self, shaft: Shaft) -> None:
        self._shafts([shaft], QPen(self._accent, self._wide(3)))

    def node(self, node: Node, beliefs: Beliefs | None, observed: str | None) -> None:
        painter, box = self._painter, self._scene.boxes[node.name]
        colors, is_near = self._colors, self._zoom >= ZOOM_FOR_STATES
        # From afar, only its fill and its outline tell an observed node.
        painter.setPen(
            QPen(QColor(colors.accent if observed else self._edge), int(self._zoom >= 1))
        )
        painter.setBrush(QColor(colors.tint if observed else colors.field))
        painter.drawRoundedRect(box, TILE_RADIUS, TILE_RADIUS)
        # A lesson's question leaves the node that it asks about out of the beliefs.
        known = beliefs.marginals.get(node.name) if beliefs else None
        chances = [0] * len(node.states) if known is None else known.tolist()
        blank = "?" if beliefs else UNDEFINED
        for place, (state, chance) in enumerate(zip(node.states, chances, strict=True)):
            track = self._scene.state_box(node.name, place).adjusted(5, 1, -5, -1)
            if not observed:
                self._fill(track, self._track)
            self._fill(track.adjusted(0, 0, (chance - 1) * track.width(), 0), self._bar)
            if is_near:
                is_exact = beliefs is None or beliefs.is_exact or observed is not None
                figure = blank if known is None else chance_text(chance, is_exact)
                self._state(track, state, figure, state == observed)
        if self._zoom >= _ZOOM_FOR_NAMES:
            self._title(box, node.name, is_observed=observed is not None)

    def outline(self, box: QRectF, width: float, style: Qt.PenStyle) -> None:
        self._painter.setPen(QPen(self._accent, self._wide(width), style))
        self._painter.setBrush(_NO_BRUSH)
        radius = TILE_RADIUS if box.height() > TITLE_HEIGHT else BAR_RADIUS
        self._painter.drawRoundedRect(box, radius, radius)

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
        width = QFontMetricsF(self._tag).horizontalAdvance(text) + 14
        # It ends short of the middle, where the handle is.
        pill = QRectF(min(-6, BOX_WIDTH / 2 - 12 - width), -1, width, 17)
        painter.setPen(_NO_PEN)
        painter.setBrush(self._ink)
        painter.drawRoundedRect(pill, 8, 8)
        painter.setPen(QColor(self._colors.page))
        painter.setFont(self._tag)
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

    def _fill(self, box: QRectF, color: QColor) -> None:
        if self._zoom < ZOOM_FOR_STATES:  # Far quicker, and no different from afar.
            self._painter.fillRect(box, color)
        else:
            self._painter.setPen(_NO_PEN)
            self._painter.setBrush(color)
            self._painter.drawRoundedRect(box, BAR_RADIUS, BAR_RADIUS)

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
            room.adjust(3 - _PAD, 0, _PAD - 3, 0)
            # As large as fits, within reason.
            width = max(QFontMetricsF(font).horizontalAdvance(name), 1)
            font = _font(self._painter, min(max(int(12 * room.width() / width), 15), 21), False)
        elif is_observed:
            needed = QFontMetricsF(font).horizontalAdvance(name) + _PAD
            if needed + QFontMetricsF(self._small).horizontalAdvance(_OBSERVED) <= room.width():
                room = self._beside(room, _OBSERVED, self._small, self._accent)
        self._write(room, name, font)

    def _state(self, track: QRectF, state: str, figure: str, is_observed: bool) -> None:
        font = self._bold if is_observed else self._plain
        room = self._beside(track.adjusted(4, 0, -4, 0), figure, font, self._ink)
        if is_observed:
            paint_icon(self._painter, room.adjusted(0, 2, 0, -2), "check", "text")
            room.setLeft(room.left() + room.height())
        self._write(room, state, font)

    def _beside(self, room: QRectF, text: str, font: QFont, ink: QColor) -> QRectF:
        """Write at the right-hand end, and give the room that is left."""
        self._painter.setPen(ink)
        self._painter.setFont(font)
        self._painter.drawText(room, _RIGHT, text)
        return room.adjusted(0, 0, -QFontMetricsF(font).horizontalAdvance(text) - 4, 0)

    def _write(self, room: QRectF, text: str, font: QFont) -> None:
        self._painter.setPen(self._ink)
        self._painter.setFont(font)
        shown = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room.width())
        self._painter.drawText(room, _LEFT, shown)


def _font(painter: QPainter, pixels: int, bold: bool) -> QFont:
    font = QFont(painter.font())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted letters have widths that do not scale with the zoom.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
