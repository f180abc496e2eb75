"""Opens and saves the document, and asks before unsaved work is lost."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from nbcore.files import Stamp, as_file_name, stamp_of
from nbcore.messages import Notice, Refusal, quoted
from nbcore.networks.formats.files import can_save_as, read_network, save_network
from nbcore.networks.layout import placed, spread_out
from nbcore.networks.network import Network
from nbcore.progress import Progress
from nbgui.tabs.networks.document import Document
from nbgui.tasks import Job
from nbgui.widgets import dialogs, status

NOTHING_TO_SAVE = "There is nothing to save yet. Add a node first."
_ENDINGS = {"xmlbif": "XMLBIF, which keeps positions", "bif": "BIF"}


class Filing(QObject):
    """`used` gives the path that was opened or saved, the notices, and whether it was opened."""

    used = Signal(object, object, bool)
    refused = Signal(object)

    def __init__(self, document: Document, owner: QWidget) -> None:
        super().__init__(owner)
        self._document, self._owner = document, owner
        self._job = Job(self, "opens")
        document.replaced.connect(self._job.cancel)

    def ask_to_open(self) -> None:
        near = self._document.file.path
        dialogs.ask_to_open(self._owner, "Open a network", dialogs.NETWORK_FILES, self.open, near)

    def open(self, path: Path) -> None:
        """The file is read first, so that a refused one costs no question and no work."""

        stamp = stamp_of(path)

        def take(network: Network, notices: Sequence[Notice]) -> None:
            self._document.replace(f"open {quoted(path.name)}", network, path, stamp)
            self.used.emit(path, notices, True)

        self._job.start(
            partial(_read_and_place, path),
            lambda read: self.when_saved_or_discarded(partial(take, *read)),
            self.refused.emit,
            f"Opening {path.name}",
        )

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        self._document.store.settling.emit()
        path, save_as = self._document.file.path, partial(self.save_as, then)
        if not (path and can_save_as(path)):
            save_as()
        elif status.has_changed(path, self._document.file.stamp):
            write = partial(self._write, then, path)
            dialogs.ask_about_changed_file(self._owner, path, save_as, write)
        else:
            self._write(then, path)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        self._document.store.settling.emit()
        path, network = self._document.file.path, self._document.network
        if not network:
            self.refused.emit(Refusal(NOTHING_TO_SAVE))
            return
        name = path.with_suffix("") if path else Path(as_file_name(network.name) or "network")
        write = partial(self._write, then)
        dialogs.ask_to_save(self._owner, "Save the network", _ENDINGS, name, write)

    def when_saved_or_discarded(self, proceed: Callable[[], object]) -> None:
        self._document.store.settling.emit()
        if not self._document.file.is_unsaved:
            proceed()
            return
        path = self._document.file.path
        name = quoted(path.name if path else self._document.network.name)
        answers: dict[str, Callable[[], object]] = {
            "&Save": partial(self.save, partial(self.when_saved_or_discarded, proceed)),
            "&Discard changes": proceed,
        }
        question = f"The edited network {name} is about to be replaced. Save it in a file first?"
        dialogs.ask(self._owner, "Unsaved network", question, answers)

    def _write(self, then: Callable[[], object], path: Path) -> None:
        file = self._document.file

        def saved(outcome: tuple[list[Notice], Stamp | None]) -> None:
            self._document.mark_saved(file, path, outcome[1])
            self.used.emit(path, outcome[0], False)
            then()

        status.save(
            self._owner, path, lambda _: (save_network(file.network, path), stamp_of(path)), saved
        )


def _read_and_place(path: Path, progress: Progress) -> tuple[Network, list[Notice]]:
    network, notices = read_network(path, progress)
    network = placed(network)
    # Hugin and GeNIe place smaller shapes than boxes with bars.
    return network if can_save_as(path) else spread_out(network), notices
