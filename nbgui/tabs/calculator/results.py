"""The page: the outcome in a sentence, the five steps, and one large picture."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Stage
from nbcore.wording.diagnosis import diagnosis_gloss, question, verdict
from nbcore.wording.gloss import worked_gloss
from nbcore.wording.steps import OPEN_QUESTION, conclusion, for_a_sentence
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, page
from nbgui.widgets.pages import Pages
from nbgui.widgets.pictures.bars import Bars
from nbgui.widgets.pictures.picture import Picture
from nbgui.widgets.pictures.square import Square
from nbgui.widgets.pictures.tree import Tree
from nbgui.widgets.stepper import BayesStepper
from nbgui.widgets.text import rescale, set_property
from nbgui.widgets.text_size import TextSize
from nbgui.widgets.verdict import Verdict

_NO_RESULT = "There is no result yet."
# A picture's height, in lines of text.
_LEAST_LINES, _MOST_LINES = 8, 30


class Results(QWidget):
    def __init__(self, stored_scale: object) -> None:
        super().__init__()
        self.is_diagnosis = True
        self.verdict = Verdict(_NO_RESULT)
        self.verdict.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text_size = TextSize(stored_scale)
        self.text_size.changed.connect(self._resize_text)
        self.stepper = BayesStepper()
        self.stepper.step_changed.connect(self._follow_working)
        self.stepper.style_changed.connect(self._follow_working)
        self.tree, self.square = Tree(headed=False), Square(headed=False)
        self.bars = Bars(headed=False)
        self._pictures = self.tree, self.square, self.bars
        top = across((self.verdict, 1), self.text_size)
        top.setAlignment(self.text_size, Qt.AlignmentFlag.AlignTop)
        self.setLayout(page(top, self.stepper, 4, (self._build_gallery(), 1), spacing=8))
        self._resize_text()

    @property
    def is_answered(self) -> bool:
        """Whether the working has reached the posterior. Nothing may give it away before."""
        return self.stepper.step >= Stage.POSTERIOR

    @property
    def picture(self) -> Picture:
        return self._pictures[self.gallery.bar.currentIndex()]

    def show_table(self, table: BayesTable, *, is_diagnosis: bool) -> None:
        # The sentence keeps the lines that it has had, so that a slider does not shake the page.
        old = self.stepper.working
        holds_still = (
            self.isVisible() and old is not None and old.table.hypotheses == table.hypotheses
        )
        self.verdict.setMinimumHeight(self.verdict.height() * holds_still)
        self.is_diagnosis = is_diagnosis
        set_property(self.verdict.sentence, "tone", "")
        self.stepper.set_table(table, gloss=diagnosis_gloss if is_diagnosis else worked_gloss)
        self._follow_working()
        if old is None:
            allow(self.gallery, True, _NO_RESULT)

    def avoid_an_empty_tree(self) -> None:
        """The evidence in a row of data is often too rare to count."""
        if self.picture is self.tree and self.tree.figures is None:
            self.gallery.go_to(self.bars)

    def mark_out_of_date(self) -> None:
        set_property(self.verdict.sentence, "tone", "muted")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.verdict.setMinimumHeight(0)

    def _build_gallery(self) -> Pages:
        self.gallery = Pages("The picture", "segments")
        copy = button(
            "Copy picture", lambda: self.picture.picture_menu.copy(), look="quiet", icon="copy"
        )
        self.gallery.head.addWidget(copy)
        for picture, title in zip(self._pictures, ("Tree", "Square", Bars.title), strict=True):
            self.gallery.add(picture, title, picture.title)
            self.gallery.head.addWidget(picture.picture_menu.button)
        self.gallery.changed.connect(self._turn)
        self._turn()
        allow(self.gallery, False, _NO_RESULT)
        return self.gallery

    def _turn(self) -> None:
        for each in self._pictures:
            each.picture_menu.button.setVisible(each is self.picture)
        self._show_picture()

    def _resize_text(self) -> None:
        """Only what is read grows: the buttons would take its room."""
        font = self.text_size.scaled_font()
        self.verdict.setMinimumHeight(0)
        for each in (self.verdict, self.stepper, *self._pictures):
            rescale(each, font)
        self.stepper.toolbar.setFont(self.text_size.scaled_font(100 / self.text_size.scale))
        self._show_picture()

    def _follow_working(self) -> None:
        """In words; or the question, while the steps have yet to answer it."""
        if working := self.stepper.working:
            if self.is_answered:
                sentence = (verdict if self.is_diagnosis else conclusion)(for_a_sentence(working))
            else:
                sentence = question(working.table) if self.is_diagnosis else OPEN_QUESTION
                self.verdict.setMinimumHeight(self.verdict.height())
            self.verdict.say(sentence)
            self._show_picture()

    def _show_picture(self) -> None:
        if working := self.stepper.working:
            lines = round(len(working.table.hypotheses) * Bars.lines_per_share) + 4
            for each in self._pictures:
                each.setMinimumHeight(min(max(lines, _LEAST_LINES), _MOST_LINES) * each.line)
            self.tree.cases = "people" if self.is_diagnosis else "cases"
            self.picture.show_working(working, is_held_back=self.stepper.step < self.picture.stage)
