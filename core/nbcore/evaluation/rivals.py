"""How a result stands beside the other mode, logistic regression and a forest, on its splits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from nbcore.arrays import Floats, divided
from nbcore.evaluation.assessment import Assessment
from nbcore.evaluation.comparison import Comparison, Outcome, compare
from nbcore.evaluation.evaluate import other_mode
from nbcore.evaluation.gains import Cut
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.yardsticks import process
from nbcore.evaluation.yardsticks.cells import cells_of, splits_of, weights_of
from nbcore.evaluation.yardsticks.task import RIVALS, Rival, Solver, Task
from nbcore.messages import Refusal
from nbcore.model.priors import priors_for
from nbcore.progress import Progress, nth_of, stage, unwatched

TEXTBOOK, TUNED = "textbook", "tuned"
NAMES = (TEXTBOOK, TUNED, *RIVALS)
# An assessment scores a smaller posterior again, by Naive Bayes.
_LEAST_POSTERIOR = 1e-250


@dataclass(frozen=True, eq=False)
class Standing:
    """One model's figures, under the result's rule of decision. `auc` is NaN if undefined."""

    name: str
    accuracy: float
    auc: float
    log_loss: float
    interval: tuple[float, float] = field(repr=False)
    # As an Evaluation's.
    cost: float | None = field(repr=False)
    top: Cut | None = field(repr=False)
    outcome: Outcome = field(repr=False)
    # With the result as the first. None for the result itself.
    comparison: Comparison | None = field(repr=False)

    @property
    def lead(self) -> int:
        """1 if it really does better than the result, −1 if really worse, and else 0."""
        return self.comparison.lead if self.comparison else 0

    def against(self, other: "Standing") -> Comparison:
        return compare(other.outcome, self.outcome)

    def lead_over(self, other: "Standing") -> int:
        return self.against(other).lead


@dataclass(frozen=True, eq=False, repr=False)
class Standings:
    """What `rivals` gives. `rows` has a `Standing` for each model, the result's own included.

    Each has a `name`, `accuracy`, `auc`, `log_loss` and `lead`, which is 1 or −1 where the model
    really does better or worse than the result, and 0 where the gap could be luck.

    >>> import nbcore
    >>> standings = Standings(nbcore.evaluate("penguins.csv", "species"))
    >>> standings.own.name, standings.waiting
    ('textbook', ['tuned', 'logistic regression', 'random forest'])
    """

    result: Evaluation
    # In the other mode, and perhaps under an earlier rule.
    other: Evaluation | None = None
    # Each rival's, for the entries that judge the result.
    assessments: Mapping[str, Assessment] = field(default_factory=dict)
    # Why a model could not be tested.
    refusals: Mapping[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Standings({', '.join(self.tested)})"

    @property
    def own_name(self) -> str:
        return NAMES[self.result.model.recipe.tuned]

    @property
    def other_name(self) -> str:
        return NAMES[not self.result.model.recipe.tuned]

    @property
    def tested(self) -> list[str]:
        found = {self.own_name, *([self.other_name] if self.other else []), *self.assessments}
        return [name for name in NAMES if name in found]

    @property
    def waiting(self) -> list[str]:
        """The models that are still to be tested."""
        return [name for name in NAMES if name not in (*self.tested, *self.refusals)]

    @property
    def held_out(self) -> list[HeldOutPredictions]:
        """Each tested model's posteriors."""
        own = (each.held_out for each in (self.result, self.other) if each)
        return [*own, *(each.tested for each in self.assessments.values())]

    def following(self, result: Evaluation) -> Self | None:
        """For the same test under another rule, or in the other mode; None for any other."""
        if result is self.result:
            return self
        if result.held_out is self.result.held_out:
            return replace(self, result=result)
        if self.other and result.held_out is self.other.held_out:
            return replace(self, result=result, other=self.result)
        return None

    def with_rival(self, name: str, posteriors: Floats) -> Self:
        result = self.result
        floored = np.maximum(posteriors, _LEAST_POSTERIOR)
        tested = replace(result.assessment.tested, posteriors=floored)
        assessment = Assessment(result.dataset, tested, result.model, result.scheme.is_random)
        return replace(self, assessments={**self.assessments, name: assessment})

    @cached_property
    def other_result(self) -> Evaluation | None:
        """The other mode's, under the present rule."""
        other, own = self.other, self.result.model
        if other is None or own.rule == other.model.rule:
            return other
        decided = other.decided(own.rule)
        return replace(decided, is_threshold_tuned=self.result.is_threshold_tuned)

    @cached_property
    def rows(self) -> tuple[Standing, ...]:
        """In the order of `NAMES`. This goes over every tested row, but fits nothing."""
        result, first = self.result, Outcome.of(self.result)
        found = {self.own_name: result, self.other_name: self.other_result}
        for name, assessment in self.assessments.items():
            found[name] = replace(result, held_out=assessment.tested, assessment=assessment)
        return tuple(self._row(name, each, first) for name in NAMES if (each := found.get(name)))

    def prepare(self) -> None:
        """Works out what goes over every tested row, so that no view has to."""
        _ = self.rows

    def row(self, name: str) -> Standing | None:
        return next((each for each in self.rows if each.name == name), None)

    @property
    def own(self) -> Standing:
        return next(each for each in self.rows if each.comparison is None)

    @property
    def baseline(self) -> float:
        return self.result.judged_matrix.baseline

    @property
    def guessing_cost(self) -> float:
        return self.result.cheapest_guess[1]

    def _row(self, name: str, each: Evaluation, first: Outcome) -> Standing:
        result, matrix, decision = self.result, each.judged_matrix, each.model.decision
        outcome = first if each is result else Outcome.of(each)
        cost = matrix.cost(decision.prices(len(each.classes))) if decision.has_costs else None
        return Standing(
            name,
            matrix.accuracy,
            each.mean_auc,
            outcome.log_loss.value,
            result.assessment.interval(matrix.accuracy, decision),
            # The folds that stand in for leave-one-out test each row several times.
            cost and cost * (result.rows_tested / matrix.total),
            None if result.has_stand_in else each.top,
            outcome,
            None if each is result else compare(first, outcome),
        )


def rivals(result: Evaluation, smoothing: float = 1.0, progress: Progress = unwatched) -> Standings:
    """Tests the other mode, logistic regression and a random forest on the splits of `result`.

    `smoothing` is for the textbook model, if the result is tuned. Gives `Standings`.

    >>> import nbcore
    >>> forest = rivals(nbcore.evaluate("penguins.csv", "species")).row("random forest")
    >>> forest.accuracy > 0.95, forest.lead
    (True, 0)
    """
    if not isinstance(result, Evaluation):
        raise TypeError(f"result must be what evaluate gave, not {result!r}")
    return completed(Standings(result), smoothing, progress)


def completed(standings: Standings, smoothing: float, progress: Progress = unwatched) -> Standings:
    return [standings, *filled_in(standings, smoothing, progress)][-1]


def filled_in(
    standings: Standings, smoothing: float, progress: Progress, is_apart: bool = False
) -> Iterator[Standings]:
    """With one more model each time. `is_apart` gives the rivals a process of their own."""
    result, waiting, solve = standings.result, standings.waiting, None
    with process.apart() if is_apart else process.here() as workshop:
        for at, name in enumerate(waiting):
            part = nth_of(progress, at, len(waiting))
            try:
                if name in RIVALS:
                    solve = solve or workshop(cells_of(result, stage(part, 0, 0)))
                    standings = standings.with_rival(name, _posteriors(result, name, solve, part))
                else:
                    other = other_mode(result, smoothing, stage(part, 0, 0.9))
                    other.prepare(stage(part, 0.9, 1))
                    standings = replace(standings, other=other)
            except Refusal as refusal:
                standings = replace(standings, refusals={**standings.refusals, name: str(refusal)})
            yield standings


def _posteriors(result: Evaluation, rival: Rival, solve: Solver, progress: Progress) -> Floats:
    dataset, tested = result.dataset, result.assessment.tested
    has_counts, size = dataset.rows.has_counts, len(dataset.classes)
    posteriors = np.zeros(tested.posteriors.shape)
    for at, (rows, test, entries) in enumerate(splits_of(result)):
        weights, part = weights_of(rows, has_counts), nth_of(progress, at, tested.splits[-1] + 1)
        part(0)
        task = Task(rival, rows.positions, rows.truth, weights, has_counts, size, test)
        chances = solve(task, part)
        if dataset.fixed_priors is not None:
            # A rival learns the classes' shares as its priors. Bayes' rule puts the user's in.
            priors = priors_for(rows.class_counts, dataset.fixed_priors)
            chances = np.maximum(chances, _LEAST_POSTERIOR) * divided(priors, rows.class_shares)
            chances /= chances.sum(axis=1, keepdims=True)
        posteriors[entries, :size] = chances
    return posteriors
