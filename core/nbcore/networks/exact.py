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
from nbcore.messages import Refusal
from nbcore.networks import limits
from nbcore.networks.elimination import Plan, plan_elimination
from nbcore.networks.factors import Factor
from nbcore.networks.network import Evidence, Network
from nbcore.networks.wording import assignments
from nbcore.progress import Progress, stage, unwatched

_LOWEST_LOG = -1e300


class ImpossibleEvidence(Refusal):
    def __init__(self, evidence: Evidence) -> None:
        super().__init__(
            f"The evidence {assignments(evidence)} is impossible: the network's tables give it "
            "probability 0. Change an observation, or a 0 in the tables."
        )


class TooLarge(Refusal):
    def __init__(self, most_cells: int) -> None:
        super().__init__(
            "This network is too large for exact inference: its nodes are so interlinked that "
            f"the working would hold more than {most_cells:,} numbers. Estimate by sampling."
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


def infer(
    network: Network,
    evidence: Evidence,
    progress: Progress = unwatched,
    most_cells: int = limits.EXACT_CELLS,
) -> Beliefs:
    """Raises `TooLarge` from the graph alone, before any table is multiplied."""
    sizes = {node.name: len(node.states) for node in network}
    fixed = {name: 0 for name, size in sizes.items() if size == 1} | network.state_places(evidence)
    factors = [Factor(node.family, node.table).given(fixed) for node in network]
    scopes = [factor.scope for factor in factors]
    plan = plan_elimination(scopes, sizes, most_cells, progress=stage(progress, 0, 0.2))
    if plan is None:
        raise TooLarge(most_cells)
    with np.errstate(divide="ignore", under="ignore"):
        conditionals, log_evidence = _collect(plan, factors, stage(progress, 0.2, 0.7))
        if log_evidence == -math.inf:
            raise ImpossibleEvidence(evidence)
        marginals = _distribute(conditionals, stage(progress, 0.7, 1))
    for name, place in fixed.items():
        marginals[name] = (np.arange(sizes[name]) == place).astype(float)
    return Beliefs(marginals, min(log_evidence, 0.0) if evidence else 0.0)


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
    for done, clique in enumerate(plan.cliques):
        progress(done / len(turn))
        parts = sorted((part.along(clique) for part in waiting.pop(clique[0])), key=np.size)
        conditional, message = _split(reduce(np.add, parts))
        conditionals[clique[0]] = Factor(clique, conditional)
        post(clique[1:], message)
    return conditionals, sum(constants)


def _split(logs: Floats) -> tuple[Floats, Floats]:
    """The distribution along the first axis, and the log of the sum along it."""
    top = logs.max(axis=0, initial=_LOWEST_LOG)
    weights = np.subtract(logs, top, order="C")
    total = np.exp(weights, out=weights).sum(axis=0)
    # The largest weight is 1, so a total below that is 0: a combination that cannot occur.
    weights /= np.maximum(total, 1)
    return weights, np.log(total) + top


def _distribute(cliques: Mapping[str, Factor], progress: Progress) -> dict[str, Floats]:
    """Turns each conditional, in place, into its clique's joint given the evidence."""
    marginals: dict[str, Floats] = {}
    for name, (scope, values) in reversed(list(cliques.items())):
        progress(len(marginals) / len(cliques))
        if shared := scope[1:]:
            parent = cliques[shared[0]]
            kept = [parent.scope.index(each) for each in shared]
            values *= np.einsum(parent.values, range(len(parent.scope)), kept)
        marginal = values.reshape(len(values), -1).sum(axis=1)
        marginals[name] = marginal / marginal.sum()
    return marginals
