"""Under the five steps: one large picture, a chart, or further arithmetic."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import Posed
from nbcore.bayes.figures import count_tree, shares
from nbcore.bayes.held_back import HeldBack
from nbcore.bayes.outcomes import Outcomes
from nbcore.bayes.solution import Solution
from nbcore.bayes.working import Stage, Working
from nbcore.bayes.worksheet import Worksheet
from nbcore.wording import problems
from nbcore.wording.asides import curve_arithmetic
from nbgui.tabs.calculator.solver import Solver
from nbgui.tabs.calculator.sums import Sums
from nbgui.widgets.buttons import allow
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, down, panel, scrolling, stack
from nbgui.widgets.pages import Segments
from nbgui.widgets.pictures.bars import Bars
from nbgui.widgets.pictures.chart import ChartView
from nbgui.widgets.pictures.people import People
from nbgui.widgets.pictures.picture import Picture
from nbgui.widgets.pictures.square import Square
from nbgui.widgets.pictures.tree import Tree
from nbgui.widgets.text import Text
from nblearn import problem_charts

# A picture's height, in lines of text.
_LEAST_LINES, _MOST_LINES = 10, 30
# The gallery's width, in lines' heights, under which a title is cut short.
_NARROW = 38
_MOST_CROWDS = 6


@dataclass(frozen=True)
class Shown:
    posed: Posed
    solution: Solution
    working: Working
    step: int


class Gallery(QWidget):
    """It offers only what suits the problem. `edited` gives a changed problem, like a form's."""

    edited = Signal(object, str, bool)

    def __init__(self) -> None:
        super().__init__()
        self._shown: Shown | None = None
        self.people, self.tree = People(headed=False), Tree(headed=False)
        self.square, self.bars = Square(headed=False), Bars(headed=False)
        self.chart, self.sums = ChartView(lambda _: None, headed=False), Sums()
        self.views = (self.people, self.tree, self.square, self.bars, self.chart, self.sums)
        self._offered: dict[QWidget, str] = {}
        self.bar = Segments("The picture", *[""] * len(self.views))
        self.bar.currentChanged.connect(self._refresh)
        self.observation = chooser("The observation whose curves are shown", letters=20)
        self.observation.activated.connect(self._refresh)
        self._observation_row = panel(across(self.observation, None))
        self.solver = Solver()
        self.solver.edited.connect(self.edited)
        self.waiting = Text(muted=True)
        self.waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = stack(*self.views[:-1], scrolling(self.sums), self.waiting)
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        menus = (each.picture_menu.button for each in self.views)
        head = across(self.bar, None, *menus, spacing=0)
        self.setLayout(down(head, self._observation_row, self.solver, (self._stack, 1)))

    @property
    def view(self) -> Picture | ChartView | Sums:
        return self.views[self.bar.currentIndex()]

    def show_solved(self, shown: Shown) -> None:
        if shown.step < Stage.POSTERIOR:
            shown = replace(shown, working=replace(shown.working, held_back=HeldBack(map=True)))
        old, self._shown = self._offered, shown
        self._offered = self._suitable(shown)
        if self._offered != old:
            kept, first = self.view, next(iter(self._offered))
            is_kept = kept in self._offered and first is next(iter(old), None)
            with QSignalBlocker(self.bar):
                self._show_titles()
                self.bar.setCurrentIndex(self.views.index(kept if is_kept else first))
        curves = problems.curves_in(shown.posed)
        titles = [shown.working.table.observations[at].name for at in curves]
        chosen = min(max(self.observation.currentIndex(), 0), len(titles) - 1)
        set_items(self.observation, titles, chosen)
        self._refresh()

    def go_to(self, view: Picture | ChartView | Sums) -> None:
        self.bar.setCurrentIndex(self.views.index(view))

    def show_observation(self, at: int) -> None:
        """Its curves, or its arithmetic if that is in view. Other observations have neither."""
        if self._shown and at in (curves := problems.curves_in(self._shown.posed)):
            self.observation.setCurrentIndex(curves.index(at))
            self.go_to(self.sums if self.view is self.sums else self.chart)
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_titles()

    def _suitable(self, shown: Shown) -> dict[QWidget, str]:
        """With their titles. The first is the one to begin with."""
        posed, working = shown.posed, shown.working
        curves: dict[QWidget, str] = {self.chart: "Curves", self.sums: "Arithmetic"}
        if shown.solution.estimate:
            return curves
        offered = curves if problems.curves_in(posed) else {}
        if isinstance(posed, Diagnosis):  # Whatever the numbers, so that a slider moves no segment.
            offered = {self.people: "People", self.chart: "Curve", self.sums: "Odds"}
            offered[self.tree] = "Tree"
        elif count_tree(shares(working, _MOST_CROWDS)):  # Not a density, nor too rare to count.
            offered[self.tree] = "Tree"
            if len(working.table.hypotheses) <= _MOST_CROWDS:
                offered[self.people] = "Dots"
        offered |= {self.bars: Bars.title, self.square: "Square"}
        return offered | ({self.sums: "What next"} if isinstance(posed, Outcomes) else {})

    def _show_titles(self) -> None:
        is_narrow = self.width() < _NARROW * self.fontMetrics().height()
        for at, each in enumerate(self.views):
            title = self._offered.get(each, "")
            self.bar.setTabText(at, "Bars" if is_narrow and each is self.bars else title)
            self.bar.setTabVisible(at, bool(title))

    def _refresh(self) -> None:
        shown, view = self._shown, self.view
        if shown is None:
            return
        posed, is_own = shown.posed, not isinstance(view, Picture)
        stage = view.stage if isinstance(view, Picture) else self._stage_of(shown)
        is_due = shown.step >= stage
        for each in self.views:
            each.picture_menu.button.setVisible(each is view)
        self.waiting.setText(f"Comes at step {stage + 1}, {stage.name.capitalize()}")
        self._stack.setCurrentIndex(self.views.index(view) if is_due else len(self.views))
        allow(view.picture_menu.button, is_due, f"{self.waiting.text()}.")
        self._observation_row.setVisible(is_own and self.observation.count() > 1)
        self.solver.setVisible(view is self.chart and is_due and isinstance(posed, Diagnosis))
        lines = round(len(shown.working.table.hypotheses) * Bars.lines_per_share) + 4
        lines = _LEAST_LINES if is_own else min(max(lines, _LEAST_LINES), _MOST_LINES)
        self._stack.setMinimumHeight(lines * self.bars.line)
        if isinstance(view, Picture) and is_due:
            self.people.cases = self.tree.cases = (
                "people" if isinstance(posed, Diagnosis) else "cases"
            )
            view.show_working(shown.working)
        elif is_due:
            (self._draw_chart if view is self.chart else self._write_sums)(shown)

    def _stage_of(self, shown: Shown) -> Stage:
        """The step whose numbers the chart or the arithmetic in view would give away."""
        if shown.solution.estimate and self.view is self.chart:
            return Stage.PRIOR
        return Stage.LIKELIHOOD if problems.curves_in(shown.posed) else Stage.POSTERIOR

    def _curve_at(self, posed: Posed) -> int:
        return problems.curves_in(posed)[self.observation.currentIndex()]

    def _draw_chart(self, shown: Shown) -> None:
        posed, working = shown.posed, shown.working
        if isinstance(posed, Diagnosis):
            self.solver.show_posed(posed, working.style)
            self.chart.show_part(problem_charts.diagnosis_chart(posed))
        elif isinstance(posed, Worksheet):
            at = self._curve_at(posed)
            self.chart.show_part(problem_charts.curves_chart(posed.observations[at], at, working))
        elif estimate := shown.solution.estimate:
            self.chart.show_part(problem_charts.grid_chart(estimate, working, shown.step))

    def _write_sums(self, shown: Shown) -> None:
        posed, working = shown.posed, shown.working
        if isinstance(posed, Worksheet) and problems.curves_in(posed):
            asides = curve_arithmetic(posed.observations[self._curve_at(posed)], working)
        else:
            asides = problems.further_working(posed, shown.solution, working)
        self.sums.show_asides(asides)
