"""A Bayesian network as a part of a lesson's step."""

from collections.abc import Callable
from dataclasses import dataclass

from nbcore.networks.exact import Beliefs
from nbcore.networks.independence import Independence
from nbcore.networks.network import Evidence, Network
from nbcore.networks.sampling import Draw
from nblearn.parts import Changes, Part


@dataclass(frozen=True)
class NetworkPart(Part):
    """`observing` gives the changes for new evidence.

    `beliefs` lack any node that is asked about.
    """

    network: Network
    evidence: Evidence
    beliefs: Beliefs
    observing: Callable[[Evidence], Changes]
    pointed_out: Independence | Draw | None = None
