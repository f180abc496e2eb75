"""Wires the two forms to the working and the pictures."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import EXAMPLES, Example
from nbcore.bayes.styles import typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.bayes.transcribe import transcribe
from nbcore.bayes.worksheet import Worksheet
from nbcore.messages import Cure, Refusal
from nbcore.wording.diagnosis import in_people
from nbgui import theme
from nbgui.session.problem import Problem
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.calculator.diagnosis_form import SPELLINGS, DiagnosisForm
from nbgui.tabs.calculator.general_form import GeneralForm
from nbgui.tabs.calculator.results import Results
from nbgui.widgets.buttons import allow, button, with_menu
from nbgui.widgets.layout import across, caption, down, scrolling
from nbgui.widgets.notices import Notes
from nbgui.widgets.pages import Pages
from nbgui.widgets.place import Place
from nbgui.widgets.text import menu_text

_SCALE_KEY = "calculator_scale"
_GRID_WIDTH = 400


class CalculatorTab(Place):
    """With `settings`, the text size is remembered."""

    def __init__(self, store: Store, settings: Settings | None = None) -> None:
        super().__init__(has_notes=True)
        self._store = store
        self._side_widths = [0, theme.scaled(_GRID_WIDTH)]
        # What is wrong with the problem; and what was just done, or else a hint.
        self.notes, self.remark = Notes(self), Notes(self)
        self.diagnosis_form = DiagnosisForm()
        self.general_form = GeneralForm()
        side = self._build_side()
        self.results = Results(settings.get(_SCALE_KEY, 100) if settings else 100)
        if settings:
            self.results.text_size.changed.connect(partial(settings.set, _SCALE_KEY))
        self.arrange(scrolling(self.results), side)
        self.splitter.splitterMoved.connect(self._keep_side_width)
        self.diagnosis_form.edited.connect(self._edit_diagnosis)
        self.general_form.edited.connect(self._edit_worksheet)
        self.forms.changed.connect(self._switch_form)
        self.results.stepper.step_changed.connect(self._tell_story)
        store.watch(lambda session: session.problem or Problem(), self._show)

    def load_table(self, table: BayesTable) -> None:
        """Fill the general form from a table, exact or in logs."""
        try:
            worksheet, notices = transcribe(table)
        except Refusal as refusal:
            self.notes.say(refusal.message, tone="error")
            return
        self._receive(self._problem.with_worksheet(worksheet), [each.message for each in notices])
        self.results.avoid_an_empty_tree()

    def load_test(
        self, prevalence: float, sensitivity: float, specificity: float, condition: str
    ) -> None:
        """Fill the simple form, for a positive result."""
        shares = (_field_text(prevalence), _field_text(sensitivity), _field_text(specificity))
        self._receive(self._problem.with_diagnosis(Diagnosis(condition, *shares)), [])

    def _build_side(self) -> QLayout:
        self.examples_button = button("E&xamples", tip="Start from a classic problem", look="link")
        menu = with_menu(self.examples_button)
        menu.addAction("A test for a rare disease", self._load_first_test)
        for example in EXAMPLES:
            menu.addAction(menu_text(example.title), partial(self._load_example, example))
        self.forms = Pages("The kind of problem", "segments", fills=True)
        self.forms.add(scrolling(self.diagnosis_form), "A &test")
        self.forms.add(scrolling(self.general_form), "Any pr&oblem")
        tip = "Start again from the posterior, to add more evidence"
        self.chain_button = button("&Use as the next prior", self._chain, tip, icon="redo-2")
        self.chain_button.setAccessibleName("Use the posterior as the next prior")
        heading = across(caption("The problem", size="heading"), None, self.examples_button)
        foot = across(self.chain_button)
        side = down(heading, (self.forms, 1), foot, spacing=12)
        # A form's scroll bar lies in the panel's margin, clear of the fields.
        side.setContentsMargins(16, 16, 4, 16)
        for each in (heading, self.forms.head, self.diagnosis_form, self.general_form, foot):
            each.setContentsMargins(0, 0, 12, 0)
        return side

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

    def _switch_form(self) -> None:
        page = self.forms.bar.currentIndex()
        self.set_side_width(self._side_widths[page])
        if self._problem.is_diagnosis != (page == 0):
            self._store.derive(problem=replace(self._problem, is_diagnosis=page == 0))

    def _keep_side_width(self, width: int) -> None:
        self._side_widths[self.forms.bar.currentIndex()] = width

    def _receive(self, problem: Problem, notes: list[str]) -> None:
        if self._problem.is_typed:
            notes = ["This has replaced the problem that was here.", *notes]
        self._replace("open in the calculator", problem, " ".join(notes))

    def _show(self, problem: Problem) -> None:
        self.diagnosis_form.show_diagnosis(problem.diagnosis)
        self.general_form.show_worksheet(problem.worksheet, problem.story)
        self.forms.bar.setCurrentIndex(0 if problem.is_diagnosis else 1)
        try:
            solution = problem.solve()
        except Refusal as refusal:
            self._refuse(refusal)
            return
        allow(self.chain_button, True, "")
        self.results.show_table(solution.table, is_diagnosis=problem.is_diagnosis)
        self._tell_story()
        self.notes.show_notices(solution.notices, lambda *_: None)
        if solution.notices:
            self.remark.dismiss()
        else:
            self.remark.say(SPELLINGS)

    def _refuse(self, refusal: Refusal) -> None:
        """The last result that could be worked out stays, and nothing on the page moves."""
        offer = ("Rescale", self._rescale) if refusal.cure is Cure.RESCALE_PRIORS else None
        self.notes.say(f"Out of date. {refusal.message}", offer, "stale")
        self.remark.dismiss()
        allow(self.chain_button, False, "There is no posterior until the problem is mended.")
        self.results.mark_out_of_date()

    def _tell_story(self) -> None:
        results = self.results
        if (working := results.stepper.working) and results.is_diagnosis:
            self.diagnosis_form.story.setText(
                in_people(working.table) if results.is_answered else ""
            )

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
        self.general_form.grid.setFocus()

    def _load_first_test(self) -> None:
        problem = self._problem.with_diagnosis(Problem().diagnosis)
        self._replace("start from an example", problem, "The example has replaced the test.")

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
            self.remark.say(note, ("Undo", undo) if problem != earlier else None)


def _field_text(share: float) -> str:
    """A share that is undefined is left empty, so that the form asks for it."""
    return typed_percentage(float(share)) if math.isfinite(share) else ""
