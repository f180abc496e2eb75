"""A classifier's typed rows, to look at: as a numbered table, and drawn as flowers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nblearn.panel import usual_reading
from nblearn.parts import Cell, Flower, Garden, Grid

if TYPE_CHECKING:
    from nblearn.training import Trained


def plain_rows(model: "Trained", target: str, typed: Sequence[tuple[str, ...]]) -> Grid:
    rows = tuple(
        (Cell(str(number)), *map(Cell, cells), Cell(name, tint=model.tint_of(name)))
        for number, (*cells, name) in enumerate(typed, 1)
    )
    return Grid("The training rows", ("row", *(each.name for each in model.columns), target), rows)


def garden(model: "Trained", typed: Sequence[tuple[str, ...]]) -> Garden:
    """The first two measured columns are each flower's petal and stem."""
    measured = [at for at, each in enumerate(model.columns) if each.variances]
    sizes = [[abs(float(usual_reading(row[at]) or 0)) for row in typed] for at in measured]
    shares = [[each / (max(column) or 1) for each in column] for column in sizes]
    petals, stems, *_ = (*shares, [1.0] * len(typed), [1.0] * len(typed))
    flowers = tuple(
        Flower(str(at + 1), model.tint_of(row[-1]), petals[at], stems[at])
        for at, row in enumerate(typed)
    )
    return Garden("The flowers, each above the number of its row", flowers)
