"""Lucide's icons, read from its package and painted in the colours of the scheme in force."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from nbgui import theme

if TYPE_CHECKING:
    from zipfile import ZipFile

    from PySide6.QtGui import QImage

Ink = Literal["muted", "text", "accent", "on_accent", "warning", "edge"]
SIZE = 16
_are_held_back = False


def hold_back(is_on: bool) -> None:
    """Meanwhile icons are blank: opening their archive would delay the window's first paint."""
    global _are_held_back
    _are_held_back = is_on


@cache
def icon(name: str, ink: Ink = "muted") -> QIcon:
    return QIcon(_Engine(name, ink))


def paint_icon(painter: QPainter, box: QRect | QRectF, name: str, ink: Ink = "muted") -> None:
    """As large as fits the box, at its left."""
    if _are_held_back:
        return
    box, color = QRectF(box), getattr(theme.scheme(), ink)
    side = min(box.width(), box.height())
    square = QRectF(box.left(), box.center().y() - side / 2, side, side)
    engine = painter.paintEngine()
    if engine.type() == engine.Type.SVG:
        _draw(painter, square, name, color)
    else:
        pixels = round(side * painter.deviceTransform().m11())
        painter.drawImage(square.toRect(), _image(name, color, max(pixels, 1)))


class Sign(QWidget):
    """An icon beside a text. It grows with the font."""

    def __init__(self, name: str, ink: Ink = "muted", size: int = SIZE) -> None:
        super().__init__()
        self._size = size
        self.show_icon(name, ink)

    def show_icon(self, name: str, ink: Ink = "muted") -> None:
        self._icon: tuple[str, Ink] = name, ink
        self.update()

    def sizeHint(self) -> QSize:
        side = max(self._size, self.fontInfo().pixelSize() + 3)
        return QSize(side, side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRect(self.rect().topLeft(), self.sizeHint())
        box.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            paint_icon(painter, box, *self._icon)


class _Engine(QIconEngine):
    def __init__(self, name: str, ink: Ink) -> None:
        super().__init__()
        self._name, self._ink = name, ink

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._ink)

    def paint(self, painter: QPainter, box: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        paint_icon(painter, box, self._name, "edge" if mode == QIcon.Mode.Disabled else self._ink)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        made = QPixmap(size)
        made.fill(Qt.GlobalColor.transparent)
        if not made.isNull():
            with QPainter(made) as painter:
                self.paint(painter, made.rect(), mode, state)
        return made


@lru_cache(maxsize=512)
def _image(name: str, color: str, side: int) -> "QImage":
    from PySide6.QtGui import QImage

    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        _draw(painter, QRectF(image.rect()), name, color)
    return image


def _draw(painter: QPainter, square: QRectF, name: str, color: str) -> None:
    from PySide6.QtSvg import QSvgRenderer

    drawing = _archive().read(f"{name}.svg").replace(b"currentColor", color.encode())
    QSvgRenderer(drawing.replace(b'stroke-width="2"', b'stroke-width="1.8"')).render(
        painter, square
    )


@cache
def _archive() -> "ZipFile":
    from importlib.resources import files
    from io import BytesIO
    from zipfile import ZipFile

    return ZipFile(BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))
