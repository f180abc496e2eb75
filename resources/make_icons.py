"""Draws icon.svg again in the formats of Windows and macOS: python resources/make_icons.py"""

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from nbresources import icon_path

SIDE = 1024
# Icons in the Dock leave a tenth of their side clear all round.
MARGINS = {"ico": 0, "icns": 100}


def drawn(margin):
    image = QImage(SIDE, SIDE, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        inner = SIDE - 2 * margin
        QSvgRenderer(str(icon_path())).render(painter, QRectF(margin, margin, inner, inner))
    return Image.frombytes("RGBA", (SIDE, SIDE), bytes(image.constBits()))


if __name__ == "__main__":
    for form, margin in MARGINS.items():
        drawn(margin).save(icon_path(form))
