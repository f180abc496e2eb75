"""A network: nodes with states, arrows without cycles, and a table for each node."""

import difflib
import graphlib
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats
from nbcore.messages import Refusal, counted, names, quoted
from nbcore.networks import limits
from nbcore.tables.labels import label_key

Position = tuple[float, float]
"""The top left corner of a node's box. y grows downwards."""

Evidence = Mapping[str, str]
"""The observed state of each observed node."""

Arrow = tuple[str, str]
"""A parent and its child."""

# Line breaks, and what XML cannot hold.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class Cycle(Refusal):
    """`nodes` follow the arrows, and end where they start."""

    def __init__(self, nodes: Sequence[str]) -> None:
        self.nodes = tuple(nodes)
        shown = [*nodes[:10], "…", nodes[-1]] if len(nodes) > 12 else nodes
        super().__init__(
            f"The arrows {' → '.join(shown)} would form a cycle, and no node can be its own "
            "ancestor. Remove or reverse one of them."
        )


@dataclass(frozen=True, eq=False)
class Node:
    """`table` is P(node | parents), with an axis for each parent and then the node's own.

    Where a file gave labels, those are the names, and `id` and `state_ids` keep what it called
    the node and its states. Either finds them.
    """

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: Floats
    position: Position | None = None
    id: str | None = None
    state_ids: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_names(self.name, self.states)

    @property
    def family(self) -> tuple[str, ...]:
        """The nodes that the table's axes stand for."""
        return (*self.parents, self.name)

    @property
    def rows(self) -> Floats:
        """One row for each combination of the parents' states, the last parent varying fastest."""
        return self.table.reshape(-1, len(self.states))

    def state_called(self, text: str) -> str:
        return _called(text, self.states, self.state_ids, f"{quoted(self.name)} has no state")


@dataclass(frozen=True, eq=False)
class Network:
    """Immutable. `network[name]` is a node, and iterating gives the nodes as they were listed."""

    nodes: tuple[Node, ...] = ()
    name: str = "Untitled"

    def __post_init__(self) -> None:
        check_size(len(self.nodes), sum(node.table.size for node in self.nodes))
        if len(self._by_name) < len(self.nodes):
            raise Refusal(
                f"Two nodes would be called {quoted(_repeated(self.names))}. Choose another name."
            )

    def __getitem__(self, name: str) -> Node:
        return self._by_name[name]

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(node.name for node in self.nodes)

    @cached_property
    def ids(self) -> Mapping[str, str]:
        """By name, for the nodes that have one."""
        return {node.name: node.id for node in self.nodes if node.id}

    @cached_property
    def places(self) -> Mapping[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    @cached_property
    def arrows(self) -> tuple[Arrow, ...]:
        return tuple((parent, node.name) for node in self.nodes for parent in node.parents)

    @cached_property
    def children(self) -> Mapping[str, Sequence[str]]:
        found: dict[str, list[str]] = {name: [] for name in self.names}
        for parent, child in self.arrows:
            found[parent].append(child)
        return found

    @cached_property
    def order(self) -> tuple[str, ...]:
        """A topological order: each node comes after its parents."""
        return topological_order({node.name: node.parents for node in self.nodes})

    @property
    def parameter_count(self) -> int:
        """The free numbers in the tables. The last of each row follows from the others."""
        return sum(node.table.size - len(node.rows) for node in self.nodes)

    @property
    def joint_parameter_count(self) -> int:
        """The free numbers in one full table over all the nodes."""
        return math.prod(len(node.states) for node in self.nodes) - 1

    def node_called(self, text: str) -> Node:
        """The node that a user means by `text`."""
        return self[_called(text, self._by_name, self.ids, "The network has no node")]

    def with_ancestors(self, nodes: Iterable[str]) -> set[str]:
        found = set(nodes)
        waiting = list(found)
        while waiting:
            new = set(self[waiting.pop()].parents) - found
            found |= new
            waiting += new
        return found

    def row_labels(self, node: Node, row: int) -> tuple[str, ...]:
        """The parents' states in one of `node.rows`."""
        places = np.unravel_index(row, node.table.shape[:-1])
        return tuple(self[name].states[at] for name, at in zip(node.parents, places, strict=True))

    def chance_of(self, states: Evidence, nodes: Iterable[str]) -> float:
        """The product of these nodes' entries in their tables, for a state of every node."""
        places = self.state_places(states)
        entries = (self[n].table[tuple(places[each] for each in self[n].family)] for n in nodes)
        return float(math.prod(entries))

    def state_places(self, evidence: Evidence) -> dict[str, int]:
        return {name: self[name].states.index(state) for name, state in evidence.items()}

    @cached_property
    def _by_name(self) -> dict[str, Node]:
        return {node.name: node for node in self.nodes}


def topological_order(parents: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    sorter = graphlib.TopologicalSorter(dict.fromkeys(parents, tuple[str, ...]()))
    for name, its_parents in parents.items():
        sorter.add(name, *its_parents)
    try:
        return tuple(sorter.static_order())
    except graphlib.CycleError as error:
        raise Cycle(error.args[1]) from None


def check_names(name: str, states: Sequence[str]) -> None:
    _check_name(name, "A node's name")
    if not 0 < len(states) <= limits.STATES:
        raise Refusal(
            f"{quoted(name)} has {counted(len(states), 'state')}. "
            f"Give it from 1 to {limits.STATES:,}."
        )
    for state in states:
        _check_name(state, "The name of a state", name)
    if len(set(states)) < len(states):
        raise Refusal(
            f"{quoted(name)} has two states called {quoted(_repeated(states))}. "
            "Give each its own name."
        )


def check_size(nodes: int, cells: int) -> None:
    if nodes > limits.NODES:
        raise Refusal(f"A network may have at most {limits.NODES:,} nodes. Leave some out.")
    if cells > limits.TABLE_CELLS:
        raise Refusal(
            f"A network's tables may hold at most {limits.TABLE_CELLS:,} probabilities in all. "
            "Use fewer parents or fewer states."
        )


def check_parent_count(name: str, parents: int) -> None:
    if parents > limits.PARENTS:
        raise Refusal(f"{quoted(name)} may have at most {limits.PARENTS} parents. Remove some.")


def can_be_name(text: str) -> bool:
    return _fault_of(text) is None


def _check_name(name: str, subject: str, owner: str = "") -> None:
    if fault := _fault_of(name):
        raise Refusal(f"{subject} of {quoted(owner)} {fault}" if owner else f"{subject} {fault}")


def _fault_of(name: str) -> str | None:
    if not name.strip():
        return "is empty. Give it one."
    if len(name) > limits.NAME_LETTERS:
        return f"is longer than {limits.NAME_LETTERS} characters: {quoted(name)}. Shorten it."
    if unprintable := _UNPRINTABLE.search(name):
        return f"holds the control character U+{ord(unprintable[0]):04X}. Remove it."
    return None


def _repeated(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]


def _called(text: str, known: Collection[str], ids: Mapping[str, str], lack: str) -> str:
    """The name or id as typed, or the only one that differs from it just by case or spacing."""
    if text in known:
        return text
    meant = {id_: name for name, id_ in ids.items()} | {name: name for name in known}
    if text in meant:
        return meant[text]
    alike = {name for spelling, name in meant.items() if label_key(spelling) == label_key(text)}
    if len(alike) == 1:
        return alike.pop()
    near = difflib.get_close_matches(text, known, 1) if len(known) > 12 else []
    hint = f"Did you mean {quoted(near[0])}?" if near else f"It has {names(known, 12) or 'none'}."
    raise Refusal(f"{lack} {quoted(text)}. {hint}")
