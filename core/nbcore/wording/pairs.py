"""What is said of two columns side by side."""

from collections.abc import Sequence

import numpy as np

from nbcore.arrays import Floats
from nbcore.formatting import percent
from nbcore.insight.looking import Counting, Look
from nbcore.insight.pairs import Marks
from nbcore.messages import counted, quoted, shortened
from nbcore.wording.profiles import counting_remarks

_CLASSES_LISTED, _LONGEST_NAME = 12, 60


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


def table_title(down: str, across: str) -> str:
    return f"{shortened(down, _LONGEST_NAME)} (down) by {shortened(across, _LONGEST_NAME)} (across)"


def table_caption(look: Look, positive: int | None) -> str:
    """Each cell has the share of the `positive` class, or else of its commonest."""
    told, classes = "Each cell has its number of rows", look.counting.classes
    if classes:
        whose = "the commonest" if positive is None else quoted(classes[positive])
        told += f", their classes as a bar, and the share of {whose}"
    return " ".join([f"{told}. Click one to list its rows.", *_counting(look)])


def class_names(counting: Counting) -> list[str]:
    """For a key. A class such as 0 or Yes means little without its target's name."""
    classes, target = counting.classes, counting.target
    if target and len(classes) == 2:
        return [f"{shortened(target.name, _LONGEST_NAME // 2)} = {name}" for name in classes]
    return list(classes)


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
