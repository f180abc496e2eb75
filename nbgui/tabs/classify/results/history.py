"""Every run so far: to go back to one, or to compare two."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.evaluation import wording
from nbcore.evaluation.comparison import Outcome, verdict
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import loss, percent
from nbcore.messages import quoted
from nbcore.tables.table import Table
from nbgui.tabs.classify.loading import Choices
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn, text_columns
from nbgui.widgets.layout import across, caption, chooser, down
from nbgui.widgets.text import Text

MOST_RUNS = 50
_HEADINGS = ("Accuracy", "Baseline", "Log-loss", "Settings", "Test", "Target", "Table")
_RESTORE = GridColumn(
    "", lambda _: "Restore", "Bring back this run's settings and result.", is_link=True
)


@dataclass(frozen=True, eq=False)
class Run:
    """Enough to make a result again. The result itself may take gigabytes, and is not kept."""

    number: int
    origin: Path | str | Table
    choices: Choices
    outcome: Outcome
    cells: tuple[str, ...]

    @classmethod
    def of(cls, choices: Choices, result: Evaluation) -> "Run":
        """Not yet numbered. This goes over every tested row, so call it on a worker."""
        table = result.dataset.table
        cells = (
            *_scores(result),
            *(wording.recipe(result.model), wording.method(result.testing)),
            *(result.model.recipe.target, table.name),
        )
        return cls(0, table.reading.origin or table, choices, Outcome.of(result), cells)

    def has_scores_of(self, result: Evaluation) -> bool:
        return self.cells[:3] == _scores(result)


def _scores(result: Evaluation) -> tuple[str, ...]:
    return percent(result.accuracy), percent(result.baseline), loss(result.log_loss)


class HistoryView(QWidget):
    restore_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        # The newest first.
        self.runs: list[Run] = []
        self.grid = Grid("Runs, the newest first", by_rows=True)
        self.grid.link_followed.connect(lambda entry: self.restore_asked.emit(self.runs[entry]))
        self.grid.moved_to.connect(self._describe)
        self.details = Text(muted=True)
        self.first, self.second = chooser("First run"), chooser("Second run")
        for box in (self.first, self.second):
            box.activated.connect(self._compare)
        self.verdict = Text(scale=1.1)
        pair = across(
            caption("Compare", self.first, bold=True),
            self.first,
            caption("with"),
            self.second,
            None,
        )
        self.setLayout(down((self.grid, 1), self.details, pair, self.verdict, margin=6, spacing=8))
        self._show()

    def add(self, run: Run) -> None:
        """A run that repeats an earlier one to the last figure is not listed twice."""
        run = replace(run, number=self.runs[0].number + 1 if self.runs else 1)
        if not any(
            (each.origin, each.choices, each.cells) == (run.origin, run.choices, run.cells)
            for each in self.runs
        ):
            self.runs = [run, *self.runs][:MOST_RUNS]
            self._show()

    def _show(self) -> None:
        runs = self.runs
        columns = text_columns(_HEADINGS, [run.cells for run in runs], left=len(_HEADINGS))
        self.grid.show_columns([_RESTORE, *columns], len(runs), lambda at: f"Run {runs[at].number}")
        self.details.setText("Select a run to read its settings here." if runs else "")
        for box, place in ((self.first, 1), (self.second, 0)):
            box.clear()
            box.addItems([f"Run {run.number}" for run in runs])
            box.setCurrentIndex(min(place, len(runs) - 1))
            box.setEnabled(len(runs) > 1)
        self._compare()

    def _describe(self, entry: int) -> None:
        run = self.runs[entry]
        choices, test, target, table = run.cells[3:]
        subject = f"{quoted(target)} in {quoted(table)}"
        self.details.setText(f"Run {run.number}: {subject}; {choices}; {test}.")

    def _compare(self) -> None:
        if len(self.runs) < 2:
            self.verdict.setText(
                "Each run is listed here. Change a setting and train again to compare two."
            )
        elif self.first.currentIndex() == self.second.currentIndex():
            self.verdict.setText("Choose two different runs.")
        else:
            first, second = (
                self.runs[box.currentIndex()].outcome for box in (self.first, self.second)
            )
            self.verdict.setText(
                verdict(first, second, (self.first.currentText(), self.second.currentText()))
            )
