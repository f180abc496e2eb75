"""Wires the two forms to the working and the pictures."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from nbcore.bayes.diagnosis import Diagnosis, in_people, verdict
from nbcore.bayes.examples import Example
from nbcore.bayes.steps import conclusion
from nbcore.bayes.styles import Style, typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.bayes.transcribe import transcribe
from nbcore.bayes.working import Working
from nbcore.bayes.worksheet import Solution, Worksheet
from nbcore.messages import Cure, Refusal, quoted
from nbgui.settings import Settings
from nbgui.tabs.calculator.diagnosis_form import DiagnosisForm
from nbgui.tabs.calculator.general_form import GeneralForm
from nbgui.tabs.calculator.results import Results
from nbgui.widgets.banner import Banner

_FIRST_PROBLEM = Diagnosis("sick", "1%", "90%", "90%")
_SCALE_KEY = "calculator_scale"


class CalculatorTab(QWidget):
    """With `settings`, the text size is remembered."""

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__()
        self._is_diagnosis = True
        self.diagnosis_form = DiagnosisForm()
        self.diagnosis_form.set_diagnosis(_FIRST_PROBLEM)
        self.general_form = GeneralForm()
        self.results = Results(settings.get(_SCALE_KEY, 100) if settings else 100)
        if settings:
            self.results.text_size.changed.connect(partial(settings.set, _SCALE_KEY))
        splitter = QSplitter()
        splitter.setChildrenCollapsible(False)
        splitter.addWidget(self._build_inputs())
        splitter.addWidget(self.results)
        splitter.setStretchFactor(1, 1)
        splitter.setHandleWidth(8)
        splitter.setSizes([385, 865])
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 8, 8, 8)
        layout.addWidget(splitter)
        self.diagnosis_form.edited.connect(self._solve)
        self.general_form.edited.connect(self._solve)
        self.general_form.example_chosen.connect(self._load_example)
        self.forms.currentChanged.connect(self._solve)
        self.results.stepper.style_changed.connect(self._show_outcome)
        self.results.stepper.step_changed.connect(self._show_outcome)
        self._solve()
        self.results.stepper.show_all()

    def load_table(self, table: BayesTable) -> None:
        """Fill the general form from a table, exact or in logs."""
        try:
            worksheet, notices = transcribe(table)
        except Refusal as refusal:
            self.error.say(refusal.message)
            return
        self._show_worksheet(worksheet)
        if notices:
            self.note.say(" ".join(notice.message for notice in notices))

    def load_test(
        self, prevalence: float, sensitivity: float, specificity: float, condition: str
    ) -> None:
        """Fill the simple form, for a positive result."""
        shares = (_field_text(prevalence), _field_text(sensitivity), _field_text(specificity))
        self._show_diagnosis(Diagnosis(condition, *shares))

    def _build_inputs(self) -> QWidget:
        self.forms = QTabWidget()
        self.forms.tabBar().setAccessibleName("The kind of problem")
        self.forms.addTab(_scrolling(self.diagnosis_form), "A &test")
        self.forms.addTab(_scrolling(self.general_form), "Any pr&oblem")
        self.error = Banner("error")
        self.note = Banner("note", closable=True)
        self.chain_button = QPushButton("&Use as the next prior")
        self.chain_button.setAccessibleName("Use the posterior as the next prior")
        self.chain_button.setToolTip("Start again from the posterior, to add more evidence")
        self.chain_button.clicked.connect(self._chain)
        inputs = QWidget()
        inputs.setMinimumWidth(310)
        layout = QVBoxLayout(inputs)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.forms, 1)
        for widget in (self.error, self.note, self.chain_button):
            layout.addWidget(widget)
        return inputs

    def _solve(self) -> None:
        is_diagnosis = self.forms.currentIndex() == 0
        self.note.hide()
        try:
            if is_diagnosis:
                solution = Solution(self.diagnosis_form.diagnosis().solve())
            else:
                solution = self.general_form.worksheet().solve()
        except Refusal as refusal:
            self._refuse(refusal)
            return
        self._is_diagnosis = is_diagnosis
        self.error.hide()
        self.chain_button.setEnabled(True)
        self.results.show_table(solution.table, of_people=is_diagnosis)
        self._show_outcome()
        for notice in solution.notices:
            self.note.say(notice.message)

    def _refuse(self, refusal: Refusal) -> None:
        can_rescale = refusal.cure is Cure.RESCALE_PRIORS
        self.error.say(refusal.message, ("Rescale", self._rescale) if can_rescale else None)
        self.chain_button.setEnabled(False)
        self.diagnosis_form.story.clear()
        self.results.mark_out_of_date()

    def _show_outcome(self) -> None:
        """In words; or the question, while the steps have yet to answer it."""
        working, is_answered = self.results.stepper.working, self.results.is_answered
        if working is None:
            return
        if is_answered:
            headline = (verdict if self._is_diagnosis else conclusion)(_for_a_sentence(working))
        elif self._is_diagnosis:
            outcome, name = working.table.observations[0].name, working.table.hypotheses[0]
            headline = f"After a {outcome} test, how probable is {quoted(name)}?"
        else:
            headline = "Given the evidence, how probable is each hypothesis?"
        self.results.set_headline(headline)
        has_story = is_answered and self._is_diagnosis and self.error.isHidden()
        self.diagnosis_form.story.setText(in_people(working.table) if has_story else "")

    def _rescale(self) -> None:
        self.general_form.model.edit(self.general_form.worksheet().with_rescaled_priors())

    def _chain(self) -> None:
        if self._is_diagnosis:
            diagnosis = self.diagnosis_form.diagnosis()
            self._show_diagnosis(diagnosis.chained())
            self.note.say(
                f"The posterior after that {diagnosis.outcome} test is now the prevalence, "
                "for a further, independent test.",
                ("Undo", partial(self._show_diagnosis, diagnosis)),
            )
        else:
            undo = self._way_back()
            self._show_worksheet(self.general_form.worksheet().chained())
            self.note.say(
                "The posteriors are now the priors. Type the likelihoods of the next observation.",
                ("Undo", undo),
            )

    def _load_example(self, example: Example) -> None:
        undo = self._way_back()
        self._show_worksheet(example.worksheet, example.story)
        self.note.say("The example has replaced the grid.", ("Undo", undo))

    def _way_back(self) -> Callable[[], None]:
        form = self.general_form
        return partial(self._show_worksheet, form.worksheet(), form.story.text())

    def _show_diagnosis(self, diagnosis: Diagnosis) -> None:
        self.diagnosis_form.set_diagnosis(diagnosis)
        self._show_form(0)

    def _show_worksheet(self, worksheet: Worksheet, story: str = "") -> None:
        self.general_form.set_worksheet(worksheet, story)
        self._show_form(1)

    def _show_form(self, page: int) -> None:
        if page == self.forms.currentIndex():
            self._solve()
        else:
            self.forms.setCurrentIndex(page)


def _field_text(share: float) -> str:
    """A share that is undefined is left empty, so that the form asks for it."""
    return typed_percentage(float(share)) if math.isfinite(share) else ""


def _for_a_sentence(working: Working) -> Working:
    """People say "8.33%" sooner than "0.0833"."""
    return replace(working, style=Style.PERCENTAGES) if working.style is Style.DECIMALS else working


def _scrolling(form: QWidget) -> QScrollArea:
    """Lets a long message take room from the form, instead of making the window grow."""
    area = QScrollArea()
    area.setWidget(form)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area
