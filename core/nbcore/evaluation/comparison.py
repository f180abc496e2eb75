"""Whether one run beats another by more than the luck of which rows were tested."""

import math
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.metrics import Z_95, wilson_interval
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import percent


@dataclass(frozen=True, eq=False)
class Outcome:
    """What is kept of a result to compare it: for each tested row, how often it was right."""

    # Names the tested table and its target.
    subject: tuple[str, ...]
    rows: Ints
    truth: Ints
    right: Floats
    accuracy: float

    @classmethod
    def of(cls, result: Evaluation) -> "Outcome":
        tested = result.tested
        times = np.bincount(tested.rows)
        rows = np.flatnonzero(times)
        right = np.bincount(tested.rows, result.chosen == tested.truth)[rows] / times[rows]
        truth = np.zeros(len(times), np.int16)
        truth[tested.rows] = tested.truth
        reading, columns = tested.table.reading, result.dataset.table.names
        # The target by its place, since a renamed one is still the same.
        target = columns.index(result.model.recipe.target)
        subject = (
            str(reading.path or tested.table.name),
            str(reading.sheet),
            str(target),
            *result.classes,
        )
        return cls(subject, rows.astype(np.int32), truth[rows], right.astype("f4"), result.accuracy)


@dataclass(frozen=True)
class Comparison:
    """`gap` is the second run's accuracy less the first's, and `noise` its 95% margin."""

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
        differences = (second.right - first.right).astype(float)
        noise = (Z_95 * math.sqrt(differences @ differences) + 1) / len(differences)
        return Comparison(gap, noise, paired=True)
    # Newcombe's (1998) interval for a difference, from each side's Wilson interval.
    worse, better = sorted((first, second), key=lambda each: each.accuracy)
    up = wilson_interval(worse.accuracy, len(worse.rows))[1] - worse.accuracy
    down = better.accuracy - wilson_interval(better.accuracy, len(better.rows))[0]
    return Comparison(gap, math.hypot(up, down), paired=False)


def verdict(first: Outcome, second: Outcome, names: tuple[str, str]) -> str:
    scores = (
        f"{names[0]} scored {percent(first.accuracy)} and {names[1]} {percent(second.accuracy)}."
    )
    if first.subject != second.subject:
        return f"{scores} They were tested on different tables or targets, so do not compare them."
    found = compare(first, second)
    how = "on the same test rows" if found.paired else "on different test rows"
    gap = f"The gap of {100 * abs(found.gap):.1f} points, {how}, is"
    noise = f"the noise of the split (±{100 * found.noise:.1f} points)"
    if found.is_real:
        better = names[found.gap > 0]
        return f"{scores} {gap} more than {noise}: {better} really is right more often."
    return f"{scores} {gap} within {noise}: it could be luck."
