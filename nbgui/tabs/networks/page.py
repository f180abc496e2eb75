"""What the pages beside the canvas have in common."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from nbgui.tabs.networks.document import Document
from nbgui.widgets.network.marks import Marks

MARGIN = 8


class Page(QWidget):
    """Follows the document only while it is in view. `marks` are what it wants on the canvas."""

    marked = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.marks = Marks()
        self._is_stale = True
        document.inquiry.changed.connect(self.invalidate)

    def refresh(self) -> None:
        """Show the document as it now is."""
        raise NotImplementedError

    def invalidate(self) -> None:
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self.refresh()

    def mark(self, marks: Marks) -> None:
        self.marks = marks
        self.marked.emit()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.invalidate()
