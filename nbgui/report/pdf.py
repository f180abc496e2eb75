"""Lays an HTML page out as a PDF, with Qt."""

import os
import sys

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import (
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

_PLOT_ROOM = 360
_TEXT_ROOM = 110


def as_pdf(page: str) -> bytes:
    if QGuiApplication.instance() is None:
        # Fonts need an application, which on Linux would otherwise need a display.
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QGuiApplication([])
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 16, 18, 16), QPageLayout.Unit.Millimeter)
    writer.setResolution(96)
    document = QTextDocument()
    font = QFont()
    font.setPointSizeF(9)
    document.setDefaultFont(font)
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    document.setHtml(page)
    _keep_headings_with_their_text(document)
    document.print_(writer)
    return bytes(buffer.data().data())


def _keep_headings_with_their_text(document: QTextDocument) -> None:
    """Qt has no rule for this, and would leave a heading alone at the foot of a page."""
    layout, height = document.documentLayout(), document.pageSize().height()
    block = document.begin()
    while (following := block.next()).isValid():
        if block.blockFormat().headingLevel():
            document.pageCount()  # Qt lays pages out lazily; this brings them up to date.
            top = layout.blockBoundingRect(block).top()
            # Room for the plot or the first rows that follow it.
            if top % height > height - (_PLOT_ROOM if "\ufffc" in following.text() else _TEXT_ROOM):
                style = block.blockFormat()
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(style)
        block = following
