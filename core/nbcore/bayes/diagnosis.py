"""The commonest use of Bayes' rule: what the result of a test says about a condition."""

from dataclasses import dataclass, replace
from typing import Self

from nbcore.bayes.figures import count_tree, shares
from nbcore.bayes.probability import parse_probability
from nbcore.bayes.steps import in_words
from nbcore.bayes.styles import typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Working
from nbcore.messages import Refusal, quoted


@dataclass(frozen=True)
class Diagnosis:
    """A test and its result, as typed.

    >>> Diagnosis("sick", "1%", "90%", "90%", positive=True).solve().posteriors[0]
    Fraction(1, 12)
    """

    condition: str
    prevalence: str
    sensitivity: str
    specificity: str
    positive: bool = True

    @property
    def outcome(self) -> str:
        return "positive" if self.positive else "negative"

    def solve(self) -> BayesTable:
        """P(+ | condition) = sensitivity, and P(− | no condition) = specificity."""
        condition = self.condition.strip()
        if not condition:
            raise Refusal("The condition has no name. Type what the test looks for.")
        prevalence = parse_probability(self.prevalence, "the prevalence")
        sensitivity = parse_probability(self.sensitivity, "the sensitivity")
        specificity = parse_probability(self.specificity, "the specificity")
        priors = (prevalence, 1 - prevalence)
        likelihoods = (
            (sensitivity, 1 - specificity) if self.positive else (1 - sensitivity, specificity)
        )
        if not any(prior * each for prior, each in zip(priors, likelihoods, strict=True)):
            raise Refusal(
                f"With this prevalence, sensitivity and specificity nobody ever tests "
                f"{self.outcome}, so every hypothesis rules out the evidence. "
                "Move one of them away from 0% or 100%, or choose the other result."
            )
        return BayesTable((condition, f"not {condition}"), priors, [(self.outcome, likelihoods)])

    def chained(self) -> Self:
        """The same test again, starting from what this result has shown."""
        return replace(self, prevalence=typed_percentage(self.solve().posteriors[0]))


def verdict(working: Working) -> str:
    """The outcome of a diagnosis's table, in one sentence."""
    table = working.table
    prior, posterior = table.priors[0], table.posteriors[0]
    start = (
        f"After a {table.observations[0].name} test, "
        f"the probability of {quoted(table.hypotheses[0])}"
    )
    before, after = in_words(working.prior(0)), in_words(working.posterior(0))
    if posterior == prior:
        return f"{start} stays at {after}."
    return f"{start} {'rises' if posterior > prior else 'falls'} from {before} to {after}."


def in_people(table: BayesTable) -> str:
    """Why a diagnosis's table comes out as it does, told in whole numbers of people."""
    tree = count_tree(shares(Working(table), 2))
    if tree is None:
        return "This result is too rare to count, even among a trillion people."
    outcome, about = table.observations[0].name, "about " if tree.is_rounded else ""
    (having, lacking), (hits, false_hits) = tree.counts, tree.matching
    return (
        f"Picture {tree.population:,} people. Of the {having:,} with the condition, "
        f"{about}{hits:,} would test {outcome}. Of the {lacking:,} without it, "
        f"{about}{false_hits:,} would too. So of the {tree.total_matching:,} who test "
        f"{outcome}, the condition is present in {hits:,}."
    )
