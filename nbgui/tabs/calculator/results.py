"""The right-hand side: the outcome in a sentence, the working, and the three pictures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Stage
from nbgui.widgets.banner import Banner
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.pictures.bars import Bars
from nbgui.widgets.pictures.square import Square
from nbgui.widgets.pictures.tree import Tree
from nbgui.widgets.stepper import BayesStepper
from nbgui.widgets.text import Text, restyle
from nbgui.widgets.text_size import TextSize

_HEADLINE_SIZE = 1.25


class Results(QWidget):
    def __init__(self, stored_scale: object) -> None:
        super().__init__()
        self.out_of_date = Banner("warning")
        self.headline = Text()
        self.headline.setMinimumHeight(self.fontMetrics().height() + 10)
        self.text_size = TextSize(stored_scale)
        self.text_size.changed.connect(self._resize_text)
        self.stepper = BayesStepper()
        self.stepper.step_changed.connect(self._show_pictures)
        self.stepper.style_changed.connect(self._show_pictures)
        self.square, self.tree, self.bars = Square(), Tree(), Bars()
        gallery = panel(across((self.square, 1), (self.tree, 1), (self.bars, 1)))
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.addWidget(self.stepper)
        splitter.addWidget(gallery)
        splitter.setCollapsible(0, False)
        splitter.setHandleWidth(8)
        splitter.setSizes([360, 220])
        top = across((self.out_of_date, 1), (self.headline, 1), self.text_size)
        self.setLayout(down(top, (splitter, 1)))
        self._resize_text()

    @property
    def is_answered(self) -> bool:
        """Whether the working has reached the posterior. Nothing may give it away before."""
        return self.stepper.step >= Stage.POSTERIOR

    def show_table(self, table: BayesTable, *, of_people: bool) -> None:
        self.tree.cases = "people" if of_people else "cases"
        self.out_of_date.hide()
        self.headline.show()
        self.stepper.set_table(table)
        self._show_pictures()

    def set_headline(self, sentence: str) -> None:
        self.headline.setText(sentence)
        if self.headline.isHidden():
            self.mark_out_of_date()

    def mark_out_of_date(self) -> None:
        """The mark takes the headline's place, so that nothing jumps while a number is typed."""
        self.headline.hide()
        last = f" The last good result: {self.headline.text()}" if self.is_answered else ""
        self.out_of_date.say(f"Out of date.{last}")

    def _resize_text(self) -> None:
        # Only what is read grows: the buttons and the pictures would take its room.
        for each in (self.stepper.view, self.stepper.explanation):
            each.setFont(self.text_size.scaled_font())
        restyle(self.headline, "heading", body=self.text_size.scaled_font())

    def _show_pictures(self) -> None:
        if working := self.stepper.working:
            for picture in (self.square, self.tree, self.bars):
                picture.show_working(working, is_held_back=self.stepper.step < picture.stage)
