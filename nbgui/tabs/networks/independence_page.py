"""Is X independent of Y given Z? The answer, with each path and why it is open or blocked."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QSizePolicy

from nbcore.networks.independence import Independence, independence
from nbcore.networks.network import Evidence
from nbcore.wording.networks import independence_opening
from nbgui.tabs.networks.controls import offer
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.name_list import NameList
from nbgui.tabs.networks.page import Page
from nbgui.widgets.chooser import chooser
from nbgui.widgets.icons import icon
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.network.marks import Marks, path_marks
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty

_Check = Qt.CheckState
_SOME_PATHS = " Only the shortest paths are listed."


class IndependencePage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._answer: Independence | None = None
        self._given: set[str] = set()
        self._evidence: Evidence = {}
        self.first, self.second = chooser("Node X", letters=4), chooser("Node Y", letters=4)
        self.given = NameList("The given nodes")
        self.given.setSelectionMode(NameList.SelectionMode.NoSelection)
        self.statement = Text()
        self.paths = _path_list()
        first, second = caption("Is X", self.first), caption("independent of Y", self.second)
        given = caption("given these? Observing a node ticks it too.", self.given)
        legend = Text("Solid arrows are open, dotted ones blocked.", "caption", muted=True)
        self.arrange(
            down(across(first, (self.first, 1), second, (self.second, 1)), given, self.given),
            (down(self.statement, (self.paths, 1), spacing=4), 1),
            across((legend, 1), TermLink("d-separation", "d-separation", "caption", muted=True)),
            empty=Empty("split", "The question needs two nodes", "Add some on the canvas first."),
        )
        self.first.activated.connect(self.refresh)
        self.second.activated.connect(self.refresh)
        self.given.itemChanged.connect(self._tick)
        self.paths.currentRowChanged.connect(self._mark_path)
        document.replaced.connect(self._start_over)

    def refresh(self) -> None:
        network, evidence = self.document.network, self.document.inquiry.evidence
        self._given -= self._evidence.keys() - evidence.keys()
        self._given |= evidence.keys() - self._evidence.keys()
        self._evidence = evidence
        offer(self.first, network.names)
        offer(self.second, network.names, default=-1)
        asked = (self.first.currentText(), self.second.currentText())
        others = sorted((n for n in network.names if n not in asked), key=str.casefold)
        self.given.show_names(others, ticked=self._given)
        self._ask()

    def _start_over(self) -> None:
        self._given.clear()
        self.invalidate()

    def _tick(self, item: QListWidgetItem) -> None:
        is_ticked = item.checkState() == _Check.Checked
        (self._given.add if is_ticked else self._given.discard)(item.text())
        self._ask()

    def _ask(self) -> None:
        network, x, y = self.document.network, self.first.currentText(), self.second.currentText()
        given = [name for name in network.names if name in self._given - {x, y}]
        self._answer = None
        self.paths.clear()
        self.show_empty(len(network) < 2)
        if x == y:
            self.verdict.say("Choose two different nodes.", "The question has the same one twice.")
            self.statement.clear()
        else:
            self._answer = answer = independence(network, x, y, given)
            self.verdict.say(*independence_opening(answer))
            self.statement.setText(
                answer.statement + ("" if answer.lists_every_path else _SOME_PATHS)
            )
            for path in answer.paths:
                sign = icon("move-right" if path.is_open else "ban")
                words = f"{path.status.capitalize()}: {path.text}\n{path.reason}"
                QListWidgetItem(sign, words, self.paths)
        self._mark_path(-1)

    def _mark_path(self, row: int) -> None:
        """A chosen path is drawn alone."""
        answer = self._answer
        only = answer.paths[row] if answer and row >= 0 else None
        self.mark(path_marks(answer, only) if answer else Marks())


def _path_list() -> QListWidget:
    box = QListWidget()
    box.setAccessibleName("The paths between them. Choose one to see it alone")
    box.setWordWrap(True)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    box.setMinimumHeight(4 * box.fontMetrics().height())
    box.setResizeMode(QListView.ResizeMode.Adjust)
    box.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return box
