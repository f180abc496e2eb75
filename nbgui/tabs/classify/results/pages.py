"""Classify's row of tabs: the data, the views of the result, and the runs."""

from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.data.view import DataView
from nbgui.tabs.classify.results.base import View
from nbgui.tabs.classify.results.columns import ColumnsView
from nbgui.tabs.classify.results.curves import CurvesView
from nbgui.tabs.classify.results.decide.view import DecideView
from nbgui.tabs.classify.results.rows import RowsView
from nbgui.tabs.classify.results.runs import RunsView
from nbgui.tabs.classify.results.summary import SummaryView
from nbgui.tabs.classify.results.untested import UntestedView
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import stack
from nbgui.widgets.pages import Pages
from nbgui.widgets.verdict import Empty


class _Slot(NamedTuple):
    """A tab shows its hint until there is something for its view."""

    stack: QStackedWidget
    hint: Empty
    purpose: str


class ResultPages(Pages):
    predict_asked = Signal()

    def __init__(self, store: Store, data: DataView) -> None:
        super().__init__("Views of the data and the result")
        self.data, self.summary, self.untested = data, SummaryView(), UntestedView()
        self.rows, self.columns, self.curves = RowsView(), ColumnsView(), CurvesView()
        self.decide, self.runs = DecideView(store), RunsView(store)
        self._slots: dict[View[Any], _Slot] = {}
        self._is_training = False
        self.add(self.data, "Data", "Look into the table, and prepare it.")
        self._add(self.summary, "Result", "gauge", "how often the model is right")
        self._predict = button("Work out one row in Predict", self.predict_asked.emit)
        purpose = "each test row, and why it got its prediction"
        self._add(self.rows, "Rows", "list", purpose, self._predict)
        self._add(self.columns, "Columns", "chart-bar", "what each column says about the target")
        self._add(
            self.curves,
            "Curves",
            "chart-line",
            "how well the model ranks rows, and whether its probabilities are honest",
        )
        self._add(self.decide, "Decide", "scale", "which rows to act on, and what that gains")
        self.add(self.runs, "Runs", "Every result so far, to go back to or to compare.")
        self._slots[self.summary].stack.addWidget(self.untested)
        self.summary.confusion.grid.chosen.connect(self._list_cell)
        for matters in (self.summary.matters, self.untested.matters):
            matters.column_chosen.connect(self._show_column)
        store.watch_analysis(lambda now: (now.result, now.untested), self._show)

    def show_training(self, is_training: bool) -> None:
        self._is_training = is_training
        self._word_hints()

    def _word_hints(self) -> None:
        title, step = "No result yet", "Click Train and test to see {}."
        if self._is_training:
            title, step = "Training…", "When that is done, you will see {}."
        elif self.untested.result:
            title = "Nothing was tested"
            step = "Choose a test under “4 Train and test”, and train again, to see {}."
        for _, hint, purpose in self._slots.values():
            hint.title.setText(title)
            hint.hint.setText(step.format(purpose))

    def _show(self, now: Analysis) -> None:
        for view, (faces, hint, _) in self._slots.items():
            shown = now.trained if view is self.columns else now.result
            view.set_result(shown)
            faces.setCurrentWidget(hint if shown is None else view)
        self.untested.set_result(now.untested)
        self._word_hints()
        self._predict.setVisible(now.untested is not None)
        if now.untested:
            self._slots[self.summary].stack.setCurrentWidget(self.untested)

    def _add(self, view: View[Any], title: str, icon: str, purpose: str, *ways: QWidget) -> None:
        hint = Empty(icon, "", "", *ways)
        slot = self._slots[view] = _Slot(stack(hint, view), hint, purpose)
        self.add(slot.stack, title, f"{purpose[0].upper()}{purpose[1:]}.")

    def _list_cell(self, true: int, predicted: int) -> None:
        self.rows.show_cell(true, predicted)
        self.go_to(self.rows)
        self.rows.grid.setFocus()

    def _show_column(self, name: str) -> None:
        self.go_to(self.columns)
        if name:
            self.columns.show_column(name)
