"""Changes the list of steps, and keeps the table as they leave it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from nbcore.formulas.parser import parse
from nbcore.messages import Refusal
from nbcore.model.overview import Overview
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.correcting import correction_at
from nbcore.preparing.prepared import StepReport, is_prepared_by
from nbcore.preparing.steps import Correct, Derive, Step, checked_steps
from nbcore.progress import Progress, stage
from nbcore.tables.table import Table
from nbcore.wording.preparing import summary
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.preparing.dialog import StepDialog
from nbgui.tabs.classify.preparing.forms.base import Setting
from nbgui.tabs.classify.preparing.forms.formula import FormulaForm
from nbgui.tabs.classify.preparing.forms.numbers import BandsForm
from nbgui.tabs.classify.preparing.sorts import Sort, sort_of
from nbgui.tasks import Job


class Preparer(QObject):
    # Carries the Refusal.
    refused = Signal(object)
    # Carries the name of the column that a step has just made or changed.
    made = Signal(str)

    def __init__(self, store: Store, owner: QWidget) -> None:
        super().__init__(owner)
        self._store, self._owner = store, owner
        self._working, self._opening, self._following = Job(self), Job(self), Job(self, "views")
        self._dialog: StepDialog | None = None
        self._awaited: tuple[Step, ...] = ()
        store.leaving.connect(self._leave)
        store.watch_session(lambda session: session.rows_in_use, self._leave)
        store.watch_analysis(lambda now: (now.table, now.form.marks), self._follow_marks)

    def add(self, sort: Sort, column: str) -> None:
        self._open(sort, len(self._steps), column)

    def change(self, step: Step, *, as_formula: bool = False) -> None:
        if (at := self._place(step)) is not None:
            self._open(FormulaForm if as_formula else sort_of(step), at, "", step)

    def correct(self, row: int, column: str) -> None:
        now = self._store.analysis

        def show(found: tuple[Table, int, Correct, bool]) -> None:
            before, at, step, is_new = found
            self._ask(sort_of(step), Setting(before, now.form, column, step=step), at, is_new)

        work = partial(correction_at, now.table, row, column, now.form.cell_marks)
        self._opening.start(work, show, self.refused.emit, "Finding the row")

    def switch(self, step: Step) -> None:
        if (at := self._place(step)) is not None:
            steps = [*self._steps]
            steps[at] = replace(step, is_on=not step.is_on)
            self._apply(steps, f"switch {'off' if step.is_on else 'on'} {_name(step)}")

    def remove(self, step: Step) -> None:
        if (at := self._place(step)) is not None:
            self._apply([*self._steps[:at], *self._steps[at + 1 :]], f"remove {_name(step)}")

    def move(self, step: Step, by: int) -> None:
        if (at := self._place(step)) is not None:
            steps = [*self._steps]
            steps.insert(max(at + by, 0), steps.pop(at))
            self._apply(steps, f"move {_name(step)}")

    @property
    def _steps(self) -> tuple[Step, ...]:
        """With any change that is still being worked out."""
        return self._awaited if self._working.running else self._store.form.steps

    def _place(self, step: Step) -> int | None:
        return next((at for at, each in enumerate(self._steps) if each is step), None)

    def _leave(self) -> None:
        self._working.cancel()
        self._opening.cancel()
        if self._dialog:
            self._dialog.reject()

    def _open(self, sort: Sort, at: int, column: str, step: Step | None = None) -> None:
        def show(before: Table) -> None:
            is_lost = isinstance(step, Derive) and not all(map(before.find, step.reads))
            setting = Setting(before, now.form, column, step=step)
            self._ask(FormulaForm if is_lost else sort, setting, at, step is None)

        now = self._store.analysis
        earlier = self._steps[:at]

        def work(progress: Progress) -> Table:
            parse("1")  # The parser is built here, so that the first key does not wait for it.
            return apply_steps(now.table, earlier, now.form.cell_marks, progress)

        self._opening.start(work, show, label="Preparing the table")

    def _ask(self, sort: Sort, setting: Setting, at: int, is_new: bool) -> None:
        if self._dialog:
            self._dialog.reject()
        verb = "Add the step" if is_new else "Change the step"
        self._dialog = dialog = StepDialog(self._owner, sort(setting), verb)
        dialog.finished.connect(lambda: setattr(self, "_dialog", None))
        dialog.made.connect(partial(self._put, sort, setting, at, is_new))
        dialog.open()

    def _put(
        self, sort: Sort, setting: Setting, at: int, is_new: bool, step: Step, further: list[Step]
    ) -> None:
        later, old = self._steps[at + (not is_new) :], setting.step
        target = ""
        if isinstance(step, Derive) and is_new:
            is_of_the_target = sort is BandsForm and setting.form.target in step.reads
            target = step.name if sort.makes_the_target or is_of_the_target else ""
        renamed = None
        if (
            isinstance(old, Derive)
            and isinstance(step, Derive)
            and not setting.table.find(old.name)
        ):
            # The later steps, and the choices, follow a new column under its new name.
            renamed = old.name, step.name
            later = tuple(x.with_names(lambda n: step.name if n == old.name else n) for x in later)
        name = f"{'add' if is_new else 'change'} {_name(step)}"
        self._apply(
            [*self._steps[:at], step, *further, *later], name, target, _column_of(step), renamed
        )

    def _apply(
        self,
        steps: Sequence[Step],
        name: str,
        target: str = "",
        column: str = "",
        renamed: tuple[str, str] | None = None,
    ) -> None:
        def done(overview: Overview) -> None:
            now = self._store.analysis.prepared(overview, renamed)
            if target in overview.suggestions:
                now = now.with_form(now.form.with_target(target))
            self._store.change(name, analysis=now)
            if column in overview.suggestions:
                self.made.emit(column)

        try:
            self._awaited = checked_steps(steps)
        except Refusal as refusal:
            self.refused.emit(refusal)
            return
        work = partial(_overview, self._store.analysis, self._awaited)
        self._working.start(work, done, self.refused.emit, "Preparing the table")

    def _follow_marks(self, now: Analysis) -> None:
        """That a 0 is missing, say, holds for the formulas that read its column too."""
        self._following.cancel()
        if not is_prepared_by(now.table, now.form.steps, now.form.cell_marks):
            self._following.start(partial(_overview, now, now.form.steps), self._take_marks)

    def _take_marks(self, overview: Overview) -> None:
        if now := self._store.session.analysis:
            self._store.derive(analysis=now.prepared(overview))


def _overview(now: Analysis, steps: Sequence[Step], progress: Progress) -> Overview:
    return Overview.of(apply_steps(now.table, steps, now.form.cell_marks, stage(progress, 0, 0.9)))


def _column_of(step: Step) -> str:
    return step.name if isinstance(step, Derive) else ""


def _name(step: Step) -> str:
    return f"the step “{summary(step, StepReport()).title}”"
