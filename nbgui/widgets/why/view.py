"""One prediction explained: a sentence, the working step by step, and the weight of each cell."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from nbcore.insight.explanation import Explanation
from nbcore.wording.explanation import reasons, verdict
from nbgui.plots.waterfall import draw_waterfall
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.plot import Plot
from nbgui.widgets.stepper import CLASSES, BayesStepper
from nbgui.widgets.text import Text
from nbgui.widgets.why.term_view import TermView

_WATERFALL = (
    "Start from the odds of the priors. Each bar multiplies or divides them by one piece of "
    "evidence: to the right for the predicted class, to the left for the runner-up."
)


class ExplanationView(QWidget):
    """A `wide` one has its pictures under the table, by the steps; else they take turns."""

    table_sent = Signal(object)

    def __init__(self, *, wide: bool) -> None:
        super().__init__()
        self.explanation: Explanation | None = None
        self.verdict = Text(size="figure", strong=True)
        self.reasons = Text()
        self.send = button("Open in Calculator", self._send, "Change these numbers freely there.")
        self.waterfall = Plot("waterfall of the evidence")
        self.term = TermView(wide=wide)
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("Views of the explanation")
        self.stepper = BayesStepper(CLASSES, companion=self.pages if wide else None)
        evidence = down((self.waterfall, 1), Text(_WATERFALL, muted=True), spacing=3)
        if wide:
            self.pages.addTab(panel(down(evidence, margin=6)), "What moved the odds")
            self.pages.addTab(panel(down(self.term, margin=6)), "One column's likelihood")
            body = across(self.stepper)
        else:
            both = across((evidence, 1), (self.term, 1), margin=6)
            self.pages.addTab(panel(both), "What moved the odds")
            self.pages.addTab(panel(down(self.stepper, margin=6)), "Step by step")
            body = across(self.pages)
        self._wide = wide
        self.stepper.observation_selected.connect(self._show_column)
        self.setLayout(down(across((self.verdict, 1), self.send), self.reasons, (body, 1)))

    def show_explanation(self, explanation: Explanation) -> None:
        is_first = (
            self.explanation is None
            or self.explanation.model.trained_on != explanation.model.trained_on
        )
        self.explanation = explanation
        self.verdict.setText(verdict(explanation))
        self.reasons.setText(reasons(explanation))
        self.stepper.set_table(
            explanation.table, tuple(each.weight for each in explanation.evidence)
        )
        self.waterfall.draw(partial(draw_waterfall, explanation))
        self.term.show_explanation(explanation)
        if self._wide and is_first:
            self.pages.setCurrentIndex(int(any(each.words for each in explanation.evidence)))

    def _show_column(self, index: int) -> None:
        self.term.chooser.setCurrentIndex(index)
        if self._wide:
            self.pages.setCurrentIndex(1)

    def _send(self) -> None:
        if self.explanation is not None:
            self.table_sent.emit(self.explanation.table_of(lambda each: each.heading))
