"""The page: the outcome in a sentence, the five steps, and one large picture."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import Posed
from nbcore.bayes.solution import Solution
from nbcore.bayes.working import Stage, Working
from nbcore.wording import problems
from nbcore.wording.diagnosis import diagnosis_gloss
from nbcore.wording.gloss import worked_gloss
from nbgui.tabs.calculator.gallery import Gallery, Shown
from nbgui.widgets.layout import across, page
from nbgui.widgets.stepper import BayesStepper
from nbgui.widgets.text import rescale, set_property
from nbgui.widgets.text_size import TextSize
from nbgui.widgets.verdict import Verdict


class Results(QWidget):
    def __init__(self, stored_scale: object) -> None:
        super().__init__()
        self._solved: tuple[Posed, Solution] | None = None
        self.verdict = Verdict("There is no result yet.")
        self.verdict.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text_size = TextSize(stored_scale)
        self.text_size.changed.connect(self._resize_text)
        self.stepper, self.gallery = BayesStepper(), Gallery()
        self.stepper.step_changed.connect(self._follow_working)
        self.stepper.style_changed.connect(self._follow_working)
        self.stepper.observation_selected.connect(self.gallery.show_observation)
        self.gallery.hide()
        top = across((self.verdict, 1), self.text_size)
        top.setAlignment(self.text_size, Qt.AlignmentFlag.AlignTop)
        column = page(top, self.stepper, (self.gallery, 1), spacing=8)
        column.addStretch()
        self.setLayout(column)
        self._resize_text()

    @property
    def is_answered(self) -> bool:
        """Whether the working has reached the posterior. Nothing may give it away before."""
        return self.stepper.step >= Stage.POSTERIOR

    def show_solution(self, posed: Posed, solution: Solution) -> None:
        # The sentence keeps the lines that it has had, so that a slider does not shake the page.
        old, table = self.stepper.working, solution.table
        holds_still = (
            self.isVisible() and old is not None and old.table.hypotheses == table.hypotheses
        )
        self.verdict.setMinimumHeight(self.verdict.height() * holds_still)
        self._solved = posed, solution
        set_property(self.verdict.sentence, "tone", "")
        self.stepper.extras = partial(problems.extras, posed, solution)
        gloss = diagnosis_gloss if isinstance(posed, Diagnosis) else worked_gloss
        self.stepper.set_working(Working(table), gloss)
        self._follow_working()
        self.stepper.show()
        self.gallery.show()

    def clear_unless_of(self, posed: Posed) -> None:
        """Another form's result must not stand beside this one."""
        if self._solved and type(self._solved[0]) is not type(posed):
            self._solved = None
            self.stepper.hide()
            self.gallery.hide()
            self.verdict.say("There is no result yet.", "The line at the foot says what to mend.")

    def mark_out_of_date(self) -> None:
        set_property(self.verdict.sentence, "tone", "muted")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.verdict.setMinimumHeight(0)

    def _resize_text(self) -> None:
        """Only what is read grows: the buttons would take its room."""
        font = self.text_size.scaled_font()
        self.verdict.setMinimumHeight(0)
        for each in (self.verdict, self.stepper, *self.gallery.views):
            rescale(each, font)
        self.stepper.toolbar.setFont(self.text_size.scaled_font(100 / self.text_size.scale))
        self._follow_working()

    def _follow_working(self) -> None:
        """In words; or the question, while the steps have yet to answer it."""
        if self._solved and (working := self.stepper.working):
            if self.is_answered:
                self.verdict.say(*problems.verdict(*self._solved, working))
            else:
                self.verdict.setMinimumHeight(self.verdict.height() * self.isVisible())
                self.verdict.say(problems.question(*self._solved))
            self.gallery.show_solved(Shown(*self._solved, working, self.stepper.step))
