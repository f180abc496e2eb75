"""The ways to begin a step: buttons above the table, and the menus that list every sort."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from nbcore.storage.export import write_table
from nbgui.session.analysis import Analysis
from nbgui.session.editing import is_typed_in
from nbgui.store import Store
from nbgui.tabs.classify.data.view import DataView
from nbgui.tabs.classify.preparing.forms.cells import CorrectForm
from nbgui.tabs.classify.preparing.forms.formula import FormulaForm
from nbgui.tabs.classify.preparing.forms.levels import MergeForm
from nbgui.tabs.classify.preparing.forms.numbers import BandsForm, CutoffForm
from nbgui.tabs.classify.preparing.forms.rows import FilterForm
from nbgui.tabs.classify.preparing.sorts import GROUPS, Sort
from nbgui.tabs.classify.preparing.steps_list import StepsList
from nbgui.widgets import dialogs, icons, status
from nbgui.widgets.buttons import ActionRow, allow, button, with_menu
from nbgui.widgets.keeping import beside
from nbgui.widgets.text import tooltip

_IN_SIGHT: dict[Sort, str] = {
    FormulaForm: "New column",
    FilterForm: "Filter",
    BandsForm: "Bands",
    MergeForm: "Merge",
}


class Tools(QObject):
    """It makes the Data page, with the buttons and the list of steps in it."""

    # Carries a cell's row and column in a table that was typed, which is edited and not corrected.
    edit_asked = Signal(int, int)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self.steps = store, StepsList(store)
        self._preparer = self.steps.preparer
        self._buttons = {
            sort: button(
                text, partial(self._begin, sort), sort.purpose, look="quiet", icon=sort.icon
            )
            for sort, text in _IN_SIGHT.items()
        }
        more = button("More", tip="All the preparing steps", look="quiet", icon="ellipsis")
        self.view = DataView(store, ActionRow(*self._buttons.values(), more), self.steps)
        self._actions = {sort: self._action(sort) for group in GROUPS for sort in group}
        self._fill(with_menu(self.steps.add, arrow=False))
        self._fill(menu := with_menu(more, arrow=False))
        menu.addAction(icons.icon("download"), "Export the table…", self.export)
        self.view.grid.addAction(self._actions[CorrectForm])
        self.view.cell_opened.connect(self._open_cell)
        self.steps.export_asked.connect(self.export)
        self._preparer.made.connect(self.view.choose)
        store.watch_analysis(lambda now: now.table, self._allow)

    def fill_class_menu(self, menu: QMenu) -> None:
        """With the steps that are for the target."""
        menu.clear()
        now = self._store.analysis
        for sort, text in (
            (MergeForm, "&Name or merge the classes…"),
            (CutoffForm, "&Two classes from a number…"),
        ):
            action = menu.addAction(text, partial(self._preparer.add, sort, now.form.target or ""))
            is_possible = self._actions[sort].isEnabled()
            action.setEnabled(is_possible)
            action.setToolTip(tooltip(sort.purpose if is_possible else sort.needs))

    def band_the_target(self) -> None:
        self._preparer.add(BandsForm, self._store.form.target or "")

    def export(self) -> None:
        now = self._store.analysis

        def write(path: Path) -> None:
            status.save(self.view, path, partial(write_table, now.table, path, now.test_copies))

        name = beside(now.table.reading.path, "prepared")
        dialogs.ask_to_save(self.view, "Export the table", dialogs.TABLE_FORMATS, name, write)

    def _action(self, sort: Sort) -> QAction:
        action = QAction(icons.icon(sort.icon), f"{sort.title}…", self)
        action.triggered.connect(lambda: self._begin(sort))
        return action

    def _fill(self, menu: QMenu) -> None:
        for group in GROUPS:
            menu.addActions([self._actions[sort] for sort in group])
            menu.addSeparator()

    def _allow(self, now: Analysis) -> None:
        for sort, action in self._actions.items():
            is_possible = any(map(sort.suits, now.table.columns))
            action.setEnabled(is_possible)
            action.setToolTip(tooltip(sort.purpose if is_possible else sort.needs))
            if sort in self._buttons:
                allow(self._buttons[sort], is_possible, sort.needs)

    def _begin(self, sort: Sort) -> None:
        if sort is not CorrectForm:
            self._preparer.add(sort, self.view.column)
        elif self.view.row is None:
            status.tell(self.view, "Double-click the cell that is to be corrected.")
        else:
            self._open_cell(self.view.row, self.view.column)

    def _open_cell(self, row: int, column: str) -> None:
        now = self._store.analysis
        if is_typed_in(now.table) and column not in now.form.roots:
            self.edit_asked.emit(now.table.row_number(row) - 1, now.table.names.index(column))
        else:
            self._preparer.correct(row, column)
