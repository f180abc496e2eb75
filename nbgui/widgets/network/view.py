"""Shows an inquiry's network. A click on a state, or Space, observes it."""

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from nbcore.formatting import figure
from nbcore.networks.editing import counterpart
from nbcore.networks.network import Network
from nbgui import theme
from nbgui.widgets.items import CHOOSING_KEYS
from nbgui.widgets.network.camera import Camera
from nbgui.widgets.network.inquiry import Inquiry
from nbgui.widgets.network.marks import Marks
from nbgui.widgets.network.painting import ZOOM_FOR_STATES, NetworkPainter
from nbgui.widgets.network.scene import Scene
from nbgui.widgets.painting import TILE_RADIUS, paint_bar, paint_focus
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.text import tooltip

_Key = Qt.Key
_STATES_IN_A_TIP = 15
_MESSAGE_PIXELS = 100
# Room for a tag under a node, too.
_PICTURE_MARGIN = 16


class _WholeNetwork(PictureMenu):
    """Keeps every node at its full size, whatever is in view."""

    def __init__(self, view: "NetworkView", *, floats: bool) -> None:
        super().__init__(view, "network", floats=floats)
        self._view = view

    def size(self) -> QSize:
        return self._bounds().size().toSize()

    def draw(self, painter: QPainter) -> None:
        bounds = self._bounds()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-bounds.topLeft())
        self._view.paint_network(NetworkPainter(painter, self._view.scene, 1), bounds)

    def _bounds(self) -> QRectF:
        return self._view.scene.bounds + QMarginsF(*[_PICTURE_MARGIN] * 4)


class NetworkView(QWidget):
    """`current` is the node that the keyboard is on."""

    current_changed = Signal()

    def __init__(self, inquiry: Inquiry, *, is_framed: bool = True) -> None:
        """Unless it `is_framed`, the owner gives it a background, and places `keeping.button`."""
        super().__init__()
        self._is_framed = is_framed
        self.keeping = _WholeNetwork(self, floats=is_framed)
        self.inquiry = inquiry
        self.scene = Scene(inquiry.network)
        self.camera = Camera()
        self.marks = Marks()
        self.current: str | None = None
        self._current_state = 0
        self._shows_cursor = False
        self._hovered: tuple[str, int | None] | None = None
        self.setAccessibleName("The network. Arrow keys choose a state, and Space observes it")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 180)
        inquiry.changed.connect(self._follow)
        inquiry.moved.connect(self._follow)

    @property
    def is_readable(self) -> bool:
        return self.camera.zoom >= ZOOM_FOR_STATES

    def sizeHint(self) -> QSize:
        return QSize(480, 360)

    def set_marks(self, marks: Marks) -> None:
        self.marks = marks
        self.update()

    def set_current(self, name: str | None) -> None:
        if name != self.current:
            self.current, self._current_state = name, 0
            self.current_changed.emit()
        self.update()

    def fit(self) -> None:
        self.camera.fit(self.scene.bounds, QRectF(self.contentsRect()))
        self.update()

    def reveal(self, name: str) -> None:
        self.camera.reveal(self.scene.boxes[name], QRectF(self.rect()))
        self.update()

    def go_to(self, name: str) -> None:
        """Make the node current, and zoom in on it if it is too small to read."""
        self.set_current(name)
        if self.is_readable:
            self.reveal(name)
        else:
            self.camera.close_in(self.scene.boxes[name], QRectF(self.rect()))

    def place_of(self, name: str, state: str | None = None) -> QPointF:
        """Where in the widget a state's bar is, or else the node's name."""
        place = -1 if state is None else self.scene.network[name].states.index(state)
        return self.camera.transform.map(self.scene.state_box(name, place).center())

    def reading(self, name: str) -> str:
        """A node's bars in words, for a tooltip or a screen reader."""
        node, beliefs = self.inquiry.network[name], self.inquiry.beliefs
        lines, known = [name], beliefs.marginals.get(name) if beliefs else None
        for place, state in enumerate(node.states[:_STATES_IN_A_TIP]):
            chance = "" if known is None else f": {figure(known[place], 6)}"
            seen = " (observed)" if self.inquiry.evidence.get(name) == state else ""
            lines.append(f"{state}{chance}{seen}")
        return "\n".join(lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        with QPainter(self) as painter:
            if self._is_framed:
                paint_bar(painter, self.rect(), colors.panel, TILE_RADIUS)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.camera.transform)
            strokes = NetworkPainter(painter, self.scene, self.camera.zoom)
            self.paint_network(
                strokes, painter.transform().inverted()[0].mapRect(QRectF(self.rect()))
            )
            self._paint_cursors(strokes)
            painter.resetTransform()
            if hint := self._hint():
                self._paint_hint(painter, hint)
            if self.hasFocus() and self._shows_cursor:
                paint_focus(painter, self.rect(), TILE_RADIUS)

    def paint_network(self, painter: NetworkPainter, in_view: QRectF) -> None:
        scene, marks, inquiry = self.scene, self.marks, self.inquiry
        painter.arrows(shaft for arrow, shaft in scene.shafts.items() if arrow not in marks.arrows)
        for arrow, mark in marks.arrows.items():
            if all(name in scene.boxes for name in arrow):
                painter.marked_arrow(scene.shafts.get(arrow) or scene.shaft(arrow), mark)
        for node in scene.network:
            if in_view.intersects(scene.boxes[node.name]):
                painter.node(node, inquiry.beliefs, inquiry.evidence.get(node.name))
        for name, state in marks.drawn.items():
            if name in scene.boxes and state in scene.network[name].states:
                painter.drawn_state(name, state)
        for name in marks.tags.keys() & scene.boxes.keys():
            painter.tag(name, marks.tags[name])

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        self._shows_cursor = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A message that comes or goes below must not move the states from under the pointer.
        only_slightly = abs(event.size().height() - event.oldSize().height()) < _MESSAGE_PIXELS
        can_stay = only_slightly and event.size().width() == event.oldSize().width()
        shown = self.camera.transform.mapRect(self.scene.bounds)
        is_whole = QRectF(self.rect()).contains(shown)
        if self.camera.is_fitted:
            if not (can_stay and is_whole):
                self.fit()
        elif not (can_stay or is_whole) and QRectF(QPointF(), event.oldSize()).contains(shown):
            self.fit()
        elif not (can_stay or is_whole):  # What was in the middle stays there.
            change = event.size() - event.oldSize()
            self.camera.pan(QPointF(change.width(), change.height()) / 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hovered = self._under(event.position())
        if hovered != self._hovered:
            self._hovered = hovered
            self.update()
        on_state = hovered is not None and hovered[1] is not None
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if on_state else shapes.ArrowCursor)

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._shows_cursor = False
        under = self._under(event.position())
        if event.button() == Qt.MouseButton.LeftButton and under:
            self.set_current(under[0])
            if not self.is_readable:
                self.go_to(under[0])
            elif under[1] is not None:
                self._current_state = under[1]
                self._toggle(under[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down):
            self._step(-1 if key in (_Key.Key_Left, _Key.Key_Up) else 1, key)
        elif key in CHOOSING_KEYS and self.current:
            self._shows_cursor = True
            self._toggle(self.current)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            under = self._under(QPointF(event.pos()))
            text = tooltip(self.reading(under[0])) if under else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def _hint(self) -> str:
        return "" if self.is_readable else "Click a node to zoom in on it."

    def _follow(self) -> None:
        self._show_network(self.inquiry.network)
        self._describe()

    def _show_network(self, network: Network) -> None:
        old = self.scene.network
        if network is not old:
            self.scene, self._hovered = Scene(network), None
            if self.camera.is_fitted:
                self.fit()
            self.set_current(self.current and counterpart(self.current, old.names, network.names))
            if self.current and self._current_state >= len(network[self.current].states):
                self._current_state = 0
        self.update()

    def _under(self, position: QPointF) -> tuple[str, int | None] | None:
        point = self.camera.to_scene(position)
        name = self.scene.node_at(point)
        return None if name is None else (name, self.scene.state_at(name, point))

    def _toggle(self, name: str) -> None:
        self.inquiry.toggle(name, self.scene.network[name].states[self._current_state])

    def _step(self, step: int, key: int) -> None:
        """Left and Right go through the nodes, parents first; Up and Down through the states."""
        network = self.scene.network
        if not network:
            return
        self._shows_cursor = True
        name = self.current or network.order[0]
        if self.current and key in (_Key.Key_Up, _Key.Key_Down):
            self._current_state = (self._current_state + step) % len(network[name].states)
        elif self.current:
            name = network.order[(network.order.index(name) + step) % len(network)]
        self.go_to(name)
        self._describe()

    def _describe(self) -> None:
        if self.current:
            state = self.scene.network[self.current].states[self._current_state]
            self.setAccessibleDescription(f"On {state}, of {self.reading(self.current)}")
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.ValueChanged))

    def _paint_hint(self, painter: QPainter, hint: str) -> None:
        """On a patch of the background, since the network may lie under it."""
        colors, align = theme.scheme(), Qt.AlignmentFlag
        side = align.AlignBottom | align.AlignLeft if self.scene.network else align.AlignCenter
        room, flags = self.contentsRect().adjusted(16, 8, -16, -8), side | Qt.TextFlag.TextWordWrap
        painter.setFont(theme.font("caption", body=self.font()))
        paint_bar(
            painter, painter.boundingRect(room, flags, hint).adjusted(-4, -2, 4, 2), colors.panel
        )
        painter.setPen(QColor(colors.muted))
        painter.drawText(room, flags, hint)

    def _paint_cursors(self, painter: NetworkPainter) -> None:
        if self._hovered and self._hovered[1] is not None:
            row = self.scene.state_box(self._hovered[0], self._hovered[1])
            painter.outline(row.adjusted(3, 0, -3, 0), 1, Qt.PenStyle.SolidLine)
        if self.current and self.hasFocus() and self._shows_cursor:
            row = self.scene.state_box(self.current, self._current_state)
            painter.outline(row.adjusted(3, 0, -3, 0), 2, Qt.PenStyle.DotLine)
