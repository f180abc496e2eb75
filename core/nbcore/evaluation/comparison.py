"""Whether one run beats another by more than luck: in accuracy, ranking, log-loss and cost."""

import math
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.metrics import Z_95, surprises, wilson_interval
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.tested_rows import TestedRows
from nbcore.model.costs import Stakes
from nbcore.model.decision import Decision
from nbcore.preparing.remaking import needed
from nbcore.preparing.steps import Derive
from nbcore.tables.table import Table

Unlikeness = Literal["file", "target", "rows", "classes", "weights", "groups"]
# Ranking and log-loss must pass a stricter test, since each further look is a chance to be fooled.
_Z_STRICT = 2.5
# Two models that are sure and right on every row differ steadily, by nothing that matters.
_LEAST_LOSS_GAP = 0.005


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
    # Tells one choice of rows from another. It is 0 for all of them.
    population: int
    is_weighted: bool


class Mistakes(NamedTuple):
    """Each wrong answer that a row got: its place among the `TestedRows`, and its share of all."""

    places: Ints
    answers: Ints
    shares: Floats

    @classmethod
    def of(cls, tested: HeldOutPredictions, chosen: Ints, rows: TestedRows) -> "Mistakes":
        wrong, size, times = chosen != tested.truth, len(tested.classes), tested.times
        keys = np.searchsorted(rows.rows, tested.rows[wrong]) * size + chosen[wrong]
        keys, which = np.unique(keys, return_inverse=True)
        shares = np.bincount(which, times[wrong]) / times.sum()
        return cls((keys // size).astype(np.int32), (keys % size).astype(np.int16), shares)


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
    # Only past two classes. Of two, a wrong answer can only be the other.
    mistakes: Mistakes | None = None

    @classmethod
    def of(cls, result: Evaluation) -> "Outcome":
        assessment, decision = result.assessment, result.model.decision
        tested, rows, ranking = assessment.tested, assessment.rows, assessment.ranking
        reading, target = tested.table.reading, _target_key(result)
        table = reading.path or tested.table.name
        kept, is_weighted = _population_key(tested.table), tested.weights is not None
        subject = Subject(table, reading.sheet, target, result.classes, kept, is_weighted)
        chosen, times = decision.choose(tested.posteriors), tested.times
        accuracy, log_loss = (
            Measure.of(assessment.by_row(values * times / times.sum()), rows)
            for values in (chosen == tested.truth, surprises(tested.posteriors, tested.truth))
        )
        is_ranked = not math.isnan(ranking.auc)
        order = Measure.of(ranking.placements, rows, ranking.shares) if is_ranked else None
        mistakes = Mistakes.of(tested, chosen, rows) if len(tested.classes) > 2 else None
        rows = replace(rows, rows=tested.table.source_rows(rows.rows).astype(np.int32))
        return cls(
            subject, decision, rows, accuracy, log_loss, order, result.has_stand_in, mistakes
        )

    def cost(self, decision: Decision) -> Measure | None:
        """For each row: its own answers, at the prices that `decision` has or implies."""
        rows, size, mistakes = self.rows, len(self.subject.classes), self.mistakes
        if size == 2:
            wrong = np.maximum(rows.each - self.accuracy.parts, 0)
            mistakes = Mistakes(np.arange(len(wrong)), 1 - rows.truth, wrong)
        if mistakes is None:
            return None
        if not decision.has_costs:
            decision = replace(decision, stakes=Stakes(miss=miss_cost(decision)))
        prices = decision.prices(size)[rows.truth[mistakes.places], mistakes.answers]
        parts = np.bincount(mistakes.places, prices * mistakes.shares, len(rows.rows))
        return Measure.of(parts.astype(float), rows)

    def is_like(self, other: "Outcome") -> bool:
        """Whether their scores may be compared."""
        return self.unlikeness(other) is None

    def unlikeness(self, other: "Outcome") -> Unlikeness | None:
        """The first cause why not. A test that keeps groups together is harder."""
        own, others = self.subject, other.subject
        causes: dict[Unlikeness, bool] = {
            "file": (own.table, own.sheet) != (others.table, others.sheet),
            "target": own.target != others.target,
            "rows": own.population != others.population,
            "classes": own.classes != others.classes,
            "weights": own.is_weighted != others.is_weighted,
            "groups": (self.rows.groups is None) != (other.rows.groups is None),
        }
        return next((cause for cause, holds in causes.items() if holds), None)


def _target_key(result: Evaluation) -> int:
    recipe = result.model.recipe
    steps = needed([each for each in recipe.steps if isinstance(each, Derive)], [recipe.target])
    made = repr([each.formula for each in steps if isinstance(each, Derive)]).encode()
    return zlib.crc32(made) if steps else result.dataset.table.names.index(recipe.target)


def _population_key(table: Table) -> int:
    if len(table) == len(table.source):
        return 0
    return zlib.crc32(table.source_rows(np.arange(len(table))).astype("<i8").tobytes())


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
    # At the prices of `decision`, unless it has none, or the two runs' rules are at odds.
    cost: Gap | None
    decision: Decision
    # Not where the rules are at odds, or neither run clearly beats always guessing.
    does_accuracy_count: bool
    are_at_odds: bool

    @property
    def deciding(self) -> Gap | None:
        """The real gap for advice to follow: in the decisions, or else in what they rest on."""
        first = self.cost or (self.accuracy if self.does_accuracy_count else None)
        return next((x for x in (first, self.ranking, self.log_loss) if x and x.is_real), None)

    @property
    def lead(self) -> int:
        """1 if the second really does better, −1 if really worse, and else 0."""
        return int(np.sign(self.deciding.lead)) if self.deciding else 0

    @property
    def is_second_better(self) -> bool | None:
        """None, if neither is clearly better."""
        return self.deciding.lead > 0 if self.deciding else None

    @property
    def is_mixed(self) -> bool:
        """Whether another real gap goes against the deciding one. Cost takes accuracy's place."""
        gaps = self.cost or self.accuracy, self.ranking, self.log_loss
        return any(each and each.is_real and each.lead * self.lead < 0 for each in gaps)


def compare(first: Outcome, second: Outcome) -> Comparison:
    rows = first.rows if first.rows.are(second.rows) else None
    if rows and second.rows.size < rows.size:  # Only that one counts groups.
        rows = second.rows
    decision, are_at_odds = _common_rule(first.decision, second.decision)
    ranking = cost = None
    if first.ranking and second.ranking:
        ranking = _gap(first.ranking, second.ranking, rows, _Z_STRICT)
    if not (decision.is_plain or are_at_odds) and first.subject == second.subject:
        costs = first.cost(decision), second.cost(decision)
        cost = _gap(costs[0], costs[1], rows, Z_95, -1) if costs[0] and costs[1] else None
    accuracy = (
        paired_accuracy(first.accuracy, second.accuracy, rows) if rows else _apart(first, second)
    )
    log_loss = _gap(first.log_loss, second.log_loss, rows, _Z_STRICT, -1)
    log_loss = replace(log_loss, noise=max(log_loss.noise, _LEAST_LOSS_GAP))
    leader = second if accuracy.lead > 0 else first
    baseline = np.bincount(leader.rows.truth, leader.rows.each).max()
    counts = not are_at_odds and leader.accuracy.value - baseline > Z_95 * leader.accuracy.luck
    return Comparison(
        rows is not None, accuracy, log_loss, ranking, cost, decision, bool(counts), are_at_odds
    )


def _common_rule(first: Decision, second: Decision) -> tuple[Decision, bool]:
    """The one that says more of what mistakes cost; and whether the other says as much against it.

    Costs that were given say more than a threshold, which only implies some.
    """
    said = [each.has_costs + (not each.is_plain) for each in (first, second)]
    if said[0] != said[1] or first.is_plain:
        return second if said[1] > said[0] else first, False
    aims = [(0 if x.table else x.positive, x.threshold, x.table) for x in (first, second)]
    return second, aims[0] != aims[1]


def paired_accuracy(first: Measure, second: Measure, rows: TestedRows) -> Gap:
    """McNemar's test with its continuity correction: only rows where the two differ count."""
    gap = _gap(first, second, rows, Z_95)
    return replace(gap, noise=gap.noise + 1 / rows.size)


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
