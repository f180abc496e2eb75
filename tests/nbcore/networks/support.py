"""Random networks, and the slow but plain ways of answering questions about them."""

import itertools
import math

import numpy as np

from nbcore.networks.formats.files import read_network
from nbcore.networks.network import Network, Node
from nbresources.networks import SAMPLE_NETWORKS

BOTH_CALL = {"JohnCalls": "yes", "MaryCalls": "yes"}


def sample_network(word):
    return read_network(next(s.path for s in SAMPLE_NETWORKS if s.file_name.startswith(word)))[0]


def node(name, parents, table, states=("yes", "no"), position=None):
    return Node(name, tuple(states), tuple(parents), np.array(table, float), position)


def random_network(seed, most_nodes=6, zeros=0.0, fewest_states=1):
    """Nodes and parents are listed in no helpful order. `zeros` is the share of entries at 0."""
    random = np.random.default_rng(seed)
    sizes = random.integers(fewest_states, 4, random.integers(2, most_nodes + 1)).tolist()
    nodes = []
    for place, size in enumerate(sizes):
        parents = random.permutation(place)[: random.integers(4)].tolist()
        table = random.random([sizes[parent] for parent in parents] + [size]) + 0.1
        is_largest = table == table.max(axis=-1, keepdims=True)
        table[(random.random(table.shape) < zeros) & ~is_largest] = 0
        table /= table.sum(axis=-1, keepdims=True)
        states = [f"s{at}" for at in range(size)]
        position = tuple(random.normal(0, 300, 2).tolist())
        nodes.append(node(f"n{place}", [f"n{p}" for p in parents], table, states, position))
    return Network(tuple(nodes[at] for at in random.permutation(len(nodes))))


def random_evidence(network, seed):
    random = np.random.default_rng(seed)
    return {
        n.name: str(random.choice(n.states)) for n in network.nodes[1:] if random.random() < 0.35
    }


def joint(network):
    """The full table, with an axis for each node, one product at a time."""
    table = np.zeros([len(each.states) for each in network])
    for places in itertools.product(*map(range, table.shape)):
        at = dict(zip(network.names, places, strict=True))
        table[places] = math.prod(n.table[tuple(at[name] for name in n.family)] for n in network)
    return table


def enumerated(network, evidence):
    """The marginals, or None if the evidence is impossible, and its probability."""
    table = joint(network)
    for axis, each in enumerate(network):
        for place, state in enumerate(each.states):
            if evidence.get(each.name, state) != state:
                np.moveaxis(table, axis, 0)[place] = 0
    if not table.any():
        return None, 0
    rows = (np.moveaxis(table, axis, 0) for axis in range(table.ndim))
    sums = (each.reshape(len(each), -1).sum(axis=1) / table.sum() for each in rows)
    return dict(zip(network.names, sums, strict=True)), table.sum()


def married(founders=28, chained=True):
    """Every pair of founders has a child, which joins them all in one clique.

    If `chained`, each child is also an idle parent of the next, so no part stands alone.
    """
    nodes = [node(f"f{at}", [], [0.5, 0.5]) for at in range(founders)]
    table = [[[0.9, 0.1], [0.5, 0.5]], [[0.5, 0.5], [0.2, 0.8]]]
    for pair in itertools.combinations([each.name for each in nodes], 2):
        elder = [nodes[-1].name] if chained and len(nodes) > founders else []
        nodes.append(node("+".join(pair), [*elder, *pair], [table, table] if elder else table))
    return Network(tuple(nodes))


def assert_same(network, other, tolerance=0):
    """The same nodes, states and tables, in whatever order the parents are listed."""
    assert sorted(network.names) == sorted(other.names)
    for mine in network:
        theirs = other[mine.name]
        assert (mine.states, sorted(mine.parents)) == (theirs.states, sorted(theirs.parents))
        aligned = theirs.table.transpose([theirs.family.index(name) for name in mine.family])
        np.testing.assert_allclose(aligned, mine.table, rtol=0, atol=tolerance)


SPRINKLER = sample_network("sprinkler")
