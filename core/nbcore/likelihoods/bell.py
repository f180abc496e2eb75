"""The tuned mode's bell curves: a Gaussian on a column's values, or on their logarithms.

Unlike the textbook's, each class's variance leans on the variance that all classes share, and a
value far beyond those in training is read as a limit, so that no one cell can drown the rest.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.gaussian import LEAST_VARIANCE
from nbcore.likelihoods.moments import Moments, new_numbers
from nbcore.messages import Notice
from nbcore.tables.column import Column


@dataclass(frozen=True)
class Scale:
    """Values are held between `low` and `high`. With a `shift`, the bell is on ln(x + shift)."""

    low: float
    high: float
    shift: float | None

    def held(self, values: Floats) -> Floats:
        return np.clip(values, self.low, self.high)

    def __call__(self, values: Floats) -> Floats:
        held = self.held(values)
        return held if self.shift is None else np.log(held + self.shift)


@dataclass(frozen=True, eq=False)
class Bell:
    """`mean` and `variance` are on the `scale`, and `observed` is of the values as they were."""

    scale: Scale
    observed: Moments
    mean: Floats
    variance: Floats

    kind: Kind = "gaussian"
    says_nothing: bool = False

    @classmethod
    def fitted(cls, scale: Scale, moments: Moments, pooling: float) -> "Bell":
        """The shared variance counts for `pooling` rows in each class."""
        overall = moments.pooled()
        freedom = np.maximum(moments.count - 1, 0)
        # Half a row of the overall variance, for classes that are each constant.
        shared = (moments.squares.sum(axis=0) + overall.variance / 2) / (freedom.sum(axis=0) + 0.5)
        variance = (moments.squares + pooling * shared) / (freedom + pooling)
        empty = moments.count == 0
        variance = np.maximum(np.where(empty, overall.variance, variance), LEAST_VARIANCE)
        return cls(scale, moments, np.where(empty, overall.mean, moments.mean), variance)

    @classmethod
    def from_json(cls, stored: Stored) -> "Bell":
        low, high = stored.ascending("range", 2).tolist()
        shift = stored.number("shift") if stored.fields["shape"] == "log-normal" else None
        variance = stored.numbers("variance")
        if variance.min() < LEAST_VARIANCE or (shift is not None and low + shift <= 0):
            raise ValueError("its variance or its shift is out of range")
        centre = stored.numbers("centre", signed=True)
        scale, observed = Scale(low, high, shift), Moments.from_json(stored)
        return cls(scale, observed, centre[:, None], variance[:, None])

    def to_json(self) -> dict[str, Any]:
        shift = self.scale.shift
        return {
            **({"shape": "bell"} if shift is None else {"shape": "log-normal", "shift": shift}),
            "range": [self.scale.low, self.scale.high],
            **self.observed.to_json(),
            "centre": self.mean[:, 0].tolist(),
            "variance": self.variance[:, 0].tolist(),
        }

    @property
    def borrowed(self) -> Mask:
        borrowed: Mask = self.observed.count[:, 0] == 0
        return borrowed

    def encode(self, column: Column) -> tuple[Floats, list[Notice]]:
        return new_numbers(column)

    def score(self, data: Floats) -> Floats:
        scaled = self.scale(data)
        with np.errstate(over="ignore"):
            distances = (scaled - self.mean) ** 2 / self.variance
        scores: Floats = -0.5 * (np.minimum(distances, 1e300) + np.log(2 * np.pi * self.variance))
        if self.scale.shift is not None:
            scores -= scaled
        scores[:, np.isnan(data)] = 0
        return scores

    def unseen(self, data: Floats) -> Mask:
        return np.zeros(len(data), bool)

    def parameters(self) -> Mapping[str, Floats]:
        of = "" if self.scale.shift is None else " of the logs"
        return {
            "rows": self.observed.count[:, 0],
            f"mean μ{of}": self.mean[:, 0],
            f"standard deviation σ{of}": np.sqrt(self.variance[:, 0]),
            f"variance σ²{of}": self.variance[:, 0],
        }


@dataclass(frozen=True, eq=False)
class BellLearner:
    data: Floats
    labelled: Labelled
    scale: Scale
    pooling: float

    def within(self, rows: Ints) -> "BellLearner":
        return replace(self, data=self.data[rows], labelled=self.labelled.within(rows))

    def fit(self, rows: Ints | slice) -> Bell:
        values, truth = self.data[rows], self.labelled.truth[rows]
        observed = Moments.of(values, truth, self.labelled.class_count)
        scaled = Moments.of(self.scale(values), truth, self.labelled.class_count)
        return replace(Bell.fitted(self.scale, scaled, self.pooling), observed=observed)

    def score_left_out(self) -> Floats:
        values, truth = self.scale(self.data), self.labelled.truth
        rest = Moments.of(values, truth, self.labelled.class_count).each_without(values, truth)
        return Bell.fitted(self.scale, rest, self.pooling).score(self.data)
