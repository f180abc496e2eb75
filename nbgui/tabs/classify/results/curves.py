"""ROC and calibration, for a chosen class against the rest."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from nbcore.evaluation.curves import Calibration, Roc
from nbcore.evaluation.result import Evaluation
from nbcore.wording.results import ranking_verdict
from nbgui import theme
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
from nbgui.widgets.layout import across, caption, down, page, panel, scrolling
from nbgui.widgets.plot import Plot
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Verdict

_LEAST_HEIGHT = 220


class CurvesView(ResultView):
    def __init__(self) -> None:
        super().__init__()
        self._tracing = Job(self, "views")
        self.positive = chooser("Positive class", "The class to look for.", letters=12)
        self.positive.activated.connect(self._trace)
        self.verdict = Verdict()
        self.roc = Plot("ROC curve", floats=False)
        self.calibration = Plot("calibration plot", floats=False)
        plots = QGridLayout()
        plots.setHorizontalSpacing(32)
        plots.setRowStretch(1, 1)
        for place, (title, key, plot, text) in enumerate(
            (
                ("ROC curve", "roc", self.roc, ROC_CAPTION),
                ("Calibration", "calibration", self.calibration, CALIBRATION_CAPTION),
            )
        ):
            plot.setMinimumHeight(theme.scaled(_LEAST_HEIGHT))
            plots.addLayout(
                across(TermLink(title, key, "heading"), None, plot.keeping.button), 0, place
            )
            plots.addWidget(plot, 1, place)
            plots.addWidget(Text(text, "caption", muted=True), 2, place, Qt.AlignmentFlag.AlignTop)
            plots.setColumnStretch(place, 1)
        choice = down(
            caption("Class to look for", self.positive, "caption", muted=True),
            self.positive,
            None,
            spacing=2,
        )
        self.setLayout(
            down(scrolling(panel(page(across((self.verdict, 1), choice, spacing=16), (plots, 1)))))
        )

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        model = result.model
        same = earlier is not None and earlier.model.classes == model.classes
        if not (same and earlier and earlier.model.recipe.positive == model.recipe.positive):
            set_items(self.positive, model.classes, model.class_of_interest)
        self._trace()

    def _trace(self) -> None:
        result, index = self.result, self.positive.currentIndex()
        if result is not None:
            self._tracing.start(
                lambda _: (result.roc(index), result.calibration(index)),
                partial(self._draw, result, index),
            )

    def _draw(self, result: Evaluation, index: int, curves: tuple[Roc | None, Calibration]) -> None:
        roc, calibration = curves
        name, threshold = result.classes[index], threshold_of(result, index)
        self.verdict.say(*ranking_verdict(name, None if roc is None else roc.auc))
        self.roc.draw(partial(draw_roc, roc, name, index, threshold=threshold))
        self.calibration.draw(partial(draw_calibration, calibration, name, index))
