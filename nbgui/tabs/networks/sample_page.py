"""Forward sampling: one node at a time on the canvas, or many rows at once."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy

from nbcore.messages import counted
from nbcore.networks.editing import only_moved
from nbcore.networks.network import Network
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import Draw, draws, sample_rows
from nbcore.progress import Progress
from nbgui.tabs.networks.controls import count_box, seed_box
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import Page
from nbgui.tasks import Job
from nbgui.widgets import dialogs, status
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import ActionRow, allow, button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.network.marks import Marks, draw_marks
from nbgui.widgets.notices import Notes
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty

_INVITATION = "Draw rows by chance."
_NO_ROWS = "Draw some rows first."
_IDEA = "Each node is drawn after its parents, from the row of its table that their states pick."


class SamplePage(Page):
    rows_sent = Signal(object)
    # The node whose turn it is, to bring into view.
    reached = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._job = Job(self)
        self._network = Network()
        self._draws: Iterator[Draw] | None = None
        self._finished: list[Draw] = []
        self.rows: SampledRows | None = None
        self.seed, self.count = seed_box(), count_box("Number of rows", 1000)
        self.next_button = button("Draw the ne&xt node", self._draw_node, look="primary")
        self.finish_button = button("Finish the row", self._finish_row)
        self.story = Text(_IDEA, muted=True)
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.story.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.draw_button = button("Draw ro&ws", self._draw_rows)
        self.grid = Grid("The sampled rows")
        self.save_button = button("Save rows…", self._ask_where, look="quiet", icon="download")
        self.send_button = button("Open in Classify", self._send, look="quiet", icon="shapes")
        self._no_rows = Empty("dices", "No rows yet", "The rows that you draw appear here.")
        self._no_rows.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.grid.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.grid.setMinimumHeight(5 * self.fontMetrics().height())
        self.note, self.error = Notes(self), Banner("error", closable=True)
        self._lay_out()
        self.seed.valueChanged.connect(self._start_over)
        self._show_rows(None)

    def refresh(self) -> None:
        network = self.document.network
        if not only_moved(self._network, network):
            self._network = network
            self._start_over()
        self.show_empty(not network)
        if self.document.inquiry.evidence:
            self.note.say(
                "These rows take no account of the evidence. Estimate does.", tone="warning"
            )
        else:
            self.note.dismiss()

    def _lay_out(self) -> None:
        many = across(
            self.draw_button, (self.count, 3), 8, caption("Seed", self.seed), (self.seed, 2)
        )
        self.arrange(
            down(across(self.next_button, self.finish_button, None), self.story, many),
            self.error,
            (self.grid, 1),
            (self._no_rows, 1),
            ActionRow(self.save_button, self.send_button),
            empty=Empty("dices", "Nothing to sample yet", "Add a node on the canvas first."),
        )

    def _start_over(self) -> None:
        self._job.cancel()
        self._restart_walk()
        self._show_rows(None)

    def _restart_walk(self) -> None:
        self._draws, self._finished = None, []
        self.story.setText(_IDEA)
        self.mark(Marks())

    def _next_draw(self) -> Draw:
        self._draws = self._draws or draws(self._network, self.seed.value())
        return next(self._draws)

    def _draw_node(self) -> None:
        self._show_draw(self._next_draw())

    def _finish_row(self) -> None:
        self._show_draw(next(draw for draw in iter(self._next_draw, None) if draw.is_last))

    def _show_draw(self, draw: Draw) -> None:
        self.story.setText(draw.story)
        self.mark(draw_marks(draw))
        self.reached.emit(draw.node)
        if draw.is_last:
            self._finished.append(draw)
            self._show_rows(SampledRows.of(self._network, [each.row for each in self._finished]))
            self.grid.scrollToBottom()

    def _draw_rows(self) -> None:
        network, count, seed = self._network, self.count.value(), self.seed.value()

        def work(progress: Progress) -> SampledRows:
            return SampledRows(network, sample_rows(network, count, seed, progress))

        self._restart_walk()
        self._job.start(
            work, self._show_rows, self.error.refuse, f"Drawing {counted(count, 'row')}"
        )

    def _show_rows(self, rows: SampledRows | None) -> None:
        self.rows = rows
        self.error.hide()
        allow(self.save_button, rows, _NO_ROWS)
        allow(self.send_button, rows, _NO_ROWS)
        self.verdict.say(f"You have drawn {counted(len(rows), 'row')}." if rows else _INVITATION)
        self.grid.setVisible(rows is not None)
        self._no_rows.setVisible(rows is None)
        if rows is None:
            self.grid.show_columns([], 0)
            return
        network = rows.network
        columns = [GridColumn(n, partial(rows.cell, network.places[n])) for n in network.order]
        self.grid.show_columns(columns, len(rows), lambda row: f"{row + 1:,}")

    def _send(self) -> None:
        if self.rows:
            self._job.start(
                self.rows.as_table, self.rows_sent.emit, self.error.refuse, "Sending rows"
            )

    def _ask_where(self) -> None:
        if rows := self.rows:
            save = partial(self._save, rows)
            dialogs.ask_to_save(self, "Save the rows", {"csv": "CSV"}, Path("sampled rows"), save)

    def _save(self, rows: SampledRows, path: Path) -> None:
        status.save(self, path, partial(rows.save, path, [self.document.file.path]))
