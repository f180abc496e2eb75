"""What the pages about a network open with: each a sentence, and a line to go under it."""

import math

from nbcore.bayes.table import BayesTable
from nbcore.formatting import UNDEFINED, percent
from nbcore.messages import counted, quoted
from nbcore.networks.independence import Independence
from nbcore.networks.network import Evidence, Node
from nbcore.networks.notation import assignments
from nbcore.networks.posteriors import Posteriors

Opening = tuple[str, str]
_NAME_LETTERS = 24


def chance_text(chance: float, is_exact: bool = True) -> str:
    """`28.4%`, with one more decimal near 0 and 1."""
    text = percent(chance, 2 if 0 < min(chance, 1 - chance) < 0.01 else 1)
    return text if is_exact else f"≈ {text}"


def change_text(change: float) -> str:
    """In percentage points.

    >>> change_text(0.283), change_text(-0.02), change_text(0.0), change_text(-0.00001)
    ('+28.3', '−2.0', 'none', '≈ 0')
    """
    if math.isnan(change):
        return UNDEFINED
    if abs(change) < 0.0005:
        return "≈ 0" if change else "none"
    return f"{100 * change:+.1f}".replace("-", "−")


def node_opening(node: Node) -> Opening:
    name = quoted(node.name, _NAME_LETTERS)
    if not node.parents:
        return f"{name} has no parents.", "So its table is one row: the chance of each state."
    whose = "state of the parent" if len(node.parents) == 1 else "combination of their states"
    return f"{name} has {counted(len(node.parents), 'parent')}.", f"Each {whose} has a row."


def posteriors_opening(posteriors: Posteriors) -> Opening:
    if posteriors.beliefs is None:
        return "No probabilities yet.", "Click a state to observe it."
    if not posteriors.evidence:
        return "Nothing is observed yet.", "These are the priors. Click a state to observe it."
    if posteriors.before is None:
        return (
            f"Given {counted(len(posteriors.evidence), 'observation')}.",
            "These are the posteriors.",
        )
    line = posteriors.largest_change
    if line is None:
        return "No other node moves.", "The evidence says nothing about them."
    name, state = posteriors.lines[line]
    now = chance_text(posteriors.chances[line], posteriors.is_exact)
    prior = chance_text(posteriors.priors[line])
    return (
        f"{quoted(name, _NAME_LETTERS)} is furthest from its prior.",
        f"{assignments({name: state})} is {now}, against {prior} with no evidence.",
    )


def independence_opening(answer: Independence) -> Opening:
    if not answer.independent:
        return "No: they can be dependent.", "A path between them is open."
    why = "Every path between them is blocked." if answer.paths else "No path joins them."
    return "Yes: they are independent.", why


def working_opening(table: BayesTable, evidence: Evidence) -> Opening:
    """About the state that gains most; or, if none does, the most probable one.

    It never says "rises", since the latest observation may just have lowered it.
    """
    pairs = list(zip(table.priors, table.posteriors, strict=True))
    row = max(range(len(pairs)), key=lambda at: (pairs[at][1] - pairs[at][0], pairs[at][1]))
    prior, posterior = (chance_text(float(each)) for each in pairs[row])
    if not evidence:
        return f"P({table.hypotheses[row]}) is {prior}.", "That is its prior: nothing is observed."
    return (
        f"{table.hypotheses[row]} is now {posterior}.",
        f"Given {assignments(evidence)}. With no evidence it is {prior}.",
    )


def estimate_opening(what: str, estimated: float, exact: float | None) -> Opening:
    sentence = f"P({what}) is about {chance_text(estimated)}."
    if exact is None:
        return sentence, "The network is too large for an exact answer."
    return sentence, f"The exact answer is {chance_text(exact)}."
