from itertools import combinations

from nbcore.networks import editing, layout
from nbcore.networks.network import Network
from tests.nbcore.networks.support import (
    SPRINKLER,
    married,
    random_network,
)


def test_the_layout_puts_parents_above_children_and_no_box_on_another():
    for network in [*(random_network(seed, 25) for seed in range(40)), married(12), married()]:
        arranged = layout.arranged(network)
        assert not layout.is_crowded(arranged)
        assert all(arranged[a].position[1] < arranged[b].position[1] for a, b in network.arrows)


def test_spreading_out_keeps_the_picture():
    squeezed = {n.name: (n.position[0] / 3, n.position[1] / 3) for n in SPRINKLER}
    crowded = editing.move_nodes(SPRINKLER, squeezed)
    spread = layout.spread_out(crowded)
    assert layout.is_crowded(crowded)
    assert not layout.is_crowded(spread)
    assert (
        spread["Sprinkler"].position[0] < spread["Cloudy"].position[0] < spread["Rain"].position[0]
    )


def test_new_nodes_leave_room_for_arrows_and_the_first_three_are_not_in_line():
    network = Network()
    for at in range(12):
        # As in a view that is fitted to them.
        corners = layout.boxes(network)[:, :2]
        middle = (corners.min(axis=0) + corners.max(axis=0)) / 2 if at else (0, 0)
        network = editing.add_node(network, f"n{at}", layout.free_spot(network, tuple(middle)))
    boxes = layout.boxes(network)
    for one, other in combinations(boxes, 2):
        assert max(*(one[:2] - other[2:]), *(other[:2] - one[2:])) >= 30
    first, second, third = boxes[:3]
    assert first[1] == second[1] < third[1] and first[0] < third[0] < second[0]
