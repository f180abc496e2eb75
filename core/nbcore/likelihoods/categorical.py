"""A share for each label within each class. Bernoulli is the case of two labels."""

from collections.abc import Iterable, Mapping

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.counts import Counted, CountsLearner, Share, log_share
from nbcore.likelihoods.domains.labels import LabelDomain


class Categorical(Counted):
    """`counts` has the shape (classes, labels), and may list labels that training never saw."""

    def __init__(self, labels: LabelDomain, counts: Floats, smoothing: float) -> None:
        self.labels, self.counts, self.smoothing = labels, counts, smoothing
        self.support, overall = counts.sum(axis=1), counts.sum(axis=0)
        self.seen = overall > 0
        self._distinct = int(self.seen.sum())
        self.says_nothing = self._distinct < 2
        self.used = np.where(self.support[:, None] > 0, counts, overall)
        shares = log_share(self.used, self.used.sum(1, keepdims=True), self._distinct, smoothing)
        # The codes of a missing and of an unknown label point at two columns of zeros at the end.
        self.logs = np.zeros((len(counts), len(overall) + 2))
        self.logs[:, :-2] = np.where(self.seen, shares, 0)

    def score(self, data: Ints) -> Floats:
        return self.logs[:, data]

    def share(self, owner: int, code: int) -> Share:
        total = self.support[owner] or self.support.sum()
        return Share(float(self.used[owner, code]), float(total), self._distinct, self.smoothing)

    def unseen(self, data: Ints) -> Mask:
        return np.append(~self.seen, [True, False])[data]

    def parameters(self) -> Mapping[str, Floats]:
        listed = np.flatnonzero(self.seen)[: limits.LEVELS_LISTED]
        return {f"P({self.labels.texts[code]})": np.exp(self.logs[:, code]) for code in listed}


class CategoricalLearner(CountsLearner):
    def counts(self, picks: Ints | slice) -> Floats:
        return self.rows.within(picks).tally(self.data[picks], len(self.domain.texts))

    def from_counts(self, counts: Floats) -> Categorical:
        return Categorical(self.domain, counts, self.smoothing)

    def counts_by_class(self) -> Iterable[Floats]:
        return self.counts(slice(None))
