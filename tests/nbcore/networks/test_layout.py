from nbcore.networks import editing, layout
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
