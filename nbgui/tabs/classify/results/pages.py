"""The pages on the right: the data, the views of the result, and the history."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.results.base import View
from nbgui.tabs.classify.results.columns import ColumnsView
from nbgui.tabs.classify.results.curves import CurvesView
from nbgui.tabs.classify.results.decide import DecideView
from nbgui.tabs.classify.results.history import HistoryView
from nbgui.tabs.classify.results.preview import DataView
from nbgui.tabs.classify.results.regions import RegionsView
from nbgui.tabs.classify.results.rows import RowsView
from nbgui.tabs.classify.results.summary import SummaryView
from nbgui.tabs.classify.results.untested import UntestedView
from nbgui.widgets.notices import Cures
from nbgui.widgets.pages import Pages
from nbgui.widgets.text import Text

_FIRST_STEP = "Click Train and test"


class ResultPages(Pages):
    def __init__(self, store: Store, cures: Cures) -> None:
        super().__init__("Views of the data and the result")
        self.data = DataView(cures)
        self.summary = SummaryView(cures)
        self.rows = RowsView()
        self.columns = ColumnsView()
        self.regions = RegionsView()
        self.curves = CurvesView()
        self.decide = DecideView()
        self.history = HistoryView(store)
        self._stacks: dict[View[Any], QStackedWidget] = {}
        self._hints: dict[View[Any], tuple[Text, str]] = {}
        self.add(self.data, "Data")
        self._add(self.summary, "Summary", "how often the model is right")
        self._add(self.rows, "Rows", "each test row, and why it got its prediction")
        self._add(self.columns, "Columns", "what the model learned from each column")
        self._add(self.regions, "Regions", "which class wins where, for two number columns")
        self._add(self.curves, "Curves", "how well the model ranks rows, and how honest it is")
        self._add(self.decide, "Decide", "what changes with the threshold between two classes")
        self.add(self.history, "History")
        self.summary.cell_chosen.connect(self._list_cell)
        self.decide.confusion.grid.chosen.connect(self._list_cell)
        store.watch_analysis(lambda now: now.table, lambda now: self.data.show_table(now.table))
        self.untested = UntestedView(cures)
        self._stacks[self.summary].addWidget(self.untested)
        store.watch_analysis(lambda now: (now.result, now.untested), self._show)

    def _show(self, now: Analysis) -> None:
        step = "Choose a test under “4 Test”, and train again," if now.untested else _FIRST_STEP
        for view, stack in self._stacks.items():
            shown = now.result or (now.untested if view is self.columns else None)
            view.set_result(shown)
            stack.setCurrentIndex(int(shown is not None))
            hint, purpose = self._hints[view]
            hint.setText(f"{step} to see {purpose}.")
        if now.untested:
            self.untested.show_model(now.untested.model)
            self._stacks[self.summary].setCurrentWidget(self.untested)

    def _add(self, view: View[Any], title: str, purpose: str) -> None:
        hint = Text(f"{_FIRST_STEP} to see {purpose}.", muted=True)
        self._hints[view] = hint, purpose
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        stack = self._stacks[view] = QStackedWidget()
        stack.addWidget(hint)
        stack.addWidget(view)
        self.add(stack, title, f"{purpose[0].upper()}{purpose[1:]}.")

    def _list_cell(self, true: int, predicted: int) -> None:
        self.rows.show_cell(true, predicted)
        self.go_to(self.rows)
        self.rows.grid.setFocus()
