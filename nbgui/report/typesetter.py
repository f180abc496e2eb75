"""The program that `pdf.py` runs: HTML on standard input, and a PDF on standard output.

Each heading and its section are laid out as a document of their own. That keeps the two on one
page, for which Qt has no rule. Two sorts of `<section>` are never cut: a "sheet" has a page to
itself, and shrinks to fit it; and the page of one that is "whole" grows to hold it.
"""

import math
import os
import re
import sys

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF, QSizeF, Qt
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
    QTextCursor,
    QTextDocument,
)

from nbgui.colors import LIGHT

_SECTION = re.compile(r'(?s)(<section class="\w+">.*?</section>)')
_BEFORE_HEADING = re.compile(r"(?=<h[1-6][ >])")
_PAGE_BREAK = re.compile(r'(^<h[1-6]) style="page-break-before: always"')
_CHAPTER = re.compile(r"(<section[^>]*>)?<h2")
_GAP = 12
_FOOTER_HEIGHT = 36
_DPI = 96
_A4 = QPageSize(QPageSize.PageSizeId.A4)
_SHRINKING = 0.98


def main() -> None:
    # Fonts need an application, which on Linux would otherwise need a display.
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QGuiApplication.setAttribute(Qt.ApplicationAttribute.AA_Use96Dpi)
    QGuiApplication([])
    sys.stdout.buffer.write(_typeset(sys.stdin.buffer.read().decode()))


class _Paper(QPdfWriter):
    """A4 pages, numbered in the bottom margin if there are several."""

    def __init__(self, buffer: QBuffer, font: QFont) -> None:
        super().__init__(buffer)
        self.number, self._font = 1, font
        font.setPointSizeF(8)
        self.setPageSize(_A4)
        self.setPageMargins(QMarginsF(18, 16, 18, 16), QPageLayout.Unit.Millimeter)
        self.setResolution(_DPI)
        self.room = QSizeF(self.width(), self.height())

    def write_number(self, painter: QPainter) -> None:
        painter.setFont(self._font)
        painter.setPen(QColor(LIGHT.muted))
        footer = QRectF(0, self.height(), self.width(), _FOOTER_HEIGHT)
        painter.drawText(footer, Qt.AlignmentFlag.AlignCenter, str(self.number))

    def turn(self, painter: QPainter, needed: float = 0) -> None:
        """To a page that is longer than the others, if that is `needed`."""
        self.write_number(painter)
        more = QSizeF(0, math.ceil(max(needed - self.room.height(), 0) * 72 / _DPI))
        unit, exactly = QPageSize.Unit.Point, QPageSize.SizeMatchPolicy.ExactMatch
        self.setPageSize(
            QPageSize(_A4.size(unit) + more, unit, "", exactly) if more.height() else _A4
        )
        self.newPage()
        self.number += 1


def _typeset(page: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    head, *sections = _cut(page)
    specimen = _document(f"{head}<p>1</p>")
    writer = _Paper(buffer, QTextCursor(specimen).charFormat().font())
    writer.setTitle(specimen.metaInformation(QTextDocument.MetaInformation.DocumentTitle))
    writer.setCreator("nbgui")
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        top = 0.0
        for section in sections:
            html, breaks = _PAGE_BREAK.subn(r"\1", section)
            if breaks and top:
                top = writer.height()
            top += _GAP * bool(top and _CHAPTER.match(html))
            place = _PLACES.get(html.partition(">")[0], _print)
            top = place(_document(head + html), writer, painter, top) + _GAP
        if writer.number > 1:
            writer.write_number(painter)
    return bytes(buffer.data().data())


def _cut(page: str) -> list[str]:
    """What comes before the content, and then each section."""
    parts = []
    for at, part in enumerate(_SECTION.split(page.partition("</main>")[0])):
        parts += [part] if at % 2 else _BEFORE_HEADING.split(part)
    return [parts[0], *filter(str.strip, parts[1:])]


def _document(html: str) -> QTextDocument:
    """It is laid out once it is given a size."""
    document = QTextDocument(undoRedoEnabled=False, useDesignMetrics=True, documentMargin=0)
    font = QFont()
    font.setPointSizeF(9)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for ligatures in ("liga", "clig"):  # They would be copied as other letters.
        font.setFeature(QFont.Tag(ligatures), 0)
    document.setDefaultFont(font)
    document.setHtml(html)
    return document


def _print(document: QTextDocument, writer: _Paper, painter: QPainter, top: float) -> float:
    """Starts at `top` if the whole fits under it, or else on a new page. Gives where it ends."""
    document.setPageSize(writer.room)
    layout, pages, height = document.documentLayout(), document.pageCount(), writer.room.height()
    length = layout.blockBoundingRect(document.lastBlock()).bottom()
    if top and top + length > height:
        writer.turn(painter)
        top = 0
    for number in range(pages):
        if number:
            writer.turn(painter)
        _draw(document, painter, QRectF(0, number * height, writer.width(), height), top)
    return top + length - (pages - 1) * height


def _print_sheet(document: QTextDocument, writer: _Paper, painter: QPainter, top: float) -> float:
    """Smaller text makes longer lines, so the page is always filled from side to side."""
    if top:
        writer.turn(painter)
    room = writer.room
    document.setTextWidth(room.width())
    while document.size().height() > room.height():
        room = room / _SHRINKING
        document.setTextWidth(room.width())
    size = document.size()
    _draw(document, painter, QRectF(QPointF(), size), 0, writer.width() / size.width())
    return writer.height()


def _print_whole(document: QTextDocument, writer: _Paper, painter: QPainter, top: float) -> float:
    document.setTextWidth(writer.width())
    size = document.size()
    if top and top + size.height() > writer.room.height():
        writer.turn(painter, size.height())
        top = 0
    _draw(document, painter, QRectF(QPointF(), size), top, writer.width() / size.width())
    return top + size.height()


_PLACES = {'<section class="sheet"': _print_sheet, '<section class="whole"': _print_whole}


def _draw(
    document: QTextDocument, painter: QPainter, part: QRectF, top: float, scale: float = 1
) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette, context.clip = _paper_palette(), part
    painter.save()
    painter.translate(0, top - part.top())
    painter.scale(scale, scale)
    painter.setClipRect(part)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _paper_palette() -> QPalette:
    """The system's own may be the dark one."""
    return QPalette(QColor(LIGHT.field), QColor(LIGHT.page))


if __name__ == "__main__":
    main()
