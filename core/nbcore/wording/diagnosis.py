"""What a test says about a condition, in a sentence and in whole numbers of people."""

from nbcore.bayes.figures import count_tree, shares
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Working
from nbcore.messages import quoted
from nbcore.wording.steps import in_words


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
