"""Where the nodes' boxes go: in layers, parents above their children."""

import math
from collections.abc import Sequence

import fast_sugiyama
import numpy as np

from nbcore.arrays import Floats
from nbcore.networks.editing import move_nodes
from nbcore.networks.network import Network, Node, Position

BOX_WIDTH = 168
TITLE_HEIGHT = 24
STATE_HEIGHT = 19
_FOOT = 5
NEW_HEIGHT = TITLE_HEIGHT + 2 * STATE_HEIGHT + _FOOT
_GAP_ACROSS, _GAP_DOWN = 26, 52
_ARROW_ROOM = 32
_MOST_STRETCH = 5
# The search for fewer crossings cannot be interrupted, and past this it can take seconds.
_MOST_ARROWS_UNTANGLED = 700

_Layers = list[list[tuple[Node, float]]]
"""From the top down, each layer's nodes with their places across, in boxes."""


def box_height(node: Node) -> int:
    return TITLE_HEIGHT + STATE_HEIGHT * len(node.states) + _FOOT


def boxes(network: Network) -> Floats:
    """Left, top, right and bottom for each node."""
    corners = np.array([node.position or (0, 0) for node in network], float).reshape(-1, 2)
    sizes = np.array([(BOX_WIDTH, box_height(node)) for node in network]).reshape(-1, 2)
    return np.hstack([corners, corners + sizes])


def arranged(network: Network) -> Network:
    layers = (_untangled if len(network.arrows) <= _MOST_ARROWS_UNTANGLED else _by_depth)(network)
    most_across = max(round(1.8 * math.sqrt(len(network))), 5)
    if _width(layers) > most_across:
        layers = _narrowed(layers, most_across)
    loose = [node for node in network if not node.parents and not network.children[node.name]]
    layers += _in_rows(loose, max(int(_width(layers)), math.ceil(math.sqrt(len(loose)))))
    positions, top = {}, 0
    for layer in layers:
        for node, place in layer:
            positions[node.name] = (float(round(place * (BOX_WIDTH + _GAP_ACROSS))), float(top))
        top += max(box_height(node) for node, _ in layer) + _GAP_DOWN
    return move_nodes(network, positions)


def placed(network: Network) -> Network:
    """The network with a position for every node, keeping those that it has."""
    unplaced = [node for node in network if node.position is None]
    if not unplaced:
        return network
    if len(unplaced) == len(network):
        return arranged(network)
    others = arranged(Network(tuple(_alone(node) for node in unplaced)))
    taken = boxes(network)[[node.position is not None for node in network]]
    left, top = float(taken[:, 0].min()), float(taken[:, 3].max()) + _GAP_DOWN
    corners = zip(others.names, boxes(others).tolist(), strict=True)
    return move_nodes(network, {name: (left + x, top + y) for name, (x, y, _, _) in corners})


def free_spot(network: Network, wanted: Position) -> Position:
    """The place nearest to `wanted`, on a grid around it, with room for arrows round a new box.

    Beside comes before below, so that the first three nodes are not in one line.
    """
    taken = boxes(network) + np.array([-1, -1, 1, 1]) * _ARROW_ROOM
    steps = [(across, down) for across in range(-8, 9) for down in range(-8, 9)]
    for across, down in sorted(steps, key=lambda s: (abs(s[0]) + abs(s[1]), min(s) < 0, -s[0])):
        x = wanted[0] + across * (BOX_WIDTH + _GAP_DOWN)
        y = wanted[1] + down * (NEW_HEIGHT + _GAP_DOWN)
        if (
            not ((taken[:, :2] < (x + BOX_WIDTH, y + NEW_HEIGHT)) & (taken[:, 2:] > (x, y)))
            .all(1)
            .any()
        ):
            return x, y
    return wanted[0], float(taken[:, 3].max()) + _GAP_DOWN


def is_crowded(network: Network) -> bool:
    left, top, right, bottom = boxes(network).T
    reaches = (left[:, None] < right) & (top[:, None] < bottom)
    return int((reaches & reaches.T).sum()) > len(network)


def spread_out(network: Network) -> Network:
    """The same picture, enlarged until no boxes overlap; or a new one, if that takes too much."""
    corners = boxes(network)
    stretch = _stretch_needed(corners)
    if stretch > _MOST_STRETCH:
        return arranged(network)
    places = (corners[:, :2] * max(stretch, 1)).round().tolist()
    return move_nodes(network, {n: (x, y) for n, (x, y) in zip(network.names, places, strict=True)})


def _stretch_needed(corners: Floats) -> float:
    first, second = np.triu_indices(len(corners), 1)
    apart = corners[second, :2] - corners[first, :2]
    sizes = corners[:, 2:] - corners[:, :2] + _GAP_ACROSS
    needed = np.where(apart >= 0, sizes[first], sizes[second])
    return float((needed / np.maximum(np.abs(apart), 1e-9)).min(axis=1).max(initial=0))


def _alone(node: Node) -> Node:
    return Node(node.name, node.states, (), node.rows[0])


def _untangled(network: Network) -> _Layers:
    """Sugiyama's method, with the unconnected parts side by side."""
    links = [(network.places[parent], network.places[child]) for parent, child in network.arrows]
    # Without `dummy_vertices=False`, the bends of long arrows come back under real nodes' numbers.
    parts = fast_sugiyama.from_edges(links, vertex_spacing=1, dummy_vertices=False) if links else []
    layers: dict[int, list[tuple[Node, float]]] = {}
    left = 0.0
    for points, *_ in parts:
        heights = sorted({y for _, (_, y) in points}, reverse=True)
        across = _closed_up([x for _, (x, _) in points])
        for at, (x, y) in sorted(points, key=lambda point: point[1]):
            node = network.nodes[int(at)]
            layers.setdefault(heights.index(y), []).append((node, left + across[x]))
        left += max(across.values()) + 1
    return [_twins_in_order(network, layers[depth]) for depth in sorted(layers)]


def _twins_in_order(network: Network, layer: list[tuple[Node, float]]) -> list[tuple[Node, float]]:
    """Nodes with the same arrows can change places freely, so they go as they are listed."""

    def links(node: Node) -> frozenset[str]:
        return frozenset((*node.parents, *network.children[node.name]))

    twins: dict[frozenset[str], list[Node]] = {}
    for node, _ in sorted(layer, key=lambda entry: -network.places[entry[0].name]):
        twins.setdefault(links(node), []).append(node)
    return [(twins[links(node)].pop(), place) for node, place in layer]


def _by_depth(network: Network) -> _Layers:
    """Each node just under its lowest parent, with no regard to crossings."""
    depth: dict[str, int] = {}
    layers: dict[int, list[tuple[Node, float]]] = {}
    for node in map(network.__getitem__, network.order):
        if node.parents or network.children[node.name]:
            depth[node.name] = max((depth[parent] + 1 for parent in node.parents), default=0)
            layer = layers.setdefault(depth[node.name], [])
            layer.append((node, len(layer)))
    return list(layers.values())


def _closed_up(places: Sequence[float]) -> dict[float, float]:
    """The same places from 0, with no gap wider than one box."""
    closed: dict[float, float] = {}
    previous, reached = min(places), 0.0
    for place in sorted(set(places)):
        reached += min(place - previous, 1)
        closed[place], previous = reached, place
    return closed


def _narrowed(layers: _Layers, width: int) -> _Layers:
    """The layers within `width` boxes. One that holds more than that is folded into rows."""
    squeeze = (width - 1) / (_width(layers) - 1)
    narrowed: _Layers = []
    for layer in layers:
        if len(layer) > width:
            narrowed += _in_rows([node for node, _ in layer], width)
            continue
        row, free = [], 0.0
        for done, (node, place) in enumerate(layer):
            place = min(max(place * squeeze, free), width - len(layer) + done)
            row.append((node, place))
            free = place + 1
        narrowed.append(row)
    return narrowed


def _in_rows(nodes: Sequence[Node], width: int) -> _Layers:
    rows = [nodes[start : start + width] for start in range(0, len(nodes), max(width, 1))]
    return [[(node, (width - len(row)) / 2 + at) for at, node in enumerate(row)] for row in rows]


def _width(layers: _Layers) -> float:
    return max((place + 1 for layer in layers for _, place in layer), default=0)
