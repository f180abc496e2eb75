"""Find, and the line that says which rows the grid lists, with the way back to all of them."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from nbgui import theme
from nbgui.tabs.classify.data.data_grid import DataGrid
from nbgui.tabs.classify.data.looks import Looks
from nbgui.tabs.classify.data.queries import Listed, Query, holding
from nbgui.tasks import Job
from nbgui.widgets.buttons import button
from nbgui.widgets.find_field import find_field
from nbgui.widgets.icons import Sign
from nbgui.widgets.layout import across
from nbgui.widgets.text import Text, tooltip

_TYPING_MILLISECONDS = 250
# In less, the links go under the sentence.
_ROOMY_WIDTH = 480
_LONGEST_SOUGHT = 500


class Listing(QFrame):
    """Put its `field` in a layout. It is hidden while all the rows are listed."""

    changed = Signal()

    def __init__(self, grid: DataGrid) -> None:
        super().__init__()
        self._grid, self._job = grid, Job(self, "views")
        self._looks: Looks | None = None
        self.query: Query | None = None
        # The one column that Find is kept to.
        self._within: str | None = None
        self.field = find_field("Find")
        self.field.setMaxLength(_LONGEST_SOUGHT)
        tip = "List the rows with this number, or with this in a text; or go to a column (Ctrl+F)"
        self.field.setToolTip(tooltip(tip))
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self._find)
        self.field.textEdited.connect(lambda: self._typing.start())
        self.field.returnPressed.connect(self._find)
        self.sentence = Text()
        self._scope = button("", self._change_scope, look="link")
        back = button("Show all rows", self.show_all, "Or press Esc.", look="link")
        words = across(Sign("list-filter"), (self.sentence, 1))
        self._row = across((words, 1), across(None, self._scope, back), spacing=4)
        self._row.setContentsMargins(8, 4, 8, 4)
        self.setProperty("surface", "tile")
        self.setLayout(self._row)
        self.hide()

    def follow(self, looks: Looks, *, keeps_place: bool) -> None:
        earlier, self._looks = self._looks, looks
        if not keeps_place:
            self._forget()
        elif self.query or not looks.has_columns_of(earlier):
            self._answer(stays=True)

    def ask(self, query: Query) -> None:
        self._forget()
        self.query = query
        self._answer(stays=False)

    def show_all(self) -> None:
        if self.query or self.field.text():
            self._forget()
            self._answer(stays=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_roomy, way = self.width() >= theme.scaled(_ROOMY_WIDTH), QBoxLayout.Direction
        self._row.setDirection(way.LeftToRight if is_roomy else way.TopToBottom)

    def _forget(self) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self._grid):
            self._grid.setFocus()
        self._typing.stop()
        self._job.cancel()
        self.field.clear()
        self.query = self._within = None
        self.hide()
        self.changed.emit()

    def _find(self) -> None:
        self._typing.stop()
        text = self.field.text().strip()
        self._within = self._within if text else None
        self.query = holding(text, self._within) if text else None
        self._answer(stays=False)

    def _change_scope(self) -> None:
        self._within = None if self._within else self._grid.column
        self._find()

    def _answer(self, *, stays: bool) -> None:
        query, looks = self.query, self._looks
        self._job.cancel()
        if query and looks and all(name in looks.columns for name in query.columns):
            self._job.start(partial(query.answer, looks), partial(self._show, stays=stays))
        else:
            self._show(None, stays=stays)

    def _show(self, listed: Listed | None, *, stays: bool) -> None:
        if listed is None:
            if self.query:
                self._forget()
            self.query, listed = None, Listed(None, "")
        self._grid.list_rows(listed.rows, listed.found, stays=stays)
        if listed.column and not stays:
            self._grid.choose(
                self._grid.column if self._grid.column in listed.found else listed.column
            )
        self.sentence.setText(listed.sentence)
        self._scope.setText("In any column" if self._within else "Only in the chosen column")
        self._scope.setVisible(bool(self._within) or len(listed.found) > 1)
        self.setVisible(bool(listed.sentence))
        self.changed.emit()
