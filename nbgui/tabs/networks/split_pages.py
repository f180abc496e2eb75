"""Pages that share the room under their tabs with the canvas."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from nbgui import theme
from nbgui.tabs.networks.page import Page
from nbgui.widgets.pages import Pages

_LEAST_WIDTH = 430
_USUAL_SHARE = 0.46


class SplitPages(Pages):
    """A page gets the width that it wants, until the user drags the line between them."""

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
        if isinstance(page := self.current, Page) and not self._is_dragged:
            width = max(round(self.width() * _USUAL_SHARE), theme.scaled(page.wanted_width))
            self._splitter.setSizes([width, self.width() - width])
