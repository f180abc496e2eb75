"""ROC and calibration, for a chosen class against the rest."""

from functools import partial

from nbcore.evaluation.curves import Calibration, Roc
from nbcore.evaluation.result import Evaluation
from nbgui.plots.curves import (
    CALIBRATION_CAPTION,
    ROC_CAPTION,
    draw_calibration,
    draw_roc,
    threshold_of,
)
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tasks import Job
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.plot import Plot
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Line, Text


class CurvesView(ResultView):
    def __init__(self) -> None:
        super().__init__()
        self._tracing = Job(self, "views")
        self.positive = chooser("Positive class", "The class to look for.", letters=18)
        self.positive.activated.connect(self._trace)
        self.area = Line(strong=True)
        self.roc = Plot("ROC curve")
        self.calibration = Plot("calibration plot")
        head = across(
            caption("Positive class", self.positive),
            self.positive,
            (self.area, 1),
            TermLink("ROC", "roc"),
            TermLink("Calibration", "calibration"),
            spacing=10,
        )
        plots = across((self.roc, 1), (self.calibration, 1), spacing=10)
        texts = [Text(text, muted=True) for text in (ROC_CAPTION, CALIBRATION_CAPTION)]
        captions = across(*((down(text, None), 1) for text in texts), spacing=10)
        self.setLayout(down(head, (plots, 1), captions, margin=6))

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        model = result.model
        same = earlier is not None and earlier.model.classes == model.classes
        if not (same and earlier and earlier.model.recipe.positive == model.recipe.positive):
            set_items(self.positive, model.classes, model.class_of_interest)
        self._trace()

    def _trace(self) -> None:
        result, index = self.result, self.positive.currentIndex()
        if result is not None:
            self.area.setText("")
            self._tracing.start(
                lambda _: (result.roc(index), result.calibration(index)),
                partial(self._draw, result, index),
            )

    def _draw(self, result: Evaluation, index: int, curves: tuple[Roc | None, Calibration]) -> None:
        roc, calibration = curves
        name, threshold = result.classes[index], threshold_of(result, index)
        self.area.setText("" if roc is None else f"AUC {roc.auc:.3f}")
        self.roc.draw(partial(draw_roc, roc, name, index, threshold=threshold))
        self.calibration.draw(partial(draw_calibration, calibration, name, index))
