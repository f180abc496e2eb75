"""What comes of acting on the tested rows in the model's order, the likeliest positive first."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.metrics import Confusion
from nbcore.evaluation.ranking import tie_codes
from nbcore.model.costs import Stakes


@dataclass(frozen=True)
class Cut:
    """Some `rows` are acted on, and so many of the `positives` among `all_rows` are `found`."""

    rows: float
    found: float
    all_rows: float
    positives: float

    @classmethod
    def of(cls, matrix: Confusion, positive: int) -> "Cut":
        """The rows that are predicted to be of that class."""
        called, own = matrix.counts[:, positive], matrix.support[positive]
        return cls(float(called.sum()), float(called[positive]), matrix.total, float(own))

    @property
    def in_vain(self) -> float:
        return max(self.rows - self.found, 0)

    @property
    def missed(self) -> float:
        return max(self.positives - self.found, 0)

    @property
    def left_alone(self) -> float:
        """The other rows that are rightly not acted on."""
        return max(self.all_rows - self.positives - self.in_vain, 0)

    @property
    def effort(self) -> float:
        return _share(self.rows, self.all_rows)

    @property
    def prevalence(self) -> float:
        return _share(self.positives, self.all_rows)

    @property
    def recall(self) -> float:
        return _share(self.found, self.positives)

    @property
    def specificity(self) -> float:
        return _share(self.left_alone, self.all_rows - self.positives)

    @property
    def precision(self) -> float:
        return _share(self.found, self.rows)

    @property
    def at_random(self) -> float:
        """How many would be found among as many rows that are picked blindly."""
        return self.rows * self.prevalence

    def cost(self, stakes: Stakes) -> float:
        return stakes.total(self.missed, self.in_vain)

    @property
    def of_none(self) -> "Cut":
        return Cut(0, 0, self.all_rows, self.positives)

    @property
    def of_all(self) -> "Cut":
        return Cut(self.all_rows, self.positives, self.all_rows, self.positives)


def _share(part: float, whole: float) -> float:
    return min(part / whole, 1.0) if whole > 0 else np.nan


@dataclass(frozen=True, eq=False)
class Gains:
    """Equally likely rows pass a threshold together, so they make one step of the curve.

    `rows` and `found` start at 0, and have the totals after each step.
    """

    positive: int
    # The entries, the likeliest first; those of one step, in the file's order.
    order: Ints
    rows: Floats
    found: Floats
    # The posterior of each step's rows.
    posteriors: Floats

    @classmethod
    def of(cls, tested: HeldOutPredictions, log_odds: Floats, positive: int) -> "Gains":
        codes = tie_codes(log_odds)
        steps, listed, times = codes.max() - codes, tested.in_file_order, tested.times
        rows, found = (
            np.append(0, np.cumsum(np.bincount(steps, each)))
            for each in (times, times * (tested.truth == positive))
        )
        posteriors = np.empty(len(rows) - 1)
        posteriors[steps] = tested.posteriors[:, positive]
        order = listed[np.argsort(steps[listed], kind="stable")]
        return cls(positive, order, rows, found, posteriors)

    def top(self, count: float) -> Cut:
        """A cut through equally likely rows finds their average, since none of them comes first."""
        count = min(float(count), float(self.rows[-1]))
        found = float(np.interp(count, self.rows, self.found))
        return Cut(count, found, float(self.rows[-1]), float(self.found[-1]))

    def reaching(self, threshold: float) -> Cut:
        return self.top(self.rows[np.count_nonzero(self.posteriors >= threshold)])

    def threshold_at(self, count: float) -> float:
        """The posterior of the last row in the top `count`."""
        return float(self.posteriors[self._step_of(count)])

    def expected_in(self, count: float) -> float:
        """How many positive rows the posteriors expect in the top `count`."""
        steps = self._step_of(count) + 1
        sizes = np.diff(np.minimum(self.rows[: steps + 1], count))
        return float(sizes @ self.posteriors[:steps])

    def tied_at(self, count: float) -> float:
        """How many equally likely rows the cut goes through; 0 if it falls between two steps."""
        start, end = self.rows[self._step_of(count) :][:2]
        return float(end - start) if start < count < end else 0.0

    def cheapest(self, stakes: Stakes) -> Cut:
        """With hindsight, on these very rows."""
        costs = stakes.total(self.found[-1] - self.found, self.rows - self.found)
        return self.top(self.rows[costs.argmin()])

    def _step_of(self, count: float) -> int:
        return int(np.clip(np.searchsorted(self.rows, count), 1, len(self.posteriors))) - 1
