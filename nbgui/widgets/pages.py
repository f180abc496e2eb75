"""A place's one row of tabs, and the segmented controls that stand for deeper choices."""

from typing import Literal

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from nbgui.widgets.layout import MARGIN, across, down, rule
from nbgui.widgets.text import menu_text, tooltip

Look = Literal["tabs", "segments"]


class Segments(QTabBar):
    """One choice among a few, all in sight. With `fills`, they share the width that there is."""

    def __init__(
        self, name: str, *titles: str, fills: bool = False, look: Look = "segments"
    ) -> None:
        super().__init__(drawBase=False, usesScrollButtons=False, expanding=fills)
        self.setProperty("look", look)
        self.setAccessibleName(name)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        for title in titles:
            self.addTab(menu_text(title))

    def show_choice(self, index: int) -> None:
        """With no signal, since it is not the user's."""
        with QSignalBlocker(self):
            self.setCurrentIndex(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Qt would pass the focus from the page that goes to some control of the one that comes,
        # and ring it.
        if holder := self.parentWidget():
            holder.setFocus()
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past it must not change the choice.


class Pages(QWidget):
    """A bar above the page that it picks. Further controls go at the end of `head`."""

    changed = Signal()

    def __init__(self, name: str, look: Look = "tabs", *, fills: bool = False) -> None:
        super().__init__()
        self.bar, self._stack = Segments(name, fills=fills, look=look), QStackedWidget()
        self.bar.currentChanged.connect(self._turn)
        self.head = across((self.bar, int(fills)), spacing=0)
        self.head.addStretch(int(not fills))
        if look == "tabs":
            self.head.setContentsMargins(MARGIN, 0, MARGIN - 8, 0)
            self.setLayout(down(self.head, rule(), (self._stack, 1), spacing=0))
        else:
            self.setLayout(down(self.head, (self._stack, 1), spacing=12))

    @property
    def current(self) -> QWidget | None:
        return self._stack.currentWidget()

    @property
    def title(self) -> str:
        return self.bar.tabText(self.bar.currentIndex())

    def add(self, page: QWidget, title: str, tip: str = "") -> None:
        self._stack.addWidget(page)
        self.bar.setTabToolTip(self.bar.addTab(title), tooltip(tip))

    def go_to(self, page: QWidget) -> None:
        """`page` is one of the pages, or lies in one."""
        pages = map(self._stack.widget, range(self._stack.count()))
        holds = [each is not None and each.isAncestorOf(page) for each in pages]
        self.bar.setCurrentIndex(holds.index(True))

    def go_to_title(self, title: str) -> None:
        """A title that no page has leads to the first."""
        titles = [self.bar.tabText(at) for at in range(self.bar.count())]
        self.bar.setCurrentIndex(titles.index(title) if title in titles else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}.get(Qt.Key(event.key()))
        if step and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.bar.setCurrentIndex((self.bar.currentIndex() + step) % self.bar.count())
            self.bar.setFocus()
        else:
            super().keyPressEvent(event)

    def _turn(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        self.changed.emit()
