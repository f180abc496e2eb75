"""The general form: any hypotheses and observations in a grid, with a slider for the cell."""

from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from nbcore.bayes.examples import EXAMPLES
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
from nbgui.widgets.buttons import allow, icon_button
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.text import Name, Text

_NOTHING_TO_SLIDE = "Pick a number in the grid to slide it."
_HOW = (
    "Each row is a possible explanation, and each likelihood is how probable one observation "
    "would be if it were true. Pick a cell, and type."
)


class GeneralForm(QWidget):
    """`edited` carries the Worksheet that a change makes, its name, and whether it is a slide."""

    edited = Signal(object, str, bool)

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
        grid = down(self._build_buttons(), self.grid, spacing=4)
        slider = down(self.slider_caption, self.slider, spacing=2)
        self.setLayout(
            down(self.story, grid, slider, Text(_HOW, "caption", muted=True), None, spacing=12)
        )

    def show_worksheet(self, worksheet: Worksheet, story: str) -> None:
        if (worksheet, story) == (self.model.worksheet, self.story.text()):
            return
        self.grid.reset()  # An open editor would write its text into the new problem.
        self.model.set_worksheet(worksheet)
        self.story.setText(story)
        self.story.setVisible(bool(story))
        self.grid.share_width()
        self._go_to(1, PRIOR_COLUMN)

    def _build_buttons(self) -> QHBoxLayout:
        """Over the grid, where they stay put as it grows."""
        self.add_hypothesis = icon_button("plus", "Add a hypothesis", self._add_hypothesis)
        self.remove_hypothesis = icon_button(
            "minus", "Remove the picked hypothesis", self._remove_hypothesis
        )
        self.add_observation = icon_button("plus", "Add an observation", self._add_observation)
        self.remove_observation = icon_button(
            "minus", "Remove the picked or last observation", self._remove_observation
        )
        rows = (caption("Hypotheses", strong=True), 4, self.add_hypothesis, self.remove_hypothesis)
        columns = (
            caption("Observations", strong=True),
            4,
            self.add_observation,
            self.remove_observation,
        )
        return across(*rows, None, *columns, spacing=0)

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
        words = _NOTHING_TO_SLIDE
        if holds_probability(index):
            words = f"Slide {self.model.meaning(index)}"
            self.slider.show_probability(value_of(self.model.text(index)) or Fraction(0))
        allow(self.slider, holds_probability(index), _NOTHING_TO_SLIDE)
        self.slider.setAccessibleName(words)
        self.slider_caption.setText(words)
        rows, columns = len(sheet.hypotheses), len(sheet.observations)
        full = "The grid holds no more than {:,}."
        allow(self.add_hypothesis, rows < MOST_HYPOTHESES, full.format(MOST_HYPOTHESES))
        allow(self.add_observation, columns < MOST_OBSERVATIONS, full.format(MOST_OBSERVATIONS))
        allow(self.remove_hypothesis, rows > 1, "A problem needs at least one hypothesis.")
        allow(self.remove_observation, columns, "There is no observation to remove.")

    def _slide(self, probability: Fraction) -> None:
        index, sheet = self.grid.currentIndex(), self.model.worksheet
        if index.column() == PRIOR_COLUMN:
            slid = sheet.with_balanced_prior(index.row() - 1, probability)
        else:
            slid = with_cell(sheet, index.row(), index.column(), typed(probability))
        self.model.edit(slid, f"slide {self.model.meaning(index)}", is_slide=True)
