"""The session's network as the tab's pages see it, with the evidence that is observed in it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from nbcore.files import Stamp
from nbcore.messages import Refusal, quoted
from nbcore.networks.network import Evidence, Network
from nbgui.session.network_file import NetworkFile
from nbgui.session.session import Session
from nbgui.store import Store
from nbgui.widgets.network.inquiry import Inquiry


class Document(QObject):
    """`touched` comes before each attempt at a change, and `changed` after each that is made."""

    touched = Signal()
    changed = Signal()
    replaced = Signal()
    refused = Signal(object)

    def __init__(self, store: Store, first: Network, parent: QObject) -> None:
        """`first` is shown for as long as the session has no network."""
        super().__init__(parent)
        self.store, self.inquiry = store, Inquiry(self)
        self._first = NetworkFile(first, first)
        self._shown: NetworkFile | None = None
        self.inquiry.changed.connect(self._take_evidence)
        store.leaving.connect(self.touched)

    def follow(self) -> None:
        """To be called once the pages are listening."""
        self.store.watch_session(lambda session: session.network, self._follow)

    @property
    def file(self) -> NetworkFile:
        return self.store.session.network or self._first

    @property
    def network(self) -> Network:
        return self.inquiry.network

    def replace(
        self, label: str, network: Network, path: Path | None = None, stamp: Stamp | None = None
    ) -> None:
        self.touched.emit()
        self.store.change(label, network=NetworkFile(network, network, path, stamp))

    def mark_saved(self, written: NetworkFile, path: Path, stamp: Stamp | None) -> None:
        def mark(session: Session) -> Session:
            file = session.network or self._first
            marked = file.saved_as(written, path, stamp)
            return session if marked is file else replace(session, network=marked)

        self.store.amend(mark)

    def edit(self, label: str, change: Callable[[Network], Network], merge: bool = False) -> bool:
        """Whether the change was made."""
        self.touched.emit()
        try:
            network = change(self.network)
        except Refusal as refusal:
            self.refused.emit(refusal)
            return False
        file = replace(self.file, evidence=self.inquiry.wanted)
        self.store.change(label, merge, network=file.edited(network))
        return True

    def _follow(self) -> None:
        file, earlier, inquiry = self.file, self._shown, self.inquiry
        self._shown = file
        if earlier is None or file.identity is not earlier.identity:
            inquiry.start(file.network, file.evidence)
            self.replaced.emit()
        elif file.network is not earlier.network or file.evidence != earlier.evidence:
            inquiry.revise(file.network, file.evidence)
        self.changed.emit()

    def _take_evidence(self) -> None:
        """Once it is known to be possible. An edit may have made earlier evidence impossible."""
        file, inquiry = self.file, self.inquiry
        if file is not self._shown or inquiry.is_working or inquiry.evidence == file.evidence:
            return
        self._shown = observed = replace(file, evidence=inquiry.evidence)
        if inquiry.was_asked:
            self.store.change(_observing(file.evidence, inquiry.evidence), network=observed)
        else:
            self.store.derive(network=observed)


def _observing(old: Evidence, new: Evidence) -> str:
    if added := new.items() - old.items():
        return f"observe {quoted(min(added)[0])}"
    return "take back an observation" if len(old) - len(new) == 1 else "clear the evidence"
