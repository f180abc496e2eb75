"""Exact inference: every marginal, from two passes over a junction tree.

The tree's cliques are those of an elimination order. The pass towards the root works in logs, so
that no amount of evidence underflows, and leaves in each clique P(its variable | the rest of it,
evidence). The pass back multiplies these conditionals out.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from nbcore.arrays import Floats
from nbcore.bayes.normalize import normalize
from nbcore.messages import Refusal
from nbcore.networks import limits
from nbcore.networks.elimination import Plan, plan_elimination
from nbcore.networks.factors import Factor
from nbcore.networks.network import Evidence, Network, Node
from nbcore.networks.notation import assignments
from nbcore.progress import Progress, nth_of, stage, unwatched, watched

# Parts are worked one after another, so these bound the time and not the memory.
_MOST_NODES_IN_PARTS = 50_000
_MOST_CELLS_IN_PARTS = 5 * limits.EXACT_CELLS


class ImpossibleEvidence(Refusal):
    def __init__(self, evidence: Evidence) -> None:
        super().__init__(
            f"The evidence {assignments(evidence)} is impossible: the network's tables give it "
            "probability 0. Change an observation, or a 0 in the tables."
        )


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This network is too large for exact inference: its nodes are so interlinked that "
            f"the working would hold over {limits.EXACT_CELLS:,} numbers. Estimate by sampling."
        )


@dataclass(frozen=True, eq=False)
class Beliefs:
    """P(node | evidence) for every node, in the order of its states, and ln P(evidence)."""

    marginals: Mapping[str, Floats]
    log_evidence: float
    is_exact: bool = True

    @property
    def probability_of_evidence(self) -> float:
        return math.exp(self.log_evidence)


def infer(network: Network, evidence: Evidence, progress: Progress = unwatched) -> Beliefs:
    """Raises `TooLarge` from the graph alone, before any table is multiplied."""
    try:
        trees = [JunctionTree(network.nodes, evidence, limits.EXACT_CELLS, progress)]
    except TooLarge:
        trees = _trees_in_parts(network, evidence, progress)
    parts = [tree.beliefs(nth_of(progress, at, len(trees))) for at, tree in enumerate(trees)]
    marginals = {name: chances for part in parts for name, chances in part.marginals.items()}
    return Beliefs(marginals, parts[0].log_evidence)


class JunctionTree:
    """The plan for some nodes, which must include their own ancestors and the evidence."""

    def __init__(
        self,
        nodes: Sequence[Node],
        evidence: Evidence,
        most_cells: int,
        progress: Progress = unwatched,
    ) -> None:
        self._evidence = evidence
        self._sizes = {node.name: len(node.states) for node in nodes}
        self._fixed = {
            node.name: node.states.index(evidence.get(node.name, node.states[0]))
            for node in nodes
            if node.name in evidence or len(node.states) == 1
        }
        self._factors = [Factor(node.family, node.table).given(self._fixed) for node in nodes]
        scopes = [factor.scope for factor in self._factors]
        plan = plan_elimination(scopes, self._sizes, most_cells, progress=progress)
        if plan is None:
            raise TooLarge
        self.plan = plan

    def beliefs(self, progress: Progress = unwatched) -> Beliefs:
        with np.errstate(divide="ignore", under="ignore"):
            conditionals, log_evidence = _collect(self.plan, self._factors, stage(progress, 0, 0.6))
            if log_evidence == -math.inf:
                raise ImpossibleEvidence(self._evidence)
            marginals = _distribute(conditionals, stage(progress, 0.6, 1))
        for name, place in self._fixed.items():
            marginals[name] = (np.arange(self._sizes[name]) == place).astype(float)
        return Beliefs(marginals, min(log_evidence, 0.0) if self._evidence else 0.0)


def _trees_in_parts(network: Network, evidence: Evidence, progress: Progress) -> list[JunctionTree]:
    """A tree for each childless node, as only its ancestors and those of the evidence bear on it.

    Much of a large tree comes from linking the parents of children that nobody has observed.
    """
    ends = [name for name in network.names if not network.children[name] and name not in evidence]
    groups, room = [], _MOST_NODES_IN_PARTS
    for name in ends:
        groups.append(network.with_ancestors([name, *evidence]))
        room -= len(groups[-1])
        if room < 0 or len(groups[-1]) == len(network):
            raise TooLarge
    trees, cells = [], 0
    # The largest first, since it is the likeliest to end the attempt.
    for group in sorted(groups, key=len, reverse=True):
        nodes = [node for node in network if node.name in group]
        most = min(limits.EXACT_CELLS, _MOST_CELLS_IN_PARTS - cells)
        trees.append(JunctionTree(nodes, evidence, most, progress))
        cells += trees[-1].plan.cells
    if not trees:
        raise TooLarge
    return trees


def _collect(
    plan: Plan, factors: Sequence[Factor], progress: Progress
) -> tuple[dict[str, Factor], float]:
    turn = {clique[0]: place for place, clique in enumerate(plan.cliques)}
    waiting: dict[str, list[Factor]] = {name: [] for name in turn}
    constants: list[float] = []

    def post(scope: tuple[str, ...], logs: Floats) -> None:
        if scope:
            waiting[min(scope, key=turn.__getitem__)].append(Factor(scope, logs))
        else:
            constants.append(float(logs))

    for factor in factors:
        post(factor.scope, np.log(factor.values))
    conditionals = {}
    for clique in watched(plan.cliques, progress):
        parts = sorted((part.along(clique) for part in waiting.pop(clique[0])), key=np.size)
        conditional, message = _split(reduce(np.add, parts))
        conditionals[clique[0]] = Factor(clique, conditional)
        post(clique[1:], message)
    return conditionals, sum(constants)


def _split(logs: Floats) -> tuple[Floats, Floats]:
    """The distribution along the first axis, and the log of the sum along it."""
    conditional = np.array(logs, order="C")
    return conditional, normalize(conditional)


def _distribute(cliques: Mapping[str, Factor], progress: Progress) -> dict[str, Floats]:
    """Turns each conditional, in place, into its clique's joint given the evidence."""
    marginals: dict[str, Floats] = {}
    for name, (scope, values) in watched(list(cliques.items())[::-1], progress):
        if shared := scope[1:]:
            parent = cliques[shared[0]]
            kept = [parent.scope.index(each) for each in shared]
            values *= np.einsum(parent.values, range(len(parent.scope)), kept)
        marginal = values.reshape(len(values), -1).sum(axis=1)
        marginals[name] = marginal / marginal.sum()
    return marginals
