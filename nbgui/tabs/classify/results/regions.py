"""The decision regions of a model on two chosen number columns."""

from functools import partial

from nbcore.evaluation.result import Evaluation
from nbcore.insight.regions import Regions, number_columns, regions
from nbcore.messages import Refusal
from nbgui.plots import regions as drawing
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tasks import Job
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text


class RegionsView(ResultView):
    def __init__(self) -> None:
        super().__init__()
        self._mapping = Job(self, "views")
        self.across = chooser("Column across")
        self.up = chooser("Column up")
        self.plot = Plot("decision regions")
        self.caption = Text(muted=True)
        for box in (self.across, self.up):
            box.activated.connect(self._map)
        head = across(
            caption("Across", self.across), (self.across, 1), caption("Up", self.up), (self.up, 1)
        )
        self.setLayout(down(head, (self.plot, 1), self.caption, margin=6))

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        names = number_columns(result)
        pair = [self.across.currentText(), self.up.currentText()]
        if not set(pair) <= set(names) or pair[0] == pair[1]:
            pair = [*names, "", ""]
        for box, name in zip((self.across, self.up), pair, strict=False):
            box.clear()
            box.addItems(names)
            box.setCurrentText(name)
            box.setEnabled(len(names) > 1)
        self._map()

    def _map(self) -> None:
        result = self.result
        self._mapping.cancel()
        self.caption.setText("")
        if result is None or self.across.count() < 2:
            self.plot.say(
                "Decision regions need two number columns, and this model uses fewer. "
                "The Columns view shows each column by itself."
            )
            return
        self.plot.say("Fitting a model on these two columns…")
        work = partial(regions, result, self.across.currentText(), self.up.currentText())
        self._mapping.start(work, partial(self._draw, result), self._refused)

    def _draw(self, result: Evaluation, found: Regions) -> None:
        self.caption.setText(drawing.caption(found, result.accuracy))
        self.plot.draw(partial(drawing.draw_regions, found, result.model.classes))

    def _refused(self, refusal: Refusal) -> None:
        self.plot.say(refusal.message)
