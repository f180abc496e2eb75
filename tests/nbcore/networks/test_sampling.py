from itertools import islice

import numpy as np
import pytest

from nbcore import read_table
from nbcore.messages import Refusal
from nbcore.networks.estimates import TITLES, estimate, trap_warnings
from nbcore.networks.exact import infer
from nbcore.networks.network import Network
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import draws, sample_rows
from tests.nbcore.networks.support import (
    BOTH_CALL,
    enumerated,
    joint,
    node,
    random_evidence,
    random_network,
    sample_network,
)
from tests.support import AWKWARD, said, values

COPYCAT = Network((node("a", [], [0.5, 0.5]), node("b", ["a"], [[1, 0], [0, 1]])))


@pytest.mark.parametrize("seed", range(6))
def test_forward_samples_follow_the_joint(seed):
    network, rows = random_network(seed, 4, zeros=0.3), 40_000
    truth = joint(network)
    cells = np.ravel_multi_index(sample_rows(network, rows, seed), truth.shape)
    shares = np.bincount(cells, minlength=truth.size).reshape(truth.shape) / rows
    assert np.all(np.abs(shares - truth) <= 4.5 * np.sqrt(truth / rows))


def test_a_node_with_many_states():
    chances = np.arange(200) % 2 / 100
    network = Network((node("wide", [], chances, map(str, range(200))),))
    shares = np.bincount(sample_rows(network, 50_000, 0)[0], minlength=200) / 50_000
    assert not shares[::2].any()
    np.testing.assert_allclose(shares, chances, atol=0.002)


def test_one_node_at_a_time_follows_the_order_and_the_tables():
    network = sample_network("sprinkler")
    turns = list(islice(draws(network, 0), 4 * 1500))
    assert tuple(turn.node for turn in turns[:4]) == network.order
    wet = [turn.row["WetGrass"] == "yes" for turn in turns if turn.is_last]
    assert np.mean(wet) == pytest.approx(0.6471, abs=0.04)
    assert "P(Cloudy = no) = 0.5, so “no” has the stretch from 0.5 to 1" in turns[0].story


@pytest.mark.parametrize("method", TITLES)
def test_each_sampler_closes_on_the_exact_answer(method):
    for seed in range(10):
        network = random_network(seed, 5, zeros=0 if method == "gibbs" else 0.15)
        evidence = random_evidence(network, seed)
        marginals, chance = enumerated(network, evidence)
        if marginals is None:
            continue
        found = estimate(network, evidence, method, 12_345, seed)
        assert found.counts[-1] == 12_345
        assert found.beliefs.probability_of_evidence == pytest.approx(chance, abs=0.02)
        for name, truth in marginals.items():
            tolerance = 2 / np.sqrt(found.useful)
            np.testing.assert_allclose(found.beliefs.marginals[name], truth, atol=tolerance)
            assert found.history[name].shape == (len(found.counts), len(truth))


@pytest.mark.parametrize("method", TITLES)
def test_the_seed_decides_the_estimate(method):
    network = sample_network("sprinkler")
    first, again, other = (
        estimate(network, {"WetGrass": "yes"}, method, 300, seed).history["Rain"].tolist()
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert estimate(network, {}, method, 1, 0).counts.tolist() == [1]


def test_the_accepted_and_the_effective_sample_size():
    network, evidence = sample_network("disease"), {"Test": "positive"}
    rejection = estimate(network, evidence, "rejection", 50_000, 0)
    assert rejection.useful == pytest.approx(0.108 * 50_000, rel=0.05)
    assert f"{rejection.useful:,.0f} of 50,000 samples agreed" in rejection.summary
    # The weights are 0.9 for 1 row in 100, and 0.1 for the rest.
    share = 0.108**2 / (0.01 * 0.9**2 + 0.99 * 0.1**2)
    assert estimate(network, evidence, "weighting", 50_000, 0).useful == pytest.approx(
        share * 50_000, rel=0.05
    )


def test_weighting_survives_weights_too_small_for_a_float():
    clues = [node(f"c{n}", ["cause"], [[1e-9, 1 - 1e-9]] * 2) for n in range(50)]
    network = Network((node("cause", [], [0.3, 0.7]), *clues))
    evidence = {each.name: "yes" for each in clues}
    found = estimate(network, evidence, "weighting", 5000, 0)
    assert found.largest_error(infer(network, evidence)) < 0.03
    assert found.beliefs.log_evidence == pytest.approx(50 * np.log(1e-9))


def test_a_trapped_gibbs_is_warned_of_and_has_a_tiny_effective_size():
    found = estimate(COPYCAT, {}, "gibbs", 2000, 0)
    assert "Zeros in the table of “b” can trap Gibbs" in said(found)
    assert found.useful < 30


def test_zeros_that_cannot_trap_bring_no_warning():
    assert not trap_warnings(COPYCAT, {"b": "yes"})
    assert not trap_warnings(sample_network("burglary"), BOTH_CALL)
    never = Network((node("a", [], [0.5, 0.5]), node("b", ["a"], [[1, 0], [1, 0]])))
    assert not trap_warnings(never, {})


@pytest.mark.parametrize("method", TITLES)
def test_evidence_that_no_sample_fits(method):
    with pytest.raises(Refusal, match="none fitted the evidence"):
        estimate(COPYCAT, {"a": "yes", "b": "no"}, method, 100, 0)


@pytest.mark.parametrize(
    ("count", "seed", "word"), [(0, 0, "from 1 to"), (10**8, 0, "10,000,000"), (5, -1, "seed")]
)
def test_requests_out_of_range(count, seed, word):
    with pytest.raises(Refusal, match=word):
        sample_rows(COPYCAT, count, seed)


def test_rows_keep_every_state_as_its_own_label():
    states = ["NA", "01", "1", "Aa", "aa", "never"]
    network = Network((node("gene", [], [0.2] * 5 + [0], states),))
    rows = SampledRows(network, sample_rows(network, 200, 0))
    table = rows.as_table()
    assert values(table)["gene"] == [states[code] for code in rows.states[0]]
    assert sorted(table.columns[0].labels().texts) == sorted(states[:5])
    assert [row[0] for row in table.typed_rows()] == values(table)["gene"]


def test_saved_rows_read_back_and_run_no_formula(tmp_path):
    states = [*AWKWARD, 'a, "b"']
    network = Network(tuple(node(name, [], [1 / 8] * 8, states) for name in ("P&L", "x y")))
    rows = SampledRows(network, sample_rows(network, 100, 0))
    rows.save(tmp_path / "rows.csv")
    assert "'=1+1" in (tmp_path / "rows.csv").read_text("utf-8")
    expected = [states[code] for code in rows.states[1]]
    assert values(read_table(tmp_path / "rows.csv"))["x y"] == expected
