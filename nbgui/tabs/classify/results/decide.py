"""For two classes: how sure the model must be to call a row positive."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QSlider

from nbcore.evaluation.result import Evaluation
from nbcore.messages import quoted
from nbcore.wording import results as wording
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tabs.classify.results.confusion import ConfusionView
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down, panel, scrolling
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text

_STEPS = 1000
_ADVICE = (
    "A lower threshold finds more of the positive class, at the price of more false alarms. The "
    "threshold is kept with the model. Choosing it on the test rows makes their score a little "
    "optimistic."
)


class DecideView(ResultView):
    # The positive class, and the threshold.
    decided = Signal(str, float)
    # Prevalence, sensitivity, specificity, and the positive class's name.
    test_sent = Signal(float, float, float, str)

    def __init__(self) -> None:
        super().__init__()
        self.positive = chooser("Positive class", "The class to look for.", letters=16)
        self.positive.activated.connect(self._decide)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(_STEPS // 100)
        self.slider.setPageStep(_STEPS // 20)
        self.slider.setAccessibleName("Threshold")
        self.threshold = QDoubleSpinBox(maximum=100, decimals=1, suffix="%")
        self.threshold.setKeyboardTracking(False)
        self.threshold.setAccessibleName("Threshold, in percent")
        self.slider.valueChanged.connect(self._decide)
        self.threshold.valueChanged.connect(lambda value: self.slider.setValue(round(value * 10)))
        self.confusion = ConfusionView(letters=26)
        self.figures: dict[str, tuple[Text, Text]] = {}
        self.send = button(
            "Open in Calculator", self._send, "See what these figures mean at another prevalence."
        )
        self._controls = panel(
            down(
                across(
                    caption("Predict", self.positive),
                    self.positive,
                    caption("once its probability reaches this"),
                    TermLink("threshold", "threshold"),
                    self.threshold,
                    button("Reset to 50%", lambda: self.slider.setValue(_STEPS // 2)),
                    None,
                ),
                self.slider,
                Text(_ADVICE, muted=True),
                across(
                    (self.confusion, 2),
                    (down(self._build_figures(), across(self.send, None), None), 3),
                    spacing=20,
                ),
                spacing=12,
            )
        )
        self.hint = Text(muted=True)
        self.setLayout(down(scrolling(panel(down(self.hint, self._controls, None, margin=10)))))

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        model = result.model
        self._controls.setVisible(len(result.classes) == 2)
        self.hint.setVisible(len(result.classes) != 2)
        self.hint.setText(
            f"A threshold needs exactly two classes, and {quoted(model.recipe.target)} has "
            f"{len(result.classes)}. With more, the most probable class is predicted. The Curves "
            "view shows how well any one class is told from the rest."
        )
        if len(result.classes) != 2:
            return
        with QSignalBlocker(self.slider), QSignalBlocker(self.threshold):
            self.slider.setValue(round(model.recipe.threshold * _STEPS))
            self.threshold.setValue(100 * model.recipe.threshold)
        set_items(self.positive, model.classes, model.decision.positive)
        self.confusion.show_matrix(result.classes, result.matrix)
        for name, (value, meaning) in wording.decision_figures(result).items():
            self.figures[name][0].setText(value)
            self.figures[name][1].setText(meaning)
        self.send.setEnabled(bool(result.matrix.support.all()))

    def _build_figures(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(1, 5 * self.fontMetrics().height())
        grid.setSpacing(10)
        for row, name in enumerate(wording.DECISION_HEADINGS):
            value, meaning = self.figures[name] = Text(strong=True, size="figure"), Text(muted=True)
            for place, widget in enumerate((TermLink(name, name.lower()), value, meaning)):
                grid.addWidget(widget, row, place)
        return grid

    def _decide(self) -> None:
        self.decided.emit(self.positive.currentText(), self.slider.value() / _STEPS)

    def _send(self) -> None:
        if (result := self.result) is not None:
            positive = result.model.decision.positive
            rates = (
                result.matrix.shares[positive],
                result.recall[positive],
                result.recall[1 - positive],
            )
            self.test_sent.emit(*map(float, rates), result.classes[positive])
