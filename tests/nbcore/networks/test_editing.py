import numpy as np
import pytest

from nbcore.messages import Refusal
from nbcore.networks import editing
from nbcore.networks.network import Cycle, Network
from tests.nbcore.networks.support import (
    SPRINKLER,
    assert_same,
    joint,
    node,
    sample_network,
)


def test_a_new_arrow_changes_no_probability_and_can_be_taken_away():
    joined = editing.add_arrow(SPRINKLER, "Cloudy", "WetGrass")
    assert joined["WetGrass"].parents == ("Sprinkler", "Rain", "Cloudy")
    np.testing.assert_allclose(joint(joined), joint(SPRINKLER))
    assert_same(editing.remove_arrow(joined, "Cloudy", "WetGrass"), SPRINKLER, 1e-15)


def test_a_cycle_is_refused_and_named_from_the_new_arrow_on():
    with pytest.raises(Cycle, match="Alarm → Burglary → Alarm") as caught:
        editing.add_arrow(sample_network("burglary"), "Alarm", "Burglary")
    assert caught.value.nodes == ("Alarm", "Burglary", "Alarm")


def test_removing_a_node_averages_its_children_over_it():
    table = editing.remove_node(SPRINKLER, "Sprinkler")["WetGrass"].table
    np.testing.assert_allclose(table, [[0.945, 0.055], [0.45, 0.55]])


def test_states_come_and_go():
    wider = editing.set_states(SPRINKLER, "Rain", ["yes", "drizzle", "no"])
    assert wider["Rain"].table[0].tolist() == [0.8, 0, 0.2]
    assert wider["WetGrass"].table[1].tolist() == [[0.9, 0.1], [0.5, 0.5], [0, 1]]
    assert_same(editing.set_states(wider, "Rain", ["yes", "no"]), SPRINKLER)


@pytest.mark.parametrize(
    ("change", "arguments", "word"),
    [
        (editing.rename_node, ("Rain", " Cloudy "), "Two nodes would be called “Cloudy”"),
        (editing.rename_node, ("Rain", " "), "is empty"),
        (editing.rename_node, ("Rain", "a\x00b"), "control character"),
        (editing.rename_node, ("Rain", "x" * 201), "longer than 200"),
        (editing.rename_state, ("Rain", "yes", "no"), "two states called “no”"),
        (editing.set_states, ("Rain", []), "0 states"),
        (editing.add_arrow, ("Cloudy", "Rain"), "already an arrow"),
        (editing.add_arrow, ("Rain", "Rain"), "cycle"),
    ],
)
def test_edits_that_are_refused(change, arguments, word):
    with pytest.raises(Refusal, match=word):
        change(SPRINKLER, *arguments)


def test_a_table_cannot_grow_past_the_limit():
    states = [str(n) for n in range(120)]
    network = Network(tuple(node(name, [], [1 / 120] * 120, states) for name in "abc"))
    with pytest.raises(Refusal, match="1,000,000 probabilities"):
        editing.add_arrow(editing.add_arrow(network, "a", "c"), "b", "c")


def test_evidence_follows_a_renaming_and_drops_with_its_state():
    evidence = {"Rain": "yes", "Cloudy": "no"}
    renamed = editing.rename_state(editing.rename_node(SPRINKLER, "Rain", "R"), "R", "yes", "y")
    assert editing.carried(evidence, SPRINKLER, renamed) == {"R": "y", "Cloudy": "no"}
    narrowed = editing.set_states(SPRINKLER, "Rain", ["no"])
    assert editing.carried(evidence, SPRINKLER, narrowed) == {"Cloudy": "no"}
