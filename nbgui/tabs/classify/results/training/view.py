"""The Training segment: the tables, the rows beside them, and the tools over them."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from nbcore.insight.training_tables import Spot, TrainingTables
from nbcore.messages import quoted
from nbcore.model.trained import Trained
from nbcore.progress import Progress
from nbcore.wording import training as wording
from nbgui import theme
from nbgui.tabs.classify.results.base import View
from nbgui.tabs.classify.results.training.listed import Listed
from nbgui.tabs.classify.results.training.rows import LitRows
from nbgui.tabs.classify.results.training.tables import TablesGrid, TablesPicture
from nbgui.tasks import Job
from nbgui.widgets.buttons import button, icon_button
from nbgui.widgets.find_field import find_field
from nbgui.widgets.layout import across, caption, down, panel, stack
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty

_GAP = 24
_LEAST_ROWS_WIDTH, _ROOMY_ROWS_WIDTH = 220, 280
# A page of fewer lines needs no search.
_LINES_TO_SEARCH = 40


class _Unlaid(QWidget):
    """Its parts are placed by hand: in a layout, showing one would lay out the whole window."""

    resized = Signal()

    def __init__(self, *parts: QWidget) -> None:
        super().__init__()
        for each in parts:
            each.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()


class TrainingView(View[Trained]):
    """Its `tools` are for the owner to place."""

    textbook_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._listing = Job(self, "views")
        self._unfolded: frozenset[int] = frozenset()
        self._lit: Spot | None = None
        self.tables, self.rows = TablesGrid(), LitRows()
        self.tables.spot_chosen.connect(self._light)
        self.tables.unfold_asked.connect(self._unfold)
        self.rows.dismissed.connect(self._put_out)
        self.find_field = find_field("Find a column or a value")
        self.find_field.setMaximumWidth(theme.scaled(240))
        self.find_field.textEdited.connect(lambda _: self._list_again(stays=False))
        self.copy = icon_button("copy", "Copy the tables", self.tables.copy_all)
        self.keeping = TablesPicture(self.tables)
        self._title = caption("Textbook tables", size="heading")
        keeping = self.copy, self.keeping.button
        self._tools = panel(across(self._title, (self.find_field, 100), *keeping, None))
        self.tools = panel(across(self._tools))
        self.footnote = Text(size="caption", muted=True)
        self.nothing = Empty("search", "Nothing found")
        self._left = stack(self.tables, self.nothing)
        self._halves = _Unlaid(self._left, self.rows)
        self._halves.resized.connect(self._share_the_room)
        self._page = panel(down((self._halves, 1), self.footnote, spacing=4))
        way = button("Use Textbook", self.textbook_asked.emit)
        self._tuned = Empty("calculator", "These tables are for Textbook mode", wording.TUNED, way)
        self._waiting = Empty("calculator", "Setting out the tables…")
        self._faces = stack(self._waiting, self._page, self._tuned)
        self._faces.setParent(self)
        self.let_go()

    def fill(self, result: Trained, earlier: Trained | None) -> None:
        self.let_go()
        if result.model.recipe.tuned:
            self._faces.setCurrentWidget(self._tuned)
            return

        def set_out(progress: Progress) -> Listed:
            return Listed.of(TrainingTables(result, progress), "", frozenset())

        self._listing.start(set_out, self._show_first)

    def let_go(self) -> None:
        self._listing.cancel()
        self._unfolded, self._lit = frozenset(), None
        self.tables.show_listed(None)
        self.rows.let_go()
        self.find_field.clear()
        self._tools.hide()
        self._faces.setCurrentWidget(self._waiting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With no layout: the texts that wrap here would slow every laying out of the window."""
        self._faces.resize(self.size())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._lit:
            self._put_out()
        else:
            super().keyPressEvent(event)

    def _show_first(self, listed: Listed) -> None:
        trained = listed.tables.trained
        self.footnote.setText(wording.footnote(trained))
        self.keeping.title = wording.headline(trained.model)
        self.footnote.setVisible(bool(self.footnote.text()))
        is_folded = any(each.folded for each in listed.tables.tables)
        self.find_field.setVisible(is_folded or len(listed.lines) > _LINES_TO_SEARCH)
        self._title.setVisible(self.find_field.isHidden())
        self._tools.show()
        self._faces.setCurrentWidget(self._page)
        self._show(listed, stays=False)

    def _show(self, listed: Listed, *, stays: bool) -> None:
        scrolled, row = self.tables.scrolled, self.tables.currentIndex().row()
        self.tables.show_listed(listed)
        wanted = quoted(self.find_field.text().strip(), 30)
        self.nothing.hint.setText(f"No column, label or word has {wanted} in it.")
        self._left.setCurrentWidget(self.tables if len(listed.lines) else self.nothing)
        self._put_out()
        if stays:
            self.tables.scroll_back(scrolled, row)
        else:
            self.tables.scrollToTop()

    def _list_again(self, *, stays: bool) -> None:
        if listed := self.tables.listed:
            make = partial(Listed.of, listed.tables, self.find_field.text(), self._unfolded)
            self._listing.start(lambda _: make(), partial(self._show, stays=stays))

    def _unfold(self, table: int) -> None:
        self._unfolded |= {table}
        self._list_again(stays=True)

    def _light(self, spot: Spot) -> None:
        if (listed := self.tables.listed) and spot != self._lit:
            self._lit = spot
            if self.rows.isHidden():
                self._share_the_room()
                self.tables.scrollTo(self.tables.currentIndex())
            self.rows.light(listed.tables, spot)

    def _put_out(self) -> None:
        self._lit = None
        if self.rows.isAncestorOf(self.focusWidget() or self):
            self.tables.setFocus()
        self.tables.clearSelection()
        self._share_the_room()
        if listed := self.tables.listed:
            self.rows.show_unlit(listed.tables.trained)

    def _share_the_room(self) -> None:
        """Fractions stack before the rows give way; and those then wait for a click."""
        if self.tables.listed is None:
            return
        width, height = self._halves.width(), self._halves.height()
        room, least = width - _GAP, theme.scaled(_LEAST_ROWS_WIDTH)
        on_a_line, stacked = map(self.tables.width_needed, (False, True))
        is_stacked = on_a_line + theme.scaled(_ROOMY_ROWS_WIDTH) > room
        has_rows = stacked + least <= room or self._lit is not None
        needed = self.tables.width_needed(is_stacked, room - least)
        left = min(max(needed, room * 2 // 5), room - least)
        self.tables.set_stacked(is_stacked)
        self._left.setGeometry(0, 0, left if has_rows else width, height)
        self.rows.setGeometry(left + _GAP, 0, room - left, height)
        self.rows.setVisible(has_rows)
