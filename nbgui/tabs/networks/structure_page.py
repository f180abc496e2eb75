"""The network as a whole: its order, factorisation and size, and learning its tables."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDoubleSpinBox

from nbcore.messages import Notice, counted, quoted
from nbcore.networks import notation
from nbcore.networks.layout import placed
from nbcore.networks.learning import learn_tables, with_columns
from nbcore.networks.network import Network
from nbcore.progress import Progress
from nbcore.tables.table import Table
from nbgui.tabs.networks.controls import unbroken
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import Page
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import SnugArea, across, caption, down, panel, rule
from nbgui.widgets.notices import Notes
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, tooltip

_Outcome = tuple[Network, list[Notice]]
_NO_TABLE = "Open a table in Classify first."


class StructurePage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._table: Table | None = None
        self._job = Job(self)
        self.order, self.factorisation = Text(), Text()
        self.source = Text(muted=True)
        self.smoothing = QDoubleSpinBox(maximum=1000, value=1, singleStep=0.5)
        self.smoothing.setAccessibleName("Smoothing")
        self.smoothing.setToolTip(tooltip("Added to every count, so that nothing is ruled out"))
        self.learn_button = button("&Learn the tables", self._learn, look="primary")
        self.columns_button = button(
            "Add columns", self._add_columns, "Add a node for each column of the data"
        )
        self.note, self.error = Notes(self), Banner("error", closable=True)
        self._lay_out()
        document.touched.connect(self._forget)

    def set_table(self, table: Table | None) -> None:
        self._table = table
        self._forget()
        self.invalidate()

    def refresh(self) -> None:
        network, table = self.document.network, self._table
        self.verdict.say(f"It has {notation.size_of(network)}.", notation.economy(network))
        self.order.setText(", ".join(network.order) or "There are no nodes yet.")
        self.factorisation.setText(
            unbroken(notation.factorisation(network)) if network else "There are no tables yet."
        )
        lack = _NO_TABLE if table is None else "Add some nodes first."
        allow(self.learn_button, table is not None and network, lack)
        allow(self.columns_button, table is not None, _NO_TABLE)
        self.source.setText(
            f"{_NO_TABLE} Each node then learns from the column of its name."
            if table is None
            else f"Each node learns from the column of its name in {quoted(table.name)} "
            f"({counted(len(table), 'row')})."
        )

    def _lay_out(self) -> None:
        order = TermLink("Topological order", "topological-order", strong=True)
        factorisation = TermLink("Factorisation of the joint", "chain-rule", strong=True)
        facts = down(order, self.order, 8, factorisation, self.factorisation, spacing=4)
        smoothing = across(caption("Smoothing", self.smoothing), self.smoothing, None)
        self.arrange(
            SnugArea(panel(facts)),
            rule(),
            down(caption("Learn from data", size="heading"), self.source, spacing=4),
            smoothing,
            across(self.learn_button, self.columns_button, None),
            self.error,
            None,
            scrolls=False,
        )

    def _learn(self) -> None:
        if (table := self._table) is not None:
            work = partial(learn_tables, self.document.network, table, self.smoothing.value())
            self._start(work, "learn the tables", f"Learned from {counted(len(table), 'row')}.")

    def _add_columns(self) -> None:
        if (table := self._table) is not None:
            work = partial(_with_placed_columns, self.document.network, table)
            self._start(work, "add the columns", "Now draw the arrows, then learn the tables.")

    def _start(self, work: Callable[[Progress], _Outcome], label: str, success: str) -> None:
        def done(outcome: _Outcome) -> None:
            network, notices = outcome
            self.document.edit(label, lambda _: network)
            self.note.say(" ".join([success, *(notice.message for notice in notices)]))

        self._forget()
        self._job.start(work, done, self.error.refuse, "Reading the columns")

    def _forget(self) -> None:
        """Work on an earlier network must not overwrite an edit made since."""
        self._job.cancel()
        self.note.dismiss()
        self.error.hide()


def _with_placed_columns(network: Network, table: Table, progress: Progress) -> _Outcome:
    network, notices = with_columns(network, table, progress)
    return placed(network), notices
