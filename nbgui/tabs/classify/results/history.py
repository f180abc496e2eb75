"""Every run so far: to go back to one, or to compare two."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.messages import quoted
from nbcore.wording.comparison import runs_verdict
from nbgui.session.run import TUNED_MARK, Run
from nbgui.store import Store
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn, text_columns
from nbgui.widgets.layout import across, caption, chooser, down, set_items
from nbgui.widgets.text import Text

_HEADINGS = ("Accuracy", "Baseline", "AUC", "Log-loss", "Settings", "Test", "Target", "Table")
_CAVEAT = f"{TUNED_MARK} Its threshold was chosen on the test rows, so it is a little optimistic."
_RESTORE = GridColumn(
    "", lambda _: "Restore", "Bring back this run's settings and result.", is_link=True
)


class HistoryView(QWidget):
    restore_asked = Signal(object)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.grid = Grid("Runs, the newest first", by_rows=True)
        self.grid.link_followed.connect(lambda entry: self.restore_asked.emit(self.runs[entry]))
        self.grid.moved_to.connect(self._describe)
        self.details = Text(muted=True)
        self.caveat = Text(_CAVEAT, muted=True)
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
        self.setLayout(
            down((self.grid, 1), self.caveat, self.details, pair, self.verdict, margin=6, spacing=8)
        )
        self._show(())
        store.watch_analysis(lambda now: now.runs, lambda now: self._show(now.runs))

    def _show(self, runs: tuple[Run, ...]) -> None:
        self.runs = runs
        cells = [run.scores + run.setting for run in runs]
        columns = text_columns(_HEADINGS, cells, left=len(_HEADINGS))
        self.grid.show_columns([_RESTORE, *columns], len(runs), lambda at: f"Run {runs[at].number}")
        self.details.setText("Select a run to read its settings here." if runs else "")
        self.caveat.setVisible(any(run.scores[0].endswith(TUNED_MARK) for run in runs))
        for box, place in ((self.first, 1), (self.second, 0)):
            set_items(box, [f"Run {run.number}" for run in runs], min(place, len(runs) - 1))
            box.setEnabled(len(runs) > 1)
        self._compare()

    def _describe(self, entry: int) -> None:
        run = self.runs[entry]
        choices, test, target, table = run.setting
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
                runs_verdict(first, second, (self.first.currentText(), self.second.currentText()))
            )
