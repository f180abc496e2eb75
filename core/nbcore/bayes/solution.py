"""What the calculator's sorts of problem have in common, and how their numbers become a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from nbcore.bayes.table import BayesTable, Observation, impossible_evidence, log_observation
from nbcore.formulas.scalar import Scalar, log_of_size
from nbcore.messages import Notice
from nbcore.schema import Checked

if TYPE_CHECKING:
    from nbcore.bayes.grid import Estimate

LONGEST_TITLE, LONGEST_QUESTION = 100, 2_000
# Exact arithmetic slows with the square of the digits; up to here it follows a slider.
_MOST_EXACT_BITS = 20_000


@dataclass(frozen=True, kw_only=True)
class Story:
    """A problem's own words."""

    title: Annotated[str, Checked(max_length=LONGEST_TITLE)] = ""
    question: Annotated[str, Checked(max_length=LONGEST_QUESTION)] = ""


@dataclass(frozen=True)
class Solution:
    table: BayesTable
    notices: tuple[Notice, ...] = ()
    # For an unknown that the hypotheses are values of.
    estimate: "Estimate | None" = None


@dataclass(frozen=True)
class Factors:
    """One observation's likelihoods."""

    name: str
    values: tuple[Scalar, ...]
    is_density: bool = False

    def in_logs(self) -> Observation:
        return log_observation(self.name, list(map(log_of_size, self.values)), self.is_density)


def table_of(
    hypotheses: Sequence[str], priors: Sequence[Fraction], seen: Sequence[Factors]
) -> BayesTable:
    """Exact, unless there is a density, or fractions that would run to thousands of digits."""
    if are_exact(priors, seen):
        columns = [(each.name, [Fraction(x) for x in each.values]) for each in seen]
        return BayesTable(hypotheses, priors, columns)
    logs = [(each.name, each.in_logs().log_likelihoods) for each in seen]
    densities = {at for at, each in enumerate(seen) if each.is_density}
    table = BayesTable.from_logs(hypotheses, priors, logs, densities)
    if table.ruled_out:
        raise impossible_evidence([each.name for each in seen if 0 in each.values])
    return table


def are_exact(priors: Iterable[Scalar], seen: Sequence[Factors]) -> bool:
    bits = 0
    for value in (*priors, *(value for each in seen for value in each.values)):
        if not isinstance(value, Fraction):
            return False
        bits += value.denominator.bit_length()
    return bits <= _MOST_EXACT_BITS and not any(each.is_density for each in seen)
