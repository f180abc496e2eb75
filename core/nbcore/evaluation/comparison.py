"""Whether one run beats another by more than the luck of which rows were tested."""

import math
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.metrics import Z_95, wilson_interval
from nbcore.evaluation.result import Evaluation

# On fewer rows, the spread of the log-losses is itself too uncertain to judge by.
_FEWEST_PAIRS = 10


@dataclass(frozen=True, eq=False)
class Outcome:
    """What is kept of a result to compare it: for each tested row, how often it was right."""

    # Names the tested table and its target.
    subject: tuple[object, ...]
    rows: Ints
    truth: Ints
    right: Floats
    accuracy: float
    sample_size: float
    weights: Floats | None = None

    @classmethod
    def of(cls, result: Evaluation) -> "Outcome":
        held_out = result.held_out
        rows, right, weights = _by_row(result, result.is_right)
        truth = np.zeros(len(held_out.table), np.int16)
        truth[held_out.rows] = held_out.truth
        reading, columns = held_out.table.reading, result.dataset.table.names
        # The target by its place, since a renamed one is still the same.
        target = columns.index(result.model.recipe.target)
        subject = (reading.path or held_out.table.name, reading.sheet, target, *result.classes)
        compact = rows.astype(np.int32), truth[rows], right.astype("f4")
        return cls(subject, *compact, result.accuracy, held_out.sample_size, weights)


@dataclass(frozen=True)
class Comparison:
    """`gap` is the second run's lead over the first, and `noise` its 95% margin."""

    gap: float
    noise: float
    paired: bool

    @property
    def is_real(self) -> bool:
        return abs(self.gap) > self.noise


def compare(first: Outcome, second: Outcome) -> Comparison:
    gap = second.accuracy - first.accuracy
    if np.array_equal(first.rows, second.rows) and np.array_equal(first.truth, second.truth):
        # McNemar's test with its continuity correction: only rows where they differ count.
        differences, size = (second.right - first.right).astype(float), first.sample_size
        discord = size * np.average(differences**2, weights=first.weights)
        return Comparison(gap, (Z_95 * math.sqrt(discord) + 1) / size, paired=True)
    # Newcombe's (1998) interval for a difference, from each side's Wilson interval.
    worse, better = sorted((first, second), key=lambda each: each.accuracy)
    up = wilson_interval(worse.accuracy, worse.sample_size)[1] - worse.accuracy
    down = better.accuracy - wilson_interval(better.accuracy, better.sample_size)[0]
    return Comparison(gap, math.hypot(up, down), paired=False)


def compare_log_losses(first: Evaluation, second: Evaluation) -> Comparison:
    """A paired test on the same splits, in which a row that was tested many times counts once."""
    _, gains, weights = _by_row(first, first.surprises - second.surprises)
    gain, size = float(np.average(gains, weights=weights)), first.held_out.sample_size
    variance = np.average((gains - gain) ** 2, weights=weights)
    noise = Z_95 * math.sqrt(variance / (size - 1)) if size >= _FEWEST_PAIRS else math.inf
    return Comparison(gain, noise, paired=True)


def _by_row(result: Evaluation, values: Floats) -> tuple[Ints, Floats, Floats | None]:
    rows, means, weights = result.held_out.means(values, result.rows)
    return rows, means, None if result.held_out.weights is None else weights
