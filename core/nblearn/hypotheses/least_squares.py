"""Fitting a line by its squared errors, which under Gaussian noise is maximum likelihood."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from nbcore.messages import Refusal

Points = Sequence[tuple[Fraction, Fraction]]


@dataclass(frozen=True)
class Line:
    """y = intercept + slope × x."""

    intercept: Fraction
    slope: Fraction

    def at(self, x: Fraction) -> Fraction:
        return self.intercept + self.slope * x

    def residuals(self, points: Points) -> list[Fraction]:
        return [y - self.at(x) for x, y in points]

    def squared_error(self, points: Points) -> Fraction:
        return sum((each * each for each in self.residuals(points)), Fraction(0))


def gaussian_log_likelihood(squared_error: float, count: int, sigma: float) -> float:
    """−(n/2) ln(2πσ²) − SSE / 2σ²."""
    if sigma <= 0:
        raise Refusal("The noise σ must be above 0. Raise it.")
    return -count / 2 * math.log(2 * math.pi * sigma**2) - squared_error / (2 * sigma**2)


def least_squares(points: Points) -> Line:
    """The line with the least squared error.

    >>> least_squares([(Fraction(x), Fraction(y)) for x, y in enumerate([1, 3, 4, 8, 9])])
    Line(intercept=Fraction(4, 5), slope=Fraction(21, 10))
    """
    if len({x for x, _ in points}) < 2:
        raise Refusal("No one line is best unless the points have two different x. Move one.")
    mean_x, mean_y = (sum(each, Fraction(0)) / len(points) for each in zip(*points, strict=True))
    spread = sum((x - mean_x) ** 2 for x, _ in points)
    slope = sum(((x - mean_x) * (y - mean_y) for x, y in points), Fraction(0)) / spread
    return Line(mean_y - slope * mean_x, slope)
