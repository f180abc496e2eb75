"""The five steps of Bayes' rule as a table: all at once, or one at a time with its formula."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from nbcore.bayes.styles import Style
from nbcore.bayes.working import HYPOTHESES, Nouns, Stage, Working
from nbcore.wording import documents
from nbcore.wording.documents import Extras
from nbcore.wording.gloss import Gloss, brief_gloss
from nbcore.wording.steps import MAP_MEANING, ML_MEANING, step_for, steps
from nbgui.widgets import status
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.stepper.explanation import Explanation
from nbgui.widgets.stepper.steps_table import StepsTable
from nbgui.widgets.stepper.toolbar import Toolbar
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Line, Text, tooltip

ALL_STEPS = len(Stage)
"""The `step` at which the whole working is shown."""

_NO_TABLE = "There is nothing to work through yet."
_MARKS = (("MAP", "most probable", MAP_MEANING), ("ML", "best fit", ML_MEANING))
_COPIES = {
    "&Text": documents.as_text,
    "&Markdown": documents.as_markdown,
    "&LaTeX": documents.as_latex,
}


class BayesStepper(QWidget):
    """Shows a `BayesTable`. A new table keeps the step, so it can follow a slider.

    Its height follows from its width, so it belongs in a page that scrolls. `step_changed` gives a
    `Stage`'s value or `ALL_STEPS`; `observation_selected` gives an index into the table's
    observations when the user moves into that column. Hide `navigation` to allow no stepping.
    """

    step_changed = Signal(int)
    observation_selected = Signal(int)
    style_changed = Signal()

    def __init__(self, nouns: Nouns = HYPOTHESES, *, title: str = "The five steps") -> None:
        super().__init__()
        self._nouns, self._step, self._style = nouns, ALL_STEPS, Style.DECIMALS
        self._gloss: Callable[[Working], Gloss] = brief_gloss
        self.working: Working | None = None
        # What a copy of the working has besides.
        self.extras: Callable[[Working], Extras] = lambda _: Extras()
        self.toolbar = bar = Toolbar(title)
        self.navigation, self.next_button = bar.navigation, bar.next_button
        self.table = StepsTable()
        self.view = self.table.view
        self.table.observation_selected.connect(self.observation_selected)
        self.table.laid_out.connect(self._offer_factors)
        self.view.stage_chosen.connect(self._choose_stage)
        self.remarks = Text(_NO_TABLE, "caption", muted=True)
        self.explanation = Explanation()
        self._wire_moves()
        self._styles = self._build_menus()
        parts = (self.table, self._build_foot(), self.remarks, self.explanation)
        self.setLayout(down(bar, *parts, None, spacing=4))
        self._show_style(self._style)
        self._show_controls()

    @property
    def step(self) -> int:
        return self._step

    def set_working(
        self, working: Working, gloss: Callable[[Working], Gloss] = brief_gloss
    ) -> None:
        """Its style and nouns are the stepper's."""
        old, self._gloss = self.working, gloss
        self._show_working(replace(working, nouns=self._nouns))
        if old is None:
            self._show_controls()
        if old is None or old.table.map != working.table.map:
            self.view.bring_into_view(Stage.POSTERIOR)

    def set_step(self, step: int) -> None:
        step = min(max(step, 0), ALL_STEPS)
        if step != self._step:
            self._step = step
            self._show_controls()
            self._show_step()
            self.view.bring_into_view(Stage(min(step, Stage.POSTERIOR)))
            self.step_changed.emit(step)

    def show_all(self) -> None:
        self.set_step(ALL_STEPS)

    def _wire_moves(self) -> None:
        bar = self.toolbar
        for control, key, move in (
            (bar.back_button, "Alt+B", lambda: self._move(-1)),
            (bar.next_button, "Alt+N", lambda: self.set_step((self._step + 1) % (ALL_STEPS + 1))),
            (bar.all_button, "Alt+A", self.show_all),
        ):
            control.clicked.connect(move)
            control.clicked.connect(self._take_keys)
            QShortcut(QKeySequence(key), self.navigation, control.click)
        for arrow, by in (("Left", -1), ("Right", 1)):
            shortcut = QShortcut(QKeySequence(arrow), self.navigation, partial(self._move, by))
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        bar.formulas_button.toggled.connect(self._show_formulas)

    def _take_keys(self) -> None:
        """So that the arrow keys go on from a click."""
        self.next_button.setFocus(Qt.FocusReason.MouseFocusReason)

    def _move(self, by: int) -> None:
        self.set_step(self._step + by)

    def _build_menus(self) -> dict[Style, QAction]:
        for name, write in _COPIES.items():
            self.toolbar.copies.addAction(f"As {name}", partial(self._copy, write))
        self.toolbar.copies.addSeparator()
        self.toolbar.copies.addActions(self.table.actions())
        group, menu = QActionGroup(self), self.toolbar.styles
        actions = {
            style: menu.addAction(style.value, partial(self._choose_style, style))
            for style in Style
        }
        for action in actions.values():
            action.setCheckable(True)
            group.addAction(action)
        return actions

    def _build_foot(self) -> QWidget:
        row = across(spacing=4)
        for term, gist, meaning in _MARKS:
            words = Line(gist, "caption", muted=True)
            words.setToolTip(tooltip(f"{term}, {meaning}"))
            row.addWidget(TermLink(term, term.lower(), "caption", muted=True))
            row.addWidget(words)
            row.addSpacing(8)
        self.factors_button = button(
            "", lambda: self.table.unfold(not self.table.is_unfolded), look="link"
        )
        self.factors_button.hide()
        self._foot = panel(across(row, None, self.factors_button, spacing=0))
        return self._foot

    def _choose_stage(self, stage: int) -> None:
        if not self.navigation.isHidden():
            self.set_step(ALL_STEPS if stage == self._step else stage)

    def _choose_style(self, style: Style) -> None:
        self._style = style
        if self.working:
            self._show_working(self.working)
            self.style_changed.emit()

    def _show_style(self, style: Style) -> None:
        self._styles[style].setChecked(True)
        self.toolbar.show_style(style.value)

    def _show_working(self, working: Working) -> None:
        """Floats have no exact fractions. The choice comes back with the next exact table."""
        is_exact = working.table.is_exact
        self._styles[Style.FRACTIONS].setVisible(is_exact)
        style = Style.DECIMALS if self._style is Style.FRACTIONS and not is_exact else self._style
        if style.value != self.toolbar.style_button.text():
            self._show_style(style)
        self.working = replace(working, style=style)
        self.remarks.setText(" ".join(self.working.remarks()))
        self.remarks.setVisible(bool(self.remarks.text()))
        self._show_step()

    def _show_formulas(self, is_on: bool) -> None:
        if is_on:
            self.show_all()
        self._show_step()

    def _show_step(self) -> None:
        if working := self.working:
            step = None if self._step == ALL_STEPS else step_for(working, Stage(self._step))
            self.table.show_working(working, step, self._gloss(working))
            has_all = self.toolbar.formulas_button.isChecked()
            self.explanation.show_steps((step,) if step else steps(working) if has_all else ())

    def _show_controls(self) -> None:
        bar, is_stepping = self.toolbar, self._step < ALL_STEPS
        for control in (bar.next_button, bar.formulas_button, bar.style_button, bar.copy_button):
            allow(control, self.working, _NO_TABLE)
        if self._step == 0 and bar.back_button.hasFocus():
            bar.next_button.setFocus()
        allow(bar.back_button, self._step > 0, "This is the first step.")
        if is_stepping:
            bar.formulas_button.setChecked(False)
        bar.show_stepping(is_stepping)
        self._foot.setVisible(self.working is not None)

    def _offer_factors(self) -> None:
        count = len(self.view.cells.factors)
        offer = "Show both factors" if count == 2 else f"Show all {count:,} factors"
        self.factors_button.setText("Hide the factors" if self.table.is_unfolded else offer)
        self.factors_button.setVisible(self.table.has_folded_factors)

    def _copy(self, write: Callable[[Working, Extras], str]) -> None:
        if self.working:
            status.copy(self, write(self.working, self.extras(self.working)), "the working")
