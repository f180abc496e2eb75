"""Two runs side by side: whether the gaps are real, and every choice in which they differ."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.wording.comparison import Finding, runs_verdict
from nbcore.wording.differences import Choice, choices_of, differences
from nbgui.session.run import Run, ScoredRun
from nbgui.tasks import Job
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import text_columns
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.text import Text

_ROWS_IN_VIEW = 8
_NO_SCORES = "A run with no test has no scores to compare."
_GAP_TIP = "A gap is real if it is larger than the luck of the test rows would often make it."


class PairView(QWidget):
    """With no other run, it lists the set-up of the one."""

    other_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._judging = Job(self, "views")
        self._others: Sequence[Run] = ()
        self._number: int | None = None
        self._judged: object = None
        self._title = caption("", size="heading")
        self.chooser = chooser("The run to compare it with", letters=12)
        self.chooser.activated.connect(self._picked)
        self._headline, self._notes = Text(strong=True), Text("", "caption", muted=True)
        self.gaps = Grid("The two runs' scores", fills=True)
        self.choices = Grid("The choices that differ", fills=True)
        self._alike = Text("Their choices are the same, so their rows must differ.", muted=True)
        head = across(self._title, self.chooser, None)
        parts = self._headline, self.gaps, self._notes, self.choices, self._alike
        self.setLayout(down(head, *parts, None))

    @property
    def other(self) -> Run | None:
        """Until one is chosen, the first that is offered."""
        chosen = (run for run in self._others if run.number == self._number)
        return next(chosen, self._others[0] if self._others else None)

    def choose(self, number: int | None = None) -> None:
        self._number = number

    def show_pair(self, run: Run, others: Sequence[Run]) -> None:
        self._others = others
        other, name = self.other, f"Run {run.number}"
        self._title.setText(f"{name} against" if other else f"How run {run.number} was made")
        for part in (self.chooser, self._headline):
            part.setVisible(other is not None)
        if other is None:
            self._judge_nothing()
            self._show_choices(["Choice", name], choices_of(run.set_up))
            return
        set_items(self.chooser, [each.title for each in others], others.index(other))
        names = name, f"Run {other.number}"
        self._show_choices(["What differs", *names], differences(run.set_up, other.set_up))
        if not (isinstance(run, ScoredRun) and isinstance(other, ScoredRun)):
            self._judge_nothing()
        elif (key := (run.outcome, other.outcome, names)) != self._judged:
            self._judged = key
            self._judging.start(
                lambda _: runs_verdict(*key), lambda x: self._show_finding(names, x)
            )

    def _judge_nothing(self) -> None:
        self._judging.cancel()
        self._judged = None
        self._show_finding(("", ""), Finding(_NO_SCORES, ""))

    def _show_finding(self, names: tuple[str, str], finding: Finding) -> None:
        lines = finding.lines
        rows = [(line.measure, *line.figures, line.brief) for line in lines]
        measure, *figures, gap = text_columns(("Measure", *names, "The gap"), rows, 4)
        gap = replace(
            gap,
            tip=_GAP_TIP,
            cell_tip=lambda at: lines[at].sentence,
            ink=lambda at: "muted" if lines[at].winner is None else "text",
        )
        self.gaps.show_columns([measure, *figures, gap], len(rows))
        self.gaps.fit_height(len(rows))
        self.gaps.setVisible(bool(rows))
        self._headline.setText(finding.headline)
        self._notes.setText(" ".join([f"{finding.basis}.", *finding.notes]))
        self._notes.setVisible(bool(finding.basis))

    def _show_choices(self, titles: Sequence[str], choices: Sequence[Choice]) -> None:
        rows = [(each.label, *each.values) for each in choices]
        columns = text_columns(titles, rows, len(titles))
        self.choices.show_columns(columns, len(rows))
        self.choices.fit_height(_ROWS_IN_VIEW)
        self.choices.setVisible(bool(rows))
        self._alike.setVisible(not rows)

    def _picked(self, at: int) -> None:
        self.choose(self._others[at].number)
        self.other_chosen.emit()
