"""An observation as it is typed: its likelihoods, or each hypothesis' curve and the value seen."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Literal, Self

from nbcore.bayes import cells
from nbcore.bayes.solution import Factors
from nbcore.bayes.table import likelihood_label
from nbcore.formulas.calculation import Calculated, Calculation
from nbcore.formulas.scalar import Scalar
from nbcore.messages import Refusal, quoted

SortName = Literal["probability", "measurement", "count", "successes", "density"]
_OF = re.compile(r"(.+?)(?: ?/ ?| (?:out of|of|in) )(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Parameter:
    """What is typed for each hypothesis. With `blank` in every row it tells nothing apart."""

    name: str
    symbol: str
    blank: str
    read: Callable[[str, str], Scalar]
    is_probability: bool = False


@dataclass(frozen=True)
class Sort:
    """`formula` gives a likelihood from the parameters' names and those that `read_value` gives."""

    title: str
    noun: str
    parameters: tuple[Parameter, ...]
    formula: str = ""
    blank_value: str = ""
    read_value: Callable[[str, str], dict[str, Scalar]] = lambda text, what: {}
    is_density: bool = False


def _successes(text: str, what: str) -> dict[str, Scalar]:
    found = _OF.fullmatch(text.strip()[: cells.LONGEST_FORMULA])
    if not found:
        raise cells.faulty(text, what, "which gives no tries", "Type it like 7 of 10.")
    tries = cells.read_count(found[2], f"the number of tries in {what}", 1)
    hits = cells.read_count(found[1], f"the number of successes in {what}", 0, tries)
    return {"x": Fraction(hits), "n": Fraction(tries)}


def _likelihood(text: str, what: str) -> Scalar:
    return cells.read_likelihood(text, what).value


_not_negative = partial(cells.read_positive, or_zero=True)
SORTS: dict[SortName, Sort] = {
    "probability": Sort(
        "An event: type how probable it is",
        "Clue",
        (Parameter("likelihood", "", "1", _likelihood, is_probability=True),),
    ),
    "measurement": Sort(
        "A measurement: type each mean and sd (Gaussian)",
        "Measure",
        (
            Parameter("mean", "μ", "0", cells.read_number),
            Parameter("sd", "σ", "1", partial(cells.read_fraction, is_positive=True)),
        ),
        "normal(x, mean, sd)",
        "0",
        lambda text, what: {"x": cells.read_number(text, what)},
        is_density=True,
    ),
    "count": Sort(
        "A count: type each rate (Poisson)",
        "Count",
        (Parameter("rate", "λ", "1", _not_negative),),
        "poisson(x, rate)",
        "0",
        lambda text, what: {"x": Fraction(cells.read_count(text, what))},
    ),
    "successes": Sort(
        "Successes in some tries: type each chance (binomial)",
        "Tries",
        (Parameter("chance", "p", "0.5", cells.read_probability, is_probability=True),),
        "binomial(x, n, chance)",
        "1 of 1",
        _successes,
    ),
    "density": Sort(
        "A density: type each curve's height",
        "Height",
        (Parameter("height", "", "1", _not_negative),),
        is_density=True,
    ),
}


@dataclass(frozen=True)
class TypedObservation:
    """`columns` has a tuple for each of its sort's parameters, following the hypotheses."""

    name: str
    columns: tuple[tuple[str, ...], ...]
    sort_name: SortName = "probability"
    value: str = ""

    @classmethod
    def of(cls, name: str, *likelihoods: str) -> Self:
        return cls(name, (likelihoods,))

    @classmethod
    def blank(cls, name: str, sort_name: SortName, hypotheses: int) -> Self:
        sort = SORTS[sort_name]
        columns = tuple((each.blank,) * hypotheses for each in sort.parameters)
        return cls(name, columns, sort_name, sort.blank_value)

    @property
    def sort(self) -> Sort:
        return SORTS[self.sort_name]

    @property
    def is_blank(self) -> bool:
        """Whether its numbers are still those that it was added with."""
        return self == self.blank(self.name, self.sort_name, len(self.columns[0]))

    @property
    def title(self) -> str:
        return f"{self.name} = {self.value.strip()}" if self.sort.formula else self.name

    @property
    def value_label(self) -> str:
        return f"the value of {quoted(self.name)}"

    def label(self, parameter: int, hypothesis: str) -> str:
        """How a refusal names one cell."""
        noun = self.sort.parameters[parameter].name
        return likelihood_label(self.name, hypothesis).replace("likelihood", noun, 1)

    def with_columns(self, change: Callable[[int, tuple[str, ...]], tuple[str, ...]]) -> Self:
        return replace(self, columns=tuple(change(*each) for each in enumerate(self.columns)))

    def numbers(self, row: int, hypothesis: str) -> dict[str, Scalar]:
        """The value seen and one hypothesis' parameters, by their names in the sort's formula."""
        return self.sort.read_value(self.value, self.value_label) | {
            each.name: each.read(self.columns[at][row], self.label(at, hypothesis))
            for at, each in enumerate(self.sort.parameters)
        }

    def factors(self, hypotheses: Sequence[str]) -> Factors:
        try:
            return _factors(self, ("",) * len(hypotheses))
        except Refusal:
            return _factors(self, tuple(hypotheses))


def likelihood(sort: Sort, numbers: dict[str, Scalar]) -> Calculated:
    return _calculation(sort.formula, tuple(numbers)).at(numbers)


_calculation = lru_cache(maxsize=8)(Calculation)


@lru_cache(maxsize=2048)
def _factors(seen: TypedObservation, hypotheses: tuple[str, ...]) -> Factors:
    """Cached, since each edit solves the whole grid again. Names matter only to a refusal."""
    rows = list(enumerate(hypotheses))
    if seen.sort_name == "probability":
        found = [cells.read_likelihood(seen.columns[0][at], seen.label(0, h)) for at, h in rows]
        values = tuple(each.value for each in found)
        return Factors(seen.title, values, any(map(cells.is_density, found)))
    numbers = [seen.numbers(*row) for row in rows]
    if seen.sort.formula:
        values = tuple(likelihood(seen.sort, each).value for each in numbers)
    else:
        values = tuple(each["height"] for each in numbers)
    return Factors(seen.title, values, seen.sort.is_density)
