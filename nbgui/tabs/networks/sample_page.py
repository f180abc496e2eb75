"""Forward sampling: one node at a time on the canvas, or many rows at once."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal

from nbcore.messages import Refusal, counted
from nbcore.networks.editing import only_moved
from nbcore.networks.network import Network
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import Draw, draws, sample_rows
from nbcore.progress import Progress
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import MARGIN, Page
from nbgui.tasks import Job
from nbgui.widgets import dialogs, status
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.network.controls import count_box, seed_box
from nbgui.widgets.network.marks import Marks, draw_marks
from nbgui.widgets.text import Text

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
        self.next_button = button("Draw the ne&xt node", look="primary")
        self.finish_button = button("Finish the row", self._finish_row)
        self.story = Text(_IDEA)
        self.story.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.draw_button = button("Draw ro&ws", self._draw_rows)
        self.grid = Grid("The sampled rows")
        self.save_button = button("Save rows…", self._ask_where)
        self.send_button = button("Open in Classify", self._send)
        self.tally = Text(muted=True)
        self._no_rows = Text("The rows that you draw will appear here.", muted=True)
        self._no_rows.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note, self.error = Banner("note"), Banner("error", closable=True)
        self._lay_out()
        self.next_button.clicked.connect(self._draw_node)
        self.seed.valueChanged.connect(self._start_over)
        self._show_rows(None)

    def refresh(self) -> None:
        network = self.document.network
        if not only_moved(self._network, network):
            self._network = network
            self._start_over()
        for each in (self.next_button, self.finish_button, self.draw_button):
            each.setEnabled(bool(network))
        self.note.say("Forward sampling takes no account of the evidence. Estimate does.")
        self.note.setVisible(bool(self.document.inquiry.evidence))

    def _lay_out(self) -> None:
        seed = caption("Seed", self.seed)
        self.setLayout(
            down(
                self.note,
                across(caption("One node at a time", strong=True), None, seed, self.seed),
                across(self.next_button, self.finish_button, None),
                self.story,
                across(
                    caption("Many rows at once", strong=True), None, self.count, self.draw_button
                ),
                self.error,
                (self.grid, 1),
                (self._no_rows, 1),
                across((self.tally, 1), self.save_button, self.send_button),
                margin=MARGIN,
            )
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
        self._job.start(work, self._show_rows, self._refuse, f"Drawing {counted(count, 'row')}")

    def _show_rows(self, rows: SampledRows | None) -> None:
        self.rows = rows
        self.error.hide()
        self.save_button.setEnabled(rows is not None)
        self.send_button.setEnabled(rows is not None)
        self.tally.setText(counted(len(rows), "row") if rows else "")
        self.grid.setVisible(rows is not None)
        self._no_rows.setVisible(rows is None)
        if rows is None:
            self.grid.show_columns([], 0)
            return
        network = rows.network
        columns = [GridColumn(n, partial(rows.cell, network.places[n])) for n in network.order]
        self.grid.show_columns(columns, len(rows), lambda row: f"{row + 1:,}")

    def _refuse(self, refusal: Refusal) -> None:
        self.error.say(refusal.message)

    def _send(self) -> None:
        if self.rows:
            self._job.start(self.rows.as_table, self.rows_sent.emit, self._refuse, "Sending rows")

    def _ask_where(self) -> None:
        if rows := self.rows:
            save = partial(self._save, rows)
            dialogs.ask_to_save(self, "Save the rows", {"csv": "CSV"}, Path("sampled rows"), save)

    def _save(self, rows: SampledRows, path: Path) -> None:
        status.save(self, path, partial(rows.save, path, [self.document.file.path]))
