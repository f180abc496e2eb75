import itertools
import json

import numpy as np
import pytest

from nbcore.networks.independence import independence
from nbcore.networks.network import Network
from tests.nbcore.networks.support import (
    joint,
    node,
    random_network,
    sample_network,
)


def holds_in_numbers(table, x, y, given):
    """Whether P(x, y, z) P(z) = P(x, z) P(y, z) throughout."""
    others = tuple(axis for axis in range(table.ndim) if axis not in (x, y, *given))
    both = table.sum(others, keepdims=True)
    left = both * both.sum((x, y), keepdims=True)
    return np.allclose(left, both.sum(x, keepdims=True) * both.sum(y, keepdims=True), 1e-12, 0)


def test_d_separation_is_independence_in_the_numbers():
    verdicts = set()
    for seed in range(40):
        network = random_network(seed, fewest_states=2)
        table, random = joint(network), np.random.default_rng(seed)
        for x, y in itertools.combinations(range(len(network)), 2):
            given = [at for at in range(len(network)) if at not in (x, y) and random.random() < 0.4]
            names = network.names
            answer = independence(network, names[x], names[y], [names[at] for at in given])
            assert answer.independent == holds_in_numbers(table, x, y, given)
            assert all(len(set(path.nodes)) == len(path.nodes) for path in answer.paths)
            verdicts.add(answer.independent)
    assert verdicts == {True, False}


def test_the_standard_independence_questions(standard, shared):
    for case in json.loads((shared / "networks" / "independence.json").read_text()):
        answer = independence(standard[case["network"]], case["x"], case["y"], case["given"])
        assert answer.independent == case["independent"], case


@pytest.mark.parametrize(
    ("x", "y", "given", "is_open", "why"),
    [
        ("Burglary", "Earthquake", [], False, "neither it nor a descendant is given"),
        ("Burglary", "Earthquake", ["Alarm"], True, "common effect and is given"),
        ("Burglary", "Earthquake", ["MaryCalls"], True, "its descendant “MaryCalls” is given"),
        ("Burglary", "JohnCalls", ["Alarm"], False, "link in a chain and is given"),
        ("JohnCalls", "MaryCalls", [], True, "common cause and is not given"),
        ("Alarm", "Burglary", [], True, "directly"),
    ],
)
def test_each_path_says_why(x, y, given, is_open, why):
    (path,) = independence(sample_network("burglary"), x, y, given).paths
    assert path.is_open == is_open
    assert why in path.reason


def test_an_open_path_is_found_behind_many_shorter_blocked_ones():
    copy, either = [[0.9, 0.1], [0.2, 0.8]], np.full((2, 2, 2), 0.5)
    chain = [node(b, [a], copy) for a, b in itertools.pairwise("xabcy")]
    effects = [node(f"e{n}", "xy", either) for n in range(30)]
    answer = independence(Network((node("x", [], [0.5, 0.5]), *chain, *effects)), "x", "y")
    assert answer.paths[0].text == "x → a → b → c → y"
    assert not answer.independent
    assert not answer.lists_every_path
