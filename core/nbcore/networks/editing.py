"""Changes to a network. Each gives a new one, and keeps as much of the tables as it can."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from nbcore.messages import Refusal, quoted
from nbcore.networks.network import (
    Cycle,
    Evidence,
    Network,
    Node,
    Position,
    check_parent_count,
    check_size,
    topological_order,
)
from nbcore.networks.rows import normalized
from nbcore.tables.labels import tidy


def unused_name(stem: str, taken: Collection[str]) -> str:
    return next(name for n in itertools.count(1) if (name := f"{stem} {n}") not in taken)


def add_node(
    network: Network, name: str, position: Position | None, states: Sequence[str] = ("yes", "no")
) -> Network:
    node = Node(tidy(name), tuple(states), (), normalized(np.ones(len(states))), position)
    return replace(network, nodes=(*network.nodes, node))


def remove_node(network: Network, name: str) -> Network:
    others = (node for node in network if node.name != name)
    nodes = (_without_parent(node, name) if name in node.parents else node for node in others)
    return replace(network, nodes=tuple(nodes))


def rename_node(network: Network, old: str, new: str) -> Network:
    new = tidy(new)
    changed = {old: replace(network[old], name=new, id=network[old].id if new == old else None)}
    for child in network.children[old]:
        parents = tuple(new if each == old else each for each in network[child].parents)
        changed[child] = replace(network[child], parents=parents)
    return with_nodes(network, changed)


def move_nodes(network: Network, positions: Mapping[str, Position]) -> Network:
    moved = {name: replace(network[name], position=place) for name, place in positions.items()}
    return with_nodes(network, moved)


def add_arrow(network: Network, parent: str, child: str) -> Network:
    """The child's rows are repeated for each state of its new parent, so nothing changes yet."""
    node, count = network[child], len(network[parent].states)
    if parent in node.parents:
        raise Refusal(f"There is already an arrow from {quoted(parent)} to {quoted(child)}.")
    parents = (*node.parents, parent)
    try:
        topological_order({each.name: each.parents for each in network} | {child: parents})
    except Cycle as cycle:
        start = cycle.nodes.index(parent)
        raise Cycle([*cycle.nodes[start:-1], *cycle.nodes[: start + 1]]) from None
    check_parent_count(child, len(parents))
    check_size(len(network), node.table.size * count)
    table = np.repeat(node.table[..., None, :], count, axis=-2)
    return with_nodes(network, {child: replace(node, parents=parents, table=table)})


def remove_arrow(network: Network, parent: str, child: str) -> Network:
    return with_nodes(network, {child: _without_parent(network[child], parent)})


def _without_parent(node: Node, parent: str) -> Node:
    """The rows that differed only by that parent are averaged."""
    table = normalized(node.table.mean(axis=node.parents.index(parent)))
    parents = tuple(each for each in node.parents if each != parent)
    return replace(node, parents=parents, table=table)


def rename_state(network: Network, name: str, old: str, new: str) -> Network:
    node = network[name]
    states = tuple(tidy(new) if state == old else state for state in node.states)
    return with_nodes(network, {name: _with_states(node, states)})


def _with_states(node: Node, states: tuple[str, ...]) -> Node:
    ids = {state: id_ for state, id_ in node.state_ids.items() if state in states}
    return replace(node, states=states, state_ids=ids)


def set_states(network: Network, name: str, states: Sequence[str]) -> Network:
    """A new state has probability 0, and even rows in the children's tables.

    The probability of a state that goes is shared among the others, in proportion.
    """
    node = _with_states(network[name], tuple(states))
    old = network[name].states
    touched = [node, *(network[child] for child in network.children[name])]
    check_size(len(network), sum(each.table.size for each in touched) // len(old) * len(states))
    # A new state takes the slice of zeros that is put after the old ones.
    picks = [old.index(state) if state in old else len(old) for state in states]
    changed = {}
    for each in touched:
        axis = each.family.index(name)
        padded = np.insert(each.table, len(old), 0, axis)
        changed[each.name] = replace(each, table=normalized(padded.take(picks, axis)))
    return with_nodes(network, changed)


def set_rows(network: Network, name: str, typed: Mapping[int, Sequence[float]]) -> Network:
    """Each row is scaled to add up to 1."""
    node = network[name]
    rows = node.rows.copy()
    rows[list(typed)] = normalized(np.array(list(typed.values()), float))
    return with_nodes(network, {name: replace(node, table=rows.reshape(node.table.shape))})


def with_nodes(network: Network, changed: Mapping[str, Node]) -> Network:
    return replace(network, nodes=tuple(changed.get(node.name, node) for node in network))


def counterpart(name: str, old: Sequence[str], new: Sequence[str]) -> str | None:
    """What a node or a state is called after an edit, which may have renamed or removed it."""
    if name in new:
        return name
    if name not in old or len(old) != len(new):
        return None
    successor = new[old.index(name)]
    return None if successor in old else successor


def carried(evidence: Evidence, old: Network, new: Network) -> dict[str, str]:
    """The evidence that still applies after an edit."""
    kept = {}
    for name, state in evidence.items():
        if (now := counterpart(name, old.names, new.names)) and (
            seen := counterpart(state, old[name].states, new[now].states)
        ):
            kept[now] = seen
    return kept


def only_moved(old: Network, new: Network) -> bool:
    """Whether the two differ in nothing but positions."""
    return old.names == new.names and all(
        a.table is b.table and a.states == b.states for a, b in zip(old, new, strict=True)
    )
