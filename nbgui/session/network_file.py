"""The network that is being edited, with what is observed in it, and its file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from nbcore.files import Stamp
from nbcore.networks.editing import carried
from nbcore.networks.network import Evidence, Network


@dataclass(frozen=True, eq=False)
class NetworkFile:
    network: Network
    # As it was last opened or saved, and its file as that was then.
    saved: Network
    path: Path | None = None
    stamp: Stamp | None = None
    evidence: Evidence = field(default_factory=dict)
    # The same through all the edits of one network.
    identity: object = field(default_factory=object)

    @property
    def is_unsaved(self) -> bool:
        return bool(self.network) and self.network is not self.saved

    def edited(self, network: Network) -> Self:
        return replace(
            self, network=network, evidence=carried(self.evidence, self.network, network)
        )

    def saved_as(self, written: "NetworkFile", path: Path, stamp: Stamp | None) -> Self:
        """`written` may be some edits behind by now, or another network altogether."""
        if written.identity is not self.identity:
            return self
        return replace(self, saved=written.network, path=path, stamp=stamp)
