"""A network's structure and evidence, put into words and formulas."""

import math
from collections.abc import Iterable, Mapping

from nbcore.formatting import from_log
from nbcore.messages import counted
from nbcore.networks.network import Evidence, Network, Node

_MOST_ASSIGNMENTS = 8
_MOST_NAMED = 12


def assignments(states: Mapping[str, str]) -> str:
    """`Rain = yes, Cloudy = no`, cut short where there are many."""
    pairs = [f"{name} = {state}" for name, state in states.items()]
    hidden = len(pairs) - _MOST_ASSIGNMENTS
    return ", ".join(pairs[:_MOST_ASSIGNMENTS]) + (f" and {hidden:,} more" if hidden > 0 else "")


def probability_of(subject: str, given: str = "") -> str:
    return f"P({subject} | {given})" if given else f"P({subject})"


def term(node: Node, evidence: Evidence | None = None) -> str:
    """`P(Alarm | Burglary, Earthquake)`, with the observed states filled in."""
    seen = evidence or {}
    *parents, own = (f"{name} = {seen[name]}" if name in seen else name for name in node.family)
    return probability_of(own, ", ".join(parents))


def product(terms: Iterable[str]) -> str:
    return " × ".join(terms)


def factorisation(network: Network, most: int | None = None) -> str:
    """The joint as the product of the tables, in topological order, cut short after `most`."""
    shown = network.order[:most]
    terms = [term(network[name]) for name in shown]
    if left_out := len(network) - len(shown):
        terms.append(f"… ({left_out:,} more)")
    subject = f"all {len(network):,} nodes" if len(network) > _MOST_NAMED else ", ".join(shown)
    return f"{probability_of(subject)} = {product(terms)}"


def size_of(network: Network) -> str:
    return f"{counted(len(network), 'node')} and {counted(len(network.arrows), 'arrow')}"


def economy(network: Network) -> str:
    """The parameter count against the full table's."""
    full = network.joint_parameter_count
    shown = f"{full:,}" if full < 10**15 else f"about {from_log(math.log(full), 2)}"
    return (
        f"The tables need {counted(network.parameter_count, 'number')}. One full table of every "
        f"combination of states would need {shown}."
    )


def chance_of_evidence(log_evidence: float, is_exact: bool) -> str:
    return f"P(evidence) {'=' if is_exact else '≈'} {from_log(log_evidence, 6 if is_exact else 3)}"
