"""What the pages beside the canvas have in common."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from nbgui.tabs.networks.document import Document
from nbgui.widgets.layout import Item, page, panel, scrolling
from nbgui.widgets.network.marks import Marks
from nbgui.widgets.verdict import Empty, Verdict


class Page(QWidget):
    """Follows the document only while it is in view. `marks` are what it wants on the canvas."""

    marked = Signal()
    # Where the usual share of the window would be too little.
    wanted_width = 0

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.marks = Marks()
        self.verdict = Verdict()
        self._faces = QStackedLayout(self)
        self._is_stale = True
        document.inquiry.changed.connect(self.invalidate)

    def arrange(self, *items: Item, empty: Empty | None = None, scrolls: bool = True) -> None:
        """The `items` go under the verdict. `empty` stands in for them all on `show_empty`."""
        content = panel(page(self.verdict, *items, spacing=12))
        self._faces.addWidget(scrolling(content) if scrolls else content)
        if empty:
            self._faces.addWidget(empty)

    def show_empty(self, is_empty: bool) -> None:
        self._faces.setCurrentIndex(int(is_empty))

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
