"""The decision regions of a model on two chosen number columns."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from nbcore.evaluation.result import Evaluation
from nbcore.insight.regions import Regions, number_columns, regions
from nbcore.messages import Refusal
from nbcore.model.trained import Trained
from nbgui.plots import regions as drawing
from nbgui.tabs.classify.results.base import View
from nbgui.tasks import Job
from nbgui.widgets.buttons import allow
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty

_TOO_FEW = "Regions need two number columns"


class RegionsView(View[Trained]):
    """Put the `pair` of drop-downs in a layout."""

    def __init__(self) -> None:
        super().__init__()
        self._mapping = Job(self, "views")
        self.across = chooser("Column across", "The column that runs across the plot.", letters=4)
        self.up = chooser("Column up", "The column that runs up the plot.", letters=4)
        for box in (self.across, self.up):
            box.activated.connect(self._map)
        self.pair = panel(across((self.across, 1), Text("and", muted=True), (self.up, 1)))
        self.plot = Plot("decision regions")
        self.caption = Text(size="caption", muted=True)
        hint = "This model has fewer. Rates and Likelihoods show each column by itself."
        self._stack = QStackedLayout(self)
        self._stack.addWidget(Empty("chart-scatter", _TOO_FEW, hint))
        self._stack.addWidget(panel(down((self.plot, 1), self.caption, spacing=4)))

    def let_go(self) -> None:
        self._mapping.cancel()
        self.plot.say("")

    def fill(self, result: Trained, earlier: Trained | None) -> None:
        names = number_columns(result)
        pair = [self.across.currentText(), self.up.currentText()]
        if not set(pair) <= set(names) or pair[0] == pair[1]:
            pair = [*names, "", ""]
        for box, name in zip((self.across, self.up), pair, strict=False):
            set_items(box, names, names.index(name) if name else -1)
            allow(box, len(names) > 1, f"{_TOO_FEW}.")
        self._stack.setCurrentIndex(int(len(names) > 1))
        self._map()

    def _map(self) -> None:
        result = self.result
        self._mapping.cancel()
        self.caption.setText("")
        if result is None or self.across.count() < 2:
            return
        self.plot.say("Fitting a model on these two columns…")
        work = partial(regions, result, self.across.currentText(), self.up.currentText())
        self._mapping.start(work, partial(self._draw, result), self._refused)

    def _draw(self, result: Trained, found: Regions) -> None:
        accuracy = result.accuracy if isinstance(result, Evaluation) else None
        self.caption.setText(drawing.caption(found, accuracy))
        self.plot.draw(partial(drawing.draw_regions, found, result.model.classes))

    def _refused(self, refusal: Refusal) -> None:
        self.plot.say(refusal.message)
