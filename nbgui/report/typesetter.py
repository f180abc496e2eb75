"""The program that `pdf.py` runs: HTML on standard input, and a PDF on standard output.

Each heading and its section are laid out as a document of their own. That keeps the two on one
page, for which Qt has no rule.
"""

import os
import re
import sys

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from nbgui.colors import LIGHT

_BEFORE_HEADING = re.compile(r"(?=<h[1-6][ >])")
_PAGE_BREAK = re.compile(r'(^<h[1-6]) style="page-break-before: always"')
_GAP = 12
_FOOTER_HEIGHT = 36


def main() -> None:
    # Fonts need an application, which on Linux would otherwise need a display.
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QGuiApplication([])
    sys.stdout.buffer.write(_typeset(sys.stdin.buffer.read().decode()))


class _Paper(QPdfWriter):
    """A4 pages, numbered in the bottom margin."""

    def __init__(self, buffer: QBuffer) -> None:
        super().__init__(buffer)
        self._number = 1
        self.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self.setPageMargins(QMarginsF(18, 16, 18, 16), QPageLayout.Unit.Millimeter)
        self.setResolution(96)

    def write_number(self, painter: QPainter) -> None:
        font = QFont()
        font.setPointSizeF(8)
        painter.setFont(font)
        painter.setPen(QColor(LIGHT.muted))
        footer = QRectF(0, self.height(), self.width(), _FOOTER_HEIGHT)
        painter.drawText(footer, Qt.AlignmentFlag.AlignCenter, str(self._number))

    def turn(self, painter: QPainter) -> None:
        self.write_number(painter)
        self.newPage()
        self._number += 1


def _typeset(page: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = _Paper(buffer)
    head, *sections = _BEFORE_HEADING.split(page)
    title = _document(head, writer).metaInformation(QTextDocument.MetaInformation.DocumentTitle)
    writer.setTitle(title)
    writer.setCreator("nbgui")
    with QPainter(writer) as painter:
        top = 0.0
        for section in sections:
            html, breaks = _PAGE_BREAK.subn(r"\1", section)
            if breaks and top:
                top = writer.height()
            top = _print(_document(head + html, writer), writer, painter, top) + _GAP
        writer.write_number(painter)
    return bytes(buffer.data().data())


def _document(html: str, writer: QPdfWriter) -> QTextDocument:
    document = QTextDocument()
    font = QFont()
    font.setPointSizeF(9)
    document.setDefaultFont(font)
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    document.setHtml(html)
    return document


def _print(document: QTextDocument, writer: _Paper, painter: QPainter, top: float) -> float:
    """Starts at `top` if the whole fits under it, or else on a new page. Gives where it ends."""
    layout, pages, height = document.documentLayout(), document.pageCount(), writer.height()
    length = layout.blockBoundingRect(document.lastBlock()).bottom()
    if top and top + length > height:
        writer.turn(painter)
        top = 0
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette = _paper_palette()
    for number in range(pages):
        if number:
            writer.turn(painter)
        context.clip = QRectF(0, number * height, writer.width(), height)
        painter.save()
        painter.translate(0, top - number * height)
        painter.setClipRect(context.clip)
        layout.draw(painter, context)
        painter.restore()
    return top + length - (pages - 1) * height


def _paper_palette() -> QPalette:
    """The system's own may be the dark one."""
    return QPalette(QColor(LIGHT.field), QColor(LIGHT.page))


if __name__ == "__main__":
    main()
