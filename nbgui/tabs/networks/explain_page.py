"""Steps through the working of one query, and ends in the calculator's table."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from nbcore.bayes.working import Nouns
from nbcore.messages import Refusal
from nbcore.networks.derivation import Derivation, DerivationStep, FactorTable, derive
from nbcore.networks.notation import assignments
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import MARGIN, Page
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import text_columns
from nbgui.widgets.layout import across, caption, down, panel, scrolling
from nbgui.widgets.network.controls import offer_nodes, unbroken
from nbgui.widgets.network.marks import Marks
from nbgui.widgets.stepper import BayesStepper
from nbgui.widgets.text import Line, Text

_LAST_TITLE = "Joint, normalizer and posterior"
_MOST_ROWS_IN_VIEW = 12


class ExplainPage(Page):
    table_sent = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._job = Job(self, "views")
        self._derivation: Derivation | None = None
        self.query = chooser("The node to work out")
        self.given = Line()
        self.steps = chooser("The step of the working")
        self.earlier_button = button("‹ Earl&ier", partial(self._go, -1))
        self.later_button = button("Contin&ue ›", look="primary")
        self.send_button = button("Open in Calculator", self._send)
        self.note = Banner("note")
        self.sheet = scrolling(QWidget())
        self.stepper = BayesStepper(Nouns("state"))
        # The page has steps of its own, and the table is the last of them.
        self.stepper.navigation.hide()
        self._body = QStackedWidget()
        self._body.addWidget(self.sheet)
        self._body.addWidget(self.stepper)
        work_out = caption("Work out", self.query)
        self.setLayout(
            down(
                across(work_out, (self.query, 2), (self.given, 3), self.send_button),
                across(self.earlier_button, self.later_button, (self.steps, 1)),
                self.note,
                (self._body, 1),
                margin=MARGIN,
                spacing=8,
            )
        )
        self.later_button.clicked.connect(lambda: self._go(1))
        self.query.activated.connect(self._derive)
        self.steps.activated.connect(self._show_step)
        document.replaced.connect(self.steps.clear)

    def refresh(self) -> None:
        evidence = self.document.inquiry.evidence
        offer_nodes(self.query, self.document.network, avoid=evidence)
        self.given.setText(
            f"given {assignments(evidence)}" if evidence else "with nothing observed"
        )
        self._derive()

    def _derive(self) -> None:
        network, evidence = self.document.network, self.document.inquiry.evidence
        query = self.query.currentText()
        self._job.cancel()
        if network:
            self._job.start(lambda _: derive(network, query, evidence), self._show, self._refuse)
        else:
            self._refuse(Refusal("There is nothing to work out yet. Add a node first."))

    def _refuse(self, refusal: Refusal) -> None:
        self._derivation = None
        self.note.say(refusal.message)
        self.steps.clear()
        self._show_step()

    def _show(self, derivation: Derivation) -> None:
        """Someone who is at the result stays there as the evidence changes."""
        was_at_end = 0 < self.steps.currentIndex() == self.steps.count() - 1
        self._derivation = derivation
        titles = [*(step.title for step in derivation.steps), _LAST_TITLE]
        self.steps.clear()
        self.steps.addItems([f"Step {n} of {len(titles)}: {t}" for n, t in enumerate(titles, 1)])
        self.steps.setCurrentIndex(len(titles) - 1 if was_at_end else 0)
        self.stepper.set_table(derivation.table)
        self.stepper.show_all()
        self.note.hide()
        self._show_step()

    def _go(self, step: int) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + step)
        self._show_step()

    def _show_step(self) -> None:
        derivation, at = self._derivation, self.steps.currentIndex()
        step = derivation.steps[at] if derivation and at < len(derivation.steps) else None
        self.earlier_button.setEnabled(at > 0)
        self.later_button.setEnabled(step is not None)
        self.send_button.setEnabled(derivation is not None)
        sheet = _sheet(step) if step else QWidget()
        self.sheet.setWidget(sheet)
        sheet.setAutoFillBackground(False)
        self._body.setCurrentWidget(self.stepper if derivation and not step else self.sheet)
        tags = dict.fromkeys(step.nodes, step.role) if step else {}
        self.mark(Marks({self.query.currentText(): "asked", **tags}) if derivation else Marks())

    def _send(self) -> None:
        if self._derivation:
            self.table_sent.emit(self._derivation.table)


def _sheet(step: DerivationStep) -> QWidget:
    grids = map(_grid, step.tables)
    return panel(
        down(Text(step.says), Text(unbroken(step.formula), strong=True), *grids, None, spacing=10)
    )


def _grid(table: FactorTable) -> Grid:
    grid = Grid(f"The factor {table.headings[table.labels]}")
    columns = text_columns(table.headings, table.rows, table.labels)
    # What follows the value is its arithmetic, which reads from the left.
    columns[table.labels + 1 :] = [replace(c, is_number=False) for c in columns[table.labels + 1 :]]
    grid.show_columns(columns, len(table.rows))
    grid.resizeColumnToContents(len(columns) - 1)
    grid.fit_height(_MOST_ROWS_IN_VIEW)
    return grid
