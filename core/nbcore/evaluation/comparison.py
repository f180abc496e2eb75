"""Whether one run beats another by more than luck: in accuracy, ranking, log-loss and cost."""

import math
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nbcore.arrays import Floats
from nbcore.evaluation.metrics import Z_95, surprises, wilson_interval
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.tested_rows import TestedRows
from nbcore.model.decision import Decision
from nbcore.preparing.remaking import needed
from nbcore.preparing.steps import Derive

# Ranking and log-loss must pass a stricter test, since each further look is a chance to be fooled.
_Z_STRICT = 2.5


@dataclass(frozen=True, eq=False)
class Measure:
    """A figure of a run, and each tested row's part in it."""

    value: float
    parts: Floats
    # The standard deviation of the value.
    luck: float

    @classmethod
    def of(cls, parts: Floats, rows: TestedRows, shares: Floats | None = None) -> "Measure":
        shares = rows.each if shares is None else shares
        value = float(parts.sum() / shares.sum())
        return cls(value, parts.astype(np.float32), rows.luck(parts - value * shares))


class Subject(NamedTuple):
    """What was tested. The target goes by its place or its formulas, whatever it is called."""

    table: Path | str
    sheet: str | None
    target: int
    classes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Outcome:
    """What is kept of a result to compare it. For leave-one-out, that is its repeated folds."""

    subject: Subject
    decision: Decision
    rows: TestedRows
    accuracy: Measure
    log_loss: Measure
    ranking: Measure | None
    is_stand_in: bool = False

    @classmethod
    def of(cls, result: Evaluation) -> "Outcome":
        assessment, decision = result.assessment, result.model.decision
        tested, rows, ranking = assessment.tested, assessment.rows, assessment.ranking
        reading, target = tested.table.reading, _target_key(result)
        subject = Subject(reading.path or tested.table.name, reading.sheet, target, result.classes)
        times = np.ones(len(tested.rows)) if tested.weights is None else tested.weights
        right = decision.choose(tested.posteriors) == tested.truth
        accuracy, log_loss = (
            Measure.of(assessment.by_row(values * times / times.sum()), rows)
            for values in (right, surprises(tested.posteriors, tested.truth))
        )
        is_ranked = not math.isnan(ranking.auc)
        order = Measure.of(ranking.placements, rows, ranking.shares) if is_ranked else None
        is_stand_in = result.has_stand_in
        rows = replace(rows, rows=tested.table.source_rows(rows.rows).astype(np.int32))
        return cls(subject, decision, rows, accuracy, log_loss, order, is_stand_in)

    def cost(self, decision: Decision) -> Measure:
        """For each row, in false alarms. A threshold of 10% says that a miss is worth nine."""
        rows = self.rows
        prices = np.where(rows.truth == decision.positive, miss_cost(decision), 1)
        return Measure.of(prices * np.maximum(rows.each - self.accuracy.parts, 0), rows)


def _target_key(result: Evaluation) -> int:
    recipe = result.model.recipe
    steps = needed([each for each in recipe.steps if isinstance(each, Derive)], [recipe.target])
    made = repr([each.formula for each in steps if isinstance(each, Derive)]).encode()
    return zlib.crc32(made) if steps else result.dataset.table.names.index(recipe.target)


def miss_cost(decision: Decision) -> float:
    """At the threshold t, Bayes' rule is indifferent if a miss costs (1 − t) / t false alarms."""
    threshold = min(max(decision.threshold or 0, 1e-3), 1 - 1e-3)
    return (1 - threshold) / threshold


@dataclass(frozen=True)
class Gap:
    """`lead` is above 0 where the second run does better, and `noise` is what luck may give."""

    first: float
    second: float
    lead: float
    noise: float

    @property
    def is_real(self) -> bool:
        return abs(self.lead) > self.noise


@dataclass(frozen=True)
class Comparison:
    paired: bool
    accuracy: Gap
    log_loss: Gap
    ranking: Gap | None
    # If either run has a threshold, and the other has none or the same.
    cost: Gap | None
    decision: Decision
    # Not where the thresholds differ, or neither run clearly beats always guessing.
    does_accuracy_count: bool

    @property
    def deciding(self) -> Gap | None:
        """The real gap for advice to follow: in the decisions, or else in what they rest on."""
        first = self.cost or (self.accuracy if self.does_accuracy_count else None)
        return next((x for x in (first, self.ranking, self.log_loss) if x and x.is_real), None)


def compare(first: Outcome, second: Outcome) -> Comparison:
    rows = first.rows if first.rows.are(second.rows) else None
    if rows and second.rows.size < rows.size:  # Only that one counts groups.
        rows = second.rows
    decision = first.decision if second.decision.threshold is None else second.decision
    ranking = cost = None
    if first.ranking and second.ranking:
        ranking = _gap(first.ranking, second.ranking, rows, _Z_STRICT)
    are_at_odds = None not in (first.decision.threshold, second.decision.threshold) and (
        first.decision != second.decision
    )
    if decision.threshold is not None and first.subject == second.subject and not are_at_odds:
        cost = _gap(first.cost(decision), second.cost(decision), rows, Z_95, -1)
    accuracy = (
        paired_accuracy(first.accuracy, second.accuracy, rows) if rows else _apart(first, second)
    )
    log_loss = _gap(first.log_loss, second.log_loss, rows, _Z_STRICT, -1)
    leader = second if accuracy.lead > 0 else first
    baseline = np.bincount(leader.rows.truth, leader.rows.each).max()
    counts = not are_at_odds and leader.accuracy.value - baseline > Z_95 * leader.accuracy.luck
    return Comparison(rows is not None, accuracy, log_loss, ranking, cost, decision, bool(counts))


def paired_accuracy(first: Measure, second: Measure, rows: TestedRows) -> Gap:
    """McNemar's test with its continuity correction: only rows where the two differ count."""
    gap = _gap(first, second, rows, Z_95)
    return Gap(gap.first, gap.second, gap.lead, gap.noise + 1 / rows.size)


def _gap(first: Measure, second: Measure, rows: TestedRows | None, z: float, sign: int = 1) -> Gap:
    """With the `rows` that both were tested on, if they share them."""
    luck = rows.luck(second.parts - first.parts) if rows else math.hypot(first.luck, second.luck)
    lead = round(sign * (second.value - first.value), 12)
    return Gap(first.value, second.value, lead, z * luck)


def _apart(first: Outcome, second: Outcome) -> Gap:
    """Newcombe's (1998) interval for a difference, from each side's Wilson interval."""
    reaches = []
    for side, each in zip(
        (1, 0), sorted((first, second), key=lambda x: x.accuracy.value), strict=True
    ):
        share, size = min(each.accuracy.value, 1), each.rows.size / (1 + each.rows.share_training)
        reaches.append(wilson_interval(share, size)[side] - share)
    values = first.accuracy.value, second.accuracy.value
    return Gap(*values, values[1] - values[0], math.hypot(*reaches))
