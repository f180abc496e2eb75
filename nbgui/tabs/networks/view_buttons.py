"""The strip at the canvas's right edge: find a node, zoom, and keep the picture."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame

from nbgui.tabs.networks.canvas import ZOOM_STEP, Canvas
from nbgui.tabs.networks.node_finder import NodeFinder
from nbgui.widgets.buttons import icon_button
from nbgui.widgets.layout import down

_GAP = 8


class ViewButtons(QFrame):
    """It lies over the canvas, which keeps a fitted network clear of it."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.setProperty("surface", "popover")
        self.finder = NodeFinder("search", "Go to a node", lambda: canvas.scene.network.names)
        self.finder.chosen.connect(self._go_to)
        buttons = (
            self.finder.button,
            icon_button("zoom-in", "Zoom in (+)", partial(canvas.zoom_by, ZOOM_STEP)),
            icon_button("zoom-out", "Zoom out (−)", partial(canvas.zoom_by, 1 / ZOOM_STEP)),
            icon_button("maximize", "Show the whole network (0)", canvas.fit),
            canvas.keeping.button,
        )
        self.setLayout(down(*buttons, spacing=0))
        canvas.installEventFilter(self)
        canvas.inquiry.changed.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.adjustSize()
            self._canvas.setContentsMargins(0, 0, self.width(), 0)
            room = self._canvas.size() - self.size()
            self.move(room.width() - _GAP, room.height() - _GAP)
        return False

    def event(self, event: QEvent) -> bool:
        """A click beside a button, or on one that is off, is not one on the canvas."""
        is_click = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        return is_click or super().event(event)

    def _follow(self) -> None:
        self.setVisible(bool(self._canvas.inquiry.network))

    def _go_to(self, name: str) -> None:
        self._canvas.go_to(name)
        self._canvas.setFocus()
