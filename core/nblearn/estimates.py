"""What training finds in one column, as a lesson's values and as the lines of a table."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from nblearn.bells import distance
from nblearn.parts import Cell
from nblearn.sums import unreduced, value_cell
from nblearn.values import Slip, Sum, Value, Values, amount, count, written_sum

if TYPE_CHECKING:
    from nblearn.training import Fitted

_MOST_TERMS = 10
MOST_LABELS = 8


@lru_cache(maxsize=16)
def estimates(column: "Fitted", at: int) -> dict[str, Value]:
    """Each class's mean and variance, with the sums that give them."""
    found: dict[str, Value] = {}
    for row, mean in enumerate(column.means):
        key, values = f"{row + 1}.{at}", column.values[row]
        undivided = Slip(sum(values), "That is the sum. Divide by how many are in this class.")
        found[f"mean.{key}"] = amount(mean, undivided)
        found[f"sum.{key}"] = written_sum(values)
        found[f"total.{key}"] = amount(sum(values))
        if column.variances:
            gaps = [distance(each, mean) for each in values]
            terms = [f"{amount(each).shown().text}²" for each in gaps[:_MOST_TERMS]]
            found[f"gaps.{key}"] = Sum(" + ".join(terms + ["…"] * (len(gaps) > _MOST_TERMS)))
            found[f"squares.{key}"] = written_sum([each**2 for each in gaps])
            found[f"squared.{key}"] = amount(sum(each**2 for each in gaps))
            found[f"variance.{key}"] = _variance(column.variances[row], gaps)
    return found


def label_values(column: "Fitted", at: int, label: int) -> dict[str, Value]:
    """The counts behind each class's likelihood of the case's label."""
    found: dict[str, Value] = {f"labels.{at}": count(len(column.domain.texts))}
    for row, tally in enumerate(column.tallies, 1):
        found[f"matches.{row}.{at}"] = count(tally[label])
        found[f"filled.{row}.{at}"] = count(sum(tally))
    return found


def count_values(column: "Fitted", at: int, events: int) -> dict[str, Value]:
    """The three pieces of each class's Poisson likelihood. Fractions cannot overflow."""
    found: dict[str, Value] = {f"factorial.{at}": count(math.factorial(events))}
    for row, rate in enumerate(column.means, 1):
        found[f"power.{row}.{at}"] = amount(Fraction(f"{rate:.12g}") ** events)
        found[f"none.{row}.{at}"] = amount(math.exp(-rate))
    return found


def learned_lines(
    column: "Fitted", at: int, values: Values, alpha: Fraction, breadth: str
) -> Iterator[tuple[Cell, ...]]:
    """A heading, and a cell for each class. `breadth` is `variance` or `spread`."""
    rows = range(1, len(column.values) + 1)

    def line(heading: str, name: str) -> tuple[Cell, ...]:
        cells = (value_cell(values, f"{name}.{row}.{at}") for row in rows)
        return Cell(f"{column.name}: {heading}"), *cells

    if column.means:
        yield line("mean μ" if column.variances else "mean λ", "mean")
    if column.variances:
        yield line("spread σ" if breadth == "spread" else "variance σ²", breadth)
    labels, tallies = column.domain.texts[:MOST_LABELS], column.tallies
    fractions = [unreduced(tally, alpha) for tally in tallies]
    for label, text in enumerate(labels):
        is_case, cells = values.by_name[f"case.{at}"] == text, []
        for row, tally in enumerate(tallies):
            name, fraction = f"factor.{row + 1}.{at}", fractions[row][label]
            if alpha:
                fraction = f"{tally[label]} of {sum(tally)} → {fraction}"
            is_asked = is_case and values.is_hidden(name)
            cells.append(value_cell(values, name) if is_asked else Cell(fraction))
        yield Cell(f"{column.name}: {text}"), *cells


def _variance(variance: float, gaps: list[float]) -> Value:
    size = len(gaps)
    return amount(
        variance,
        Slip(
            variance * size / max(size - 1, 1),
            "That divides by one less than the number of rows. Here, divide by the number itself.",
        ),
        Slip(math.sqrt(variance), "That is the spread, σ. The variance is its square."),
        Slip(
            variance * size, "That is the sum of the squares. Divide by how many are in this class."
        ),
        Slip(sum(gaps) / size, "That averages the distances. Square each one first."),
    )
