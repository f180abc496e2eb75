"""Counts of events: P(k | class) = λᵏ e^(−λ) / k!, where λ is the class's mean count."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Mask
from nbcore.formatting import exact
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.moments import Moments, MomentsLearner, new_numbers, training_numbers
from nbcore.messages import Notice, Refusal, quoted
from nbcore.tables.column import Column

RATE_FLOOR = 1e-9


class Poisson:
    kind: Kind = "poisson"

    def __init__(self, moments: Moments) -> None:
        self._moments = moments
        overall = moments.pooled()
        empty = moments.count == 0
        self._constant = overall.squares == 0
        self.rate = np.maximum(np.where(empty, overall.mean, moments.mean), RATE_FLOOR)
        self.borrowed: Mask = empty[:, 0]
        self.says_nothing = bool(self._constant.all())

    @classmethod
    def learner(cls, column: Column, labelled: Labelled) -> MomentsLearner:
        values = training_numbers(column, "Poisson")
        _check_counts(column, values, "Make it Gaussian, or mend the cell.")
        return MomentsLearner(values[labelled.rows], labelled, cls)

    @classmethod
    def from_json(cls, stored: Stored) -> "Poisson":
        return cls(Moments.from_json(stored))

    def to_json(self) -> dict[str, Any]:
        return self._moments.to_json()

    def encode(self, column: Column) -> tuple[Floats, list[Notice]]:
        values, notices = new_numbers(column)
        _check_counts(column, values, "Mend the cell, or leave it empty.")
        return values, notices

    def score(self, data: Floats) -> Floats:
        counts = np.nan_to_num(data)
        distinct, codes = np.unique(counts, return_inverse=True)
        log_factorials = np.array([math.lgamma(count + 1) for count in distinct.tolist()])
        scores: Floats = counts * np.log(self.rate) - self.rate - log_factorials[codes]
        # With huge counts, rounding can leave the log of a probability above 0.
        np.minimum(scores, 0, out=scores)
        scores[:, np.isnan(data) | self._constant[0]] = 0
        return scores

    def unseen(self, data: Floats) -> Mask:
        return np.zeros(len(data), bool)

    def parameters(self) -> Mapping[str, Floats]:
        return {"rows": self._moments.count[:, 0], "mean count λ": self.rate[:, 0]}


def _check_counts(column: Column, values: Floats, cure: str) -> None:
    wrong = np.flatnonzero((values < 0) | (values > np.floor(values)))
    if len(wrong):
        value = values[wrong[0]]
        raise Refusal(
            f"{quoted(column.name)} is modelled as Poisson counts, but row {wrong[0] + 1:,} holds "
            f"{exact(value)}, and a count cannot be {'negative' if value < 0 else 'a fraction'}. "
            f"{cure}"
        )
