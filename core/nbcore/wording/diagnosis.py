"""What a test says about a condition, in a sentence and in whole numbers of people."""

from nbcore.bayes.figures import count_tree, shares
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Stage, Working
from nbcore.messages import quoted
from nbcore.wording.gloss import Gloss, worked_gloss
from nbcore.wording.steps import in_words


def question(table: BayesTable) -> str:
    outcome, condition = table.observations[0].name, table.hypotheses[0]
    return f"After a {outcome} test, how probable is {quoted(condition)}?"


def diagnosis_gloss(working: Working) -> Gloss:
    """The five steps in a test's own words, with the field that each number was typed in."""
    outcome = working.table.observations[0].name
    lines = (
        "Before the test",
        f"How often each tests {outcome}",
        "Both at once: prior × likelihood",
        f"Every way to test {outcome}",
        "Each joint's share of that total",
    )
    likelihoods = ("sensitivity", "1 − specificity")
    if outcome == "negative":
        likelihoods = ("1 − sensitivity", "specificity")
    sources = {Stage.PRIOR: ("prevalence", "1 − prevalence"), Stage.LIKELIHOOD: likelihoods}
    notes = {(row, stage): pair[row] for stage, pair in sources.items() for row in (0, 1)}
    return Gloss(lines, {**worked_gloss(working).notes, **notes})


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
