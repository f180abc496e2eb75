"""The general form: any hypotheses and observations in a grid, with a slider for the cell."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QWidget

from nbcore.bayes.examples import EXAMPLES, Example
from nbcore.bayes.styles import typed
from nbcore.bayes.worksheet import MOST_HYPOTHESES, MOST_OBSERVATIONS, Worksheet, value_of
from nbgui.tabs.calculator.slider import ProbabilitySlider
from nbgui.tabs.calculator.worksheet_model import (
    FIRST_OBSERVATION,
    PRIOR_COLUMN,
    WorksheetModel,
    holds_probability,
    with_cell,
)
from nbgui.tabs.calculator.worksheet_view import WorksheetView
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import down
from nbgui.widgets.text import Name, Text, menu_text

_HOW = (
    "Each row is a possible explanation, and each likelihood is how probable one observation "
    "would be if it were true. Pick a cell and type, as 0.01, 1% or 1 in 100."
)


class GeneralForm(QWidget):
    """`edited` carries the Worksheet that a change makes, its name, and whether it is a slide."""

    edited = Signal(object, str, bool)
    example_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.model = WorksheetModel(EXAMPLES[0].worksheet, self)
        self.model.edited.connect(lambda *_: self._follow_current())
        self.model.edited.connect(self.edited)
        self.story = Text()
        self.grid = WorksheetView(self.model)
        self.grid.selectionModel().currentChanged.connect(self._follow_current)
        self.slider_caption = Name(muted=True)
        self.slider = ProbabilitySlider()
        self.slider.moved.connect(self._slide)
        problem = (self._build_examples(), self.story, (self.grid, 1))
        tools = (self.slider_caption, self.slider, self._build_buttons())
        self.setLayout(down(*problem, *tools, Text(_HOW, muted=True), margin=9))

    def show_worksheet(self, worksheet: Worksheet, story: str) -> None:
        if (worksheet, story) == (self.model.worksheet, self.story.text()):
            return
        self.grid.reset()  # An open editor would write its text into the new problem.
        self.model.set_worksheet(worksheet)
        self.story.setText(story)
        self.story.setVisible(bool(story))
        self.grid.share_width()
        self._go_to(1, PRIOR_COLUMN)

    def _build_examples(self) -> QPushButton:
        self.examples_button = QPushButton("Start from an e&xample")
        self.examples_button.setAccessibleName("Start from an example")
        menu = QMenu(self.examples_button)
        for example in EXAMPLES:
            menu.addAction(menu_text(example.title), partial(self._choose, example))
        self.examples_button.setMenu(menu)
        return self.examples_button

    def _build_buttons(self) -> QGridLayout:
        layout = QGridLayout()

        def add(text: str, act: Callable[[], None], effect: str) -> QPushButton:
            made = button(text, act, effect)
            made.setAccessibleName(text)
            layout.addWidget(made, *divmod(layout.count(), 2))
            return made

        self.add_hypothesis = add("Add hypothesis", self._add_hypothesis, "Adds a row")
        self.remove_hypothesis = add(
            "Remove hypothesis", self._remove_hypothesis, "Removes the picked cell's row"
        )
        self.add_observation = add("Add observation", self._add_observation, "Adds a column")
        self.remove_observation = add(
            "Remove observation", self._remove_observation, "Removes the picked or last column"
        )
        return layout

    def _choose(self, example: Example) -> None:
        self.example_chosen.emit(example)
        self.grid.setFocus()

    def _add_hypothesis(self) -> None:
        self.model.edit(self.model.worksheet.with_new_hypothesis(), "add a hypothesis")
        self._start_typing(self.model.rowCount() - 1, 0)

    def _add_observation(self) -> None:
        self.model.edit(self.model.worksheet.with_new_observation(), "add an observation")
        self._start_typing(0, self.model.columnCount() - 1)

    def _remove_hypothesis(self) -> None:
        picked = self.grid.currentIndex().row()
        row = picked if picked > 0 else self.model.rowCount() - 1
        self.model.edit(self.model.worksheet.without_hypothesis(row - 1), "remove a hypothesis")
        self._go_to(row, 0)

    def _remove_observation(self) -> None:
        picked = self.grid.currentIndex().column()
        column = picked if picked >= FIRST_OBSERVATION else self.model.columnCount() - 1
        fewer = self.model.worksheet.without_observation(column - FIRST_OBSERVATION)
        self.model.edit(fewer, "remove an observation")
        self._go_to(1, column)

    def _go_to(self, row: int, column: int) -> None:
        last_row, last_column = self.model.rowCount() - 1, self.model.columnCount() - 1
        self.grid.setCurrentIndex(self.model.index(min(row, last_row), min(column, last_column)))
        self._follow_current()

    def _start_typing(self, row: int, column: int) -> None:
        self._go_to(row, column)
        self.grid.setFocus()
        self.grid.edit(self.grid.currentIndex())

    def _follow_current(self) -> None:
        index, sheet = self.grid.currentIndex(), self.model.worksheet
        caption = "Pick a number in the grid to slide it."
        if holds_probability(index):
            caption = f"Slide {self.model.meaning(index)}"
            self.slider.show_probability(value_of(self.model.text(index)) or Fraction(0))
        self.slider.setEnabled(holds_probability(index))
        self.slider.setAccessibleName(caption)
        self.slider_caption.setText(caption)
        self.add_hypothesis.setEnabled(len(sheet.hypotheses) < MOST_HYPOTHESES)
        self.add_observation.setEnabled(len(sheet.observations) < MOST_OBSERVATIONS)
        self.remove_hypothesis.setEnabled(len(sheet.hypotheses) > 1)
        self.remove_observation.setEnabled(bool(sheet.observations))

    def _slide(self, probability: Fraction) -> None:
        index, sheet = self.grid.currentIndex(), self.model.worksheet
        if index.column() == PRIOR_COLUMN:
            slid = sheet.with_balanced_prior(index.row() - 1, probability)
        else:
            slid = with_cell(sheet, index.row(), index.column(), typed(probability))
        self.model.edit(slid, f"slide {self.model.meaning(index)}", is_slide=True)
