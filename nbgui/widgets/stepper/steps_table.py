"""The five steps' table, and under it the factors that have no room in it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.bayes.working import Working
from nbcore.wording.gloss import Gloss, brief_gloss
from nbcore.wording.steps import WorkedStep
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.stepper.factors_view import FactorsView
from nbgui.widgets.stepper.table_view import WorkingView
from nbgui.widgets.text import Line


class StepsTable(QWidget):
    """`laid_out` tells that `has_folded_factors` may have changed."""

    observation_selected = Signal(int)
    laid_out = Signal()

    def __init__(self, *, scrolls: bool = True) -> None:
        """One that `scrolls` asks for the height of only so many rows."""
        super().__init__()
        self.is_unfolded = False
        self._shown: tuple[Working, WorkedStep | None, Gloss] | None = None
        self.view, self.factors = WorkingView(scrolls=scrolls), FactorsView(scrolls=scrolls)
        self.picture_menu = PictureMenu(self, "table", floats=False)
        self.slider_caption = Line(muted=True, size="caption")
        self._slider_row = panel(across((self.slider_caption, 1), (self.factors.slider, 2)))
        self._below = panel(down(self.factors, self._slider_row, spacing=4))
        self._below.hide()
        self.setLayout(down(self.view, self._below))
        self.view.placed.connect(self._show_factors)
        self.factors.placed.connect(self._show_slider)
        for each in (self.view, self.factors):
            each.observation_selected.connect(self.observation_selected)

    @property
    def has_folded_factors(self) -> bool:
        return bool(self.view.cells.factors) and not self.view.in_view

    def show_working(
        self, working: Working, step: WorkedStep | None, gloss: Gloss | None = None
    ) -> None:
        """With no step, everything is shown."""
        self._shown = working, step, gloss or brief_gloss(working)
        self.view.show_working(*self._shown)
        self._show_factors()

    def unfold(self, is_unfolded: bool) -> None:
        self.is_unfolded = is_unfolded
        self._show_factors()

    def _show_factors(self) -> None:
        are_wanted = self.is_unfolded and self.has_folded_factors
        if self._shown and are_wanted:
            self.factors.show_working(*self._shown)
        self._below.setVisible(are_wanted)
        self.laid_out.emit()

    def _show_slider(self) -> None:
        factors, in_view = self.factors, self.factors.in_view
        self._slider_row.setVisible(factors.slider.maximum() > 0)
        start = f"s {in_view.start + 1}–" if len(in_view) > 1 else " "
        self.slider_caption.setText(
            f"Factor{start}{in_view.stop} of {len(factors.cells.factors):,}"
        )
