"""Picks rows by their class, by right or wrong, and by probability."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Ints
from nbcore.insight.judged import Judged


@dataclass(frozen=True)
class RowFilter:
    """None stands for any. A row whose class is not known is neither right nor wrong."""

    is_right: bool | None = None
    true: int | None = None
    predicted: int | None = None
    # The class whose probability is from `low` to `high`, ends included. None: the predicted one.
    judged_class: int | None = None
    low: float = 0.0
    high: float = 1.0

    @property
    def has_range(self) -> bool:
        return self.low > 0 or self.high < 1

    def pick(self, judged: Judged, entries: Ints) -> Ints:
        """Those of `entries` that pass, in their order."""
        chosen, passes = judged.chosen, np.ones(len(judged.chosen), bool)
        if (truth := judged.truth) is not None:
            if self.is_right is not None:
                passes &= (truth >= 0) & ((truth == chosen) == self.is_right)
            if self.true is not None:
                passes &= truth == self.true
        if self.predicted is not None:
            passes &= chosen == self.predicted
        if self.has_range:
            which = chosen if self.judged_class is None else self.judged_class
            chances = judged.posteriors[np.arange(len(chosen)), which]
            # A probability of ½ on paper may be a hair off it.
            passes &= (chances >= self.low * (1 - 1e-12)) & (chances <= self.high * (1 + 1e-12))
        return entries[passes[entries]]
