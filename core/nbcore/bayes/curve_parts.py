"""The parts that a Gaussian, a Poisson or a binomial likelihood is worked out from, by hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from nbcore.bayes.figures import evenly
from nbcore.bayes.observations import SortName, TypedObservation, likelihood
from nbcore.formulas.calculation import calculate
from nbcore.formulas.scalar import Scalar
from nbcore.messages import Refusal

_PARTS: Mapping[SortName, Mapping[str, str]] = {
    "measurement": {
        "z": "(x - mean) / sd",
        "square": "z^2",
        "fall": "exp(-square / 2)",
        "width": "sd * sqrt(2 * pi)",
    },
    "count": {"power": "rate^x", "fall": "exp(-rate)", "orders": "factorial(x)"},
    "successes": {"rest": "n - x", "one": "chance^x * (1 - chance)^rest", "orders": "choose(n, x)"},
}
_MOST_COUNTS = 60
_BELL_POINTS = 91


@dataclass(frozen=True)
class Curve:
    """One hypothesis' likelihood over the values that could have been seen."""

    row: int
    points: tuple[tuple[float, float], ...]
    seen: tuple[float, float]


def parts_of(seen: TypedObservation, row: int) -> dict[str, Scalar] | None:
    """What was typed, each part, and the `likelihood`. None if a part is too large to write."""
    numbers = seen.numbers(row, "")
    found = numbers | {"likelihood": likelihood(seen.sort, numbers).value}
    try:
        for name, formula in _PARTS[seen.sort_name].items():
            found[name] = calculate(formula, found).value
    except Refusal:
        return None
    return found


@lru_cache(maxsize=8)  # A slider of a prior leaves the curves as they are.
def curves_of(seen: TypedObservation, rows: tuple[int, ...]) -> list[Curve]:
    typed = {row: seen.numbers(row, "") for row in rows}
    x = next(iter(typed.values()))["x"]
    ends = [float(x), *(end for each in typed.values() for end in _reach(seen.sort_name, each))]
    low, high = min(ends), max(ends)

    def point(numbers: dict[str, Scalar], at: Scalar) -> tuple[float, float]:
        return float(at), float(likelihood(seen.sort, numbers | {"x": at}).value)

    curves = []
    for row, numbers in typed.items():
        if seen.sort.is_density:  # Its own reach in fine steps, so that a narrow bell has its peak.
            places = [low, *evenly(*_reach(seen.sort_name, numbers), _BELL_POINTS), high]
        else:
            counts = evenly(max(low, 0), high, _MOST_COUNTS + 1)
            places = sorted({round(each) for each in (*counts, float(x))})
        points = tuple(point(numbers, Decimal(each)) for each in sorted(places))
        curves.append(Curve(row, points, point(numbers, x)))
    return curves


def _reach(sort: SortName, numbers: Mapping[str, Scalar]) -> tuple[float, float]:
    """Nearly all of the curve lies between these."""
    given = {name: float(value) for name, value in numbers.items()}
    if sort == "measurement":
        return given["mean"] - 3.6 * given["sd"], given["mean"] + 3.6 * given["sd"]
    if sort == "count":
        mean, most = min(given["rate"], 1e9), 1e9
        sd = mean**0.5
    else:
        mean, most = given["n"] * given["chance"], given["n"]
        sd = max((mean * (1 - given["chance"])) ** 0.5, most * (most <= _MOST_COUNTS))
    return max(mean - 4 * sd, 0), min(mean + 4 * sd + 1, most)
