"""What a rule of decision comes to on the tested rows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats
from nbcore.evaluation.gain_curves import Curve, Kind
from nbcore.evaluation.gains import Cut, Gains
from nbcore.evaluation.metrics import wilson_interval
from nbcore.evaluation.result import Evaluation
from nbcore.model.costs import Stakes
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.rule import Rule

# Posteriors are too sure for Bayes' rule if the mistakes cost so many times what they promise, by
# more than so many standard deviations, and another cut would have saved this share.
_BROKEN_PROMISE, _Z_SURE, _WORTH_SAVING = 1.25, 2.5, 0.05
# And too sure in a top list, if their mean is this far above the interval of its precision.
_OVERSTATED = 0.1
_ENOUGH_ROWS = 100


def own_rule(model: NaiveBayes) -> Rule:
    """If it names no class, the one to look for is the rarest that has enough rows to go by."""
    rule, counts = model.rule, model.class_counts
    if model.recipe.positive is None:
        at = np.where(counts < min(_ENOUGH_ROWS, counts.max()), np.inf, counts).argmin()
        rule = replace(rule, positive=model.classes[at])
    is_set = model.recipe.top or not model.decision.is_plain
    return rule if is_set else replace(rule, way="likeliest")


@dataclass(frozen=True, eq=False)
class Payoff:
    result: Evaluation
    # The result's own. In place of none, it is a top list of about as many rows as are positive.
    rule: Rule
    gains: Gains

    @classmethod
    def of(
        cls, result: Evaluation, rule: Rule | None = None, gains: Gains | None = None
    ) -> "Payoff":
        """Without the `gains` of the rule's class, it may have to sort the tested rows."""
        rule = rule or own_rule(result.model)
        gains = gains or result.gains(result.classes.index(rule.positive))
        if rule.top is None:
            usual = min(float(f"{gains.found[-1]:.1g}"), gains.rows[-1])
            rule = replace(rule, top=max(int(usual), 1))
        return cls(result, replace(rule, way="top") if rule.way == "likeliest" else rule, gains)

    def prepared(self) -> "Payoff":
        """With all that goes over every tested row worked out."""
        _ = self.cut, self.broken_promise, self.rule.way == "table" and self.plain_cost
        return self

    @cached_property
    def cut(self) -> Cut:
        if self.rule.way == "top":
            return self.gains.top(self.rule.top or 0)
        if self.takes_first_tests and self.rule.way != "table":
            threshold = self.result.model.decision.threshold
            return self.gains.reaching(0.5 if threshold is None else threshold)
        return Cut.of(self.result.matrix, self.gains.positive)

    @property
    def takes_first_tests(self) -> bool:
        """Whether the counts leave out some of the result's entries, or are a stand-in's."""
        return self.result.has_stand_in or self.result.held_out.has_repeats

    @property
    def can_be_judged(self) -> bool:
        """Only if the test had rows of the class, and others."""
        return 0 < self.cut.positives < self.cut.all_rows

    @property
    def stakes(self) -> Stakes | None:
        """What the outcome is priced by, if by anything but a table."""
        if self.rule.way == "table":
            return None
        return self.rule.stakes or (Stakes() if self.rule.way == "cost" else None)

    def curve(self, kind: Kind = "gain") -> Curve:
        return Curve.of(self.gains, kind, self.stakes or Stakes())

    @property
    def has_untested_rows(self) -> bool:
        """Whether ten folds would test the table's rows better: all of them, and each once."""
        result = self.result
        is_partial = result.held_out.has_repeats or not result.held_out.has_several_splits
        return result.scheme.is_random and is_partial and not result.has_stand_in

    @cached_property
    def cost(self) -> float | None:
        if self.rule.way == "table":
            return self.result.matrix.cost(self._prices)
        return self.cut.cost(self.stakes) if self.stakes else None

    @cached_property
    def plain_cost(self) -> float:
        """At the same prices, of taking the most probable class."""
        tested = self.result.held_out
        return tested.confusion(tested.posteriors.argmax(axis=1)).cost(self._prices)

    @cached_property
    def broken_promise(self) -> float | None:
        """The cost that the posteriors promise, if they are too sure for Bayes' rule to work."""
        result, tested, cost = self.result, self.result.held_out, self.cost
        if self.rule.way not in ("cost", "table") or not cost:
            return None
        if self.stakes:
            least = self.gains.cheapest(self.stakes).cost(self.stakes)
            if least > (1 - _WORTH_SAVING) * cost:
                return None
        prices = self._prices
        promised = np.einsum("ij,ji->i", tested.posteriors, prices[:, result.chosen])
        excess = prices[tested.truth, result.chosen] - promised
        mean = float(np.average(excess, weights=tested.weights))
        variance = np.average((excess - mean) ** 2, weights=tested.weights)
        actual = result.matrix.cost(prices)
        total = cost * (1 - mean * result.rows_tested / actual) if actual else cost
        is_clear = mean > _Z_SURE * math.sqrt(variance / tested.sample_size)
        return max(total, 0) if is_clear and cost > _BROKEN_PROMISE * total else None

    @property
    def overstated_precision(self) -> float | None:
        """The mean posterior in a top list, if far fewer of its rows are positive than that."""
        cut = self.cut
        if self.rule.way != "top" or not self.can_be_judged:
            return None
        claimed = self.gains.expected_in(cut.rows) / cut.rows
        return claimed if claimed > self.precision_interval[1] + _OVERSTATED else None

    @property
    def precision_interval(self) -> tuple[float, float]:
        """Of the share of the rows acted on that are positive, at 95%."""
        size = self.cut.effort * self.result.held_out.sample_size
        return wilson_interval(self.cut.precision, max(size, 1))

    @property
    def _prices(self) -> Floats:
        return self.result.model.decision.prices(len(self.result.classes))
