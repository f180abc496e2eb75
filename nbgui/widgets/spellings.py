"""The same few words of a file in each code page, so that the right one can be seen and picked."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from nbcore.tables.options import CODE_PAGES
from nbgui.widgets.text import tooltip

CODE_PAGE_TITLES = {page: f"{script} ({name})" for page, (script, name) in CODE_PAGES.items()}
_CODE_PAGE = Qt.ItemDataRole.UserRole
_WIDTH_IN_LETTERS = 66


class Spellings(QTreeWidget):
    """Hidden until it has words to show."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The same words in each encoding")
        self.setHeaderLabels(["Encoding", "Pick the one that reads well"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFixedWidth(_WIDTH_IN_LETTERS * self.fontMetrics().averageCharWidth())
        self.itemSelectionChanged.connect(self._pick)
        self._items: dict[str, QTreeWidgetItem] = {}
        self.hide()

    def fill(self, spellings: Mapping[str, Sequence[str]]) -> None:
        for code_page, words in spellings.items():
            item = QTreeWidgetItem(self, [CODE_PAGE_TITLES[code_page], ", ".join(words)])
            item.setData(0, _CODE_PAGE, code_page)
            item.setToolTip(1, tooltip(item.text(1)))
            self._items[code_page] = item
        self.resizeColumnToContents(0)
        self.setVisible(bool(spellings))

    def mark(self, encoding: str | None) -> None:
        """Shows which one is in use, without picking it."""
        with QSignalBlocker(self):
            self.clearSelection()
            if item := self._items.get(encoding or ""):
                self.setCurrentItem(item)

    def _pick(self) -> None:
        for item in self.selectedItems():
            self.picked.emit(item.data(0, _CODE_PAGE))
