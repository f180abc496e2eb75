"""A bell's height at one value, worked out in the small steps that a beginner takes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from nblearn.parts import Cell, Grid
from nblearn.sums import value_cell
from nblearn.values import Slip, Value, Values, amount

ROOT_TWO_PI = math.sqrt(2 * math.pi)
STAGES = {
    "distance": "distance",
    "z": "in spreads",
    "penalty": "penalty",
    "share": "share of peak",
    "width": "width",
    "height": "height",
}
"""Each step's value, and what a table calls it."""


def distance(one: float, other: float) -> float:
    """Without the noise in a float's last bits, which would show where they are equal."""
    return float(f"{abs(one - other):.12g}") if not math.isclose(one, other, rel_tol=1e-12) else 0.0


@dataclass(frozen=True)
class Bell:
    """One hypothesis's curve, and the `value` at which it is read."""

    name: str
    tint: int
    mean: float
    spread: float
    value: float

    @property
    def z(self) -> float:
        return distance(self.value, self.mean) / self.spread

    @property
    def penalty(self) -> float:
        return self.z**2 / 2

    @property
    def width(self) -> float:
        """That of a box with the peak's height, and the bell's area of 1."""
        return ROOT_TWO_PI * self.spread

    @property
    def log_height(self) -> float:
        return -self.penalty - math.log(self.width)

    def height_at(self, x: float) -> float:
        return math.exp(-(((x - self.mean) / self.spread) ** 2) / 2) / self.width

    def values(self, key: str) -> dict[str, Value]:
        """Each is named with `key` after it."""
        gap, z, penalty = distance(self.value, self.mean), self.z, self.penalty
        share, width = math.exp(-penalty), self.width
        found = {
            "spread": amount(
                self.spread,
                Slip(self.spread**2, "That is the variance. Take its square root."),
                Slip(self.spread**2 / 2, "That is half. Which number, times itself, gives it?"),
            ),
            "distance": amount(gap, Slip(-gap, "Take the smaller number from the larger.")),
            "z": amount(z, Slip(gap * self.spread, "That multiplies. Divide by the spread.")),
            "square": amount(z**2),
            "penalty": amount(
                penalty,
                Slip(z**2, "That is the square. Now halve it."),
                Slip(z / 2, "Square it first: multiply it by itself. Then halve."),
            ),
            "share": amount(
                share, Slip(math.exp(min(penalty, 700)), "Put a minus sign before the penalty.")
            ),
            "width": amount(width),
            "peak": amount(1 / width),
            "height": amount(
                share / width,
                *_partway(gap, z, penalty, share),
                Slip(width, "That is the width. Divide the share of the peak by it."),
                Slip(share * self.spread / ROOT_TWO_PI, "Put brackets round 2.5066 × the spread."),
                Slip(share * width, "That multiplies by the width. Divide by it."),
                Slip(share / self.spread, "That divides by the spread. The width is 2.5066 × it."),
                Slip(math.exp(-z / 2) / width, "Square the number of spreads before you halve it."),
                Slip(math.exp(-(z**2)) / width, "The square was not halved."),
                Slip(math.exp(min(penalty, 600)) / width, "Put a minus sign before the penalty."),
                Slip(1 / width, "That is the height of the peak. This value is further out."),
            ),
        }
        return {f"{name}.{key}": value for name, value in found.items()}


def _partway(gap: float, z: float, penalty: float, share: float) -> list[Slip]:
    """The latest move first: where two give one number, an earlier one would lead in a circle."""
    also = " It is the distance in spreads too." * (z == penalty)
    moves = (
        (share, "the share of the peak. Divide it by the width."),
        (penalty, f"the penalty.{also} Next comes exp(−penalty)."),
        (z**2, "the square. Halve it, to get the penalty."),
        (z, "the distance in spreads. Square it, and halve it."),
        (gap, "the distance. Divide it by the spread."),
    )
    return [Slip(value, f"Right so far: that is {words}", True) for value, words in moves]


def steps_grid(title: str, bells: Mapping[str, Bell], values: Values, last: str = "height") -> Grid:
    """A column of working for each bell, by the key of its values, down to the stage `last`."""
    stages = list(STAGES)[: list(STAGES).index(last) + 1]
    columns = [_working(bell, key, values) for key, bell in bells.items()]
    rows = [
        (Cell(label), *(value_cell(values, f"{name}.{key}") for key in bells))
        for name, label in (("mean", "mean μ"), ("spread", "spread σ"))
    ]
    rows += [(Cell(STAGES[stage]), *(each[stage] for each in columns)) for stage in stages]
    return Grid(title, ("", *(bell.name for bell in bells.values())), tuple(rows))


def _working(bell: Bell, key: str, values: Values) -> dict[str, Cell]:
    said = {name: values.shown(f"{name}.{key}").text for name in (*STAGES, "spread")}
    low, high = (amount(each).shown().text for each in sorted((bell.mean, bell.value)))
    sums = {
        "distance": f"{high} − {low}",
        "z": f"{said['distance']} ÷ {said['spread']}",
        "penalty": f"{said['z']} × {said['z']} ÷ 2",
        "share": f"exp(−{said['penalty']})",
        "width": f"{ROOT_TWO_PI:.4f} × {said['spread']}",
        "height": f"{said['share']} ÷ {said['width']}",
    }
    return {name: value_cell(values, f"{name}.{key}", f"{sums[name]} = {{}}") for name in STAGES}
