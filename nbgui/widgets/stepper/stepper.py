"""Back, Next and Show all through prior, likelihood, joint, normalizer and posterior."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolTip,
    QWidget,
)

from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import HYPOTHESES, Nouns, Stage, Working
from nbcore.wording import documents
from nbcore.wording.steps import MAP_MEANING, ML_MEANING, WorkedStep, steps
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import Item, across, down, panel
from nbgui.widgets.stepper.explanation import Explanation
from nbgui.widgets.stepper.table_view import WorkingView
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Line, Text, restyle

ALL_STEPS = len(Stage)
"""The `step` at which the whole working is shown."""

_LEAST_COMPANION_LINES = 16
_COPIES = {
    "&Text": documents.as_text,
    "&Markdown": documents.as_markdown,
    "&LaTeX": documents.as_latex,
}


class _Yielding(QWidget):
    """Asks only for its least height, so that a table of many rows gets half of the room."""

    def __init__(self, layout: QHBoxLayout) -> None:
        super().__init__()
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(_LEAST_COMPANION_LINES * self.fontMetrics().height())

    def hasHeightForWidth(self) -> bool:
        return False


class BayesStepper(QWidget):
    """Steps through a `BayesTable`. A new table keeps the step, so it can follow a slider.

    `step_changed` gives a `Stage`'s value or `ALL_STEPS`; `observation_selected` gives an index
    into the table's observations when the user moves into that column. A `companion` sits beside
    the words, under the table, which keeps the full width.
    """

    step_changed = Signal(int)
    observation_selected = Signal(int)
    style_changed = Signal()

    def __init__(self, nouns: Nouns = HYPOTHESES, companion: QWidget | None = None) -> None:
        super().__init__()
        self._nouns = nouns
        self._step = 0
        self._steps: tuple[WorkedStep, ...] = ()
        self._style = Style.DECIMALS
        self.working: Working | None = None
        self.view = WorkingView()
        self.view.observation_selected.connect(self.observation_selected)
        self.view.slid.connect(self._show_slider)
        self.remarks = Text(muted=True, size="caption")
        self.explanation = Explanation()
        self.explanation.setMinimumHeight(70)
        self.navigation, slider = panel(self._build_navigation()), self._build_slider()
        words = down(self._build_legend(), self.remarks, (self.explanation, 1), spacing=4)
        below: Item = (words, 2)
        if companion is not None:
            below = (_Yielding(across((words, 1), (companion, 1), spacing=10)), 3)
        self.setLayout(down(self.navigation, (self.view, 3), slider, below, spacing=4))
        self.remarks.hide()
        self._show_controls()

    @property
    def step(self) -> int:
        return self._step

    def set_table(self, table: BayesTable, weights: tuple[float | None, ...] = ()) -> None:
        """`weights` are those of a tuned model's observations."""
        has_new_winner = self.working is None or self.working.table.map != table.map
        self._offer_styles(table)
        self._show_working(Working(table, nouns=self._nouns, weights=weights))
        if has_new_winner:
            self.view.bring_into_view(Stage.POSTERIOR)

    def set_step(self, step: int) -> None:
        step = min(max(step, 0), ALL_STEPS)
        moved, self._step = step != self._step, step
        self._show_step()
        if moved:
            self.explanation.verticalScrollBar().setValue(0)
            self.view.bring_into_view(Stage(min(step, Stage.POSTERIOR)))
            self.step_changed.emit(step)

    def show_all(self) -> None:
        self.set_step(ALL_STEPS)

    def _build_navigation(self) -> QHBoxLayout:
        self.back_button = button("‹ &Back", self._go_back)
        self.back_button.setAccessibleName("Back one step")
        self.next_button = button("&Next ›", look="primary")
        self.next_button.setAccessibleName("Next step")
        self.next_button.setToolTip("The next step. From the whole working, it starts at step 1.")
        self.next_button.clicked.connect(self._go_on)
        self.all_button = button("Show &all", self.show_all)
        self.all_button.setAccessibleName("Show all steps")
        self.all_button.setCheckable(True)
        self.step_buttons = tuple(map(self._build_step_button, Stage))
        moves = (self.back_button, self.next_button, self.all_button)
        return across(*moves, None, *self.step_buttons, spacing=4)

    def _build_step_button(self, stage: Stage) -> QPushButton:
        text = f"{stage + 1} {stage.name.capitalize()}"
        made = button(text, partial(self.set_step, int(stage)))
        made.setAccessibleName(f"Go to step {text}")
        made.setCheckable(True)
        made.setMinimumWidth(24)
        # Back and Next serve the keyboard; five more stops would only lengthen the way round.
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return made

    def _build_slider(self) -> QWidget:
        self.slider_caption = Text(muted=True, size="caption")
        self.slider_caption.setWordWrap(False)
        self.view.slider.setAccessibleName(f"Which {self._nouns.observation}s are in view")
        self._slider_row = panel(across((self.slider_caption, 1), (self.view.slider, 2)))
        self._slider_row.hide()
        return self._slider_row

    def _build_legend(self) -> QHBoxLayout:
        legend = down(spacing=0)
        for term, meaning in (("MAP", MAP_MEANING), ("ML", ML_MEANING)):
            link = TermLink(term, term.lower())
            restyle(link, size="caption")
            legend.addLayout(
                across(link, (Line(f"= {meaning}", muted=True, size="caption"), 1), spacing=2)
            )
        self.style_box = QComboBox()
        self.style_box.setAccessibleName("Show numbers as")
        self.style_box.addItems([style.value for style in Style])
        self.style_box.currentTextChanged.connect(self._choose_style)
        self.copy_button = QPushButton("Cop&y working")
        self.copy_button.setAccessibleName("Copy the working")
        menu = QMenu(self.copy_button)
        for name, write in _COPIES.items():
            menu.addAction(f"As {name}", partial(self._copy, write))
        self.copy_button.setMenu(menu)
        return across((legend, 1), self.style_box, self.copy_button, spacing=4)

    def _go_back(self) -> None:
        if self._step == 1 and self.back_button.hasFocus():
            self.next_button.setFocus()
        self.set_step(self._step - 1)

    def _go_on(self) -> None:
        self.set_step(0 if self._step == ALL_STEPS else self._step + 1)

    def _offer_styles(self, table: BayesTable) -> None:
        """Floats have no exact fractions. The choice comes back with the next exact table."""
        offered = [s.value for s in Style if table.is_exact or s is not Style.FRACTIONS]
        if len(offered) != self.style_box.count():
            self.style_box.blockSignals(True)
            self.style_box.clear()
            self.style_box.addItems(offered)
            self.style_box.setCurrentText(self._style.value)
            self.style_box.blockSignals(False)

    def _choose_style(self, name: str) -> None:
        self._style = Style(name)
        if self.working:
            self._show_working(self.working)
            self.style_changed.emit()

    def _show_working(self, working: Working) -> None:
        self.working = replace(working, style=Style(self.style_box.currentText()))
        self._steps = steps(self.working)
        self.remarks.setText(" ".join(self.working.remarks()))
        self.remarks.setVisible(bool(self.remarks.text()))
        self._show_step()

    def _show_step(self) -> None:
        self._show_controls()
        if self.working:
            step = None if self._step == ALL_STEPS else self._steps[self._step]
            self.view.show_working(self.working, step)
            self.explanation.show_steps((step,) if step else self._steps)

    def _show_controls(self) -> None:
        for control in (self.next_button, self.all_button, self.copy_button, *self.step_buttons):
            control.setEnabled(self.working is not None)
        self.back_button.setEnabled(self.working is not None and self._step > 0)
        for step, checkable in enumerate((*self.step_buttons, self.all_button)):
            checkable.setChecked(step == self._step)
        # In the dark scheme a pressed button looks much like the others.
        for each in self.step_buttons:
            font = each.font()
            font.setUnderline(each.isChecked())
            each.setFont(font)

    def _show_slider(self) -> None:
        in_view, hidden = self.view.in_view, self.view.slider.maximum()
        self._slider_row.setVisible(hidden > 0)
        self.slider_caption.setText(
            f"{self._nouns.observation.capitalize()}s {in_view.start + 1}–{in_view.stop} "
            f"of {self.view.sliding:,}"
        )

    def _copy(self, write: Callable[[Working], str]) -> None:
        if self.working:
            QGuiApplication.clipboard().setText(write(self.working))
            corner = self.copy_button.mapToGlobal(self.copy_button.rect().center())
            QToolTip.showText(corner, "Copied", self.copy_button)
