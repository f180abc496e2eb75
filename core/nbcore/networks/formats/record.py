"""A network as JSON, for a project. Unlike the usual formats, it keeps every float and position."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from nbcore.messages import Refusal, quoted
from nbcore.networks import limits
from nbcore.networks.network import Network, Node, check_parent_count
from nbcore.schema import Checked, Items, Keyed, validated

FORMAT, VERSION = "nbgui network", 1
_Chance = Annotated[float, Checked(ge=0, le=1 + 1e-9)]
_Coordinate = Annotated[float, Checked(allow_inf_nan=False)]


@dataclass(frozen=True)
class _NodeRecord:
    name: str
    states: Items[str]
    parents: Items[str]
    rows: Items[Items[_Chance]]
    position: tuple[_Coordinate, _Coordinate] | None
    id: str | None
    state_ids: Keyed[str]


@dataclass(frozen=True)
class _NetworkRecord:
    name: str
    nodes: Annotated[Items[_NodeRecord], Checked(max_length=limits.NODES)]


def network_document(network: Network) -> dict[str, Any]:
    nodes = [
        {key: getattr(node, key) for key in ("name", "states", "parents", "position", "id")}
        | {"state_ids": dict(node.state_ids), "rows": node.rows.tolist()}
        for node in network
    ]
    return {"format": FORMAT, "version": VERSION, "name": network.name, "nodes": nodes}


def network_from(document: object) -> Network:
    record = validated(_NetworkRecord, document)
    sizes = {node.name: len(node.states) for node in record.nodes}
    network = Network(tuple(_node(each, sizes) for each in record.nodes), record.name)
    _ = network.order  # A cycle is refused here.
    return network


def _node(record: _NodeRecord, sizes: dict[str, int]) -> Node:
    name, parents = record.name, tuple(record.parents)
    check_parent_count(name, len(parents))
    if len(set(parents) & sizes.keys()) < len(parents):
        raise Refusal(f"a parent of {quoted(name)} is unknown, or is listed twice.")
    shape = (*(sizes[each] for each in parents), len(record.states))
    is_whole = all(len(row) == shape[-1] and abs(sum(row) - 1) < 0.01 for row in record.rows)
    if not is_whole or len(record.rows) != math.prod(shape[:-1]):
        raise Refusal(f"the table of {quoted(name)} is unsound.")
    table = np.array(record.rows, float).reshape(shape)
    states = tuple(record.states)
    return Node(name, states, parents, table, record.position, record.id, record.state_ids)
