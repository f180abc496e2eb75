"""The network view on which nodes and arrows are also added, moved and deleted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu

from nbcore.networks.editing import move_nodes
from nbcore.networks.layout import BOX_WIDTH, NEW_HEIGHT, TITLE_HEIGHT
from nbcore.networks.network import Arrow
from nbgui.tabs.networks import edits
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.wheel import NOTCH, Strokes
from nbgui.widgets.network.painting import NetworkPainter
from nbgui.widgets.network.scene import Shaft, edge_point
from nbgui.widgets.network.view import NetworkView

_Key = Qt.Key
ZOOM_STEP = 1.25
_HANDLE_PIXELS = 8
_NUDGES = {
    _Key.Key_Left: QPointF(-10, 0),
    _Key.Key_Right: QPointF(10, 0),
    _Key.Key_Up: QPointF(0, -10),
    _Key.Key_Down: QPointF(0, 10),
}


@dataclass
class _Drag:
    """`start` and `now` are in the widget's pixels. It is a click until it `has_moved`."""

    kind: Literal["pan", "node", "arrow"]
    node: str
    start: QPointF
    now: QPointF
    has_moved: bool = False


class Canvas(NetworkView):
    # The user wants to type the current node's name.
    naming = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document.inquiry, is_framed=False)
        self._document = document
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.DefaultContextMenu)
        self._drag: _Drag | None = None
        self._strokes = Strokes()
        self._was_click_to_zoom = False
        self.current_arrow: Arrow | None = None
        document.touched.connect(self._let_go)
        document.replaced.connect(self._start_over)

    def add_node(self, position: QPointF | None = None) -> None:
        point = self.camera.to_scene(position or QRectF(self.rect()).center())
        # The picture must not jump from under the pointer.
        self.camera.is_fitted &= position is None
        near = (
            point.x() - BOX_WIDTH / 2,
            point.y() - (NEW_HEIGHT if position is None else TITLE_HEIGHT) / 2,
        )
        if name := edits.add_node(self._document, near):
            self.go_to(name)
            self.naming.emit()

    def zoom_by(self, factor: float) -> None:
        """About the current node, if it is in view."""
        about = self.place_of(self.current) if self.current else QPointF(-1, -1)
        window = QRectF(self.rect())
        self.camera.zoom_by(factor, about if window.contains(about) else window.center())
        self.update()

    def handle_of(self, name: str) -> QPointF:
        """Where in the widget an arrow from the node is pulled."""
        box = self.camera.transform.mapRect(self.scene.boxes[name])
        return QPointF(box.center().x(), box.bottom() + _HANDLE_PIXELS / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        under = self._under(position)
        if is_left and (source := self._handle_at(position)):
            self._drag = _Drag("arrow", source, position, position)
        elif is_left and under:
            self._drag = _Drag("node", under[0], position, position)
        elif event.button() != Qt.MouseButton.RightButton:
            self._drag = _Drag("pan", "", position, position)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag, position = self._drag, event.position()
        if drag is None:
            if self._handle_at(position):
                self.setCursor(Qt.CursorShape.CrossCursor)
            else:
                super().mouseMoveEvent(event)
        elif drag.has_moved or _apart(position, drag.start) >= QApplication.startDragDistance() / 2:
            step, drag.now, drag.has_moved = position - drag.now, position, True
            self._continue(drag, step)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag is None:
            return
        if not drag.has_moved:
            self._click(event, drag)
        elif drag.kind == "node":
            corner = self.scene.boxes[drag.node].topLeft()
            edits.move_node(self._document, drag.node, (corner.x(), corner.y()))
            self.set_current(drag.node)
        elif drag.kind == "arrow" and (child := self._target(drag)):
            edits.add_arrow(self._document, drag.node, child)
            self.set_current(child)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._was_click_to_zoom and self.is_readable:
            return  # The first click has put something else under the pointer.
        under = self._under(event.position())
        if under and under[1] is None:
            self.naming.emit()
        elif under or self._handle_at(event.position()) or self.current_arrow:
            self.mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.add_node(event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. A touchpad pans, or with Ctrl zooms."""
        if (step := self._strokes.pan_of(event)) is not None:
            self.camera.pan(step)
        else:
            self.camera.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / NOTCH), event.position())
        self.update()

    def event(self, event: QEvent) -> bool:
        """macOS sends a pinch as a gesture."""
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.camera.zoom_by(1 + event.value(), event.position())
            self.update()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        commands: dict[int, Callable[[], object]] = {
            _Key.Key_Delete: self._delete,
            _Key.Key_Backspace: self._delete,
            _Key.Key_Insert: self.add_node,
            _Key.Key_F2: self.naming.emit,
            _Key.Key_Escape: self._let_go,
            _Key.Key_Plus: partial(self.zoom_by, ZOOM_STEP),
            _Key.Key_Equal: partial(self.zoom_by, ZOOM_STEP),
            _Key.Key_Minus: partial(self.zoom_by, 1 / ZOOM_STEP),
            _Key.Key_0: self.fit,
        }
        if key in commands:
            commands[key]()
        elif key in _NUDGES and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._nudge(_NUDGES[_Key(key)])
        else:
            self.current_arrow = None
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        position = QPointF(event.pos())
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._choose_at(position)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.current_arrow:
            menu.addAction("&Delete this arrow", self._delete)
        elif self.current:
            menu.addAction("&Rename this node", self.naming.emit)
            menu.addAction("&Delete this node", self._delete)
        else:
            menu.addAction("&Add a node here", partial(self.add_node, position))
        menu.addSeparator()
        menu.addActions(self.keeping.menu.actions())
        menu.popup(event.globalPos())

    def _hint(self) -> str:
        network = self.scene.network
        if not network:
            return "Double-click anywhere to add a node, or press Add node."
        if len(network) > 1 and not network.arrows:
            return "To draw an arrow, drag the round handle under a node onto another node."
        return super()._hint()

    def _paint_cursors(self, painter: NetworkPainter) -> None:
        super()._paint_cursors(painter)
        if self.current_arrow:
            painter.chosen_arrow(self.scene.shafts[self.current_arrow])
        elif self.current:
            painter.outline(self.scene.boxes[self.current], 2, Qt.PenStyle.SolidLine)
        drag = self._drag
        if drag and drag.kind == "arrow" and drag.has_moved:
            tip = self.camera.to_scene(drag.now)
            painter.chosen_arrow(Shaft.through([edge_point(self.scene.boxes[drag.node], tip), tip]))
            if target := self._target(drag):
                painter.outline(self.scene.boxes[target], 2, Qt.PenStyle.DashLine)
        else:
            for name in self._with_handles():
                middle = self.camera.to_scene(self.handle_of(name))
                painter.handle(middle, _HANDLE_PIXELS / self.camera.zoom)

    def _with_handles(self) -> list[str]:
        near = (self._hovered and self._hovered[0], self.current) if self.is_readable else ()
        return [name for name in near if name]

    def _handle_at(self, position: QPointF) -> str | None:
        near = (
            n
            for n in self._with_handles()
            if _apart(self.handle_of(n), position) <= _HANDLE_PIXELS + 1
        )
        return next(near, None)

    def _target(self, drag: _Drag) -> str | None:
        under = self._under(drag.now)
        return under[0] if under and under[0] != drag.node else None

    def _continue(self, drag: _Drag, step: QPointF) -> None:
        if drag.kind == "pan":
            self.camera.pan(step)
        elif drag.kind == "node":
            self.camera.is_fitted = False
            network, shift = self._document.network, (drag.now - drag.start) / self.camera.zoom
            x, y = network[drag.node].position or (0, 0)
            position = (round(x + shift.x()), round(y + shift.y()))
            self._show_network(move_nodes(network, {drag.node: position}))
        self.update()

    def _click(self, event: QMouseEvent, drag: _Drag) -> None:
        self._was_click_to_zoom = not self.is_readable
        if drag.kind == "arrow":
            self.set_current(drag.node)
        else:
            self._choose_at(event.position())
            super().mouseReleaseEvent(event)

    def _choose_at(self, position: QPointF) -> None:
        under, point = self._under(position), self.camera.to_scene(position)
        self.current_arrow = None if under else self.scene.arrow_at(point, 6 / self.camera.zoom)
        self.set_current(under[0] if under else self.current_arrow and self.current_arrow[1])

    def _delete(self) -> None:
        if self.current_arrow:
            edits.delete_arrow(self._document, *self.current_arrow)
            self.set_current(None)
        elif self.current:
            edits.delete_node(self._document, self.current)

    def _nudge(self, step: QPointF) -> None:
        if self.current:
            corner = self.scene.boxes[self.current].topLeft() + step
            self.camera.is_fitted = False
            edits.move_node(self._document, self.current, (corner.x(), corner.y()), merge=True)
            self.reveal(self.current)

    def _let_go(self) -> None:
        """Give up a drag, and the chosen arrow, which a change may be about to remove."""
        self._drag = self.current_arrow = None
        self._follow()

    def _start_over(self) -> None:
        self.set_current(next(iter(self.scene.network.order), None))
        self.fit()


def _apart(a: QPointF, b: QPointF) -> float:
    return QLineF(a, b).length()
