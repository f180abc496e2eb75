"""The outcome of a rule in a sentence and a curve, beside the controls that set it."""

from PySide6.QtCore import Signal

from nbcore.evaluation.gain_curves import KINDS
from nbcore.evaluation.payoff import Payoff
from nbcore.evaluation.result import Evaluation
from nbcore.wording import decisions as wording
from nbgui import theme
from nbgui.session.deciding import rule_of
from nbgui.store import Store
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tabs.classify.results.decide.chart import GainChart
from nbgui.tabs.classify.results.decide.controls import RuleControls
from nbgui.tabs.classify.results.decide.cost_table import CostGrid
from nbgui.tabs.classify.results.decide.figures import Figures
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, caption, down, page, panel, scrolling, stack
from nbgui.widgets.notices import Notes
from nbgui.widgets.pages import Segments
from nbgui.widgets.text import Text, tooltip
from nbgui.widgets.verdict import Verdict

_SIDE_WIDTH = 264
# Posteriors. With more, an outcome is worked out off the GUI thread.
_MOST_AT_ONCE = 400_000
_CURVE_TIPS = (
    "How many of the rows that you look for are reached.",
    "How many times as many that is as by picking at random.",
    "What the misses and false alarms cost in all.",
    "Precision against recall: how many are right, against how many are reached.",
)
_TABLE_HINT = "The answers go across. Click a cell, and type what that mistake costs."


class DecideView(ResultView):
    # Carries the Rule.
    decided = Signal(object)
    # Prevalence, sensitivity, specificity, and the positive class's name.
    test_sent = Signal(float, float, float, str)
    # Carries the Payoff.
    export_asked = Signal(object)
    report_asked = Signal()
    predict_asked = Signal()
    tuned_asked = Signal()
    folds_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._working = store, Job(self, "views")
        self.payoff: Payoff | None = None
        self.verdict, self.controls, self.figures = Verdict(), RuleControls(), Figures()
        self.controls.changed.connect(self.decided)
        self.doubt, self.coverage = Banner("warning"), Banner("note")
        self._build_pictures()
        self._build_buttons()
        settings = down(self.controls, self.figures, self.send, None, spacing=12)
        settings.setContentsMargins(0, 0, 4, 0)
        keeping = across((self.export, 1), self.report)
        keeping.setContentsMargins(0, 0, 4, 0)
        side = panel(down((scrolling(panel(settings)), 1), self.predict, keeping))
        side.setFixedWidth(theme.scaled(_SIDE_WIDTH))
        # The verdict is beside the slider: above it, a longer sentence would move it.
        outcome = down(self.verdict, self.doubt, (self._pictures, 1), self.coverage, spacing=12)
        outcome.setContentsMargins(0, 0, 8, 0)
        self.setLayout(page(across((scrolling(panel(outcome)), 1), side, spacing=16)))
        self._notes = Notes(self)

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        """Only a new test, or another class, needs the rows sorted."""
        rule, shown = rule_of(self._store.analysis), self.payoff
        is_same = shown and shown.result.held_out is result.held_out
        gains = shown.gains if shown and is_same and shown.rule.positive == rule.positive else None
        if gains and (rule.way == "top" or result.posteriors.size < _MOST_AT_ONCE):
            self._working.cancel()
            self._show(Payoff.of(result, rule, gains))
        else:
            if not is_same:
                self.controls.show_payoff(None)
            self._working.start(lambda _: Payoff.of(result, rule, gains).prepared(), self._show)

    def let_go(self) -> None:
        self._working.cancel()
        self.payoff = None
        self.controls.show_payoff(None)
        self.chart.show_curve(None, None)

    def _build_pictures(self) -> None:
        self.chart, self.table = GainChart(), CostGrid()
        self.chart.picked.connect(self.controls.cut_at)
        self.table.costs.edited.connect(lambda table: self.controls.change(table=table))
        self.kind = Segments("Curve", *(wording.CURVE_NAMES[each] for each in KINDS))
        for at, tip in enumerate(_CURVE_TIPS):
            self.kind.setTabToolTip(at, tooltip(tip))
        self.kind.currentChanged.connect(self._draw)
        head = across(self.kind, None)
        title = caption("What each mistake costs", self.table, "heading")
        self._pictures = stack(
            panel(down(head, (self.chart, 1))),
            panel(
                down(title, Text(_TABLE_HINT, "caption", muted=True), (self.table, 1), spacing=4)
            ),
        )

    def _build_buttons(self) -> None:
        tip = "See what these figures mean where the class is more common, or less."
        self.send = button("Open in Calculator", self._send, tip, look="link", icon="calculator")
        tip = "Classify a file of new rows in Predict. This rule goes with the model."
        self.predict = button(
            "Make the list for new rows", self._predict, tip, look="link", icon="signpost"
        )
        tip = "Save the tested rows that this rule picks. Their answers are already known."
        self.export = button("Export past rows…", lambda: self.export_asked.emit(self.payoff), tip)
        tip = "One page with the question, this decision and its gain."
        self.report = button("Report…", self.report_asked.emit, tip)

    def _show(self, payoff: Payoff) -> None:
        result, earlier = payoff.result, self.payoff and self.payoff.rule.way
        if result is not self.result:  # It has changed while the page was hidden.
            return
        self.payoff = payoff
        if (way := payoff.rule.way) != earlier and ("cost" in (way, earlier) or earlier is None):
            self.kind.setCurrentIndex(KINDS.index("cost" if way == "cost" else "gain"))
        self.verdict.say(*wording.verdict(payoff))
        self.controls.show_payoff(payoff)
        self.figures.show_payoff(payoff)
        self._pictures.setCurrentIndex(way == "table")
        self.table.costs.show(result.model.classes, payoff.rule.table)
        self._draw()
        self._show_doubts(payoff)
        self.send.setVisible(way == "threshold")
        allow(self.send, payoff.can_be_judged, "That needs test rows of this class and another.")
        allow(self.export, payoff.cut.rows or way == "table", "No row is to be acted on.")

    def _show_doubts(self, payoff: Payoff) -> None:
        tuned = None if payoff.result.model.recipe.tuned else ("Use Tuned", self.tuned_asked.emit)
        self.doubt.say(wording.too_sure(payoff), tuned)
        self.coverage.say(wording.untested_rows(payoff), ("Test every row", self.folds_asked.emit))
        self._notes.say(wording.caveat(payoff))

    def _draw(self) -> None:
        payoff, kind = self.payoff, KINDS[self.kind.currentIndex()]
        self.chart.show_curve(
            payoff.curve(kind) if payoff and payoff.can_be_judged else None, payoff
        )

    def _predict(self) -> None:
        if self.payoff and rule_of(self._store.analysis).way == "likeliest":
            self.decided.emit(self.payoff.rule)  # The list on show was only an example until now.
        self.predict_asked.emit()

    def _send(self) -> None:
        if payoff := self.payoff:
            cut = payoff.cut
            self.test_sent.emit(cut.prevalence, cut.recall, cut.specificity, payoff.rule.positive)
