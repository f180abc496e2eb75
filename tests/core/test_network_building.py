import numpy as np
import pandas as pd
import pytest

from nbcore import Recipe, predict, train
from nbcore.messages import Refusal
from nbcore.networks import editing, layout
from nbcore.networks.exact import infer
from nbcore.networks.learning import learn_tables, with_columns
from nbcore.networks.network import Cycle, Network
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import sample_rows
from nbcore.networks.star import as_network
from nbcore.tables.frames import from_frame
from tests.network_support import assert_same, joint, married, node, random_network, sample_network
from tests.support import mixed_frame, sample

SPRINKLER = sample_network("sprinkler")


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


def test_learning_is_counting_with_smoothing():
    frame = pd.DataFrame(
        {"cloudy": [*"yyynn", None], "Rain": ["YES", "YES", "no", "no", None, "no"]}
    )
    learned, notices = learn_tables(SPRINKLER, from_frame(frame), 1)
    assert learned["Cloudy"].states == ("n", "y")
    np.testing.assert_allclose(learned["Cloudy"].table, [3 / 7, 4 / 7])
    np.testing.assert_allclose(learned["Rain"].table, [[1 / 3, 2 / 3], [3 / 5, 2 / 5]])
    told = " ".join(notice.message for notice in notices)
    assert "“Cloudy” now has the states “n” and “y”" in told
    assert "a parent: “Sprinkler” and “WetGrass”" in told
    assert "2 rows with a missing cell" in told


def test_learning_from_its_own_samples_gives_the_network_back():
    table = SampledRows(SPRINKLER, sample_rows(SPRINKLER, 50_000, 0)).as_table()
    learned, notices = learn_tables(SPRINKLER, table, 0)
    assert_same(learned, SPRINKLER, 0.015)
    assert not notices


@pytest.mark.parametrize(
    ("frame", "word"),
    [
        ({"other": ["a"]}, "Rename the nodes"),
        ({"Cloudy": np.arange(60) / 7}, "60 different values"),
    ],
)
def test_data_that_cannot_be_learned_from(frame, word):
    with pytest.raises(Refusal, match=word):
        learn_tables(SPRINKLER, from_frame(pd.DataFrame(frame)), 1)


def test_a_node_that_is_not_learned_keeps_its_table():
    frame = pd.DataFrame({"Cloudy": ["yes", "no"], "WetGrass": ["damp", "dry"]})
    learned, _ = learn_tables(SPRINKLER, from_frame(frame), 1)
    assert learned["WetGrass"] is SPRINKLER["WetGrass"]


def test_a_column_of_long_texts_does_not_keep_the_others_out():
    frame = pd.DataFrame({"note": ["word " * 50, "short"], "legs": ["two", "four"]})
    network, (notice,) = with_columns(Network(), from_frame(frame))
    assert network.names == ("legs",) and "“note”" in notice.message


def test_discrete_columns_become_nodes():
    frame = pd.DataFrame({"rain": ["no"] * 60, "size": np.arange(60) / 7, "legs": [10, 9] * 30})
    network, (notice,) = with_columns(SPRINKLER, from_frame(frame))
    assert network.names == (*SPRINKLER.names, "legs")
    assert network["legs"].states == ("9", "10")
    assert "“size”" in notice.message
    assert not layout.is_crowded(layout.placed(network))


@pytest.mark.parametrize(("smoothing", "priors"), [(1, "counted"), (0.3, "equal")])
def test_the_star_has_the_classifiers_posteriors(smoothing, priors):
    frame = mixed_frame(1)[["flag", "label", "count", "y"]].assign(same="k")
    kinds = dict.fromkeys(["label", "count", "same"], "categorical")
    model = train(frame, Recipe("y", kinds=kinds, smoothing=smoothing, priors=priors))
    network, table = as_network(model), from_frame(frame)
    assert set(network.arrows) == {("y", name) for name in ("flag", "label", "count", "same")}
    for row, posterior in enumerate(predict(model, frame).posteriors):
        cells = {name: table.column(name).shown(row) for name in model.likelihoods}
        evidence = {name: cell for name, cell in cells.items() if cell}
        np.testing.assert_allclose(infer(network, evidence).marginals["y"], posterior)


def test_a_model_with_measurements_is_no_network():
    with pytest.raises(Refusal, match="neither categorical nor Bernoulli"):
        as_network(train(sample("iris"), "species"))
