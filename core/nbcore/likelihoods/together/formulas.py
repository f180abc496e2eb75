"""How each term of several columns is worked out for one row."""

import math

import numpy as np

from nbcore.arrays import Floats
from nbcore.formatting import figure, from_log
from nbcore.likelihoods.base import Formula
from nbcore.likelihoods.formulas import worked
from nbcore.likelihoods.together.measurements import FREEDOM, Measurements, log_level
from nbcore.likelihoods.together.pair import Pair


def table_cell(pair: Pair, cell: Floats, text: str) -> Formula:
    general = f"The pair's table, where {pair.condition(int(pair.cells(cell)[0]), exactly=True)}"
    remark = (
        "This term is not naive: it reads two columns at once. Its table holds what they say "
        "together that neither says alone."
    )
    return Formula(general, list(map(from_log, pair.score(cell)[:, 0])), remark, cell[0])


def student(bell: Measurements, cell: Floats, text: str) -> Formula:
    count = int(np.count_nonzero(~np.isnan(cell)))
    squares, log_sizes = (each[:, 0] for each in bell.bells.distances(bell.ruler(cell)))
    power = figure((FREEDOM + count) / 2)
    lines = (
        f"{from_log(log_level(count) - size / 2)} / (1 + {figure(math.sqrt(square))}² / {FREEDOM})"
        f"^{power}"
        for square, size in zip(squares, log_sizes, strict=True)
    )
    general = f"p(measurements | class) = peak / (1 + distance² / {FREEDOM})^{power}"
    remark = (
        f"This term is not naive: it reads this row's {count} measurements at once. Each class has "
        "one bell over all of them, and the peak is its height at the centre. The distance from "
        "there is in standard deviations, and is shorter along the ways that the class's "
        f"measurements tend to vary together. The bell is Student's t with {FREEDOM} degrees of "
        f"freedom, whose tails are wide; its power is ({FREEDOM} + {count}) / 2. The plot has a "
        "ring around most of each bell."
    )
    return Formula(general, worked(lines, bell, cell), remark, cell[0])
