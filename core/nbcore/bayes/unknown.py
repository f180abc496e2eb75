"""An unknown share or mean, as it is typed, and the grid that it asks for."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, Self

from nbcore.bayes import cells
from nbcore.bayes.conjugate import BellPosterior, BetaPosterior
from nbcore.bayes.grid import Grid
from nbcore.bayes.solution import Solution, Story
from nbcore.formulas.scalar import as_decimal
from nbcore.messages import Refusal, counted
from nbcore.progress import Progress, unwatched

# Each is a row of the five steps.
MOST_POINTS = 1001
USUAL_POINTS = 101
# A range that is left blank reaches this many sds of the posterior to either side.
_REACH = 6
# A share whose posterior is narrower than this is not resolved by steps of 0.01.
_NARROW = 0.03
Sort = Literal["share", "mean", "formula"]


@dataclass(frozen=True)
class Unknown(Story):
    """It keeps the fields of each `sort` and `prior`, so that a look at another loses nothing."""

    sort: Sort = "share"
    successes: str = "7"
    tries: str = "10"
    average: str = "172"
    measurements: str = "9"
    sd: str = "6"
    name: str = "rate"
    likelihood: str = "poisson(4, rate)"
    prior_formula: str = ""
    share_prior: Literal["even", "beta"] = "even"
    mean_prior: Literal["even", "beta", "bell"] = "even"
    a: str = "2"
    b: str = "2"
    prior_mean: str = "170"
    prior_sd: str = "3"
    low: str = ""
    high: str = ""
    points: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.sort,)

    @property
    def prior(self) -> str:
        return self.mean_prior if self.sort == "mean" else self.share_prior

    @property
    def has_own_grid(self) -> bool:
        return any(each.strip() for each in (self.low, self.high, self.points))

    def solve(self, progress: Progress = unwatched) -> Solution:
        solution = self.grid().solve(progress)
        if self.has_own_grid or solution.estimate is None:
            return solution
        closed = self._beta_posterior() if self.sort == "share" else self._bell_posterior()
        low, high = closed.interval()
        estimate = replace(solution.estimate, answer=(closed.mean, low, high), closed=closed)
        return replace(solution, estimate=estimate)

    def with_sort(self, sort: Sort) -> Self:
        """A range is for one sort of number. Only a formula needs its range given."""
        low, high = ("0", "15") if sort == "formula" else ("", "")
        return replace(self, sort=sort, low=low, high=high)

    def grid(self) -> Grid:
        count = USUAL_POINTS
        if self.points.strip():
            count = cells.read_count(self.points, "the number of points", 2, MOST_POINTS)
        if self.sort == "formula":
            low, high = self._range(None)
            prior = self.prior_formula.strip() or "1"
            return Grid(self.name.strip(), low, high, count, self.likelihood, prior)
        return self._share(count) if self.sort == "share" else self._mean(count)

    def _beta_posterior(self) -> BetaPosterior:
        tries = cells.read_count(self.tries, "the number of tries")
        hits = cells.read_count(self.successes, "the number of successes", 0, tries)
        prior = self._beta() if self.prior == "beta" else (Fraction(1), Fraction(1))
        return BetaPosterior(prior, (hits, tries - hits))

    def _bell_posterior(self) -> BellPosterior:
        average = cells.read_fraction(self.average, "the average")
        size = cells.read_count(self.measurements, "the number of measurements", 1)
        sd = cells.read_fraction(self.sd, "the sd of one measurement", is_positive=True)
        if self.prior != "bell":
            return BellPosterior(average, size, sd, None)
        mean = cells.read_fraction(self.prior_mean, "the prior's mean")
        spread = cells.read_fraction(self.prior_sd, "the prior's sd", is_positive=True)
        return BellPosterior(average, size, sd, (mean, spread))

    def _share(self, count: int) -> Grid:
        closed = self._beta_posterior()
        (a, b), hits, tries = closed.prior, closed.seen[0], sum(closed.seen)
        usual = Fraction(0), Fraction(1)
        if closed.sd < _NARROW:
            low, high = _round_range(closed.mean, closed.sd, count)
            shift = -low if low < 0 else 1 - high if high > 1 else 0
            usual = max(low + shift, Fraction(0)), min(high + shift, Fraction(1))
        if min(a, b) < 1:  # That prior is infinite at an end, so take the middles of the steps.
            half = (usual[1] - usual[0]) / (2 * count)
            usual = usual[0] + half, usual[1] - half
        low, high = self._range(usual)
        if low < 0 or high > 1:
            raise Refusal("A share lies between 0 and 1, but the range goes beyond. Narrow it.")
        prior = f"beta(share, {_text(a)}, {_text(b)})" if self.prior == "beta" else "1"
        seen = f"{hits:,} of {tries:,}"
        return Grid("share", low, high, count, f"binomial({hits}, {tries}, share)", prior, seen)

    def _mean(self, count: int) -> Grid:
        """Of all that was measured, only the average tells of the mean. Its sd is sd ÷ √n."""
        closed, prior = self._bell_posterior(), "1"
        average, size, sd = closed.average, closed.size, closed.each_sd
        if closed.prior:
            prior = f"normal(mean, {', '.join(map(_text, closed.prior))})"
        # A beta prior is stretched over the range, so that is the user's to give.
        usual = None if self.prior == "beta" else _round_range(closed.mean, closed.sd, count)
        low, high = self._range(usual)
        if self.prior == "beta":
            a, b = map(_text, self._beta())
            prior = f"beta((mean - {_text(low)}) / {_text(high - low)}, {a}, {b})"
        likelihood = f"normal({_text(average)}, mean, {_text(sd)} / sqrt({size}))"
        seen = f"average of {counted(size, 'measurement')} = {self.average.strip()}"
        return Grid("mean", low, high, count, likelihood, prior, seen)

    def _beta(self) -> tuple[Fraction, Fraction]:
        a = cells.read_fraction(self.a, "the prior's a", is_positive=True)
        return a, cells.read_fraction(self.b, "the prior's b", is_positive=True)

    def _range(self, usual: tuple[Fraction, Fraction] | None) -> tuple[Fraction, Fraction]:
        low, high = (
            usual[at]
            if usual and not text.strip()
            else cells.read_fraction(text, f"the range's {end}")
            for at, (text, end) in enumerate(((self.low, "start"), (self.high, "end")))
        )
        return low, high


def _text(value: Fraction) -> str:
    """For a formula."""
    decimal = as_decimal(value)
    return f"{decimal:f}" if decimal == value else f"({value})"


def _round_range(centre: Fraction, sd: float, count: int) -> tuple[Fraction, Fraction]:
    """With a step of 1, 2 or 5 times a power of ten."""
    least = 2 * _REACH * sd / (count - 1)
    power = Fraction(10) ** math.floor(math.log10(least))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= least)
    low = (round(centre / step) - (count - 1) // 2) * step
    return low, low + (count - 1) * step
