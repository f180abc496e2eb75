"""The pages on the right: the data, the views of the result, and the history."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget

from nbcore.evaluation.result import Evaluation
from nbgui.store import Store
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tabs.classify.results.columns import ColumnsView
from nbgui.tabs.classify.results.curves import CurvesView
from nbgui.tabs.classify.results.decide import DecideView
from nbgui.tabs.classify.results.history import HistoryView
from nbgui.tabs.classify.results.preview import DataView
from nbgui.tabs.classify.results.regions import RegionsView
from nbgui.tabs.classify.results.rows import RowsView
from nbgui.tabs.classify.results.summary import SummaryView
from nbgui.widgets.notices import Cures
from nbgui.widgets.text import Text


class ResultPages(QTabWidget):
    def __init__(self, store: Store, cures: Cures) -> None:
        super().__init__()
        self.tabBar().setAccessibleName("Views of the data and the result")
        self.data = DataView(cures)
        self.summary = SummaryView(cures)
        self.rows = RowsView()
        self.columns = ColumnsView()
        self.regions = RegionsView()
        self.curves = CurvesView()
        self.decide = DecideView()
        self.history = HistoryView(store)
        self._stacks: dict[ResultView, QStackedWidget] = {}
        self.addTab(self.data, "Data")
        self._add(self.summary, "Summary", "how often the model is right")
        self._add(self.rows, "Rows", "each test row, and why it got its prediction")
        self._add(self.columns, "Columns", "what the model learned from each column")
        self._add(self.regions, "Regions", "which class wins where, for two number columns")
        self._add(self.curves, "Curves", "how well the model ranks rows, and how honest it is")
        self._add(self.decide, "Decide", "what changes with the threshold between two classes")
        self.addTab(self.history, "History")
        self.summary.cell_chosen.connect(self._list_cell)
        self.decide.confusion.grid.chosen.connect(self._list_cell)
        store.watch_analysis(lambda now: now.table, lambda now: self.data.show_table(now.table))
        store.watch_analysis(lambda now: now.result, lambda now: self._show(now.result))

    def _show(self, result: Evaluation | None) -> None:
        for view, stack in self._stacks.items():
            view.set_result(result)
            stack.setCurrentIndex(int(result is not None))

    def go_to(self, view: ResultView) -> None:
        self.setCurrentWidget(self._stacks[view])

    def _add(self, view: ResultView, title: str, purpose: str) -> None:
        hint = Text(f"Click Train and test to see {purpose}.", muted=True, scale=1.1)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        stack = self._stacks[view] = QStackedWidget()
        stack.addWidget(hint)
        stack.addWidget(view)
        self.setTabToolTip(self.addTab(stack, title), f"{purpose[0].upper()}{purpose[1:]}.")

    def _list_cell(self, true: int, predicted: int) -> None:
        self.rows.show_cell(true, predicted)
        self.go_to(self.rows)
        self.rows.grid.setFocus()
