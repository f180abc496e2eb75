"""The simple form: a condition, a test for it, and the test's result."""

from fractions import Fraction

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.styles import typed_percentage
from nbcore.bayes.worksheet import value_of
from nbgui import theme
from nbgui.tabs.calculator.slider import ProbabilitySlider
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.pages import Segments
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, set_property, show_text

SPELLINGS = "Type a probability as 0.01, 1%, 1/100 or 1 in 100."
_FIELD_WIDTH = 112


class ProbabilityField(QWidget):
    """A text field and a slider that follow each other, under the term's plain meaning."""

    edited = Signal()

    def __init__(self, term: str, meaning: str) -> None:
        super().__init__()
        self.field = QLineEdit()
        self.field.setAccessibleName(term)
        self.field.setAccessibleDescription(meaning)
        self.field.setToolTip(SPELLINGS)
        self.field.setFixedWidth(theme.scaled(_FIELD_WIDTH))
        self.field.textChanged.connect(self._follow_text)
        self.field.textEdited.connect(self.edited)
        self.slider = ProbabilitySlider()
        self.slider.setAccessibleName(f"{term} slider")
        self.slider.moved.connect(self._follow_slider)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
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


class DiagnosisForm(QWidget):
    """`edited` carries the Diagnosis that the user's change makes."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.condition = QLineEdit()
        self.condition.setAccessibleName("The condition that the test looks for")
        self.condition.textEdited.connect(self._announce)
        self.prevalence = ProbabilityField("Prevalence", "How common it is: the prior")
        self.sensitivity = ProbabilityField("Sensitivity", "With it, the share who test positive")
        self.specificity = ProbabilityField(
            "Specificity", "Without it, the share who test negative"
        )
        self.outcome = Segments("The result of the test", fills=True)
        for title in ("&Positive", "Ne&gative"):
            self.outcome.addTab(title)
        self.outcome.currentChanged.connect(self._announce)
        self.story = Text(muted=True)
        fields = (self.prevalence, self.sensitivity, self.specificity)
        for each in fields:
            each.edited.connect(self._announce)
        named = across(
            caption("Testing for", self.condition, strong=True), (self.condition, 1), spacing=16
        )
        result = down(caption("The test is", self.outcome, strong=True), self.outcome, spacing=4)
        self.setLayout(down(named, *fields, result, self.story, None, spacing=12))

    def show_diagnosis(self, diagnosis: Diagnosis) -> None:
        show_text(self.condition, diagnosis.condition)
        show_text(self.prevalence.field, diagnosis.prevalence)
        show_text(self.sensitivity.field, diagnosis.sensitivity)
        show_text(self.specificity.field, diagnosis.specificity)
        set_property(self.condition, "tone", "" if diagnosis.condition.strip() else "warning")
        with QSignalBlocker(self.outcome):
            self.outcome.setCurrentIndex(int(not diagnosis.positive))

    def _announce(self) -> None:
        texts = [f.field.text() for f in (self.prevalence, self.sensitivity, self.specificity)]
        condition, positive = self.condition.text(), self.outcome.currentIndex() == 0
        self.edited.emit(Diagnosis(condition, texts[0], texts[1], texts[2], positive))
