"""A Bayes table as it is shown: its columns, the text of each cell, and its marks."""

import math
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest

from nbcore.bayes.digits import Digits, digits_for
from nbcore.bayes.formula import subscripted
from nbcore.bayes.held_back import NOTHING, HeldBack
from nbcore.bayes.styles import DIGITS, Shown, Style, is_short, show, show_from_log, show_log
from nbcore.bayes.table import BayesTable, Number
from nbcore.formatting import term_note
from nbcore.messages import names

# A float holds e to the power of about ±708 at full precision.
LARGEST_FLOAT_LOG = 700
UNKNOWN = Shown("?")
# The rows that get a line of their own in each step.
MOST_WORKED = 12


class Stage(IntEnum):
    """The stages of Bayes' rule, in the order in which they are worked out."""

    PRIOR = 0
    LIKELIHOOD = 1
    JOINT = 2
    NORMALIZER = 3
    POSTERIOR = 4


class Highlight(Enum):
    """What a cell is to the current step."""

    PLAIN = auto()
    USED = auto()
    WORKED_OUT = auto()
    TO_COME = auto()


@dataclass(frozen=True)
class Nouns:
    """What the table's rows and its pieces of evidence are called."""

    hypothesis: str = "hypothesis"
    observation: str = "observation"


HYPOTHESES = Nouns()
CLASSES = Nouns("class", "column")


@dataclass(frozen=True)
class Column:
    """`observation` is an index, and None for the likelihood of all the evidence together."""

    stage: Stage
    title: str
    symbol: str
    observation: int | None = None
    # Such as `weight 0.50`, for a factor of a tuned model.
    note: str = ""


@dataclass(frozen=True)
class Working:
    table: BayesTable
    style: Style = Style.DECIMALS
    nouns: Nouns = HYPOTHESES
    has_marks: bool = True
    # From a tuned model: each observation's weight, where it has one.
    weights: tuple[float | None, ...] = ()
    # Likewise, the places of those that read several columns at once.
    not_naive: tuple[int, ...] = ()
    # What shows as ?, along with its consequences.
    held_back: HeldBack = NOTHING
    # Fractions as they were counted, such as 3/9, for the style of fractions: one for each row,
    # and for each observation one for each row. An empty one leaves the number in lowest terms.
    prior_texts: tuple[str, ...] = ()
    factor_texts: tuple[tuple[str, ...], ...] = ()

    @cached_property
    def unknown(self) -> HeldBack:
        """All that shows as ?."""
        return self.held_back.with_consequences(self.table)

    @cached_property
    def in_logs(self) -> bool:
        """Whether the products would not fit in a float, so that sums of logs are shown."""
        table = self.table
        if table.is_exact:
            return False
        factors = (log for each in table.observations for log in each.log_likelihoods)
        logs = (*table.log_joints, *table.log_likelihoods, *factors)
        return any(LARGEST_FLOAT_LOG < abs(log) < math.inf for log in logs)

    @cached_property
    def has_density(self) -> bool:
        """Whether some likelihood is a curve's height, and so no probability, even below 1."""
        return any(each.is_density for each in self.table.observations)

    @property
    def is_tuned(self) -> bool:
        return any(weight is not None for weight in self.weights)

    @property
    def is_countable(self) -> bool:
        """Whether each joint is a share of all cases, so that it can be told in people."""
        return not self.has_density and not self.is_tuned

    @property
    def ruled_out(self) -> bool:
        return self.table.ruled_out

    @cached_property
    def ranking(self) -> list[int]:
        """The rows, from the most probable to the least; in order, if that is held back."""
        return list(range(len(self.table.hypotheses))) if self.unknown.map else self._by_joint

    @cached_property
    def digits(self) -> Digits:
        """Enough for the working to check on a pocket calculator."""
        if self.ruled_out:
            return Digits()
        shown = {row: self._posterior(row, Style.DECIMALS) for row in self._by_joint[:MOST_WORKED]}
        return digits_for(self.table, shown, in_logs=self.in_logs)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """Prior, each observation if there are several, likelihood, joint and posterior."""
        ln = "ln " if self.in_logs else ""
        seen = self.table.observations
        symbols = (f"{ln}P({subscripted('e', at + 1)} | H)" for at in range(len(seen)))
        factors = [
            Column(Stage.LIKELIHOOD, each.name, symbol, at, term_note(weight, at in self.not_naive))
            for at, (each, symbol, weight) in enumerate(zip_longest(seen, symbols, self.weights))
        ]
        only = 0 if len(seen) == 1 else None
        likelihood, joint = ("Log likelihood", "Log joint") if ln else ("Likelihood", "Joint")
        return (
            Column(Stage.PRIOR, "Prior", "P(H)"),
            *(factors if len(seen) > 1 else ()),
            Column(Stage.LIKELIHOOD, likelihood, f"{ln}P(E | H)", only),
            Column(Stage.JOINT, joint, f"{ln}P(H, E)"),
            Column(Stage.POSTERIOR, "Posterior", "P(H | E)"),
        )

    @property
    def normalizer_title(self) -> str:
        return "Log normalizer" if self.in_logs else "Normalizer"

    def cell(self, row: int, column: Column) -> Shown:
        if column.observation is not None:
            shown = self.factor(row, column.observation)
            is_silent = self.table.observations[column.observation].says_nothing
            return Shown("ln 1 = 0") if self.in_logs and is_silent and shown != UNKNOWN else shown
        return {
            Stage.PRIOR: self.prior,
            Stage.LIKELIHOOD: self.likelihood,
            Stage.JOINT: self.joint,
            Stage.POSTERIOR: self.posterior,
        }[column.stage](row)

    def mark(self, row: int, column: Column) -> str:
        """`ML` beside the largest likelihood, `MAP` beside the largest posterior, else nothing."""
        if not self.has_marks:
            return ""
        name = self.table.hypotheses[row]
        if column == self.columns[-3] and name in self._ml:
            return "ML"
        return "MAP" if column.stage is Stage.POSTERIOR and name in self._map else ""

    def prior(self, row: int, digits: int = 0) -> Shown:
        """`digits`, here and below, are in place of the table's own."""
        if row in self.unknown.priors:
            return UNKNOWN
        counted = self._as_counted(self.prior_texts, row)
        return counted or show(self.table.priors[row], self.style, digits or self.digits.prior)

    def factor(self, row: int, observation: int) -> Shown:
        if (row, observation) in self.unknown.factors:
            return UNKNOWN
        seen = self.table.observations[observation]
        texts = self.factor_texts[observation] if self.factor_texts else ()
        if counted := self._as_counted(texts, row):
            return counted
        if seen.says_nothing and not self.in_logs:
            return Shown("1")
        return self._measure(seen.likelihoods[row], seen.log_likelihoods[row], self.digits.factor)

    def likelihood(self, row: int) -> Shown:
        if len(self.table.observations) == 1:
            return self.factor(row, 0)
        if row in self.unknown.likelihoods:
            return UNKNOWN
        table = self.table
        return self._measure(
            table.likelihoods[row], table.log_likelihoods[row], self.digits.likelihood
        )

    def joint(self, row: int, digits: int = 0) -> Shown:
        if row in self.unknown.joints:
            return UNKNOWN
        digits = digits or self.digits.joint
        return self._measure(self.table.joints[row], self.table.log_joints[row], digits)

    def normalizer(self, digits: int = 0) -> Shown:
        if self.unknown.normalizer:
            return UNKNOWN
        digits = digits or self.digits.normalizer
        return self._measure(self.table.normalizer, self.table.log_normalizer, digits)

    def posterior(self, row: int, digits: int = DIGITS) -> Shown:
        is_unknown = row in self.unknown.posteriors
        return UNKNOWN if is_unknown else self._posterior(row, self.style, digits)

    def remarks(self) -> list[str]:
        """What a reader must know to take the numbers rightly."""
        remarks = []
        if self.in_logs:
            remarks.append(
                "These products are beyond a computer's numbers (they would underflow or "
                "overflow), so their natural logs, ln, are added instead."
            )
        if self.has_density:
            remarks.append(self._density_remark())
        if count := len(self.not_naive):
            which = (
                "One factor is not naive: it"
                if count == 1
                else f"{count} factors are not naive: each"
            )
            remarks.append(f"{which} reads several columns at once.")
        if self.style is Style.FRACTIONS and self._has_long_fraction():
            remarks.append("Fractions too long to read are shown as decimals.")
        return remarks

    @cached_property
    def _ml(self) -> tuple[str, ...]:
        return () if self.ruled_out or self.unknown.ml else self.table.ml

    @cached_property
    def _map(self) -> tuple[str, ...]:
        return () if self.unknown.map else self.table.map

    @cached_property
    def _by_joint(self) -> list[int]:
        logs = self.table.log_joints
        return sorted(range(len(logs)), key=lambda row: -logs[row])

    def _posterior(self, row: int, style: Style, digits: int = DIGITS) -> Shown:
        table = self.table
        if table.is_exact or self.ruled_out:
            return show(table.posteriors[row], style, digits)
        if table.posteriors[row] < 1e-300:
            return show_from_log(table.log_joints[row] - table.log_normalizer, style, digits)
        has_rival = any(table.log_joints[rival] > -math.inf for rival in self._by_joint[1:2])
        # A float rounds up to 1 long before its rivals are truly ruled out.
        return show(min(table.posteriors[row], 1 - 1e-10 if has_rival else 1.0), style, digits)

    def _as_counted(self, texts: tuple[str, ...], row: int) -> Shown | None:
        is_wanted = self.style is Style.FRACTIONS and self.table.is_exact
        return Shown(texts[row]) if is_wanted and texts and texts[row] else None

    def _density_remark(self) -> str:
        if self.is_tuned:
            above = "A log likelihood above 0" if self.in_logs else "A likelihood above 1"
            return (
                f"{above} comes from a density, or from Tuned mode's correction: it is a factor, "
                "not a probability."
            )
        measured = [each.name for each in self.table.observations if each.is_density]
        return (
            f"For {names(measured, 2)}, the likelihood is a density: a curve's height, not a "
            "probability. It may be above 1, and only how the heights compare matters."
        )

    def _measure(self, value: Number, log: float, digits: int) -> Shown:
        """In a log table these may be densities, even below 1, so they are never percentages."""
        if self.in_logs:
            return show_log(log, digits)
        return show(value, self.style if self.table.is_exact else Style.DECIMALS, digits)

    def _has_long_fraction(self) -> bool:
        values = (*self.table.joints, *self.table.posteriors, self.table.normalizer)
        return any(isinstance(each, Fraction) and not is_short(each) for each in values)
