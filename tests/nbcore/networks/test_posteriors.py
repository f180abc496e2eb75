import numpy as np

from nbcore.networks.exact import infer
from nbcore.networks.posteriors import Posteriors
from nbcore.wording.networks import posteriors_opening
from tests.nbcore.networks.support import enumerated, sample_network


def listed(evidence):
    network = sample_network("burglary")
    return Posteriors(network, evidence, infer(network, evidence), infer(network, {}))


def test_each_line_has_the_posterior_and_the_change_that_enumeration_gives():
    shown = listed({"MaryCalls": "yes"})
    after, before = (enumerated(shown.network, seen)[0] for seen in (shown.evidence, {}))
    for line, (name, state) in enumerate(shown.lines):
        at = shown.network[name].states.index(state)
        np.testing.assert_allclose(shown.chances[line], after[name][at])
        np.testing.assert_allclose(shown.changes[line], after[name][at] - before[name][at])


def test_a_node_that_is_independent_of_the_evidence_does_not_move():
    shown = listed({"Earthquake": "yes"})
    assert not shown.changes[shown.found("burg")].any()
    assert shown.lines[shown.found(by_change=True)[-1]] == ("Burglary", "no")
    rest = dict.fromkeys(["Earthquake", "Alarm", "Burglary", "JohnCalls", "MaryCalls"], "yes")
    assert posteriors_opening(listed(rest))[0] == "No other node moves."
