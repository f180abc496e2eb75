"""The session's network as the tab's pages see it, with the evidence that is observed in it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from nbcore.messages import Refusal
from nbcore.networks.network import Network
from nbgui.session.network_file import NetworkFile
from nbgui.store import Store
from nbgui.widgets.network.inquiry import Inquiry


class Document(QObject):
    """`touched` comes before each attempt at a change, and `changed` after each that is made."""

    touched = Signal()
    changed = Signal()
    replaced = Signal()
    refused = Signal(object)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self.inquiry = store, Inquiry(self)
        store.watch(lambda session: session.network, self._follow)

    @property
    def file(self) -> NetworkFile:
        return self._store.session.network or NetworkFile(self.network, self.network)

    @property
    def network(self) -> Network:
        return self.inquiry.network

    def take(self, file: NetworkFile) -> None:
        self.touched.emit()
        self._store.update(network=file)

    def replace(self, network: Network, path: Path | None = None) -> None:
        self.take(NetworkFile(network, network, path))

    def mark_saved(self, network: Network, path: Path) -> None:
        self._store.update(network=self.file.saved_as(network, path))

    def edit(self, label: str, change: Callable[[Network], Network], merge: bool = False) -> bool:
        """Whether the change was made."""
        self.touched.emit()
        try:
            network = change(self.network)
        except Refusal as refusal:
            self.refused.emit(refusal)
            return False
        self._store.update(network=self.file.edited(label, network, merge))
        return True

    def undo(self) -> None:
        if self.file.done:
            self.take(self.file.undo())

    def redo(self) -> None:
        if self.file.undone:
            self.take(self.file.redo())

    def _follow(self, file: NetworkFile) -> None:
        if file.network is not self.network and (file.done or file.undone):
            self.inquiry.revise(file.network)
        elif file.network is not self.network:
            self.inquiry.start(file.network)
            self.replaced.emit()
        self.changed.emit()
