"""Shows a matplotlib drawing. It is rendered off the GUI thread, so it never stalls the window."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from nbgui import theme
from nbgui.plots import canvas
from nbgui.tasks import Job
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import button

_ENDINGS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF document"}
_SETTLE_MILLISECONDS = 40
_BUTTON_ROOM = 26


class Plot(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(160, 110)
        self.drawing: canvas.Drawing | None = None
        self.image = QImage()
        self._message = ""
        self._rendering = Job(self, "views")
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._timer.timeout.connect(self._render)
        self.menu = QMenu(self)
        self.menu.addAction("Save the plot…", self._ask_where)
        self.menu.addAction("Copy the plot", self._copy)
        self.button = button("⋯", self._offer_menu)
        self.button.setParent(self)
        self.button.setAccessibleName(f"Save or copy the {name}")
        self.button.setToolTip("Save or copy the plot")
        self.button.setFixedSize(_BUTTON_ROOM, 22)
        self.button.hide()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions(self.menu.actions())

    @property
    def is_current(self) -> bool:
        """Whether what is on screen is the latest drawing."""
        return not (self._timer.isActive() or self._rendering.running or self.image.isNull())

    def sizeHint(self) -> QSize:
        return QSize(400, 260)

    def draw(self, drawing: canvas.Drawing) -> None:
        self.drawing, self._message = drawing, "Drawing…"
        self._rendering.cancel()
        # A new caption may yet change this plot's size, and it would then be rendered twice.
        self._timer.start(_SETTLE_MILLISECONDS // 2)

    def say(self, message: str) -> None:
        """Show words in place of a plot."""
        self.drawing, self._message, self.image = None, message, QImage()
        self._rendering.cancel()
        self.button.hide()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.page))
            painter.drawImage(0, 0, self.image)
            if self.image.isNull():
                painter.setPen(QColor(colors.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(16, 0, -16, 0), flags, self._message)
            painter.setPen(QColor(colors.line))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.button.move(self.width() - self.button.width() - 2, 2)
        self._timer.start(_SETTLE_MILLISECONDS)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start(0)

    def event(self, event: QEvent) -> bool:
        redraw = theme.changed(event) or event.type() == QEvent.Type.DevicePixelRatioChange
        if redraw and self.isVisible():
            self._timer.start(0)
        return super().event(event)

    def _offer_menu(self) -> None:
        self.menu.popup(self.button.mapToGlobal(self.button.rect().bottomLeft()))

    def _size(self) -> canvas.Size:
        return self.width() - _BUTTON_ROOM // 2, self.height()

    def _render(self) -> None:
        if self.drawing is None or not self.isVisible():
            return
        ratio = self.devicePixelRatioF()
        render = partial(canvas.pixels, self.drawing, theme.scheme(), self._size(), ratio)
        self._rendering.start(lambda _: render(), partial(self._show, ratio))

    def _show(self, ratio: float, rgba: NDArray[np.uint8]) -> None:
        height, width, _ = rgba.shape
        self.image = QImage(rgba.data, width, height, QImage.Format.Format_RGBA8888).copy()
        self.image.setDevicePixelRatio(ratio)
        self.button.show()
        self.update()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.image)
        status.tell(self, "Copied the plot.")

    def _ask_where(self) -> None:
        if self.drawing is not None:
            save = partial(self._save, self.drawing)
            dialogs.ask_to_save(self, "Save the plot", _ENDINGS, Path(self.accessibleName()), save)

    def _save(self, drawing: canvas.Drawing, path: Path) -> None:
        size = self._size()
        status.save(self, path, lambda _: canvas.save(drawing, size, path))
