"""A pair of columns: a small table of factors, for what the two say only together."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.domains.base import Points
from nbcore.likelihoods.domains.joint import JointDomain
from nbcore.messages import quoted, shortened

_LETTERS, _BRIEF_LETTERS = 40, 22


@dataclass(frozen=True, eq=False)
class Side:
    """One column's slots in the table: ranges between the `points`, or the labels of those codes.

    Range `i` is above `points[i - 1]` and up to `points[i]`.
    """

    points: Points
    is_numeric: bool

    def __len__(self) -> int:
        return len(self.points) + self.is_numeric

    def slots(self, values: Floats) -> Ints:
        """-1 for a cell that has none."""
        at = np.searchsorted(self.points, values)
        fits = (
            ~np.isnan(values) if self.is_numeric else np.append(self.points, np.nan)[at] == values
        )
        return np.where(fits, at, -1)


def cells_of(first: Ints, second: Ints, width: int) -> Ints:
    """The places of these slots in a table that is read line by line; -1 for none."""
    return np.where(np.minimum(first, second) < 0, -1, first * width + second)


class Pair(Likelihood):
    """`logs` has the shape (classes, first side, second side)."""

    parameters_title = "Each class's factor in each cell"

    def __init__(
        self, domain: JointDomain, sides: tuple[Side, Side], logs: Floats, support: Floats
    ) -> None:
        self.domain, self.sides, self.logs, self.support = domain, sides, logs, support
        # Slot -1 points at a last line of zeros, on either side.
        self._padded = np.pad(logs, ((0, 0), (0, 1), (0, 1)))

    def slots(self, data: Floats) -> tuple[Ints, Ints]:
        return self.sides[0].slots(data[:, 0]), self.sides[1].slots(data[:, 1])

    def cells(self, data: Floats) -> Ints:
        return cells_of(*self.slots(data), len(self.sides[1]))

    def score(self, data: Floats) -> Floats:
        scores: Floats = self._padded[:, *self.slots(data)]
        return scores

    def unseen(self, data: Floats) -> Mask:
        return (self.cells(data) < 0) & ~self.domain.missing(data)

    def tallies(self) -> Mapping[str, Floats]:
        return {}

    def parameters(self) -> Mapping[str, Floats]:
        factors = np.exp(self.logs).reshape(len(self.logs), -1).T
        return dict(zip(self.cell_names, factors, strict=True))

    @property
    def cell_names(self) -> list[str]:
        sides = (_brief(self.headings(which)) for which in (0, 1))
        return [f"{first}; {second}" for first, second in product(*sides)]

    def condition(self, cell: int, *, exactly: bool = False) -> str:
        """Such as `age is up to 30 and plan is “basic”`."""
        clauses = []
        for which, slot in enumerate(divmod(cell, len(self.sides[1]))):
            name, heading = self.domain.names[which], self.headings(which, exactly=exactly)[slot]
            value = heading if self.sides[which].is_numeric else quoted(heading, _LETTERS)
            clauses.append(f"{shortened(' '.join(name.split()), _LETTERS)} is {value}")
        return " and ".join(clauses)

    def headings(self, which: int, *, exactly: bool = False) -> list[str]:
        """Those of the slots of the first side, or of the second."""
        side, own = self.sides[which], self.domain.parts[which]
        if not side.is_numeric:
            return [own.texts[code] for code in side.points.tolist()]
        points = side.points.tolist()
        # Rounding may move a cut by a hundredth of the narrowest range.
        slack = 0 if exactly or len(points) < 2 else np.diff(points).min() / 100
        cuts = [own.spelled(cut, _digits(cut, slack)) for cut in points]
        between = (f"{low} to {high}" for low, high in pairwise(cuts))
        return [f"up to {cuts[0]}", *between, f"above {cuts[-1]}"]


def _brief(headings: list[str]) -> list[str]:
    """Two must fit on a line; but they must differ too."""
    brief = [shortened(each, _BRIEF_LETTERS) for each in headings]
    return brief if len(set(brief)) == len(brief) else headings


def _digits(value: float, slack: float) -> int:
    return next((n for n in range(1, 12) if abs(float(f"{value:.{n}g}") - value) <= slack), 12)
