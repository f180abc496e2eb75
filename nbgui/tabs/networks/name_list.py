"""A few names side by side, of which one is chosen."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from nbgui.widgets.text import tooltip

_Check = Qt.CheckState
_MOST_ROWS = 3
_AROUND_TICKED = QSize(52, 10)


class NameList(QListWidget):
    """It wraps, and is as tall as its rows, up to a few."""

    def __init__(self, name: str, delete: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("look", "field")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._delete = delete

    def show_names(
        self, texts: Sequence[str], *, editable: bool = False, ticked: Collection[str] | None = None
    ) -> None:
        """In place, since one of the items may be closing its editor."""
        with QSignalBlocker(self):
            while self.count() > len(texts):
                self.takeItem(len(texts))
            for place, text in enumerate(texts):
                item = self.item(place) or QListWidgetItem(self)
                item.setText(text)
                if editable:
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                else:
                    item.setToolTip(tooltip(text))
                if ticked is not None:
                    item.setCheckState(_Check.Checked if text in ticked else _Check.Unchecked)
                    # Under a style sheet, Qt leaves too little room beside a tick box.
                    item.setSizeHint(self.fontMetrics().size(0, text) + _AROUND_TICKED)
        self._fit_height()

    def _fit_height(self) -> None:
        self.doItemsLayout()
        last = self.rectForIndex(self.model().index(self.count() - 1, 0))
        row = last.height() or self.fontMetrics().height() + 10
        self.setFixedHeight(min(last.top() + row, _MOST_ROWS * row) + 2 * self.frameWidth() + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._delete and event.matches(QKeySequence.StandardKey.Delete):
            self._delete()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_height()
