"""What a step would do to a table, before it is taken."""

from dataclasses import dataclass, replace

import numpy as np

from nbcore.arrays import Ints
from nbcore.messages import Refusal, quoted
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.level_counts import Levels
from nbcore.preparing.prepared import Marks, StepReport, outcomes_of, steps_of
from nbcore.preparing.steps import Correct, Derive, Step
from nbcore.preparing.values import texts_of
from nbcore.progress import Progress
from nbcore.tables.column import Column
from nbcore.tables.table import Table

_MOST_COLUMNS = 50


@dataclass(frozen=True, eq=False)
class Preview:
    # With the table's own spelling of each name.
    step: Step
    outcome: StepReport
    before: Table
    # The columns worth a look, as they were; and the rows that it changes or drops.
    columns: list[Column]
    rows: Ints
    # The column that it makes or changes.
    made: Levels | None

    @property
    def replaces(self) -> bool:
        return isinstance(self.step, Derive) and self.step.name in self.before.names


def preview(before: Table, step: Step, marks: Marks, progress: Progress) -> Preview:
    """Raises the step's own fault, which may know its place in a formula."""
    steps = (*steps_of(before), replace(step, is_on=True))
    after = apply_steps(before, steps, marks, progress)
    outcome = outcomes_of(after)[-1]
    if (applied := outcome.applied) is None:
        raise outcome.fault or Refusal(
            f"{quoted(outcome.waits_for)} is made by a step that is off or at fault. See to that "
            "one first."
        )
    read = list(dict.fromkeys(filter(None, map(before.find, applied.reads))))
    rows = np.arange(len(before))
    if isinstance(applied, Derive):
        new = after.column(applied.name)
        read += [old for old in [before.find(new.name)] if old and old not in read]
        if applied.name in before.names and len(changed := _changed(before.column(new.name), new)):
            rows = changed
        return Preview(applied, outcome, before, read, rows, Levels.of(new))
    others = [each for each in before.columns[:_MOST_COLUMNS] if each not in read]
    if isinstance(applied, Correct) and outcome.cell:
        rows = rows[before.source_rows(rows) == outcome.cell[0] - 1]
        made = Levels.of(after.column(applied.column))
        return Preview(applied, outcome, before, [*read, *others], rows, made)
    kept = after.source_rows(np.arange(len(after)))
    rows = np.delete(rows, np.searchsorted(before.source_rows(rows), kept))
    return Preview(applied, outcome, before, [*read, *others], rows, None)


def _changed(old: Column, new: Column) -> Ints:
    if new.is_numeric and old.is_numeric:
        first, second = old.numbers().values, new.numbers().values
        return np.flatnonzero((first != second) & ~(np.isnan(first) & np.isnan(second)))
    before, after = texts_of(old), texts_of(new)
    places = {text: at for at, text in enumerate(after.texts)}
    return np.flatnonzero(before.recoded([places.get(x, -2) for x in before.texts]) != after.codes)
