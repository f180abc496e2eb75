"""Copy and Save for a picture: under a button, and on a right click."""

from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPaintDevice, QPainter, QRegion
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from nbcore.files import atomic_writer
from nbgui import theme
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import icon_button, with_menu

COPY, SAVE = "Copy the picture", "Save the picture…"
_SHARPNESS = 2
_MARGIN = 16
_MOST_PIXELS = 16_000_000


class PictureMenu(QObject):
    """For a widget that paints itself. What is kept is in the light scheme, as for paper.

    The `button` lies in the picture's upper right corner if it `floats`; else put it in a layout.
    """

    endings: Mapping[str, str] = {"png": "PNG picture", "svg": "SVG drawing"}

    def __init__(self, picture: QWidget, name: str, *, floats: bool = True) -> None:
        super().__init__(picture)
        self.picture, self.name = picture, name
        self.button = icon_button("ellipsis", f"Copy or save the {name}")
        self.menu = with_menu(self.button, arrow=False)
        self.menu.addAction(COPY, self.copy)
        self.menu.addAction(SAVE, self._ask_where)
        picture.addActions(self.menu.actions())
        if picture.contextMenuPolicy() == Qt.ContextMenuPolicy.DefaultContextMenu:
            picture.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        if floats:
            self.button.setParent(picture)
            picture.installEventFilter(self)

    def copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.image())
        status.tell(self.picture, "Copied the picture.")

    def image(self) -> QImage:
        size = self._padded()
        scale = min(_SHARPNESS, (_MOST_PIXELS / max(size.width() * size.height(), 1)) ** 0.5)
        image = QImage(size * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(max(scale, 1))
        self._paint(image, min(scale, 1))
        return image

    def size(self) -> QSize:
        """Override this and `draw` to keep something else than what is on screen."""
        return self.picture.size()

    def draw(self, painter: QPainter) -> None:
        self.picture.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)

    def encoder(self, ending: str) -> Callable[[], bytes]:
        """Takes the picture as it is now. The function gives its file, and runs on a worker."""
        if ending == "svg":
            return partial(bytes, self._svg())
        image = self.image().convertToFormat(QImage.Format.Format_RGBA8888)
        return partial(_png, bytes(image.constBits()), image.width(), image.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.button.adjustSize()
            self.button.move(self.picture.width() - self.button.width() - 2, 2)
        return False

    def _ask_where(self) -> None:
        window = self.picture.window()

        def save(path: Path) -> None:
            if not (isValid(self) and self.menu.actions()[0].isEnabled()):
                status.tell(window, "Nothing was saved: the picture has gone meanwhile.")
                return
            ending = path.suffix.lower()[1:]
            encode = self.encoder(ending if ending in self.endings else "png")
            status.save(window, path, lambda _: _write(path, encode()))

        dialogs.ask_to_save(window, "Save the picture", self.endings, Path(self.name), save)

    def _padded(self) -> QSize:
        return self.size() + QSize(2 * _MARGIN, 2 * _MARGIN)

    def _svg(self) -> bytes:
        from PySide6.QtSvg import QSvgGenerator

        buffer, drawing = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        drawing.setOutputDevice(buffer)
        drawing.setSize(self._padded())
        drawing.setViewBox(QRect(QPoint(), self._padded()))
        drawing.setResolution(self.picture.logicalDpiY())
        drawing.setTitle(self.name)
        self._paint(drawing)
        return bytes(buffer.data().data())

    def _paint(self, device: QPaintDevice, scale: float = 1) -> None:
        is_in_the_way = self.button.parentWidget() is self.picture and self.button.isVisible()
        if is_in_the_way:
            self.button.hide()
        with theme.on_paper(), QPainter(device) as painter:
            painter.fillRect(0, 0, device.width(), device.height(), QColor(theme.scheme().page))
            painter.scale(scale, scale)
            painter.translate(_MARGIN, _MARGIN)
            self.draw(painter)
        if is_in_the_way:
            self.button.show()


def _png(rgba: bytes, width: int, height: int) -> bytes:
    """Not by Qt, whose objects no worker may touch."""
    import numpy as np
    from matplotlib.image import imsave  # Late, since the calculator needs neither.

    stream, pixels = BytesIO(), np.frombuffer(rgba, np.uint8).reshape(height, width, 4)
    imsave(stream, pixels, format="png")
    return stream.getvalue()


def _write(path: Path, data: bytes) -> None:
    with atomic_writer(path) as stream:
        stream.write(data)
