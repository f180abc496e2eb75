"""Is X independent of Y given Z? The answer, with each path and why it is open or blocked."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from nbcore.messages import Refusal
from nbcore.networks.independence import Independence, independence
from nbcore.networks.network import Evidence
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import MARGIN, Page
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.network.controls import offer
from nbgui.widgets.network.marks import Marks, path_marks
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, tooltip

_Check = Qt.CheckState


class IndependencePage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._answer: Independence | None = None
        self._given: set[str] = set()
        self._evidence: Evidence = {}
        self.first, self.second = chooser("Node X", letters=6), chooser("Node Y", letters=6)
        self.given = _given_list()
        self.verdict, self.reason = Text(strong=True), Text()
        self.paths = _path_list()
        first, second = caption("Is X", self.first), caption("independent of Y", self.second)
        legend = Text("Thick solid arrows are open; dotted ones are blocked.", muted=True)
        self.setLayout(
            down(
                across(first, (self.first, 1), second, (self.second, 1)),
                caption("given these? (Observing a node ticks it too.)", self.given),
                self.given,
                self.verdict,
                self.reason,
                (self.paths, 1),
                across((legend, 1), TermLink("d-separation", "d-separation")),
                margin=MARGIN,
            )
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
        self._list_given(sorted((n for n in network.names if n not in asked), key=str.casefold))
        self._ask()

    def _start_over(self) -> None:
        self._given.clear()
        self.invalidate()

    def _list_given(self, names: list[str]) -> None:
        self.given.blockSignals(True)
        self.given.clear()
        for name in names:
            item = QListWidgetItem(name, self.given)
            item.setToolTip(tooltip(name))
            item.setCheckState(_Check.Checked if name in self._given else _Check.Unchecked)
        self.given.blockSignals(False)

    def _tick(self, item: QListWidgetItem) -> None:
        is_ticked = item.checkState() == _Check.Checked
        (self._given.add if is_ticked else self._given.discard)(item.text())
        self._ask()

    def _ask(self) -> None:
        network, x, y = self.document.network, self.first.currentText(), self.second.currentText()
        given = [name for name in network.names if name in self._given - {x, y}]
        self._answer = None
        self.paths.clear()
        try:
            if len(network) < 2:
                raise Refusal("The question needs two nodes. Add some first.")
            self._answer = answer = independence(network, x, y, given)
        except Refusal as refusal:
            self.verdict.clear()
            self.reason.setText(refusal.message)
        else:
            self.verdict.setText(answer.verdict)
            self.reason.setText(answer.reason)
            for path in answer.paths:
                self.paths.addItem(f"{path.status.capitalize()}: {path.text}\n{path.reason}")
        self._mark_path(-1)

    def _mark_path(self, row: int) -> None:
        """A chosen path is drawn alone."""
        answer = self._answer
        only = answer.paths[row] if answer and row >= 0 else None
        self.mark(path_marks(answer, only) if answer else Marks())


def _given_list() -> QListWidget:
    box = QListWidget()
    box.setAccessibleName("The given nodes")
    box.setFlow(QListView.Flow.LeftToRight)
    box.setWrapping(True)
    box.setGridSize(
        QSize(box.fontMetrics().horizontalAdvance("n" * 17), box.fontMetrics().height() + 6)
    )
    box.setResizeMode(QListView.ResizeMode.Adjust)
    box.setFixedHeight(4 * (box.fontMetrics().height() + 7))
    return box


def _path_list() -> QListWidget:
    box = QListWidget()
    box.setAccessibleName("The paths between them. Choose one to see it alone")
    box.setWordWrap(True)
    box.setSpacing(3)
    box.setAlternatingRowColors(True)
    box.setResizeMode(QListView.ResizeMode.Adjust)
    box.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return box
