"""The simple form: a condition, one test for it or several, and their results."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from nbcore.bayes.cells import value_of
from nbcore.bayes.diagnosis import MOST_TESTS, Diagnosis, Trial
from nbcore.bayes.examples import DISEASE
from nbcore.bayes.styles import typed_percentage
from nbgui import theme
from nbgui.tabs.calculator.form import Form, number_field
from nbgui.tabs.calculator.slider import ProbabilitySlider
from nbgui.widgets.buttons import allow, button, icon_button
from nbgui.widgets.layout import across, caption, down, reveal, rule, tab_after
from nbgui.widgets.pages import Segments
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, set_property, show_text

_ACCURACIES = ("Sensitivity", "Specificity")
_FIELD_WIDTH = 112


class ProbabilityField(QWidget):
    """A text field and a slider that follow each other, under the term's plain meaning."""

    edited = Signal()

    def __init__(self, term: str, meaning: str) -> None:
        super().__init__()
        self.field = number_field(term)
        self.field.setAccessibleDescription(meaning)
        self.field.setToolTip(Form.hint)
        self.field.setFixedWidth(theme.scaled(_FIELD_WIDTH))
        self.field.textChanged.connect(self._follow_text)
        self.field.textEdited.connect(self.edited)
        self.slider = ProbabilitySlider()
        self.slider.setAccessibleName(f"{term} slider")
        self.slider.moved.connect(self._follow_slider)
        top = across(TermLink(term, term.lower(), strong=True), None, self.field)
        self.setLayout(down(top, Text(meaning, "caption", muted=True), self.slider, spacing=2))

    def _follow_text(self, text: str) -> None:
        probability = value_of(text)
        set_property(self.field, "tone", "warning" if probability is None else "")
        if probability is not None:
            self.slider.show_probability(probability)

    def _follow_slider(self, probability: Fraction) -> None:
        self.field.setText(typed_percentage(probability))
        self.edited.emit()


class FurtherTest(QWidget):
    """A second or later test, with no sliders."""

    edited = Signal()

    def __init__(self, number: int, remove: Callable[[], object]) -> None:
        super().__init__()
        self.fields = [number_field(f"{name} of test {number}") for name in _ACCURACIES]
        self.outcome = Segments(f"The result of test {number}", "Positive", "Negative", fills=True)
        self.remove_button = icon_button("x", f"Remove test {number}", remove)
        self.outcome.currentChanged.connect(self.edited)
        pair = across()
        for name, field in zip(_ACCURACIES, self.fields, strict=True):
            field.textEdited.connect(self.edited)
            pair.addLayout(down(caption(name, field, "caption", muted=True), field, spacing=2))
        heading = across(caption(f"Test {number}", strong=True), None, self.remove_button)
        self.setLayout(down(rule(), heading, pair, self.outcome, spacing=4))

    @property
    def trial(self) -> Trial:
        return Trial(self.fields[0].text(), self.fields[1].text(), not self.outcome.currentIndex())

    def show_trial(self, trial: Trial) -> None:
        for field, text in zip(self.fields, (trial.sensitivity, trial.specificity), strict=True):
            show_text(field, text)
            set_property(field, "tone", "warning" if value_of(text) is None else "")
        self.outcome.show_choice(int(not trial.positive))


class DiagnosisForm(Form[Diagnosis]):
    def __init__(self) -> None:
        super().__init__(DISEASE)
        self.condition = QLineEdit()
        self.condition.setAccessibleName("The condition that the test looks for")
        self.condition.textEdited.connect(
            lambda text: self.type_in("the condition", condition=text)
        )
        self.prevalence = ProbabilityField("Prevalence", "How common it is: the prior")
        self.sensitivity = ProbabilityField("Sensitivity", "With it, the share who test positive")
        self.specificity = ProbabilityField(
            "Specificity", "Without it, the share who test negative"
        )
        self._fields = (self.prevalence, self.sensitivity, self.specificity)
        for at, each in enumerate(self._fields):
            each.edited.connect(partial(self._take_input, at))
        self.outcome = Segments("The result of the test", fills=True)
        for title in ("&Positive", "Ne&gative"):
            self.outcome.addTab(title)
        self.outcome.currentChanged.connect(lambda at: self.type_in("the result", positive=not at))
        self.further: list[FurtherTest] = []
        self._further_rows = down(spacing=12)
        tip = "A further test, whose mistakes are independent of the earlier ones'"
        self.add_button = button("Add another test", self._add, tip, look="link", icon="plus")
        named = across(
            caption("Testing for", self.condition, strong=True), (self.condition, 1), spacing=16
        )
        result = down(caption("The test is", self.outcome, strong=True), self.outcome, spacing=4)
        parts = (named, *self._fields, result, self._further_rows, self.add_button)
        self.setLayout(down(*parts, spacing=8))
        # From box to box, as numbers are typed. The terms and sliders come after them.
        tab_after(self.condition, [each.field for each in self._fields])

    def show_posed(self, posed: Diagnosis) -> None:
        self.posed = posed
        show_text(self.condition, posed.condition)
        for each, text in zip(self._fields, posed.inputs, strict=False):
            show_text(each.field, text)
        set_property(self.condition, "tone", "" if posed.condition.strip() else "warning")
        self.outcome.show_choice(int(not posed.positive))
        for at in range(len(self.further), len(posed.further)):
            self.further.append(row := FurtherTest(at + 2, partial(self._remove, at + 1)))
            row.edited.connect(self._take_further)
            self._further_rows.addWidget(row)
            before = self.further[at - 1].outcome if at else self.outcome
            tab_after(before, [row.remove_button, *row.fields, row.outcome])
        for at, row in enumerate(self.further):
            row.setVisible(at < len(posed.further))
        for row, trial in zip(self.further, posed.further, strict=False):
            row.show_trial(trial)
        full = f"The form holds no more than {MOST_TESTS} tests."
        allow(self.add_button, len(posed.trials) < MOST_TESTS, full)

    def start_typing(self) -> None:
        self.condition.setFocus()
        self.condition.selectAll()

    def _take_input(self, at: int) -> None:
        typed = self.posed.with_input(at, self._fields[at].field.text())
        self.edited.emit(typed, f"change the {self.posed.input_name(at)}", True)

    def _take_further(self) -> None:
        rows = self.further[: len(self.posed.further)]
        self.type_in("a further test", further=tuple(row.trial for row in rows))

    def _add(self) -> None:
        """The same test again is the usual one."""
        trials = self.posed.trials
        self.edited.emit(self.posed.with_trials(*trials, trials[-1]), "add a test", False)
        QTimer.singleShot(30, self, partial(reveal, self.add_button))

    def _remove(self, at: int) -> None:
        trials = self.posed.trials
        fewer = self.posed.with_trials(*trials[:at], *trials[at + 1 :])
        self.edited.emit(fewer, "remove a test", False)
