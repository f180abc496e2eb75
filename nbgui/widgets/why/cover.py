"""A list of rows, and the page that covers it to explain one of them."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from nbgui.widgets.why.page import WhyPage


class ListOrWhy(QStackedWidget):
    """The list stays in sight until an explanation has arrived. `grid` lies in the `listing`."""

    def __init__(self, listing: QWidget, grid: QWidget, why: WhyPage) -> None:
        super().__init__()
        self._listing, self._grid, self._why = listing, grid, why
        self.addWidget(listing)
        self.addWidget(why)
        why.ready.connect(self._enter_why)
        why.left.connect(self.leave_why)

    def leave_why(self) -> None:
        self._why.forget()
        had_focus = self._why.isAncestorOf(self.window().focusWidget() or self)
        self.setCurrentWidget(self._listing)
        if had_focus:
            self._grid.setFocus()

    def _enter_why(self) -> None:
        if self.currentWidget() is not self._why:
            self.setCurrentWidget(self._why)
            if self.isVisible():
                self._why.take_focus()
