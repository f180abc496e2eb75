"""Each tested row with its posteriors; or one of them, explained."""

from functools import partial

from PySide6.QtCore import QSignalBlocker

from nbcore.arrays import Ints
from nbcore.evaluation.result import Evaluation
from nbcore.insight.explanation import Explanation, explain_tested
from nbcore.wording import rows as wording
from nbcore.wording.explanation import Caption, tested_row
from nbgui.tabs.classify.results.base import ResultView
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import across, down, page, panel, stack
from nbgui.widgets.pages import Segments
from nbgui.widgets.table_columns import (
    WHY,
    data_columns,
    doubt_columns,
    posterior_columns,
    verdict_columns,
    weight_columns,
)
from nbgui.widgets.verdict import Verdict
from nbgui.widgets.why.page import WhyPage

_ALL, _WRONG, _RIGHT, _CELL = range(4)


class RowsView(ResultView):
    def __init__(self) -> None:
        super().__init__()
        self._cell = 0, 0
        self.verdict = Verdict()
        self.filter = Segments("Which rows to list", "All", "Wrong", "Right")
        self.filter.currentChanged.connect(self._list)
        self.grid = Grid("Test rows", by_rows=True)
        self.grid.link_followed.connect(self.explain)
        self._copy = button("Copy the table", self.grid.copy_all, look="quiet", icon="copy")
        self._listing = panel(
            page(self.verdict, across(self.filter, None, self._copy), (self.grid, 1), spacing=8)
        )
        self.why = WhyPage()
        self.why.ready.connect(self._enter_why)
        self.why.left.connect(self.leave_why)
        self._stack = stack(self._listing, self.why)
        self.setLayout(down(self._stack))

    def set_result(self, result: Evaluation | None) -> None:
        self.leave_why()
        super().set_result(result)

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        if earlier is None or earlier.classes != result.classes:
            with QSignalBlocker(self.filter):
                self.filter.removeTab(_CELL)
                self.filter.setCurrentIndex(_ALL)
        self._list()

    def let_go(self) -> None:
        self.grid.show_columns([], 0)

    def show_cell(self, true: int, predicted: int) -> None:
        """List the rows of one cell of the confusion matrix."""
        self.catch_up()
        self.leave_why()
        self._cell = true, predicted
        with QSignalBlocker(self.filter):
            if self.filter.count() == _CELL:
                self.filter.addTab("The clicked cell")
            self.filter.setCurrentIndex(_CELL)
        self._list()

    def explain(self, entry: int) -> None:
        if self.result is not None:
            self.why.explain(partial(_explained, self.result), self.grid.entries, entry)

    def leave_why(self) -> None:
        self.why.forget()
        had_focus = self.why.isAncestorOf(self.window().focusWidget() or self)
        self._stack.setCurrentWidget(self._listing)
        if had_focus:
            self.grid.setFocus()

    def _enter_why(self) -> None:
        if self._stack.currentWidget() is not self.why:
            self._stack.setCurrentWidget(self.why)
            if self.isVisible():
                self.why.take_focus()

    def _entries(self, result: Evaluation) -> tuple[Ints, str]:
        """In the file's order, with a sentence on which they are."""
        chosen, entries = self.filter.currentIndex(), result.held_out.in_file_order
        if chosen == _ALL:
            return entries, wording.all_rows(result)
        if chosen == _CELL:
            entries = result.entries_in(*self._cell)
            return entries, wording.rows_in_cell(result, len(entries), *self._cell)
        entries = entries[result.is_right[entries] == (chosen == _RIGHT)]
        return entries, wording.some_rows(result, len(entries), are_right=chosen == _RIGHT)

    def _list(self) -> None:
        result = self.result
        if result is None:
            return
        tested, (entries, sentence) = result.held_out, self._entries(result)
        shown = [each for each in tested.table.columns if each.name != result.model.recipe.target]
        columns = [
            WHY,
            *verdict_columns(result.classes, tested.truth, result.chosen),
            *_split_columns(result),
            *weight_columns(tested.weights),
            *doubt_columns(tested.far, tested.rows),
            *posterior_columns(result.model.classes, result.posteriors),
            *data_columns(shown, tested.rows),
        ]
        self.grid.show_columns(
            columns, entries, lambda entry: f"{tested.table.row_number(tested.rows[entry]):,}"
        )
        hint = "Click “Why?” to see how a row got its prediction."
        self.verdict.say(sentence, f"{wording.rule(result)} {hint}".strip())
        allow(self._copy, len(entries), "No row is listed.")


def _split_columns(result: Evaluation) -> list[GridColumn]:
    if (title := wording.split_heading(result)) is None:
        return []
    tip = f"The {title.lower()} in which this row was tested, by a model that had not seen it."
    splits = result.held_out.splits
    return [GridColumn(title, partial(wording.split_name, result), tip, True, lambda: splits)]


def _explained(result: Evaluation, entry: int) -> tuple[Caption, Explanation]:
    explanation = explain_tested(result, entry)
    return tested_row(result, entry, explanation), explanation
