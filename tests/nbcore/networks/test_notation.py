from nbcore.networks import notation
from tests.nbcore.networks.support import (
    married,
    sample_network,
)


def test_the_structure_in_words():
    network = sample_network("sprinkler")
    assert notation.factorisation(network) == (
        "P(Cloudy, Sprinkler, Rain, WetGrass) = P(Cloudy) × P(Sprinkler | Cloudy) × "
        "P(Rain | Cloudy) × P(WetGrass | Sprinkler, Rain)"
    )
    assert (network.parameter_count, network.joint_parameter_count) == (9, 15)
    assert "would need about 1.7×10¹²²" in notation.economy(married())
