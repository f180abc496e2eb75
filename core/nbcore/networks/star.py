"""A Naive Bayes classifier as the network that it is: the class, with an arrow to each column."""

from collections.abc import Iterable

import numpy as np

from nbcore.messages import Refusal, names
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.networks.network import Network, Node
from nbcore.networks.rows import normalized


def as_network(model: NaiveBayes) -> Network:
    """Observing a row's cells gives the class the posterior that the model gives it."""
    causes, cures = [], []
    if others := unfit_columns(model):
        verb = "is" if len(others) == 1 else "are"
        causes.append(
            f"whose nodes each have a list of states: {names(others)} {verb} neither categorical "
            "nor Bernoulli"
        )
        cures.append("leave such columns out or make them categorical, ")
    if model.recipe.tuned:
        causes.insert(0, "whose tables have no place for a tuned model's weights")
        cures.insert(0, "choose Textbook mode, ")
    if causes:
        raise Refusal(
            f"This model cannot be shown as a network, {', and '.join(causes)}. "
            f"In Classify, {''.join(cures)}and train again."
        )
    target = model.recipe.target
    nodes = [Node(target, _on_one_line(model.classes), (), model.priors)]
    for term in model.terms:
        codes, labels = term.levels
        if labels:
            table = normalized(np.exp(term.likelihood.score(codes)))
            nodes.append(Node(term.name, _on_one_line(labels), (target,), table))
    return Network(tuple(nodes), f"Naive Bayes ({target})")


def unfit_columns(model: NaiveBayes) -> list[str]:
    """Those that cannot be nodes."""
    return [name for name, term in model.columns.items() if not term.domain.is_label]


def _on_one_line(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(label.split()) for label in labels)
