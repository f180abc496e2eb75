"""Every run so far: to go back to one, or to compare two."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from nbcore.messages import counted, quoted
from nbcore.wording.comparison import runs_verdict
from nbgui.session.history import is_keystroke
from nbgui.session.run import TUNED_MARK, Run
from nbgui.session.runs import annotated
from nbgui.store import Store
from nbgui.widgets.buttons import allow
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn, text_columns
from nbgui.widgets.layout import across, caption, down, page, panel, scrolling, tab_after
from nbgui.widgets.text import Text, show_text
from nbgui.widgets.verdict import Empty, Verdict

_HEADINGS = ("Accuracy", "Baseline", "AUC", "Log-loss", "Settings", "Test", "Target", "Table")
_NAME_LETTERS = 40
_RUNS_IN_VIEW = 8
_ABOUT = "The newest is first. “Restore” brings back its set-up and its result."
_CAVEAT = f"{TUNED_MARK} Its threshold was chosen on the test rows, so it is a little optimistic."
_RESTORE = GridColumn(
    "", lambda _: "Restore", "Bring back this run's settings and result.", is_link=True
)


class RunsView(QWidget):
    restore_asked = Signal(object)
    train_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._selected = store, 0
        self.runs: tuple[Run, ...] = ()
        self.name = QLineEdit(maxLength=_NAME_LETTERS, placeholderText="such as “without age”")
        self.note = QLineEdit(placeholderText="what you tried, and why")
        self.name.setAccessibleName("The run's name")
        self.note.setAccessibleName("Your note on the run")
        self.name.textEdited.connect(partial(self._annotate, "name", "name"))
        self.note.textEdited.connect(partial(self._annotate, "note", "write a note on"))
        annotation = across(
            caption("Name", self.name),
            (self.name, 1),
            caption("Note", self.note),
            (self.note, 3),
        )
        self.grid = Grid("Runs, the newest first", by_rows=True)
        self.grid.link_followed.connect(lambda entry: self.restore_asked.emit(self.runs[entry]))
        self.grid.moved_to.connect(self._describe)
        self.details = Text(muted=True)
        self.caveat = Text(_CAVEAT, "caption", muted=True)
        self.first, self.second = chooser("First run"), chooser("Second run")
        for box in (self.first, self.second):
            box.activated.connect(self._compare)
        self.comparison = Text()
        pair = across((self.first, 1), caption("with"), (self.second, 1))
        self._verdict = Verdict()
        self._selected_title = caption("", size="heading")
        body = page(
            self._verdict,
            down(self.grid, self.caveat, spacing=4),
            down(self._selected_title, self.details, annotation),
            4,
            down(caption("Compare", self.first, "heading"), pair, self.comparison),
            None,
        )
        self._listing = scrolling(panel(body))
        hint = "Each result is listed here, so that you can go back to one or compare two."
        self._empty = Empty("history", "No runs yet", hint)
        self.setLayout(down(self._listing, self._empty))
        tab_after(self.grid, [self.name, self.note])
        self._show(())
        store.watch_analysis(lambda now: now.runs, lambda now: self._show(now.runs))

    def _show(self, runs: tuple[Run, ...]) -> None:
        """A new name or note leaves the selection, the comparison and the field at hand alone."""
        is_same = [run.outcome for run in runs] == [run.outcome for run in self.runs]
        self.runs = runs
        selected = self._selected if is_same else 0
        columns = text_columns(
            _HEADINGS, [run.scores + run.setting for run in runs], len(_HEADINGS)
        )
        if any(run.name for run in runs):
            columns.insert(0, GridColumn("Name", lambda at: runs[at].name))
        self.grid.show_columns([_RESTORE, *columns], len(runs), lambda at: f"Run {runs[at].number}")
        self.grid.fit_height(_RUNS_IN_VIEW)
        self.grid.selectRow(selected)
        self._listing.setVisible(bool(runs))
        self._empty.setVisible(not runs)
        self._verdict.say(f"{counted(len(runs), 'run')} so far.", _ABOUT)
        self.caveat.setVisible(any(run.scores[0].endswith(TUNED_MARK) for run in runs))
        for box, usual in ((self.first, 1), (self.second, 0)):
            place = box.currentIndex() if is_same else min(usual, len(runs) - 1)
            set_items(box, [run.title for run in runs], place)
            allow(box, len(runs) > 1, "There is only one run so far.")
        self._describe(selected)
        self._compare()

    def _describe(self, entry: int) -> None:
        self._selected = entry
        self.details.setText("")
        for run in self.runs[entry : entry + 1]:
            choices, test, target, table = run.setting
            subject = f"{quoted(target)} in {quoted(table)}"
            self._selected_title.setText(f"Run {run.number}")
            self.details.setText(f"{subject}; {choices}; {test}.")
            show_text(self.name, run.name)
            show_text(self.note, run.note)

    def _annotate(self, key: str, verb: str, text: str) -> None:
        run = self.runs[self._selected]
        now = replace(self._store.analysis, runs=annotated(self.runs, run.number, **{key: text}))
        merges = is_keystroke(getattr(run, key), text)
        self._store.change(f"{verb} run {run.number}", merges, analysis=now)

    def _compare(self) -> None:
        if len(self.runs) < 2:
            self.comparison.setText(
                "For a second run, try Tuned or untick a column, and train again."
            )
        elif self.first.currentIndex() == self.second.currentIndex():
            self.comparison.setText("Choose two different runs.")
        else:
            first, second = (
                self.runs[box.currentIndex()].outcome for box in (self.first, self.second)
            )
            self.comparison.setText(
                runs_verdict(
                    first, second, (self.first.currentText(), self.second.currentText())
                ).text
            )
