"""Wires the two forms to the working and the pictures."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import Example
from nbcore.bayes.styles import Style, typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.bayes.transcribe import transcribe
from nbcore.bayes.working import Working
from nbcore.bayes.worksheet import Worksheet
from nbcore.messages import Cure, Refusal, quoted
from nbcore.wording.diagnosis import in_people, verdict
from nbcore.wording.steps import conclusion
from nbgui.session.problem import Problem
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.calculator.diagnosis_form import DiagnosisForm
from nbgui.tabs.calculator.general_form import GeneralForm
from nbgui.tabs.calculator.results import Results
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import down, panel, scrolling
from nbgui.widgets.pages import Pages
from nbgui.widgets.place import Place

_SCALE_KEY = "calculator_scale"


class CalculatorTab(Place):
    """With `settings`, the text size is remembered."""

    def __init__(self, store: Store, settings: Settings | None = None) -> None:
        super().__init__(has_notes=False)
        self._store, self._shows_diagnosis = store, True
        self.diagnosis_form = DiagnosisForm()
        self.general_form = GeneralForm()
        self.results = Results(settings.get(_SCALE_KEY, 100) if settings else 100)
        if settings:
            self.results.text_size.changed.connect(partial(settings.set, _SCALE_KEY))
        self.arrange(self.results, down(self._build_inputs(), margin=16))
        self.diagnosis_form.edited.connect(self._edit_diagnosis)
        self.general_form.edited.connect(self._edit_worksheet)
        self.general_form.example_chosen.connect(self._load_example)
        self.forms.changed.connect(lambda: self._switch_form(self.forms.bar.currentIndex()))
        self.results.stepper.style_changed.connect(self._show_outcome)
        self.results.stepper.step_changed.connect(self._show_outcome)
        store.watch(lambda session: session.problem or Problem(), self._show)
        self.results.stepper.show_all()

    def load_table(self, table: BayesTable) -> None:
        """Fill the general form from a table, exact or in logs."""
        try:
            worksheet, notices = transcribe(table)
        except Refusal as refusal:
            self.error.say(refusal.message)
            return
        self._receive(self._problem.with_worksheet(worksheet), [each.message for each in notices])

    def load_test(
        self, prevalence: float, sensitivity: float, specificity: float, condition: str
    ) -> None:
        """Fill the simple form, for a positive result."""
        shares = (_field_text(prevalence), _field_text(sensitivity), _field_text(specificity))
        self._receive(self._problem.with_diagnosis(Diagnosis(condition, *shares)), [])

    def _build_inputs(self) -> QWidget:
        self.forms = Pages("The kind of problem", "segments", fills=True)
        self.forms.add(scrolling(self.diagnosis_form), "A &test")
        self.forms.add(scrolling(self.general_form), "Any pr&oblem")
        self.error = Banner("error")
        self.note = Banner("note", closable=True)
        tip = "Start again from the posterior, to add more evidence"
        self.chain_button = button("&Use as the next prior", self._chain, tip)
        self.chain_button.setAccessibleName("Use the posterior as the next prior")
        return panel(down((self.forms, 1), self.error, self.note, self.chain_button))

    @property
    def _problem(self) -> Problem:
        return self._store.session.problem or Problem()

    def _pose(self, name: str, problem: Problem, merge: bool = False) -> None:
        if problem != self._problem:
            self._store.change(name, merge, problem=problem)

    def _edit_diagnosis(self, typed: Diagnosis) -> None:
        old = vars(self._problem.diagnosis)
        for field in (name for name, value in vars(typed).items() if value != old[name]):
            problem = replace(self._problem, diagnosis=typed, is_typed=True)
            self._pose(f"change the {'result' if field == 'positive' else field}", problem, True)

    def _edit_worksheet(self, typed: Worksheet, name: str, merge: bool = False) -> None:
        self._pose(name, replace(self._problem, worksheet=typed, is_typed=True), merge)

    def _switch_form(self, page: int) -> None:
        self._store.derive(problem=replace(self._problem, is_diagnosis=page == 0))

    def _receive(self, problem: Problem, notes: list[str]) -> None:
        if self._problem.is_typed:
            notes = ["This has replaced the problem that was here.", *notes]
        self._replace("open in the calculator", problem, " ".join(notes))

    def _show(self, problem: Problem) -> None:
        self.diagnosis_form.show_diagnosis(problem.diagnosis)
        self.general_form.show_worksheet(problem.worksheet, problem.story)
        with QSignalBlocker(self.forms):
            self.forms.bar.setCurrentIndex(0 if problem.is_diagnosis else 1)
        self.note.hide()
        try:
            solution = problem.solve()
        except Refusal as refusal:
            self._refuse(refusal)
            return
        # The working on screen is that of the last problem that could be solved.
        self._shows_diagnosis = problem.is_diagnosis
        self.error.hide()
        self.chain_button.setEnabled(True)
        self.results.show_table(solution.table, of_people=problem.is_diagnosis)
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
            headline = (verdict if self._shows_diagnosis else conclusion)(_for_a_sentence(working))
        elif self._shows_diagnosis:
            outcome, name = working.table.observations[0].name, working.table.hypotheses[0]
            headline = f"After a {outcome} test, how probable is {quoted(name)}?"
        else:
            headline = "Given the evidence, how probable is each hypothesis?"
        self.results.set_headline(headline)
        has_story = is_answered and self._shows_diagnosis and self.error.isHidden()
        self.diagnosis_form.story.setText(in_people(working.table) if has_story else "")

    def _rescale(self) -> None:
        self._edit_worksheet(self._problem.worksheet.with_rescaled_priors(), "rescale the priors")

    def _chain(self) -> None:
        note = "The posteriors are now the priors. Type the likelihoods of the next observation."
        if self._problem.is_diagnosis:
            note = (
                f"The posterior after that {self._problem.diagnosis.outcome} test is now the "
                "prevalence, for a further, independent test."
            )
        self._replace("use the posterior as the prior", self._problem.chained(), note)

    def _load_example(self, example: Example) -> None:
        problem = self._problem.with_worksheet(example.worksheet, example.story)
        self._replace("start from an example", problem, "The example has replaced the grid.")

    def _replace(self, name: str, problem: Problem, note: str) -> None:
        earlier = self._problem
        self._pose(name, problem)
        step = self._store.history.now

        def undo() -> None:
            if self._store.revision is step.revision:
                self._store.undo()
            else:  # There has been work in another tab since.
                self._pose("bring back the earlier problem", earlier)

        if note:
            self.note.say(note, ("Undo", undo) if problem != earlier else None)


def _field_text(share: float) -> str:
    """A share that is undefined is left empty, so that the form asks for it."""
    return typed_percentage(float(share)) if math.isfinite(share) else ""


def _for_a_sentence(working: Working) -> Working:
    """People say "8.33%" sooner than "0.0833"."""
    return replace(working, style=Style.PERCENTAGES) if working.style is Style.DECIMALS else working
