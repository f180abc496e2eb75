"""The network that is being edited, with its file and its history."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from nbcore.networks.network import Network

_MOST_UNDONE = 200


class Change(NamedTuple):
    """What was done, and the network on the other side of it."""

    label: str
    network: Network


@dataclass(frozen=True, eq=False)
class NetworkFile:
    network: Network
    # As it was last opened or saved.
    saved: Network
    path: Path | None = None
    done: tuple[Change, ...] = ()
    undone: tuple[Change, ...] = ()

    @property
    def is_unsaved(self) -> bool:
        return bool(self.network) and self.network is not self.saved

    def edited(self, label: str, network: Network, merge: bool = False) -> Self:
        """With `merge`, a run of one label is undone as one."""
        merges = merge and self.done and self.done[-1].label == label
        done = self.done if merges else (*self.done, Change(label, self.network))
        return replace(self, network=network, done=done[-_MOST_UNDONE:], undone=())

    def undo(self) -> Self:
        *done, (label, network) = self.done
        undone = (*self.undone, Change(label, self.network))
        return replace(self, network=network, done=tuple(done), undone=undone)

    def redo(self) -> Self:
        *undone, (label, network) = self.undone
        return replace(self.edited(label, network), undone=tuple(undone))

    def saved_as(self, network: Network, path: Path) -> Self:
        """`network` is what was written, which may be some edits behind by now, or replaced."""
        versions = (self.network, *(change.network for change in (*self.done, *self.undone)))
        is_own = any(each is network for each in versions)
        return replace(self, saved=network, path=path) if is_own else self
