"""Bayes' rule for an unknown number: evenly spaced values of it are the hypotheses."""

from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

from nbcore.bayes import cells
from nbcore.bayes.conjugate import TAILS, ClosedForm
from nbcore.bayes.probability import rescaled
from nbcore.bayes.solution import Factors, Solution, are_exact, table_of
from nbcore.bayes.table import BayesTable, Number, normalized
from nbcore.formulas.calculation import Calculated, Calculation
from nbcore.formulas.scalar import as_decimal, log_of_size
from nbcore.messages import Notice, Refusal, located, quoted
from nbcore.progress import Progress, stage, unwatched, watched

MOST_POINTS = 100_001
MOST_OPERATIONS = 2_000_000

# Past this, fractions would be too long for an exact table anyway, and decimals are quicker.
_MOST_EXACT_POINTS = 201
# A posterior whose height at an end is this share of its peak has been cut off there.
_CUT_OFF = 0.05
# The points that the 95% interval should hold, for its ends to mean much.
_FEWEST_INSIDE = 5


@dataclass(frozen=True)
class Estimate:
    """At the places `interval`, the posteriors' running `totals` pass 2.5% and 97.5%.

    Where the grid was not the user's choice, the answer is the `closed` form's, if there is one.
    """

    name: str
    points: tuple[Fraction, ...]
    mean: Number
    interval: tuple[int, int]
    totals: tuple[Number, Number]
    # The mean, and the interval's ends.
    answer: tuple[Number, Number, Number]
    closed: ClosedForm | None = None

    def text_of(self, value: Number) -> str:
        return _label(Fraction(value), _unit(self.points))


@dataclass(frozen=True)
class Grid:
    """`likelihood` and `prior` are formulas of `name`. The prior is rescaled to add up to 1.

    >>> coin = Grid("p", Fraction(0), Fraction(1), 101, "binomial(7, 10, p)").solve()
    >>> round(float(coin.estimate.mean), 4), coin.estimate.interval
    (0.6667, (39, 89))
    """

    name: str
    low: Fraction
    high: Fraction
    count: int
    likelihood: str
    prior: str = "1"
    seen: str = "the data"

    def solve(self, progress: Progress = unwatched) -> Solution:
        points = self._points()
        unit = _unit(points)
        labels = [_label(each, unit) for each in points]
        priors = self._heights(self.prior, "the prior", points, labels, stage(progress, 0, 0.4))
        if not any(each.value for each in priors):
            raise Refusal("The prior is 0 at every point. Change it, or the range.")
        found = self._heights(
            self.likelihood, "the likelihood", points, labels, stage(progress, 0.4, 0.9)
        )
        if not any(p.value and each.value for p, each in zip(priors, found, strict=True)):
            raise Refusal(
                f"No value of {quoted(self.name)} from {labels[0]} to {labels[-1]} could have "
                "given what was seen. Widen the range, or check the likelihood and the prior."
            )
        # Only its shape matters, so here it may be above 1 whatever its formula is.
        is_density = any(cells.is_density(each) or each.value > 1 for each in found)
        seen = Factors(self.seen, tuple(each.value for each in found), is_density)
        table = _table([f"{self.name} = {each}" for each in labels], priors, seen)
        estimate = _estimate(self.name, points, table)
        return Solution(table, tuple(self._doubts(table, estimate)), estimate)

    def _points(self) -> tuple[Fraction, ...]:
        if not self.name.strip():
            raise Refusal("The unknown has no name. Give it one, such as p.")
        if not 2 <= self.count <= MOST_POINTS:
            raise Refusal(f"A grid has from 2 to {MOST_POINTS:,} points, not {self.count:,}.")
        step = (self.high - self.low) / (self.count - 1)
        if step <= max(-self.low, self.high) * Fraction(1, 10**14) or step < Fraction(1, 10**100):
            raise Refusal(
                f"The range runs from {float(self.low):g} to {float(self.high):g}, but must "
                "end well above its start. Change one of them."
            )
        return tuple(self.low + at * step for at in range(self.count))

    def _heights(
        self,
        text: str,
        what: str,
        points: tuple[Fraction, ...],
        labels: list[str],
        progress: Progress,
    ) -> list[Calculated]:
        cells.check_length(text, what)
        name = self.name.strip()
        with located(f"In {what}"):
            calculation = Calculation(text, [name])
        if len(calculation.varying) * self.count > MOST_OPERATIONS:
            raise Refusal(
                f"{what.capitalize()} would take more than {MOST_OPERATIONS:,} operations on this "
                "grid. Use fewer points, or a shorter formula."
            )
        found = []
        for point, label in zip(watched(points, progress), labels, strict=True):
            given = point if self.count <= _MOST_EXACT_POINTS else as_decimal(point)
            with located(f"In {what}, at {name} = {label}"):
                found.append(calculation.at({name: given}))
                if found[-1].value < 0:
                    raise Refusal("It is below 0. Change the formula, or the range.")
        return found

    def _doubts(self, table: BayesTable, estimate: Estimate) -> list[Notice]:
        doubts, peak = [], max(table.posteriors)
        # A share cannot pass 0 or 1, and few unknowns can pass 0.
        ends = [(self.low, 0), (self.high, -1)] if self.count > 2 * _FEWEST_INSIDE else []
        for end, at in ends:
            is_natural = min(abs(end), abs(end - 1)) < estimate.points[1] - self.low
            if not is_natural and table.posteriors[at] > _CUT_OFF * peak:
                doubts.append(
                    f"The posterior is cut off at {float(end):g}, where the range ends. If "
                    f"{quoted(self.name)} could lie beyond that, widen the range."
                )
        first, last = estimate.interval
        if ends and last - first + 1 < _FEWEST_INSIDE:
            doubts.append(
                "Nearly all of the posterior lies on a few points, so the mean and the interval "
                "are rough. Use more points, or a narrower range."
            )
        return [Notice(each, is_warning=True) for each in doubts]


def _table(hypotheses: list[str], priors: list[Calculated], seen: Factors) -> BayesTable:
    weights = [each.value for each in priors]
    if are_exact(weights, [seen]):
        return table_of(hypotheses, rescaled([Fraction(each) for each in weights]), [seen])
    logs = list(map(log_of_size, weights))
    shares, total = normalized(logs)
    return BayesTable.in_floats(hypotheses, shares, [x - total for x in logs], (seen.in_logs(),))


def _estimate(name: str, points: tuple[Fraction, ...], table: BayesTable) -> Estimate:
    mean = sum(point * share for point, share in zip(points, table.posteriors, strict=True))
    running = list(accumulate(table.posteriors))
    first, last = (bisect_left(running, tail) for tail in TAILS)
    totals, answer = (running[first], running[last]), (mean, points[first], points[last])
    return Estimate(name, points, mean, (first, last), totals, answer)


def _unit(points: tuple[Fraction, ...]) -> Decimal:
    """A hundredth of a step or less, and four digits of the range."""
    finest = min((points[1] - points[0]) / 100, (points[-1] - points[0]) / 10_000)
    return Decimal(1).scaleb(as_decimal(finest).adjusted())


def _label(value: Fraction, unit: Decimal) -> str:
    return f"{as_decimal(value).quantize(unit).normalize() + 0:f}".replace("-", "−")
