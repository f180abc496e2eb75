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
    """`observing` gives the changes for new evidence. Without `beliefs`, the bars are held back."""

    network: Network
    evidence: Evidence
    beliefs: Beliefs | None
    observing: Callable[[Evidence], Changes]
    pointed_out: Independence | Draw | None = None
