"""The posteriors that have a closed form, which a grid comes nearer to as it gets finer."""

import math
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist

TAILS = Fraction(1, 40), Fraction(39, 40)


@dataclass(frozen=True)
class BetaPosterior:
    """A share's, from a Beta(a, b) prior. An even prior is Beta(1, 1)."""

    prior: tuple[Fraction, Fraction]
    seen: tuple[int, int]

    @property
    def shape(self) -> tuple[Fraction, Fraction]:
        return self.prior[0] + self.seen[0], self.prior[1] + self.seen[1]

    @property
    def mean(self) -> Fraction:
        return self.shape[0] / sum(self.shape)

    @property
    def sd(self) -> float:
        return math.sqrt(self.mean * (1 - self.mean) / (sum(self.shape) + 1))

    def interval(self) -> list[float]:
        from scipy.special import betaincinv  # Late, since it is slow to import.

        return [float(betaincinv(*map(float, self.shape), float(each))) for each in TAILS]


@dataclass(frozen=True)
class BellPosterior:
    """A mean's, from the `average` of `size` measurements, and a prior's mean and sd if any."""

    average: Fraction
    size: int
    each_sd: Fraction
    prior: tuple[Fraction, Fraction] | None

    @property
    def weights(self) -> tuple[Fraction, Fraction]:
        """One over the variance: the average's, and the prior's."""
        return self.size / self.each_sd**2, 1 / self.prior[1] ** 2 if self.prior else Fraction(0)

    @property
    def mean(self) -> Fraction:
        own, other = self.weights
        return (own * self.average + other * (self.prior[0] if self.prior else 0)) / (own + other)

    @property
    def sd(self) -> float:
        return 1 / math.sqrt(sum(self.weights))

    def interval(self) -> list[float]:
        return [NormalDist(float(self.mean), self.sd).inv_cdf(float(each)) for each in TAILS]


ClosedForm = BetaPosterior | BellPosterior
