"""The general form: any hypotheses and observations in a grid, with a slider for the cell."""

from fractions import Fraction
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QHBoxLayout

from nbcore.bayes.cells import value_of
from nbcore.bayes.examples import LOVE_DEAL
from nbcore.bayes.observations import SORTS, SortName
from nbcore.bayes.styles import typed
from nbcore.bayes.worksheet import (
    FIRST_OBSERVATION,
    NAME_COLUMN,
    PRIOR_COLUMN,
    Worksheet,
    check_size,
)
from nbcore.messages import Refusal
from nbgui.tabs.calculator.form import Form
from nbgui.tabs.calculator.slider import ProbabilitySlider
from nbgui.tabs.calculator.worksheet_model import WorksheetModel
from nbgui.tabs.calculator.worksheet_view import WorksheetView
from nbgui.widgets.buttons import allow, icon_button, with_menu
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.text import Name, Text

_Sheet = TypeVar("_Sheet", bound=Worksheet)
_NOTHING_TO_SLIDE = "Pick a probability in the grid to slide it."
_TYPING = "Pick a cell and type; Enter moves down. A block can be pasted."


class GridForm(Form[_Sheet]):
    """`noun` is what a column is. A subclass makes `add_observation` work."""

    width_wanted = 400

    def __init__(self, sheet: _Sheet, noun: str, how: str) -> None:
        super().__init__(sheet)
        self._noun = noun
        self.model = WorksheetModel(sheet, self)
        self.model.edited.connect(self.edited)
        self.grid = WorksheetView(self.model)
        self.grid.selectionModel().currentChanged.connect(self._follow_current)
        self.slider_caption = Name(muted=True)
        self.slider = ProbabilitySlider()
        self.slider.moved.connect(self._slide)
        grid = down(self._build_buttons(), self.grid, spacing=4)
        slider = down(self.slider_caption, self.slider, spacing=2)
        self.column = down(
            grid, slider, Text(f"{how} {_TYPING}", "caption", muted=True), spacing=12
        )
        self.setLayout(self.column)
        self.grid.go_to(1, PRIOR_COLUMN)

    def show_posed(self, posed: _Sheet) -> None:
        self.posed, old = posed, self.model.worksheet
        is_new = _cells(posed) != _cells(old)
        if is_new:
            self.grid.reset()  # An open editor would write its text into the new problem.
        self.model.set_worksheet(posed)
        if is_new:
            self.grid.share_width()
            self.grid.go_to(self.model.heads, PRIOR_COLUMN)
        self._follow_current()

    def start_typing(self) -> None:
        self._type_at(self.model.heads, NAME_COLUMN)

    def add_column(self, sort: SortName = "probability") -> None:
        self.model.edit(self.posed.with_new_observation(sort), f"add an {self._noun}")
        self._type_at(0, self.model.columnCount() - len(SORTS[sort].parameters))

    def _build_buttons(self) -> QHBoxLayout:
        """Over the grid, where they stay put as it grows."""
        self.add_hypothesis = icon_button("plus", "Add a hypothesis", self._add_hypothesis)
        self.remove_hypothesis = icon_button(
            "minus", "Remove the picked hypothesis", self._remove_hypothesis
        )
        self.add_observation = icon_button("plus", f"Add an {self._noun}")
        self.remove_observation = icon_button(
            "minus", f"Remove the picked or last {self._noun}", self._remove_observation
        )
        rows = (caption("Hypotheses", strong=True), 4, self.add_hypothesis, self.remove_hypothesis)
        title = caption(f"{self._noun.capitalize()}s", strong=True)
        columns = (title, 4, self.add_observation, self.remove_observation)
        return across(*rows, None, *columns, spacing=0)

    def _add_hypothesis(self) -> None:
        self.model.edit(self.posed.with_new_hypothesis(), "add a hypothesis")
        self._type_at(self.model.rowCount() - 1, NAME_COLUMN)

    def _remove_hypothesis(self) -> None:
        picked, _ = self.model.spot(self.grid.currentIndex())
        row = picked if picked >= 0 else len(self.posed.hypotheses) - 1
        self.model.edit(self.posed.without_hypothesis(row), "remove a hypothesis")
        self.grid.go_to(row + self.model.heads, NAME_COLUMN)

    def _remove_observation(self) -> None:
        picked = self.grid.currentIndex().column()
        column = picked if picked >= FIRST_OBSERVATION else self.model.columnCount() - 1
        at, _ = self.posed.places[column - FIRST_OBSERVATION]
        self.model.edit(self.posed.without_observation(at), f"remove an {self._noun}")
        self.grid.go_to(self.model.heads, column)

    def _type_at(self, row: int, column: int) -> None:
        self.grid.go_to(row, column)
        self.grid.setFocus()
        self.grid.edit(self.grid.currentIndex())

    def _follow_current(self) -> None:
        index, sheet, words = self.grid.currentIndex(), self.model.worksheet, _NOTHING_TO_SLIDE
        spot = self.model.spot(index)
        if slides := index.isValid() and sheet.holds_probability(*spot):
            words = f"Slide {sheet.meaning(*spot)}"
            self.slider.show_probability(value_of(sheet.cell(*spot)) or Fraction(0))
        allow(self.slider, slides, _NOTHING_TO_SLIDE)
        self.slider.setAccessibleName(words)
        self.slider_caption.setText(words)
        rows, columns = len(sheet.hypotheses), len(sheet.observations)
        full = "The grid is as large as the calculator takes."
        allow(self.add_hypothesis, _fits(rows + 1, columns), full)
        allow(self.add_observation, _fits(rows, columns + 1), full)
        allow(self.remove_hypothesis, rows > 1, "A problem needs at least one hypothesis.")
        allow(self.remove_observation, columns, f"There is no {self._noun} to remove.")

    def _slide(self, probability: Fraction) -> None:
        (row, column), sheet = self.model.spot(self.grid.currentIndex()), self.posed
        if column == PRIOR_COLUMN:
            slid = sheet.with_balanced_prior(row, probability)
        else:
            slid = sheet.with_cell(row, column, typed(probability))
        self.model.edit(slid, f"slide {sheet.meaning(row, column)}", is_slide=True)


class GeneralForm(GridForm[Worksheet]):
    def __init__(self) -> None:
        how = (
            "Each row is a possible explanation. Each observation is something that was seen: "
            "an event, a measurement or a count."
        )
        super().__init__(LOVE_DEAL, "observation", how)
        menu = with_menu(self.add_observation, arrow=False)
        for name, sort in SORTS.items():
            menu.addAction(sort.title, partial(self.add_column, name))


def _cells(sheet: Worksheet) -> object:
    return sheet.hypotheses, sheet.priors, sheet.observations


def _fits(hypotheses: int, observations: int) -> bool:
    try:
        check_size(hypotheses, observations)
    except Refusal:
        return False
    return True
