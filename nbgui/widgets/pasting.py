"""Ctrl+V in a grid that is typed into."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTableView

from nbgui.widgets import status


def pasted_into(grid: QTableView, event: QKeyEvent) -> bool:
    """Whether the key was Paste. The clipboard's text then goes into the cell at hand."""
    if not event.matches(QKeySequence.StandardKey.Paste):
        return False
    text, cell = QGuiApplication.clipboard().text().strip(), grid.currentIndex()
    if len(text.splitlines()) > 1 or "\t" in text:
        status.tell(grid, "The clipboard holds several cells. Here, paste one at a time.")
    elif text and cell.flags() & Qt.ItemFlag.ItemIsEditable:
        grid.model().setData(cell, text)
    return True
