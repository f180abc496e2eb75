"""Wires the canvas, the pages beside it and the files to one document."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from nbcore.messages import Notice, Refusal
from nbcore.networks.formats.files import read_network
from nbcore.networks.layout import arranged, is_crowded, spread_out
from nbcore.networks.network import Cycle, Network
from nbgui.store import Store
from nbgui.tabs.networks.canvas import Canvas
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.estimate_page import EstimatePage
from nbgui.tabs.networks.evidence_bar import EvidenceBar
from nbgui.tabs.networks.explain_page import ExplainPage
from nbgui.tabs.networks.file_buttons import FileButtons
from nbgui.tabs.networks.filing import Filing
from nbgui.tabs.networks.independence_page import IndependencePage
from nbgui.tabs.networks.node_page import NodePage
from nbgui.tabs.networks.page import Page
from nbgui.tabs.networks.posteriors_page import PosteriorsPage
from nbgui.tabs.networks.sample_page import SamplePage
from nbgui.tabs.networks.split_pages import SplitPages
from nbgui.tabs.networks.structure_page import StructurePage
from nbgui.tabs.networks.toolbar import Toolbar
from nbgui.tabs.networks.view_buttons import ViewButtons
from nbgui.widgets.banner import Banner
from nbgui.widgets.layout import down, rule, surface
from nbgui.widgets.network.marks import Marks, cycle_marks
from nbgui.widgets.notices import Notes
from nbgui.widgets.place import Place
from nbresources.networks import BURGLARY, SampleNetwork

_STAR = (
    "Naive Bayes is this network: the class is the only parent of each column. Click a row's "
    "values, and the class's bars are the classifier's posterior."
)


class NetworksTab(Place):
    rows_sent = Signal(object)
    table_sent = Signal(object)
    file_used = Signal(object)

    def __init__(self, store: Store) -> None:
        super().__init__(has_notes=True)
        self.document = document = Document(store, read_network(BURGLARY.path)[0], self)
        self._filing = Filing(document, self)
        self.canvas = Canvas(document)
        self.toolbar = Toolbar(document, self.canvas)
        self.file_buttons = FileButtons(document, self._filing)
        self.view_buttons = ViewButtons(self.canvas)
        self.evidence_bar = EvidenceBar(document.inquiry)
        self.error = Banner("error", closable=True)
        self.note, self.too_large = Notes(self), Notes(self)
        self.node_page = NodePage(document, self.canvas)
        self.posteriors_page = PosteriorsPage(document, self.canvas)
        self.structure_page = StructurePage(document)
        self.independence_page = IndependencePage(document)
        self.explain_page = ExplainPage(document)
        self.sample_page = SamplePage(document)
        self.estimate_page = EstimatePage(document)
        self._lay_out()
        self._connect()
        document.follow()
        store.watch_session(
            lambda session: session.table,
            lambda: self.structure_page.set_table(store.session.table),
        )
        if store.session.network is None:
            self.note.say(BURGLARY.hint)

    def open_file(self, path: Path) -> None:
        self._filing.open(path)

    def save(self) -> None:
        self._filing.save()

    def show_model(self, network: Network) -> None:
        """Takes a classifier's network, and says how to read it."""
        self._show("show the model as a network", arranged(network), _STAR)

    def _lay_out(self) -> None:
        refusal = down(self.error)
        refusal.setContentsMargins(8, 0, 8, 0)
        board = down(self.toolbar, (self.canvas, 1), refusal, rule(), self.evidence_bar, spacing=0)
        self.pages = SplitPages("What to do with the network", surface("side", board))
        for page, title in (
            (self.node_page, "Node"),
            (self.posteriors_page, "Posteriors"),
            (self.structure_page, "Structure"),
            (self.independence_page, "Independence"),
            (self.explain_page, "Explain"),
            (self.sample_page, "Sample"),
            (self.estimate_page, "Estimate"),
        ):
            self.pages.add(page, title)
        self.pages.head.addWidget(self.file_buttons.row)
        self.arrange(self.pages)

    def _connect(self) -> None:
        document, inquiry = self.document, self.document.inquiry
        document.touched.connect(self._clear_error)
        document.touched.connect(self.note.dismiss)
        inquiry.asked.connect(self._clear_error)
        document.refused.connect(self._refuse)
        inquiry.changed.connect(self._follow_inquiry)
        inquiry.refused.connect(self.error.say)
        document.store.settling.connect(self.node_page.finish_typing)
        self._filing.refused.connect(self._refuse)
        self._filing.used.connect(self._report_file)
        self.file_buttons.new_wanted.connect(self._start_new)
        self.file_buttons.sample_chosen.connect(self._open_sample)
        self.canvas.naming.connect(self._name_node)
        self.pages.changed.connect(self._clear_error)
        for page in self.findChildren(Page):
            page.marked.connect(self._show_marks)
        self.explain_page.table_sent.connect(self.table_sent)
        self.sample_page.rows_sent.connect(self.rows_sent)
        self.sample_page.reached.connect(self.canvas.go_to)

    def _start_new(self) -> None:
        def start() -> None:
            self.document.replace("start a new network", Network())
            self.pages.go_to(self.node_page)

        self._filing.when_saved_or_discarded(start)

    def _open_sample(self, sample: SampleNetwork) -> None:
        self._show(f"open the {sample.title} network", read_network(sample.path)[0], sample.hint)

    def _show(self, label: str, network: Network, hint: str) -> None:
        def show() -> None:
            self.document.replace(label, network)
            self.note.say(hint)

        self._filing.when_saved_or_discarded(show)

    def _report_file(self, path: Path, notices: Sequence[Notice], is_opened: bool) -> None:
        messages = [notice.message for notice in notices]
        if is_opened and is_crowded(self.document.network):
            messages.append("Some nodes overlap at the positions that the file gives.")
            self.note.say(" ".join(messages), ("Spread them out", self._spread_out))
        elif is_opened and not self.canvas.is_readable:
            messages.append("The whole network is too large to read at once.")
            listing = partial(self.pages.go_to, self.posteriors_page)
            self.note.say(" ".join(messages), ("List the posteriors", listing))
        elif messages:
            self.note.say(" ".join(messages))
        self.file_used.emit(path)

    def _spread_out(self) -> None:
        self.document.edit("spread the nodes out", spread_out)
        self.canvas.fit()

    def _name_node(self) -> None:
        self.pages.go_to(self.node_page)
        self.node_page.start_naming()

    def _refuse(self, refusal: Refusal) -> None:
        self.error.refuse(refusal)
        if isinstance(refusal, Cycle):
            self.canvas.set_marks(cycle_marks(refusal))

    def _clear_error(self) -> None:
        self.error.hide()
        self._show_marks()

    def _follow_inquiry(self) -> None:
        inquiry = self.document.inquiry
        if inquiry.too_large and inquiry.beliefs is None and not inquiry.is_working:
            self.too_large.say(
                inquiry.too_large.message, ("Estimate now", self._estimate), "warning"
            )
        else:
            self.too_large.dismiss()

    def _estimate(self) -> None:
        self.pages.go_to(self.estimate_page)
        if self.estimate_page.method.currentIndex() == 0:
            self.estimate_page.choose("weighting")
        self.estimate_page.run()

    def _show_marks(self) -> None:
        page = self.pages.current
        self.canvas.set_marks(page.marks if isinstance(page, Page) else Marks())
