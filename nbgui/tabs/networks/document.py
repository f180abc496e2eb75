"""The network that is being edited, with its file and its undo history."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from nbcore.messages import Refusal
from nbcore.networks.network import Network
from nbgui.widgets.network.inquiry import Inquiry

_MOST_UNDONE = 200


class Change(NamedTuple):
    """What was done, and the network on the other side of it."""

    label: str
    network: Network


class Document(QObject):
    """`touched` comes before each attempt at a change, and `changed` after each that is made."""

    touched = Signal()
    changed = Signal()
    replaced = Signal()
    refused = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.inquiry = Inquiry(self)
        self.path: Path | None = None
        self.done: deque[Change] = deque(maxlen=_MOST_UNDONE)
        self.undone: deque[Change] = deque()
        self._saved = self.network

    @property
    def network(self) -> Network:
        return self.inquiry.network

    @property
    def is_unsaved(self) -> bool:
        return bool(self.network) and self.network is not self._saved

    def replace(self, network: Network, path: Path | None = None) -> None:
        self.touched.emit()
        self.done.clear()
        self.undone.clear()
        self.path, self._saved = path, network
        self.inquiry.start(network)
        self.replaced.emit()
        self.changed.emit()

    def mark_saved(self, network: Network, path: Path) -> None:
        """`network` is what was written, which may be some edits behind by now."""
        if any(each is network for each in self._versions()):
            self.path, self._saved = path, network
            self.changed.emit()

    def edit(self, label: str, change: Callable[[Network], Network], merge: bool = False) -> bool:
        """Whether the change was made. With `merge`, a run of one label is undone as one."""
        self.touched.emit()
        try:
            network = change(self.network)
        except Refusal as refusal:
            self.refused.emit(refusal)
            return False
        if not (merge and self.done and self.done[-1].label == label):
            self.done.append(Change(label, self.network))
        self.undone.clear()
        self._take(network)
        return True

    def undo(self) -> None:
        self._travel(self.done, self.undone)

    def redo(self) -> None:
        self._travel(self.undone, self.done)

    def _travel(self, source: deque[Change], target: deque[Change]) -> None:
        if source:
            self.touched.emit()
            label, network = source.pop()
            target.append(Change(label, self.network))
            self._take(network)

    def _take(self, network: Network) -> None:
        self.inquiry.revise(network)
        self.changed.emit()

    def _versions(self) -> list[Network]:
        return [self.network, *(change.network for change in (*self.done, *self.undone))]
