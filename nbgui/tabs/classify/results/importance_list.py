"""All the model's columns, each with a bar for its influence."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent

from nbcore.insight.importance import Importances, bar_lengths
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.wording import columns
from nbgui import theme
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_cells import headings_height
from nbgui.widgets.grid_model import GridColumn, text_columns
from nbgui.widgets.grid_picture import GridPicture

# The places of the ranking's columns, and the widths of those that need spare room, in turn.
_KIND, _INFLUENCE, _TELLS, _WEIGHT = 1, 2, 3, 4
_WIDTHS = {_TELLS: 55, _WEIGHT: 70, _KIND: 100}
_INFLUENCE_WIDTH = 160
_WIDEST_NAME, _NAMES_MEASURED = 220, 200


class ImportanceList(Grid):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__("Columns, the most important first", by_rows=True, fills=True)
        self.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self._names: list[str] = []
        self._every: list[GridColumn] = []
        self._shown: list[GridColumn] = []
        self._name = ""
        self.keeping = GridPicture(self, "list of what matters most")
        self.moved_to.connect(self._pick)

    def show_ranking(self, model: NaiveBayes, ranked: Importances) -> None:
        headings, rows = columns.ranking_headings(model), columns.ranking(model, ranked)
        every = text_columns(list(headings), rows, _INFLUENCE, list(headings.values()))
        lengths = bar_lengths(ranked)
        gains = np.array([each.gain.share if each.gain else -1 for each in ranked.values()])
        every[_INFLUENCE] = replace(
            every[_INFLUENCE],
            bar=lengths.item,
            keys=lambda: lengths,
            largest_first=True,
            longest=max((row[_INFLUENCE] for row in rows), key=len),
        )
        every[_TELLS] = replace(every[_TELLS], keys=lambda: gains, largest_first=True)
        self._names, self._every = list(ranked), every
        self.keeping.title = f"What matters most for {model.recipe.target}"
        self._list()

    def empty(self) -> None:
        self._names, self._every = [], []
        self._list()

    def mark(self, name: str) -> None:
        """Selects a column's row, and does not say that it was picked."""
        self._name = name
        if name in self._names:
            self.selectRow(self.entries.tolist().index(self._names.index(name)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitting() != self._shown:
            self._list()

    def _fitting(self) -> list[GridColumn]:
        widths = map(self.fontMetrics().horizontalAdvance, self._names[:_NAMES_MEASURED])
        room = self.width() - min(max(widths, default=0) + 30, theme.scaled(_WIDEST_NAME))
        room -= theme.scaled(_INFLUENCE_WIDTH)
        places = [0, _INFLUENCE]
        for at, width in _WIDTHS.items():
            if at < len(self._every) and (room := room - theme.scaled(width)) >= 0:
                places.append(at)
        return [column for at, column in enumerate(self._every) if at in places]

    def _list(self) -> None:
        self._shown = self._fitting()
        self.show_columns(self._shown, len(self._names))
        rows, head = self.verticalHeader().length(), headings_height(self)
        self.setMaximumHeight(rows + head + self.horizontalScrollBar().sizeHint().height())
        self.mark(self._name)
        QTimer.singleShot(0, self, self._scroll_no_further_than_needed)

    def _scroll_no_further_than_needed(self) -> None:
        """Before it is laid out, the list has room for a row or two, and scrolls too far."""
        self.scrollToTop()
        self.scrollTo(self.currentIndex())

    def _pick(self, entry: int) -> None:
        if self._names[entry] != self._name:
            self._name = self._names[entry]
            self.picked.emit(self._name)
