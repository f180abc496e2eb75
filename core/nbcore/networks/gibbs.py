"""Gibbs sampling: each unobserved node in turn is drawn again, given all the others.

Many chains run side by side. That suits arrays, and their disagreement measures how well they mix.
"""

from collections.abc import Mapping

import numpy as np

from nbcore.arrays import Ints, logs_of
from nbcore.networks.factors import Factor
from nbcore.networks.network import Network


class Chains:
    """`states` has shape (nodes, chains). Every chain must start at a possible combination."""

    def __init__(self, network: Network, fixed: Mapping[str, int], starts: Ints) -> None:
        self.states = starts.astype(np.intp)
        self._logs = logs_of(np.concatenate([node.table.ravel() for node in network]))
        # For each table and chain, where in `_logs` the chain's present entry lies.
        self._entries = np.empty_like(self.states)
        mentions: dict[str, list[tuple[int, int]]] = {name: [] for name in network.names}
        offset = 0
        for place, node in enumerate(network):
            self._entries[place], stride = offset, node.table.size
            for name, size in zip(node.family, node.table.shape, strict=True):
                stride //= size
                self._entries[place] += stride * self.states[network.places[name]]
                mentions[name].append((place, stride))
            offset += node.table.size
        self._turns = [
            _Turn(network.places[name], len(network[name].states), mentions[name])
            for name in network.order
            if name not in fixed
        ]

    def sweep(self, random: np.random.Generator) -> None:
        """P(node | all others) is in proportion to its own entry times its children's."""
        for turn in self._turns:
            at_first_state = self._entries[turn.tables] - turn.strides * self.states[turn.place]
            logs = self._logs[at_first_state[:, None] + turn.offsets].sum(axis=0)
            # The largest log plus Gumbel noise is a draw in proportion, with no need to normalise.
            drawn = (logs + random.gumbel(size=logs.shape)).argmax(axis=0)
            self.states[turn.place] = drawn
            self._entries[turn.tables] = at_first_state + turn.strides * drawn


class _Turn:
    """The tables that mention one node, and how far a change of its state moves in each."""

    def __init__(self, place: int, size: int, mentions: list[tuple[int, int]]) -> None:
        self.place = place
        self.tables, strides = np.array(mentions).T
        self.strides = strides[:, None]
        self.offsets = (self.strides * np.arange(size))[:, :, None]


def traps(network: Network, fixed: Mapping[str, int]) -> list[str]:
    """The nodes whose tables forbid some combination of two or more unobserved nodes.

    A chain changes one node at a time, so it may be unable to step round such a 0. A state that
    is impossible whatever the other nodes do is no obstacle.
    """
    found = []
    for node in network:
        possible = Factor(node.family, node.table).given(fixed).values > 0
        axes = range(possible.ndim)
        usable = [possible.any(axis=tuple(a for a in axes if a != axis)).sum() for axis in axes]
        if possible.sum() < np.prod(usable) and possible.ndim > 1:
            found.append(node.name)
    return found
