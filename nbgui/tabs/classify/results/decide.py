"""For two classes: how sure the model must be to call a row positive."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QLayout, QSlider

from nbcore.evaluation.result import Evaluation
from nbcore.messages import quoted
from nbcore.model.rule import Rule
from nbcore.wording import results as wording
from nbgui import theme
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tabs.classify.results.confusion import ConfusionView
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down, page, panel, rule, scrolling
from nbgui.widgets.notices import Notes
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty, Verdict

_STEPS = 1000
_CONTROLS_WIDTH = 258
_ADVICE = "Lower finds more, with more false alarms."
_CAVEAT = (
    "A threshold that is chosen on the test rows makes their score a little optimistic. "
    "It is kept with the model."
)


class DecideView(ResultView):
    # Carries the Rule.
    decided = Signal(object)
    # Prevalence, sensitivity, specificity, and the positive class's name.
    test_sent = Signal(float, float, float, str)

    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.confusion = Verdict(), ConfusionView()
        self.figures: dict[str, tuple[Text, Text]] = {}
        tip = "See what these figures mean where the class is more common, or less."
        self.send = button("Open in Calculator", self._send, tip, icon="calculator")
        controls = down(
            self._build_controls(), rule(), self._build_figures(), self.send, None, spacing=12
        )
        controls.setContentsMargins(0, 0, 4, 0)
        side = scrolling(panel(controls))
        side.setFixedWidth(theme.scaled(_CONTROLS_WIDTH))
        # The verdict is beside the slider: above it, a longer sentence would move it.
        outcome = down(self.verdict, (self.confusion, 1), spacing=12)
        self._for_two = panel(page(across((outcome, 1), side, spacing=24)))
        Notes(self._for_two).say(_CAVEAT)
        self._for_more = Empty("scale", "A threshold needs exactly two classes")
        self.setLayout(down(self._for_two, self._for_more))

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        model, has_two = result.model, len(result.classes) == 2
        self._for_two.setVisible(has_two)
        self._for_more.setVisible(not has_two)
        self._for_more.hint.setText(
            f"{quoted(model.recipe.target)} has {len(result.classes)}, so the most probable class "
            "is predicted. Curves shows how well any one class is told from the rest."
        )
        self.confusion.show_result(result if has_two else None)
        if not has_two:
            return
        with QSignalBlocker(self.slider), QSignalBlocker(self.threshold):
            self.slider.setValue(round(model.recipe.threshold * _STEPS))
            self.threshold.setValue(100 * model.recipe.threshold)
        set_items(self.positive, model.classes, model.decision.positive)
        self.verdict.say(*wording.decision_verdict(result))
        for name, (value, meaning) in wording.decision_figures(result).items():
            self.figures[name][0].setText(value)
            self.figures[name][1].setText(meaning)
        allow(self._reset, model.recipe.threshold != 0.5, "The threshold is 50% already.")
        allow(self.send, result.matrix.support.all(), "That needs test rows of both classes.")

    def let_go(self) -> None:
        self.confusion.show_result(None)

    def _build_controls(self) -> QLayout:
        self.positive = chooser("Positive class", "The class to look for.", letters=8)
        self.positive.activated.connect(self._decide)
        self.threshold = QDoubleSpinBox(maximum=100, decimals=1, suffix="%")
        self.threshold.setKeyboardTracking(False)
        self.threshold.setAccessibleName("Threshold, in percent")
        self.threshold.valueChanged.connect(lambda value: self.slider.setValue(round(value * 10)))
        self.slider: QSlider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(_STEPS // 100)
        self.slider.setPageStep(_STEPS // 20)
        self.slider.setAccessibleName("Threshold")
        self.slider.valueChanged.connect(self._decide)
        self._reset = button("Reset to 50%", lambda: self.slider.setValue(_STEPS // 2), look="link")
        return down(
            across(TermLink("Threshold", "threshold", "heading"), None, self._reset),
            across(caption("Predict", self.positive), (self.positive, 1)),
            across(caption("when this sure", self.threshold), None, self.threshold, spacing=2),
            self.slider,
            Text(_ADVICE, "caption", muted=True),
        )

    def _build_figures(self) -> QLayout:
        figures = down()
        for name in wording.DECISION_HEADINGS:
            value, meaning = self.figures[name] = Text(strong=True), Text("", "caption", muted=True)
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            figures.addLayout(
                down(across(TermLink(name, name.lower()), (value, 1)), meaning, spacing=0)
            )
        return figures

    def _decide(self) -> None:
        self.decided.emit(
            Rule("threshold", self.positive.currentText(), self.slider.value() / _STEPS)
        )

    def _send(self) -> None:
        if (result := self.result) is not None:
            positive = result.model.decision.positive
            rates = (
                result.matrix.shares[positive],
                result.recall[positive],
                result.recall[1 - positive],
            )
            self.test_sent.emit(*map(float, rates), result.classes[positive])
