"""From posteriors to a predicted class."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints


@dataclass(frozen=True)
class Decision:
    """The most probable class wins; or, of two, `positive` once it reaches a `threshold`."""

    positive: int
    threshold: float | None = None

    def choose(self, posteriors: Floats) -> Ints:
        """`posteriors` has shape (rows, classes). Of equally probable classes, the first wins."""
        if self.threshold is None:
            likeliest: Ints = posteriors.argmax(axis=1)
            return likeliest
        reached = posteriors[:, self.positive] >= self.threshold
        return np.where(reached, self.positive, 1 - self.positive)
