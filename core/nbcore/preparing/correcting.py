"""From a cell that the user points at to the step that would correct it."""

from collections.abc import Collection, Sequence

import numpy as np

from nbcore.preparing.applying import apply_steps
from nbcore.preparing.prepared import Marks, outcomes_of, steps_of
from nbcore.preparing.rows import pointing_at, typed_cell
from nbcore.preparing.steps import Correct, Derive, DropCopies, Step, Where
from nbcore.progress import Progress
from nbcore.tables.table import Table


def correction_at(
    table: Table, row: int, name: str, marks: Marks, progress: Progress
) -> tuple[Table, int, Correct, bool]:
    """The table before it, its place among the steps, the step, and whether that is a new one."""
    steps, number = steps_of(table), table.row_number(row)
    place = _earliest([each.applied for each in outcomes_of(table)], name, table.source.names)
    for at, outcome in list(enumerate(outcomes_of(table)))[place:]:
        step = outcome.applied
        if (
            isinstance(step, Correct)
            and outcome.cell
            and (step.column, outcome.cell[0]) == (name, number)
        ):
            return apply_steps(table, steps[:at], marks, progress), at, step, False
    while place < len(steps) and isinstance(steps[place], Correct):
        place += 1
    before = apply_steps(table, steps[:place], marks, progress)
    row = int(np.searchsorted(before.source_rows(np.arange(len(before))), number - 1))
    step = Correct(name, typed_cell(before.column(name), row), pointing_at(before, row, name))
    return before, place, step, True


def _earliest(applied: Sequence[Step | None], name: str, in_file: Collection[str]) -> int:
    """Before each formula that reads the column, so that all see the new value.

    Where that allows it, after copies are dropped: or the row's twin would come back.
    """
    makers = (at for at, x in enumerate(applied, 1) if isinstance(x, Derive) and x.name == name)
    place = 0 if name in in_file else next(makers)
    for at, step in list(enumerate(applied, 1))[place:]:
        if isinstance(step, DropCopies):
            place = at
        elif isinstance(step, Derive | Where) and name in step.reads:
            break
    return place
