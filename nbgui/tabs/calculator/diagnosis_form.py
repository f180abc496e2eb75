"""The simple form: a condition, a test for it, and the test's result."""

from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QRadioButton, QWidget

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.styles import typed_percentage
from nbcore.bayes.worksheet import value_of
from nbgui.tabs.calculator.slider import ProbabilitySlider
from nbgui.widgets.layout import across, down
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, restyle, show_text

SPELLINGS = "Type a probability as 0.01, 1%, 1/100 or 1 in 100."


class ProbabilityField(QWidget):
    """A text field and a slider that follow each other, under the term's plain meaning."""

    edited = Signal()

    def __init__(self, term: str, meaning: str) -> None:
        super().__init__()
        self.field = QLineEdit()
        self.field.setAccessibleName(term)
        self.field.setAccessibleDescription(meaning)
        self.field.setToolTip(SPELLINGS)
        self.field.textChanged.connect(self._follow_text)
        self.field.textEdited.connect(self.edited)
        self.slider = ProbabilitySlider()
        self.slider.setAccessibleName(f"{term} slider")
        self.slider.moved.connect(self._follow_slider)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(2)
        link = TermLink(term, term.lower())
        restyle(link, strong=True)
        layout.addLayout(across(link, None), 0, 0)
        layout.addWidget(self.field, 0, 1)
        layout.addWidget(Text(meaning, muted=True), 1, 0, 1, 2)
        layout.addWidget(self.slider, 2, 0, 1, 2)
        layout.setColumnStretch(0, 1)
        layout.setColumnStretch(1, 1)

    def _follow_text(self, text: str) -> None:
        if (probability := value_of(text)) is not None:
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
        self.prevalence = ProbabilityField(
            "Prevalence", "How common the condition is before any test: the prior."
        )
        self.sensitivity = ProbabilityField(
            "Sensitivity", "Of those with it, the share who test positive."
        )
        self.specificity = ProbabilityField(
            "Specificity", "Of those without it, the share who test negative."
        )
        self.positive, self.negative = QRadioButton("&Positive"), QRadioButton("Ne&gative")
        for button, outcome in ((self.positive, "positive"), (self.negative, "negative")):
            button.setAccessibleName(f"The test is {outcome}")
            button.clicked.connect(self._announce)
        self.story = Text()
        fields = (self.prevalence, self.sensitivity, self.specificity)
        for each in fields:
            each.edited.connect(self._announce)
        result = _row("The test is", self.positive, self.negative)
        rows = (_row("Testing for", self.condition), *fields, result, self.story, None)
        layout = down(*rows, Text(SPELLINGS, muted=True), margin=9, spacing=12)
        layout.insertSpacing(layout.indexOf(self.story), 4)
        self.setLayout(layout)

    def show_diagnosis(self, diagnosis: Diagnosis) -> None:
        show_text(self.condition, diagnosis.condition)
        show_text(self.prevalence.field, diagnosis.prevalence)
        show_text(self.sensitivity.field, diagnosis.sensitivity)
        show_text(self.specificity.field, diagnosis.specificity)
        (self.positive if diagnosis.positive else self.negative).setChecked(True)

    def _announce(self) -> None:
        texts = [f.field.text() for f in (self.prevalence, self.sensitivity, self.specificity)]
        condition, positive = self.condition.text(), self.positive.isChecked()
        self.edited.emit(Diagnosis(condition, texts[0], texts[1], texts[2], positive))


def _row(caption: str, *controls: QWidget) -> QHBoxLayout:
    return across((Text(caption, strong=True), len(controls)), *((each, 1) for each in controls))
