"""Arithmetic written out, for a lesson's formulas and for the cells of its tables."""

from collections.abc import Sequence
from fractions import Fraction

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nblearn.parts import Cell
from nblearn.values import HIDDEN, Product, Value, Values, amount


def products(table: BayesTable) -> dict[str, Value]:
    """Each hypothesis's likelihoods with × between them, however many there are."""
    return {
        f"multiplied.{row + 1}": Product.of([each.likelihoods[row] for each in table.observations])
        for row in range(len(table.hypotheses))
    }


def unreduced(counts: Sequence[int], alpha: Fraction) -> list[str]:
    """Each smoothed count over the smoothed total.

    >>> unreduced([3, 1], Fraction(1))
    ['4/6', '2/6']
    """
    total = amount(sum(counts) + alpha * len(counts)).shown().text
    return [f"{amount(each + alpha).shown().text}/{total}" for each in counts]


def value_cell(values: Values, name: str, wording: str = "{}") -> Cell:
    """A value inside its `wording`; or, if it is held back, a lit question mark alone."""
    if values.is_hidden(name):
        return Cell(HIDDEN, Highlight.WORKED_OUT)
    shown = values.shown(name)
    return Cell(wording.replace("= {}", shown.equals).replace("{}", shown.text))
