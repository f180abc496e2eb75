"""The buttons for the network's file, at the end of the row of tabs."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.filing import NOTHING_TO_SAVE, Filing
from nbgui.widgets.buttons import ActionRow, allow, button, with_menu
from nbresources.networks import SAMPLE_NETWORKS

_quiet = partial(button, look="quiet")


class FileButtons(QObject):
    """The owner places the `row`."""

    new_wanted = Signal()
    sample_chosen = Signal(object)

    def __init__(self, document: Document, filing: Filing) -> None:
        super().__init__(document)
        self._document = document
        self.new = _quiet("New", self.new_wanted.emit, "Start an empty network", icon="file-plus")
        self.open = _quiet(
            "&Open…", filing.ask_to_open, "Open a BIF, XMLBIF, NET or XDSL file", icon="folder-open"
        )
        self.samples = _quiet("Sa&mples", None, "Open a sample network", icon="library")
        menu = with_menu(self.samples, arrow=False)
        for sample in SAMPLE_NETWORKS:
            menu.addAction(sample.title, partial(self.sample_chosen.emit, sample))
        self.save = _quiet(
            "&Save", filing.save, "Save the network alone, in a file of its own", icon="save"
        )
        self.save_as = _quiet(
            "Save as…", filing.save_as, "Save the network under a new name", icon="save-all"
        )
        self.row = ActionRow(self.new, self.open, self.save, self.save_as, self.samples)
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        for each in (self.save, self.save_as):
            allow(each, self._document.network, NOTHING_TO_SAVE)
