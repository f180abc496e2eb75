"""Wires the forms to the working and the pictures."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import BLANKS, EXAMPLES, Posed, without_stale_story
from nbcore.bayes.solution import Solution
from nbcore.bayes.styles import Style, typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.bayes.transcribe import transcribe
from nbcore.bayes.unknown import Unknown
from nbcore.bayes.working import Stage
from nbcore.bayes.worksheet import Worksheet
from nbcore.messages import Cure, Refusal
from nbgui import theme
from nbgui.session.problem import KINDS, Problem
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.calculator.diagnosis_form import DiagnosisForm
from nbgui.tabs.calculator.form import Form, FormPicker
from nbgui.tabs.calculator.general_form import GeneralForm
from nbgui.tabs.calculator.handout import handout_button
from nbgui.tabs.calculator.outcomes_form import OutcomesForm
from nbgui.tabs.calculator.results import Results
from nbgui.tabs.calculator.story import StoryBox
from nbgui.tabs.calculator.unknown_form import UnknownForm
from nbgui.tasks import Job
from nbgui.widgets.buttons import allow, button, with_menu
from nbgui.widgets.layout import across, caption, down, panel, rule, scrolling
from nbgui.widgets.notices import Notes
from nbgui.widgets.place import Place
from nbgui.widgets.text import menu_text

_SCALE_KEY = "calculator_scale"
_FORMS = {
    "A &test": "One test for a condition, or several in a row",
    "Any pr&oblem": "Your own hypotheses, and events, measurements or counts that were seen",
    "Out&comes": "A table of all that could be seen, such as words or a die's faces",
    "An un&known": "An unknown share or mean, with its 95% interval",
}
_UNSOLVED = "There is no posterior until the problem is mended."
_HELD_BACK = "The answer is held back. Work it out, and check each step with Next."


class CalculatorTab(Place):
    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(has_notes=True)
        self._store, self._job = store, Job(self, "views")
        self._shown: Problem | None = None
        self._is_solved = self._is_editing = False
        # What is wrong with the problem; and what was just done, or else a hint.
        self.notes, self.remark = Notes(self), Notes(self)
        side = self._build_side()
        self._side_widths = [theme.scaled(each.width_wanted) for each in self.forms]
        self.results = Results(settings.get(_SCALE_KEY, 100))
        self.results.text_size.changed.connect(partial(settings.set, _SCALE_KEY))
        self.arrange(scrolling(self.results), side)
        self.splitter.splitterMoved.connect(self._keep_side_width)
        for each in self.forms:
            each.edited.connect(self._edit)
        self.results.gallery.edited.connect(self._edit)
        self.results.stepper.step_changed.connect(self._follow_step)
        store.watch(lambda session: session.problem or Problem(), self._show)

    def load_table(self, table: BayesTable) -> None:
        """Fill the general form from a table, exact or in logs."""
        try:
            worksheet, notices = transcribe(table)
        except Refusal as refusal:
            self.notes.say(refusal.message, tone="error")
            return
        self._receive(worksheet, [each.message for each in notices])

    def load_test(
        self, prevalence: float, sensitivity: float, specificity: float, condition: str
    ) -> None:
        """Fill the simple form, for a positive result."""
        texts = (_field_text(prevalence), _field_text(sensitivity), _field_text(specificity))
        self._receive(Diagnosis(condition, *texts), [])

    def _build_side(self) -> QLayout:
        """In the order in which Tab goes."""
        self.new_button = button("Ne&w", self._start_blank, "Start a blank problem", look="link")
        self.examples_button = button("E&xamples", tip="Start from a classic problem", look="link")
        menu = with_menu(self.examples_button)
        for example in EXAMPLES:
            load = partial(self._replace, "start from an example", example, "the example")
            menu.addAction(menu_text(example.title), load)
        self.picker, self.story = FormPicker(_FORMS), StoryBox()
        self.picker.picked.connect(self._switch_form)
        self.story.edited.connect(self._edit_story)
        self.diagnosis_form, self.general_form = DiagnosisForm(), GeneralForm()
        self.outcomes_form, self.unknown_form = OutcomesForm(), UnknownForm()
        self.forms: list[Form[Any]] = [
            self.diagnosis_form,
            self.general_form,
            self.outcomes_form,
            self.unknown_form,
        ]
        tip = "Start again from the posterior, to add more evidence"
        self.chain_button = button("&Use as prior", self._chain, tip)
        self.chain_button.setAccessibleName("Use the posterior as the next prior")
        self.handout_button = handout_button(self, self._current)
        title = caption("The problem", size="heading")
        heading = across(title, None, self.new_button, self.examples_button, spacing=4)
        sheet = down(self.story, 4, rule(), 4, *self.forms, None, spacing=4)
        picker, foot = across(self.picker), across(self.chain_button, self.handout_button)
        side = down(heading, picker, (scrolling(panel(sheet)), 1), foot, spacing=8)
        # A form's scroll bar lies in the panel's margin, clear of the fields.
        side.setContentsMargins(16, 16, 4, 12)
        for each in (heading, picker, sheet, foot):
            each.setContentsMargins(0, 0, 12, 0)
        return side

    @property
    def _problem(self) -> Problem:
        return self._store.session.problem or Problem()

    @property
    def _form(self) -> Form[Any]:
        return self.forms[KINDS.index(self._problem.kind)]

    def _current(self) -> tuple[Problem, Style]:
        self._store.settling.emit()
        working = self.results.stepper.working
        return self._problem, working.style if working else Style.DECIMALS

    def _pose(self, name: str, problem: Problem, merge: bool = False) -> None:
        if problem != self._problem:
            self._store.change(name, merge, problem=problem)

    def _edit(self, posed: Posed, name: str, merge: bool = False) -> None:
        if posed != self._problem.posed:
            problem = self._problem.with_posed(without_stale_story(posed))
            self._is_editing = True
            self._pose(name, replace(problem, is_typed=True), merge)
            self._is_editing = False

    def _edit_story(self, title: str, question: str) -> None:
        told = replace(self._problem.posed, title=title, question=question)
        self._edit(told, "change the title or the question", merge=True)

    def _switch_form(self, at: int) -> None:
        self._store.settling.emit()
        self._store.derive(problem=replace(self._problem, kind=KINDS[at]))

    def _keep_side_width(self, width: int) -> None:
        self._side_widths[self.forms.index(self._form)] = width

    def _receive(self, posed: Posed, notes: list[str]) -> None:
        if self._problem.is_typed:
            notes = ["This has replaced the problem that was here.", *notes]
        self._put("open in the calculator", posed, " ".join(notes))

    def _show(self, problem: Problem) -> None:
        old, self._shown, at = self._shown, problem, KINDS.index(problem.kind)
        self.forms[at].show_posed(problem.posed)
        # What is typed in must not move when an example's story goes.
        self.story.show_story(problem.posed, keeps_room=self._is_editing)
        if old is None or old.kind != problem.kind:
            self.picker.buttons[at].setChecked(True)
            for each in sorted(self.forms, key=lambda form: form is self.forms[at]):
                each.setVisible(each is self.forms[at])
            self.chain_button.setHidden(isinstance(problem.posed, Unknown))
            self.set_side_width(self._side_widths[at])
        if problem.is_held_back and not (old and old.is_held_back):
            self.results.stepper.set_step(Stage.PRIOR)
        self.remark.say(_HELD_BACK if problem.is_held_back else self.forms[at].hint)
        self._solve(problem)

    def _solve(self, problem: Problem) -> None:
        self._job.cancel()
        done = partial(self._show_solution, problem.posed)
        if not problem.is_quick:
            self._mark_unsolved()
            self._job.start(problem.solve, done, self._refuse, "Working out the problem")
            return
        try:
            solution = problem.solve()
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            done(solution)

    def _show_solution(self, posed: Posed, solution: Solution) -> None:
        self._is_solved = True
        self.results.show_solution(posed, solution)
        self._offer_actions()
        self.notes.show_notices(solution.notices)

    def _refuse(self, refusal: Refusal) -> None:
        """The last result that could be worked out stays, and nothing on the page moves."""
        offer = ("Rescale", self._rescale) if refusal.cure is Cure.RESCALE_PRIORS else None
        self.notes.say(f"Out of date. {refusal.message}", offer, "stale")
        self.remark.dismiss()
        self.results.clear_unless_of(self._problem.posed)
        self._mark_unsolved()

    def _mark_unsolved(self) -> None:
        self._is_solved = False
        self._offer_actions()
        self.results.mark_out_of_date()

    def _offer_actions(self) -> None:
        """Each of them would show an answer that is held back."""
        is_held = self._problem.is_held_back
        obstacle = "The answer is held back until its step." if is_held else _UNSOLVED
        for each in (self.chain_button, self.handout_button):
            allow(each, self._is_solved and not is_held, obstacle)
        if self.results.stepper.working:
            allow(self.results.stepper.toolbar.copy_button, not is_held, obstacle)

    def _follow_step(self) -> None:
        if self.results.is_answered and self._problem.is_held_back:
            self._store.derive(problem=replace(self._problem, is_held_back=False))
        self._offer_actions()

    def _rescale(self) -> None:
        if isinstance(posed := self._problem.posed, Worksheet):
            self._edit(posed.with_rescaled_priors(), "rescale the priors")

    def _chain(self) -> None:
        posed, working = self._problem.posed, self.results.stepper.working
        if working and not isinstance(posed, Unknown):
            note = "The posterior is now the prior, ready for further evidence."
            chained = without_stale_story(posed.chained(working.table))
            self._put("use the posterior as the prior", chained, note)

    def _start_blank(self) -> None:
        blank = BLANKS[type(self._problem.posed)]
        self._replace("start a blank problem", blank, "a blank one")
        self._form.start_typing()

    def _replace(self, name: str, posed: Posed, what: str) -> None:
        self._put(name, posed, f"{what.capitalize()} has replaced the problem that was here.")

    def _put(self, name: str, posed: Posed, note: str) -> None:
        self._store.settling.emit()
        earlier = self._problem
        self._pose(name, problem := earlier.with_posed(posed))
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
