import json
import math
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from nbcore.networks.derivation import derive
from nbcore.networks.exact import ImpossibleEvidence, TooLarge, infer
from nbcore.networks.network import Network
from tests.nbcore.networks.support import (
    BOTH_CALL,
    enumerated,
    married,
    node,
    random_evidence,
    random_network,
    sample_network,
)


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
