"""Each tested row with its posteriors."""

import numpy as np
from PySide6.QtCore import Signal

from nbcore.arrays import Ints
from nbcore.evaluation.result import Evaluation
from nbcore.messages import counted
from nbgui.tabs.classify.results.base import ResultView
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.grid import Grid
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.table_columns import (
    WHY,
    data_columns,
    doubt_columns,
    posterior_columns,
    verdict_columns,
    weight_columns,
)
from nbgui.widgets.text import Line

_FILTERS = ("all the test rows", "the wrong ones", "the right ones")


class RowsView(ResultView):
    why_asked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._cell: tuple[int, int] | None = None
        self.filter = chooser("Which rows to list", letters=34)
        self.filter.addItems(_FILTERS)
        self.filter.activated.connect(self._list)
        self.count = Line(muted=True)
        self.grid = Grid("Test rows", by_rows=True)
        self.grid.link_followed.connect(self.why_asked)
        copy = button("Copy the table", self.grid.copy_all)
        head = across(caption("Show", self.filter), self.filter, (self.count, 1), copy)
        self.setLayout(down(head, (self.grid, 1), margin=6))

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        if earlier is None or earlier.classes != result.classes:
            self.filter.removeItem(len(_FILTERS))
            self.filter.setCurrentIndex(0)
        self._list()

    def let_go(self) -> None:
        self.grid.show_columns([], 0)

    def show_cell(self, true: int, predicted: int) -> None:
        """List the rows of one cell of the confusion matrix."""
        self.catch_up()
        if self.result is not None:
            classes = self.result.classes
            self._cell = (true, predicted)
            self.filter.removeItem(len(_FILTERS))
            self.filter.addItem(f"truly {classes[true]}, predicted {classes[predicted]}")
            self.filter.setCurrentIndex(len(_FILTERS))
            self._list()

    def _entries(self, result: Evaluation) -> Ints:
        chosen = self.filter.currentIndex()
        if chosen == len(_FILTERS) and self._cell is not None:
            return result.entries_in(*self._cell)
        if chosen == 0:
            return np.arange(len(result.rows))
        return np.flatnonzero(result.is_right == (chosen == 2))

    def _list(self) -> None:
        result = self.result
        if result is None:
            return
        tested, entries = result.held_out, self._entries(result)
        shown = [each for each in tested.table.columns if each.name != result.model.recipe.target]
        columns = [
            WHY,
            *verdict_columns(result.classes, tested.truth, result.chosen),
            *weight_columns(tested.weights),
            *doubt_columns(tested.far, tested.rows),
            *posterior_columns(result.model.classes, result.posteriors),
            *data_columns(shown, tested.rows),
        ]
        self.grid.show_columns(columns, entries, lambda entry: f"{tested.rows[entry] + 1:,}")
        hint = "Click “Why?” to step through one." if len(entries) else "Choose another set."
        self.count.setText(f"{counted(len(entries), 'row')}. {hint}")
