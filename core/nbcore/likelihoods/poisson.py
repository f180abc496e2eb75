"""Counts of events: P(k | class) = λᵏ e^(−λ) / k!, where λ is the class's mean count."""

import math
from collections.abc import Mapping

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.moments import Moments

RATE_FLOOR = 1e-9


class Poisson(Likelihood):
    def __init__(self, moments: Moments) -> None:
        self.moments, self.support = moments, moments.count[:, 0]
        overall = moments.pooled()
        self.rate = np.maximum(moments.filled_from(overall).mean, RATE_FLOOR)
        self._is_constant = overall.squares[0] == 0
        self.says_nothing = bool(self._is_constant.all())

    def score(self, data: Floats) -> Floats:
        counts = np.nan_to_num(data)
        distinct, codes = np.unique(counts, return_inverse=True)
        log_factorials = np.array([math.lgamma(count + 1) for count in distinct.tolist()])
        scores: Floats = counts * np.log(self.rate) - self.rate - log_factorials[codes]
        # With huge counts, rounding can leave the log of a probability above 0.
        np.minimum(scores, 0, out=scores)
        scores[:, np.isnan(data) | self._is_constant] = 0
        return scores

    def spreads(self) -> tuple[Floats, Floats]:
        return self.rate[:, 0], np.maximum(self.rate[:, 0], 1)

    def parameters(self) -> Mapping[str, Floats]:
        return {"mean count λ": self.rate[:, 0]}
