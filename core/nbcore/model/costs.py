"""What mistakes cost: a miss and a false alarm of one class, or a table of them for all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from nbcore.arrays import Floats
from nbcore.formatting import exact
from nbcore.messages import Refusal, quoted
from nbcore.options import Flag, repeatable
from nbcore.tables.numbers import any_number

LEAST_COST, MOST_COST = 1e-6, 1e9
_Rows = TypeVar("_Rows", float, Floats)
CostTable = tuple[tuple[str, str, float], ...]
"""A true class, a predicted one, and what that mistake costs. One that is not listed costs 1."""


@dataclass(frozen=True)
class Stakes:
    """For one class against the rest. A right answer costs nothing."""

    miss: float = 1.0
    false_alarm: float = 1.0

    def __post_init__(self) -> None:
        check_cost(self.miss, "The cost of a miss")
        check_cost(self.false_alarm, "The cost of a false alarm")

    @property
    def threshold(self) -> float:
        """Bayes' decision rule: act once p × miss reaches (1 − p) × false alarm.

        >>> Stakes(miss=9, false_alarm=1).threshold
        0.1
        """
        return self.false_alarm / (self.miss + self.false_alarm)

    def total(self, misses: _Rows, false_alarms: _Rows) -> _Rows:
        return misses * self.miss + false_alarms * self.false_alarm


def check_cost(cost: float, subject: str, least: float = LEAST_COST) -> float:
    if not least <= cost <= MOST_COST:
        raise Refusal(f"{subject} is {cost:g}, but must be from {least:g} to {MOST_COST:,.0f}.")
    return cost


def parse_cost(typed: str, subject: str, least: float = LEAST_COST) -> float:
    if (cost := any_number(typed)) is None:
        raise Refusal(f"{subject}, {quoted(typed)}, is not a number. Give one such as 10 or 2.5.")
    return check_cost(cost, subject, least)


def mistake(true: str, predicted: str) -> str:
    return f"The cost of taking {quoted(true)} for {quoted(predicted)}"


def checked_table(given: Mapping[Any, float] | Iterable[Any]) -> CostTable:
    """From triples, or from a dict whose keys are pairs."""
    triples = [(*pair, x) for pair, x in given.items()] if isinstance(given, Mapping) else given
    table: dict[tuple[str, str], float] = {}
    for triple in triples:
        if not isinstance(triple, tuple | list) or len(triple) != 3:
            raise Refusal(
                f"A cost needs a true class, a predicted one and a number, not {triple!r}."
            )
        first, second, cost = triple
        pair = str(first), str(second)
        if table.setdefault(pair, check_cost(float(cost), mistake(*pair), 0)) != float(cost):
            raise Refusal(f"{mistake(*pair)} is given twice. Keep one.")
    return tuple((*pair, cost) for pair, cost in table.items())


MISS_FLAG = Flag(
    "--miss-costs",
    "X",
    "what it costs to miss a positive row (1); the threshold becomes Y / (X + Y)",
    lambda typed: parse_cost(typed, "The cost of a miss"),
)
FALSE_ALARM_FLAG = Flag(
    "--false-alarm-costs",
    "Y",
    "what it costs to call another row positive (1)",
    lambda typed: parse_cost(typed, "The cost of a false alarm"),
)
TABLE_FLAG = repeatable(
    "--mistake-costs",
    ("TRUE", "PREDICTED", "COST"),
    "past two classes, what one mistake costs (1); the cheapest answer is then given",
    lambda typed: [(a.strip(), b.strip(), parse_cost(x, mistake(a, b), 0)) for a, b, x in typed],
    lambda table: [(true, predicted, exact(cost)) for true, predicted, cost in table],
)
