"""What is said of two columns side by side."""

from collections.abc import Sequence

import numpy as np

from nbcore.arrays import Floats
from nbcore.formatting import percent
from nbcore.insight.looking import Look
from nbcore.insight.pairs import Marks
from nbcore.messages import counted
from nbcore.wording.profiles import counting_remarks

_CLASSES_LISTED = 12


def marks_caption(look: Look, marks: Marks) -> str:
    drawn = len(marks.truth)
    told = [f"A mark for each of {counted(drawn, 'row')}."]
    if drawn < marks.complete:
        told = [f"Marks: a random sample of {drawn:,} of the {marks.complete:,} rows."]
    of_all = f" of all {marks.complete:,}" * (drawn < marks.complete)
    if marks.up.levels:
        told.append(f"Boxes: the quartiles and the median{of_all}.")
    elif marks.correlation is not None:
        figure = f"{round(marks.correlation, 2) + 0.0:.2f}".replace("-", "−")
        told.append(f"Correlation{of_all}: {figure}, where 0 is none and ±1 a straight line.")
    for count, cell in ((marks.lacking, "missing cell"), (marks.wild, "cell far from all others")):
        if count:
            verb = "is" if count == 1 else "are"
            told.append(f"{counted(count, 'row')} with a {cell} {verb} left out.")
    return " ".join([*told, *_counting(look)])


def table_caption(look: Look) -> str:
    told = "Each cell has its number of rows"
    told += ", and their classes as a bar." if look.counting.classes else "."
    return " ".join([told, "Click one to list its rows.", *_counting(look)])


def leading_class(counts: Floats, classes: Sequence[str], positive: int | None) -> str:
    """Such as `Yes 42.7%`: the `positive` class's share of a cell, or else the commonest's."""
    index = int(counts.argmax()) if positive is None else positive
    return f"{' '.join(classes[index].split())} {percent(counts[index] / counts.sum(), 0)}"


def cell_tip(conditions: Sequence[str], counts: Floats, classes: Sequence[str]) -> str:
    where = f" where {' and '.join(conditions)}" if conditions else " in all"
    order = np.argsort(-counts, kind="stable")[: _CLASSES_LISTED * bool(classes)].tolist()
    lines = [
        f"{classes[at]}: {percent(counts[at] / counts.sum())} ({counted(counts[at], 'row')})"
        for at in order
        if counts[at]
    ]
    return "\n".join([f"{counted(counts.sum(), 'row')}{where}", *lines])


def _counting(look: Look) -> list[str]:
    return counting_remarks(look, len(look.counting.everyone) - len(look.counting.rows))
