"""The joint distribution of two variables, and all that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nbcore.messages import Refusal
from nblearn.hypotheses.counting import smoothed


@dataclass(frozen=True)
class JointTable:
    """`cells[a][b]` is P(A = a, B = b).

    >>> table = JointTable.from_counts([[24, 6], [14, 56]])
    >>> str(table.marginal(0)), str(table.given(0)[0]), str(table.transposed().given(0)[0])
    ('3/10', '4/5', '12/19')
    """

    cells: tuple[tuple[Fraction, ...], ...]

    @classmethod
    def from_counts(cls, counts: Sequence[Sequence[int | Fraction]]) -> Self:
        if len({len(row) for row in counts}) != 1:
            raise Refusal("The rows of a joint table differ in length. Make them equal.")
        shares = iter(smoothed([count for row in counts for count in row]))
        return cls(tuple(tuple(next(shares) for _ in row) for row in counts))

    def transposed(self) -> Self:
        """The same distribution, with B down the side."""
        return type(self)(tuple(zip(*self.cells, strict=True)))

    def marginal(self, a: int) -> Fraction:
        """P(A = a) = Σ P(A = a, B = b)."""
        return sum(self.cells[a], Fraction(0))

    def given(self, a: int) -> tuple[Fraction, ...]:
        """P(B | A = a) = P(A = a, B) / P(A = a)."""
        return smoothed(self.cells[a])

    def if_independent(self) -> Self:
        """The table with the same marginals in which P(A, B) = P(A) × P(B)."""
        across = [sum(column, Fraction(0)) for column in self.transposed().cells]
        return type(self)(tuple(tuple(sum(row) * each for each in across) for row in self.cells))
