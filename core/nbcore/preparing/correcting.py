"""From a cell that the user points at to the step that would correct it."""

import numpy as np

from nbcore.preparing.applying import apply_steps
from nbcore.preparing.prepared import Marks, outcomes_of, steps_of
from nbcore.preparing.rows import pointing_at, typed_cell
from nbcore.preparing.steps import Correct, Derive
from nbcore.progress import Progress
from nbcore.tables.table import Table


def correction_at(
    table: Table, row: int, name: str, marks: Marks, progress: Progress
) -> tuple[Table, int, Correct, bool]:
    """The table before it, its place among the steps, the step, and whether that is a new one.

    It goes as early as it can, so that every formula that reads the cell sees the new value.
    """
    steps, number = steps_of(table), table.row_number(row)
    applied = [each.applied for each in outcomes_of(table)]
    makers = [at for at, x in enumerate(applied, 1) if isinstance(x, Derive) and x.name == name]
    place = max(makers, default=0)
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
