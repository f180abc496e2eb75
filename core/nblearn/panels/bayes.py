"""What every panel that is built on a Bayes table offers: its values, slips and figures."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import ClassVar

from nbcore.bayes.held_back import NOTHING, HeldBack
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import HYPOTHESES, Nouns, Stage, Working
from nblearn.panel import Makers, Panel
from nblearn.parts import Diagram, WorkedTable
from nblearn.values import Quantity, Slip, Value, amount, covers, probability

INVERTED = (
    "That is P(E | H), how probable the evidence is if the hypothesis holds. The question asks "
    "the other way round, for P(H | E)."
)
PRIOR_FORGOTTEN = (
    "The prior was forgotten: that weighs the likelihoods as if every hypothesis were equally "
    "probable to begin with. Multiply each by its prior first."
)
NOT_NORMALIZED = (
    "That is the joint, prior × likelihood, which is not normalized yet. Divide it by the sum "
    "of all the joints."
)
TIE = "a tie"


class BayesPanel(Panel):
    """A subclass sets `table` in `work`, and adds its own values to `table_values`."""

    table: BayesTable
    nouns: ClassVar[Nouns] = HYPOTHESES
    cases: ClassVar[str] = "cases"
    # For a value of the subclass's own, the one in the table that would give it away.
    reveals: ClassVar[Mapping[str, str]] = {}

    def table_values(self) -> dict[str, Value]:
        table = self.table
        # A likelihood in a table of logs may be a density, which is no probability.
        measure = probability if table.is_exact else amount
        forgot = "That adds the likelihoods. Multiply each by its prior first, and add the joints."
        # A learner divides these two as they are quoted, so they have the table's digits.
        digits = Working(table).digits
        normalizer = measure(table.normalizer, Slip(sum(table.likelihoods), forgot))
        values: dict[str, Value] = {
            "normalizer": replace(normalizer, digits=digits.normalizer),
            "map": winner(table.map),
            "ml": winner(table.ml),
        }
        for row, name in enumerate(table.hypotheses):
            n, prior, likelihood = row + 1, table.priors[row], table.likelihoods[row]
            factors = [each.likelihoods[row] for each in table.observations]
            joint = measure(
                table.joints[row],
                Slip(likelihood, "The prior was forgotten: that is the likelihood alone."),
                Slip(prior + likelihood, "That adds them. The joint is prior × likelihood."),
            )
            values |= {f"factor.{n}.{at}": measure(each) for at, each in enumerate(factors, 1)}
            values |= {
                f"name.{n}": name,
                f"prior.{n}": probability(prior),
                f"likelihood.{n}": measure(
                    likelihood,
                    Slip(sum(factors), "That adds them. For “this and that”, multiply."),
                    Slip(table.joints[row], "That is the joint. A likelihood has no prior in it."),
                ),
                f"joint.{n}": replace(joint, digits=digits.joint),
                f"posterior.{n}": posterior(table, row),
            }
        return values

    def makers(self) -> Makers:
        stages: Makers = {
            f"table.{stage.name.lower()}": partial(self._worked_table, stage) for stage in Stage
        }
        return stages | {
            "table": partial(self._worked_table, None),
            "bars": lambda: Diagram("bars", self._working()),
            "tree": lambda: Diagram("tree", self._working(), self.cases),
            "square": lambda: Diagram("square", self._working()),
        }

    def held_back(self, prefix: str = "") -> HeldBack:
        """What the open question hides. `prefix` starts the names of a second table's values."""
        twins = [twin for name, twin in self.reveals.items() if self.values.is_hidden(name)]
        hidden = [*self.values.hidden, *twins]
        if not hidden:
            return NOTHING

        def is_hidden(name: str) -> bool:
            return any(covers(family, prefix + name) for family in hidden)

        def rows(family: str) -> frozenset[int]:
            return frozenset(row for row in every if is_hidden(f"{family}.{row + 1}"))

        every = range(len(self.table.hypotheses))
        factors = product(every, range(len(self.table.observations)))
        return HeldBack(
            priors=rows("prior"),
            factors=frozenset(
                (row, at) for row, at in factors if is_hidden(f"factor.{row + 1}.{at + 1}")
            ),
            likelihoods=rows("likelihood"),
            joints=rows("joint"),
            normalizer=is_hidden("normalizer"),
            posteriors=rows("posterior"),
            ml=is_hidden("ml"),
            map=is_hidden("map"),
        )

    def _working(self, *, has_marks: bool = True) -> Working:
        return Working(
            self.table, nouns=self.nouns, has_marks=has_marks, held_back=self.held_back()
        )

    def _worked_table(self, stage: Stage | None) -> WorkedTable:
        return WorkedTable(self._working(has_marks=stage is None), stage)


def winner(best: tuple[str, ...]) -> str:
    return best[0] if len(best) == 1 else TIE


def posterior(table: BayesTable, row: int) -> Quantity:
    """One hypothesis's posterior, with what each of the usual mistakes would give instead."""
    likelihood, total, value = table.likelihoods[row], sum(table.likelihoods), table.posteriors[row]
    slips = [
        Slip(likelihood, INVERTED),
        Slip(likelihood / total if total else 0, PRIOR_FORGOTTEN),
        Slip(table.joints[row], NOT_NORMALIZED),
        Slip(table.priors[row], "That is the prior. The evidence has yet to be counted."),
        Slip(table.normalizer, "That is the normalizer, P(E). Divide the joint by it."),
        Slip(1 - value, "That is the probability that the hypothesis is false."),
    ]
    if total == 1:
        # Where the likelihoods add up to 1, the first two mistakes give the same number.
        slips[0] = Slip(likelihood, f"{INVERTED} Forgetting the prior gives this number too.")
    if not table.is_exact and sum(map(bool, table.joints)) > 1:
        value = min(value, 1 - 1e-10)  # A float rounds up to 1 long before its rivals are out.
    return probability(value, *slips)
