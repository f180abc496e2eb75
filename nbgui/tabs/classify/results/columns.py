"""The columns, ranked by how much they tell, each with its fitted shapes and parameters."""

from functools import partial

from PySide6.QtWidgets import QHeaderView

from nbcore.likelihoods.profiles import Profile
from nbcore.model.trained import Trained
from nbcore.wording import columns
from nbgui.plots.columns import caption, draw_profile
from nbgui.tabs.classify.results.base import View
from nbgui.tasks import Job
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import text_columns
from nbgui.widgets.layout import across, down
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Line, Text

_RANKING = (
    "Tells: the share of the uncertainty about the class that the column removes by itself. "
    "Alone: the accuracy with that column only."
)
_WEIGHT = (
    " Weight: how fully its evidence counts (1 in Textbook mode). Correction: a learned factor on "
    "its likelihood."
)


class ColumnsView(View[Trained]):
    def __init__(self) -> None:
        super().__init__()
        self._name: str | None = None
        self._profiling = Job(self, "views")
        self.ranking = Grid("Columns, the most telling first", by_rows=True)
        self.ranking.moved_to.connect(self._show_column)
        self.plot = Plot("column plot")
        self.caption = Text(muted=True)
        self.fitted_on = Line(strong=True)
        self.parameters = Grid("Fitted parameters", fills=True)
        self.baseline = Text()
        self._key = Text(muted=True)
        left = down(self.baseline, (self.ranking, 1), self._key)
        right = down((self.plot, 1), self.caption, self.fitted_on, self.parameters)
        self._halves = across((left, 4), (right, 6), margin=6, spacing=10)
        self.setLayout(self._halves)

    def fill(self, result: Trained, earlier: Trained | None) -> None:
        names, headings = list(result.ranking.strengths), columns.ranking_headings(result.model)
        ranked = text_columns(list(headings), columns.ranking(result), 2, list(headings.values()))
        self.baseline.setText(columns.baseline_note(result))
        self._key.setText(_RANKING + _WEIGHT if result.model.recipe.tuned else _RANKING)
        self._halves.setStretch(0, len(headings))
        self.ranking.show_columns(ranked, len(names))
        self.ranking.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.ranking.selectRow(names.index(self._name) if self._name in names else 0)

    def show_column(self, name: str) -> None:
        self.catch_up()
        if self.result and name in self.result.ranking.strengths:
            self.ranking.selectRow(list(self.result.ranking.strengths).index(name))

    def _show_column(self, rank: int) -> None:
        result = self.result
        if result is None:
            return
        model = result.model
        name = self._name = list(result.ranking.strengths)[rank]
        self.fitted_on.setText(f"Parameters, fitted on all {model.rows_trained:,} labelled rows")
        rows = columns.parameter_rows(model, name)
        figures = text_columns(model.classes, [row[1:] for row in rows], left=0)
        self.parameters.show_columns(figures, len(rows), lambda row: rows[row][0])
        self.parameters.fit_height(5)
        self._profiling.start(lambda _: result.plot(name), partial(self._draw, name, model.classes))

    def _draw(self, name: str, classes: tuple[str, ...], profile: Profile | None) -> None:
        self.caption.setText(caption(profile))
        self.plot.draw(partial(draw_profile, name, profile, classes))
