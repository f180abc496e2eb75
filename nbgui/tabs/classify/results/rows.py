"""Each tested row with its posteriors; or one of them, explained."""

from functools import partial

from nbcore.evaluation.result import Evaluation
from nbcore.exporting.options import ExportOptions
from nbcore.insight.explanation import Explanation, explain_tested
from nbcore.insight.judged import Tested
from nbcore.insight.row_filter import RowFilter
from nbcore.wording import rows as wording
from nbcore.wording.explanation import Caption, tested_row
from nbgui.tabs.classify.results.base import ResultView
from nbgui.widgets.buttons import ActionRow, allow, button
from nbgui.widgets.exporting import ask_to_export
from nbgui.widgets.filter_bar import FilterBar
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import across, down, page, panel
from nbgui.widgets.table_columns import (
    WHY,
    data_columns,
    doubt_columns,
    posterior_columns,
    verdict_columns,
    weight_columns,
)
from nbgui.widgets.verdict import Verdict
from nbgui.widgets.why.cover import ListOrWhy
from nbgui.widgets.why.page import WhyPage


class RowsView(ResultView):
    def __init__(self) -> None:
        super().__init__()
        self._judged: Tested | None = None
        self.verdict = Verdict()
        self.filter = FilterBar()
        self.filter.changed.connect(self._filter)
        self.grid = Grid("Test rows", by_rows=True)
        self.grid.link_followed.connect(self.explain)
        self._copy = button("Copy the table", self.grid.copy_all, look="quiet", icon="copy")
        tip = "Save the listed rows with their predictions, and perhaps a rank and reasons."
        self._export = button(
            "Export rows…", self._ask_to_export, tip, look="quiet", icon="download"
        )
        head = across(self.filter, (ActionRow(self._copy, self._export), 1))
        listing = panel(page(self.verdict, head, (self.grid, 1), spacing=8))
        self.why = WhyPage()
        self._stack = ListOrWhy(listing, self.grid, self.why)
        self.setLayout(down(self._stack))

    def set_result(self, result: Evaluation | None) -> None:
        self.leave_why()
        super().set_result(result)

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        judged = self._judged = Tested(result)
        if earlier is None:
            self.filter.clear()
        self.filter.suit(judged)
        tested = result.held_out
        shown = [each for each in tested.table.columns if each.name != result.model.recipe.target]
        columns = [
            WHY,
            *verdict_columns(result.classes, tested.truth, result.chosen),
            *_split_columns(result),
            *weight_columns(tested.weights),
            *doubt_columns(tested.far, tested.rows),
            *posterior_columns(judged),
            *data_columns(shown, tested.rows),
        ]
        self.grid.show_columns(
            columns,
            judged.in_file_order,
            lambda at: f"{tested.table.row_number(tested.rows[at]):,}",
        )
        self._filter()

    def let_go(self) -> None:
        self._judged = None
        self.grid.show_columns([], 0)

    def show_cell(self, true: int, predicted: int) -> None:
        """List the rows of one cell of the confusion matrix."""
        self.catch_up()
        self.leave_why()
        self.filter.show_only(RowFilter(true=true, predicted=predicted))

    def explain(self, entry: int) -> None:
        if self.result is not None:
            self.why.explain(partial(_explained, self.result), self.grid.entries, entry)

    def leave_why(self) -> None:
        self._stack.leave_why()

    def _filter(self) -> None:
        if (judged := self._judged) is None:
            return
        wanted, result = self.filter.filter, judged.result
        entries = wanted.pick(judged, judged.in_file_order)
        self.grid.show_entries(entries)
        hint = "Click “Why?” to see how a row got its prediction." if len(entries) else ""
        beside = wording.weighted_lines(result, entries), wording.rule(result), hint
        self.verdict.say(
            wording.listed_rows(result, wanted, entries), " ".join(filter(None, beside))
        )
        for each in (self._copy, self._export):
            allow(each, len(entries), "No row is listed.")

    def _ask_to_export(self) -> None:
        if self._judged:
            ask_to_export(self, self._judged, self.grid.entries, ExportOptions(row_numbers=True))


def _split_columns(result: Evaluation) -> list[GridColumn]:
    if (title := wording.split_heading(result)) is None:
        return []
    tip = f"The {title.lower()} in which this row was tested, by a model that had not seen it."
    splits = result.held_out.splits
    return [GridColumn(title, partial(wording.split_name, result), tip, True, lambda: splits)]


def _explained(result: Evaluation, entry: int) -> tuple[Caption, Explanation]:
    explanation = explain_tested(result, entry)
    return tested_row(result, entry, explanation), explanation
