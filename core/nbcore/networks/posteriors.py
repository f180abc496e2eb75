"""Every state's posterior as one list, with how far the evidence has moved each."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import nan

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.networks.exact import Beliefs
from nbcore.networks.network import Evidence, Network

# A smaller change is a rounding error.
_LEAST_CHANGE = 1e-12


@dataclass(frozen=True, eq=False)
class Posteriors:
    """A line for each state, with the nodes by name. `before` are the beliefs with no evidence.

    What is not known is NaN.
    """

    network: Network
    evidence: Evidence
    beliefs: Beliefs | None = None
    before: Beliefs | None = None

    @cached_property
    def lines(self) -> list[tuple[str, str]]:
        return [(name, state) for name in self._names for state in self.network[name].states]

    @cached_property
    def chances(self) -> Floats:
        return self._listed(self.beliefs)

    @cached_property
    def priors(self) -> Floats:
        return self._listed(self.before)

    @cached_property
    def changes(self) -> Floats:
        changes = self.chances - self.priors
        return np.where(np.abs(changes) < _LEAST_CHANGE, 0, changes)

    @property
    def is_exact(self) -> bool:
        return self.beliefs is None or self.beliefs.is_exact

    @property
    def largest_change(self) -> int | None:
        """The line that moves most, among the nodes that are not observed. Of two, the rising."""
        changes = np.nan_to_num(self.changes) * ~self._is_observed[self._nodes]
        sizes = np.abs(changes) + _LEAST_CHANGE * (changes > 0)
        return int(sizes.argmax()) if changes.any() else None

    def is_seen(self, line: int) -> bool:
        name, state = self.lines[line]
        return self.evidence.get(name) == state

    def around(self, name: str) -> Ints:
        """The lines of a node, then those of its parents and its children."""
        network = self.network
        nodes = (name, *network[name].parents, *network.children[name])
        return np.concatenate([np.flatnonzero(self._nodes == self._names.index(n)) for n in nodes])

    def found(self, wanted: str = "", *, by_change: bool = False) -> Ints:
        """The lines of the nodes that have `wanted` in their names, or in a state's.

        A node's lines stay together. `by_change` puts the observed first, then the most moved.
        """
        wanted = wanted.strip().casefold()
        families = ((name, *self.network[name].states) for name in self._names)
        matches = [any(wanted in text.casefold() for text in each) for each in families]
        lines = np.flatnonzero(np.array(matches, bool)[self._nodes])
        if not by_change:
            return lines
        moves = 2.0 * self._is_observed
        np.maximum.at(moves, self._nodes, np.abs(np.nan_to_num(self.changes)))
        return lines[np.argsort(-moves[self._nodes[lines]], kind="stable")]

    @cached_property
    def _names(self) -> list[str]:
        """In order, with `node 9` before `node 10`."""

        def padded(name: str) -> str:
            return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())

        return sorted(self.network.names, key=padded)

    @cached_property
    def _nodes(self) -> Ints:
        """For each line, its node's place in `_names`."""
        counts = np.array([len(self.network[name].states) for name in self._names], np.intp)
        return np.repeat(np.arange(len(counts)), counts)

    @cached_property
    def _is_observed(self) -> Mask:
        return np.array([name in self.evidence for name in self._names], bool)

    def _listed(self, beliefs: Beliefs | None) -> Floats:
        if beliefs is None or not self.network:
            return np.full(len(self.lines), nan)
        return np.concatenate([beliefs.marginals[name] for name in self._names])
