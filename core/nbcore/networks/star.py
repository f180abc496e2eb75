"""A Naive Bayes classifier as the network that it is: the class, with an arrow to each column."""

from collections.abc import Iterable

import numpy as np

from nbcore.likelihoods.categorical import Categorical
from nbcore.messages import Refusal, names
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.networks.network import Network, Node
from nbcore.networks.rows import normalized


def as_network(model: NaiveBayes) -> Network:
    """Observing a row's cells gives the class the posterior that the model gives it."""
    if model.recipe.tuned:
        raise Refusal(
            "A tuned model cannot be shown as a network, whose tables have no place for its "
            "weights. Train it in Textbook mode."
        )
    discrete = {n: each for n, each in model.likelihoods.items() if isinstance(each, Categorical)}
    if others := [name for name in model.likelihoods if name not in discrete]:
        raise Refusal(
            f"This model cannot be shown as a network, whose nodes each have a list of states: "
            f"{names(others)} {'is' if len(others) == 1 else 'are'} neither categorical nor "
            "Bernoulli. In Classify, leave such columns out or make them categorical, and train "
            "again."
        )
    target = model.recipe.target
    nodes = [Node(target, _on_one_line(model.classes), (), model.priors)]
    for name, likelihood in discrete.items():
        seen = np.flatnonzero(likelihood.table.seen)
        if len(seen):
            states = _on_one_line(likelihood.levels.texts[code] for code in seen.tolist())
            table = normalized(np.exp(likelihood.table.logs[:, seen]))
            nodes.append(Node(name, states, (target,), table))
    return Network(tuple(nodes), f"Naive Bayes for {target}")


def _on_one_line(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(label.split()) for label in labels)
