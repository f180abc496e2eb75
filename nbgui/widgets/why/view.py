"""One prediction explained: what moved the odds, the working, and one column's likelihoods."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from nbcore.insight.explanation import Explanation
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import MARGIN, Item, down, reveal
from nbgui.widgets.stepper import CLASSES, BayesStepper
from nbgui.widgets.stepper.stepper import ALL_STEPS
from nbgui.widgets.why.term_view import TermView
from nbgui.widgets.why.waterfall import WaterfallView
from nbgui.widgets.why.waterfall_layout import GAP


class ExplanationView(QWidget):
    """For a page that scrolls; it has the page's side margins.

    Unless it `holds_plot`, the owner puts `term` somewhere else.
    """

    table_sent = Signal(object)
    # Stepping has begun or ended. While it lasts, the owner should keep the answer back too.
    stepping_changed = Signal()

    def __init__(self, subject: str, *, holds_plot: bool) -> None:
        super().__init__()
        self.explanation: Explanation | None = None
        self.waterfall = WaterfallView(subject)
        self.stepper = BayesStepper(CLASSES, title="The working")
        tip = "Take this working to the calculator, where its numbers can be changed."
        self.send = button("Open in Calculator", self._send, tip, look="link")
        self.term = TermView()
        self.waterfall.term_chosen.connect(self._lead_to)
        self.stepper.observation_selected.connect(self.term.chooser.setCurrentIndex)
        self.stepper.step_changed.connect(self._follow_step)
        self.waterfall.foot.addWidget(self.send)
        plot = [self.term] if holds_plot else []
        below = _inset(MARGIN, self.stepper, *plot, self.term.arithmetic)
        self.setLayout(down(_inset(MARGIN - GAP, self.waterfall), below, None, spacing=12))

    @property
    def is_stepping(self) -> bool:
        return self.stepper.step < ALL_STEPS

    def show_explanation(self, explanation: Explanation) -> None:
        self.explanation = explanation
        self.waterfall.show_explanation(explanation)
        self.stepper.set_working(explanation.working)
        self.term.show_explanation(explanation)

    def _follow_step(self) -> None:
        if self.waterfall.isHidden() != self.is_stepping:
            if self.waterfall.isAncestorOf(self.window().focusWidget() or self):
                self.stepper.next_button.setFocus()
            self.waterfall.setHidden(self.is_stepping)
            self.stepping_changed.emit()
            if self.isVisible():  # Once the page has been laid out again.
                QTimer.singleShot(0, self, lambda: reveal(self.stepper))

    def _lead_to(self, term: int) -> None:
        self.term.chooser.setCurrentIndex(term)
        self.term.chooser.setFocus()
        if self.isAncestorOf(self.term):
            reveal(self.term.arithmetic)
        reveal(self.term)

    def _send(self) -> None:
        if self.explanation is not None:
            self.table_sent.emit(self.explanation.for_calculator)


def _inset(margin: int, *items: Item) -> QVBoxLayout:
    layout = down(*items, spacing=16)
    layout.setContentsMargins(margin, 0, margin, 0)
    return layout
