"""Runs side by side, all measured for one positive class and at one set of prices."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

import numpy as np

from nbcore.evaluation.comparison import Gap, Outcome, compare
from nbcore.evaluation.metrics import Z_95
from nbcore.evaluation.run_scores import RunScores
from nbcore.model.decision import Decision

Criterion = Literal["accuracy", "balanced", "auc", "log_loss", "precision", "recall", "f1", "cost"]
_LESS_IS_BETTER = ("log_loss", "cost")
# Scores that agree to so many places are equal.
_PLACES = 9


class Entrant(NamedTuple):
    outcome: Outcome
    card: RunScores
    # Not if its columns are known to have been picked with the test rows in sight.
    is_honest: bool = True


@dataclass(frozen=True, eq=False)
class Leaderboard:
    """The `anchor` says which class is the positive one, and which tests can be ranked."""

    entrants: Sequence[Entrant]
    anchor: Entrant

    @property
    def positive(self) -> str:
        return self.anchor.outcome.subject.classes[self.anchor.card.positive]

    @cached_property
    def ranked(self) -> list[int]:
        own = self.anchor.outcome
        return [at for at, x in enumerate(self.entrants) if x.is_honest and x.outcome.is_like(own)]

    @property
    def pricing(self) -> Decision | None:
        """The anchor's costs, if it decides by any."""
        decision = self.anchor.outcome.decision
        return decision if decision.has_costs else None

    @property
    def criteria(self) -> list[Criterion]:
        return [each for each in get_args(Criterion) if each != "cost" or self.pricing]

    @property
    def usual_criterion(self) -> Criterion:
        """Accuracy says little until some run clearly beats always guessing."""
        if self.pricing:
            return "cost"
        runs = (self.entrants[at] for at in self.ranked)
        is_telling = any(
            card.matrix.accuracy - card.matrix.baseline > Z_95 * outcome.accuracy.luck
            for outcome, card, _ in runs
        )
        return "accuracy" if is_telling or not self.best("auc") else "auc"

    def value(self, at: int, criterion: Criterion) -> float:
        """NaN where it is undefined. The cost is for each row, since tests differ in size."""
        return self._values[at][criterion]

    def order(self, criterion: Criterion) -> list[int]:
        """The best first; then those with no score, and those that are not ranked."""
        places = range(len(self.entrants))
        return sorted(places, key=lambda at: (at not in self.ranked, self._loss(at, criterion)))

    def best(self, criterion: Criterion) -> list[int]:
        """All the ranked runs that share the best score."""
        losses = {at: self._loss(at, criterion) for at in self.ranked}
        least = min(losses.values(), default=math.inf)
        return [at for at, each in losses.items() if each == least < math.inf]

    def gap(self, first: int, second: int, criterion: Criterion) -> Gap | None:
        """None for a criterion that has no test of its gaps."""
        found = compare(self.entrants[first].outcome, self.entrants[second].outcome)
        cost = found.cost if found.decision == self.pricing else None
        gaps = {"accuracy": found.accuracy, "auc": found.ranking, "log_loss": found.log_loss}
        return cost if criterion == "cost" else gaps.get(criterion)

    def positive_of(self, at: int) -> int | None:
        """Its place among that run's own classes."""
        classes = self.entrants[at].outcome.subject.classes
        return classes.index(self.positive) if self.positive in classes else None

    def _loss(self, at: int, criterion: Criterion) -> float:
        value = round(self.value(at, criterion), _PLACES)
        return math.inf if math.isnan(value) else value if criterion in _LESS_IS_BETTER else -value

    @cached_property
    def _values(self) -> list[dict[Criterion, float]]:
        return list(map(self._measured, range(len(self.entrants))))

    def _measured(self, at: int) -> dict[Criterion, float]:
        (outcome, card, _), positive = self.entrants[at], self.positive_of(at)
        matrix, classes = card.matrix, outcome.subject.classes
        found: dict[Criterion, float] = dict.fromkeys(get_args(Criterion), math.nan)
        found |= {"accuracy": matrix.accuracy, "auc": card.auc, "log_loss": card.log_loss}
        if np.all(matrix.support):
            found["balanced"] = matrix.balanced_accuracy
        if positive is not None:
            found["precision"], found["recall"], found["f1"] = (
                float(each[positive]) for each in (matrix.precision, matrix.recall, matrix.f1)
            )
        if outcome.decision == self.pricing and classes == self.anchor.outcome.subject.classes:
            found["cost"] = matrix.cost(self.pricing.prices(len(classes))) / matrix.total
        return found
