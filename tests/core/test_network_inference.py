import itertools
import json
import math
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from nbcore.messages import Refusal
from nbcore.networks import wording
from nbcore.networks.derivation import derive
from nbcore.networks.exact import ImpossibleEvidence, TooLarge, infer
from nbcore.networks.formats.files import read_network
from nbcore.networks.independence import independence
from nbcore.networks.network import Network
from tests.network_support import (
    BOTH_CALL,
    enumerated,
    joint,
    married,
    node,
    random_evidence,
    random_network,
    sample_network,
)


@pytest.fixture(scope="module")
def standard(shared):
    return {path.stem: read_network(path)[0] for path in (shared / "networks").glob("*.bif")}


@pytest.mark.parametrize(
    ("sample", "evidence", "query", "posterior", "chance"),
    [
        ("disease", {"Test": "positive"}, "Disease", Fraction(1, 12), "0.108"),
        ("burglary", BOTH_CALL, "Burglary", Fraction(592242590, 2084100239), "0.002084100239"),
        ("sprinkler", {"Sprinkler": "yes"}, "Rain", Fraction(3, 10), "0.3"),
        ("sprinkler", {"WetGrass": "yes"}, "Rain", Fraction(509, 719), "0.6471"),
        ("sprinkler", {"Sprinkler": "yes", "WetGrass": "yes"}, "Rain", Fraction(33, 103), "0.2781"),
    ],
)
def test_the_textbook_answers(sample, evidence, query, posterior, chance):
    network = sample_network(sample)
    beliefs = infer(network, evidence)
    assert beliefs.marginals[query][0] == pytest.approx(float(posterior), rel=1e-12)
    assert beliefs.probability_of_evidence == pytest.approx(float(chance), rel=1e-12)
    table = derive(network, query, evidence).table
    assert (table.posteriors[0], table.normalizer) == (posterior, Fraction(chance))


def test_inference_and_its_working_agree_with_enumeration():
    impossible = 0
    for seed in range(150):
        network = random_network(seed, zeros=0.5 * (seed % 2))
        evidence, query = random_evidence(network, seed), network.names[0]
        marginals, chance = enumerated(network, evidence)
        if marginals is None:
            impossible += 1
            with pytest.raises(ImpossibleEvidence):
                infer(network, evidence)
            with pytest.raises(ImpossibleEvidence):
                derive(network, query, evidence)
            continue
        beliefs = infer(network, evidence)
        assert beliefs.probability_of_evidence == pytest.approx(chance, rel=1e-10)
        for name, truth in marginals.items():
            np.testing.assert_allclose(beliefs.marginals[name], truth, rtol=1e-10)
        worked = derive(network, query, evidence).table
        np.testing.assert_allclose(np.array(worked.posteriors, float), marginals[query], rtol=1e-10)
    assert impossible > 3


def test_the_standard_networks(standard, shared):
    for case in json.loads((shared / "networks" / "expected.json").read_text()):
        network = standard[case["network"]]
        if case.get("impossible"):
            with pytest.raises(ImpossibleEvidence):
                infer(network, case["evidence"])
            continue
        beliefs = infer(network, case["evidence"])
        assert beliefs.probability_of_evidence == pytest.approx(case["probability_of_evidence"])
        for name, truth in case["marginals"].items():
            found = dict(zip(network[name].states, beliefs.marginals[name], strict=True))
            assert found == pytest.approx(truth, abs=1e-9)


def test_evidence_too_rare_for_a_float_is_not_taken_for_impossible():
    """400 clues favour one state by 1e1200, and a last one rules that state out."""
    clues = [node(f"c{n}", ["cause"], [[0.5, 0.5], [0.0005, 0.9995]]) for n in range(400)]
    veto = node("veto", ["cause"], [[0, 1], [0.5, 0.5]])
    network = Network((node("cause", [], [0.5, 0.5]), *clues, veto))
    beliefs = infer(network, {each.name: "yes" for each in (*clues, veto)})
    assert beliefs.marginals["cause"].tolist() == [0, 1]
    assert beliefs.log_evidence == pytest.approx(math.log(0.25) + 400 * math.log(0.0005))


def test_too_large_a_network_is_recognised_before_memory_is_spent():
    network = married()
    tracemalloc.start()
    with pytest.raises(TooLarge, match="sampling"):
        infer(network, {})
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5_000_000
    # Observed nodes leave the cliques, so enough evidence brings it within reach.
    assert infer(network, {f"f{n}": "yes" for n in range(24)}).marginals["f0+f1"][
        0
    ] == pytest.approx(0.9)


def test_a_network_too_large_for_one_tree_is_worked_in_parts():
    evidence = {"f0+f1": "yes", "f1+f2": "no"}
    beliefs = infer(married(chained=False), evidence)
    marginals, chance = enumerated(married(4, chained=False), evidence)
    assert len(beliefs.marginals) == 28 + 28 * 27 // 2
    assert beliefs.probability_of_evidence == pytest.approx(chance)
    for name, truth in marginals.items():
        np.testing.assert_allclose(beliefs.marginals[name], truth)


def test_the_structure_in_words():
    network = sample_network("sprinkler")
    assert wording.factorisation(network) == (
        "P(Cloudy, Sprinkler, Rain, WetGrass) = P(Cloudy) × P(Sprinkler | Cloudy) × "
        "P(Rain | Cloudy) × P(WetGrass | Sprinkler, Rain)"
    )
    assert (network.parameter_count, network.joint_parameter_count) == (9, 15)
    assert "would need about 1.7×10¹²²" in wording.economy(married())


def test_the_working_sums_out_each_hidden_node():
    steps = derive(sample_network("burglary"), "Burglary", {"JohnCalls": "yes"}).steps
    assert [step.title for step in steps] == [
        "The chain rule",
        "Leave out what cannot matter",
        "Put in the evidence",
        "Sum out Earthquake",
        "Sum out Alarm",
        "Multiply what is left",
    ]
    assert steps[1].nodes == ("MaryCalls",)
    assert steps[3].tables[0].rows[0] == ("yes", "yes", "0.94002", "= 0.002 × 0.95 + 0.998 × 0.94")


@pytest.mark.parametrize(
    ("query", "evidence", "word"),
    [
        ("f0", {"f0": "no"}, "is observed"),
        ("f0", {f"f{n}+f27": "no" for n in range(27)}, "too long"),
    ],
)
def test_working_that_cannot_be_shown(query, evidence, word):
    with pytest.raises(Refusal, match=word):
        derive(married(), query, evidence)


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
