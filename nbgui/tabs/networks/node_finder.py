"""Picks a node from a list that shrinks as its name is typed."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from nbgui.widgets.buttons import icon_button
from nbgui.widgets.find_field import find_field
from nbgui.widgets.items import ENTER_KEYS
from nbgui.widgets.layout import down
from nbgui.widgets.popover import Popover

_WIDTH = 260
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class NodeFinder(QWidget):
    """It opens at its `button`, which the owner places, and then lists the `names`."""

    chosen = Signal(str)

    def __init__(self, icon: str, purpose: str, names: Callable[[], Iterable[str]]) -> None:
        super().__init__()
        self._names = names
        self.button = icon_button(icon, purpose)
        self.field, self.found = find_field("Find a node"), QListWidget()
        self.found.setAccessibleName("The nodes that were found")
        self.found.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(down(self.field, self.found))
        self._popover = Popover(self.button, purpose, self, _WIDTH)
        self.field.textChanged.connect(self._list)
        self.found.itemClicked.connect(self._choose)

    def showEvent(self, event: QShowEvent) -> None:
        self.field.clear()
        self._list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._choose()
        elif (step := _STEPS.get(event.key())) and self.field.hasFocus():
            row = self.found.currentRow() + step
            self.found.setCurrentRow(max(min(row, self.found.count() - 1), 0))
        else:
            super().keyPressEvent(event)

    def _list(self) -> None:
        wanted = self.field.text().strip().casefold()
        names = sorted((n for n in self._names() if wanted in n.casefold()), key=str.casefold)
        self.found.clear()
        self.found.addItems(sorted(names, key=lambda name: not name.casefold().startswith(wanted)))
        self.found.setCurrentRow(0)

    def _choose(self) -> None:
        # The window's shortcuts, such as Undo, work while the list is open.
        if (item := self.found.currentItem()) and item.text() in self._names():
            self._popover.hide()
            self.chosen.emit(item.text())
