"""The curves of some runs, drawn over one another."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.evaluation.run_scores import CurveKind
from nbcore.messages import quoted
from nbgui import theme
from nbgui.plots.runs import Line, draw_runs
from nbgui.session.run import ScoredRun
from nbgui.widgets.buttons import button, with_menu
from nbgui.widgets.layout import across, down
from nbgui.widgets.pages import Segments
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text, menu_text

_KINDS: dict[CurveKind, tuple[str, str]] = {
    "roc": ("ROC", "The {} rows found, for each share of false alarms."),
    "gain": ("Gain", "The {} rows found by acting on the likeliest first."),
    "precision": ("Precision", "How many of the rows called {} really are, as more are found."),
}
_DRAWN_UNASKED = 4
# The first two colours stand for classes all over the window.
_FIRST_COLOR, _COLORS = 2, 10
_HEIGHTS = 220, 270


class Overlay(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        # Of each run that is drawn, by its number. The leaderboard paints from this same dict.
        self.colors: dict[int, int] = {}
        self._ticked: dict[int, bool] = {}
        self._offered: Sequence[ScoredRun] = ()
        self._has_curve: set[int] = set()
        self._drawn: object = None
        self.kinds = Segments("Curve", *(title for title, _ in _KINDS.values()))
        self.kinds.currentChanged.connect(self.changed)
        self.picker = button("Curves", tip="Choose the runs to draw.", look="link")
        self._menu = with_menu(self.picker)
        self._menu.aboutToShow.connect(self._offer)
        self.plot = Plot("curves of the runs", floats=False)
        self.plot.setMinimumHeight(theme.scaled(_HEIGHTS[0]))
        self.plot.setMaximumHeight(theme.scaled(_HEIGHTS[1]))
        self._caption = Text("", "caption", muted=True)
        head = across(self.kinds, None, self.picker, self.plot.keeping.button, spacing=4)
        self.setLayout(down(head, (self.plot, 100), self._caption, None, spacing=4))

    def forget_choice(self) -> None:
        self._ticked = {}

    def draw(self, runs: Sequence[ScoredRun], positive: str) -> None:
        """Unasked, the first few of the `runs` are drawn."""
        kind = list(_KINDS)[self.kinds.currentIndex()]
        places = {
            run: x.index(positive) for run in runs if positive in (x := run.outcome.subject.classes)
        }
        curves = {run: run.card.curve(kind, at) for run, at in places.items()}
        points = {run: each for run, each in curves.items() if each is not None}
        drawn = [
            x for at, x in enumerate(points) if self._ticked.get(x.number, at < _DRAWN_UNASKED)
        ]
        self._offered = runs
        self.picker.setVisible(bool(points))
        self.colors.clear()
        self.colors.update(_colors([run.number for run in drawn]))
        self._has_curve = {run.number for run in points}
        about = _KINDS[kind][1].format(quoted(positive, 24))
        self._caption.setText(f"{about} Higher is better.")
        drawn.sort(key=lambda run: run.number)
        key = kind, positive, bool(points), [(run.title, run.card) for run in drawn]
        if key == self._drawn:
            return
        self._drawn = key
        if not drawn:
            self.plot.say("Tick a run under Curves." if points else "No run has this curve.")
            return
        lines = [Line(run.title, self.colors[run.number], points[run]) for run in drawn]
        prevalence = float(drawn[-1].card.matrix.shares[places[drawn[-1]]])
        self.plot.draw(partial(draw_runs, lines, kind, prevalence), follows=True)

    def _offer(self) -> None:
        self._menu.clear()
        for run in sorted(self._offered, key=lambda each: each.number):
            has_curve = run.number in self._has_curve
            tick = self._menu.addAction(menu_text(run.title) + ": no such curve" * (not has_curve))
            tick.setCheckable(True)
            tick.setChecked(run.number in self.colors)
            tick.setEnabled(has_curve)
            tick.triggered.connect(partial(self._toggle, run.number))

    def _toggle(self, number: int) -> None:
        self._ticked[number] = number not in self.colors
        self.changed.emit()


def _colors(numbers: Sequence[int]) -> dict[int, int]:
    """A run keeps its own, unless an earlier one that is drawn has that."""
    colors: dict[int, int] = {}
    for number in sorted(numbers):
        wanted = count(_FIRST_COLOR + (number - 1) % _COLORS)
        colors[number] = next(each for each in wanted if each not in colors.values())
    return colors
