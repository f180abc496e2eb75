import pytest

from nbcore.messages import Refusal
from nbcore.networks.derivation import derive
from tests.nbcore.networks.support import (
    married,
    sample_network,
)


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
