"""Pages that share the room under their tabs with the canvas."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from nbgui import theme
from nbgui.tabs.networks.page import Page
from nbgui.widgets.pages import Pages

_LEAST_WIDTH = 430


class SplitPages(Pages):
    """Each page has its own share of the width, until the user drags the line between them."""

    def __init__(self, name: str, beside: QWidget) -> None:
        super().__init__(name)
        self._is_dragged = False
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        layout = self.layout()
        assert layout is not None
        layout.replaceWidget(self._stack, self._splitter)
        self._stack.setMinimumWidth(theme.scaled(_LEAST_WIDTH))
        self._stack.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._splitter.addWidget(self._stack)
        self._splitter.addWidget(beside)
        self._splitter.splitterMoved.connect(self._leave_shares)
        self.changed.connect(self._share)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share()

    def _leave_shares(self) -> None:
        self._is_dragged = True

    def _share(self) -> None:
        if isinstance(self.current, Page) and not self._is_dragged:
            width = round(self.width() * self.current.share)
            self._splitter.setSizes([width, self.width() - width])
