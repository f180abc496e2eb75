"""Steps through the working of one query, and ends in the calculator's table."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.bayes.working import Nouns, Working
from nbcore.messages import Refusal
from nbcore.networks.derivation import Derivation, DerivationStep, FactorTable, derive
from nbcore.wording.networks import working_opening
from nbgui.tabs.networks.controls import offer_nodes, unbroken
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import Page
from nbgui.tasks import Job
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import text_columns
from nbgui.widgets.layout import across, caption, down, panel, scrolling, surface
from nbgui.widgets.network.marks import Marks
from nbgui.widgets.stepper import BayesStepper
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty

_LAST_TITLE = "Normalize"
_NO_WORKING = "There is no working to show."
_MOST_ROWS_IN_VIEW = 12


class ExplainPage(Page):
    table_sent = Signal(object)
    # The calculator's table needs the room.
    wanted_width = 552

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._job = Job(self, "views")
        self._derivation: Derivation | None = None
        self.query = chooser("The node to work out")
        self.steps = chooser("The step of the working")
        self.earlier_button = button("Earl&ier", partial(self._go, -1), icon="chevron-left")
        self.later_button = button("Contin&ue", partial(self._go, 1), look="primary")
        self.send_button = button("Open in Calculator", self._send, look="quiet", icon="calculator")
        self.sheet = scrolling(QWidget())
        self.stepper = BayesStepper(Nouns("state"))
        # The page has steps of its own, and the table is the last of them.
        self.stepper.navigation.hide()
        self.stepper.toolbar.formulas_button.setChecked(True)
        self.arrange(
            down(
                across(caption("Work out", self.query), (self.query, 1), None, self.send_button),
                across(self.earlier_button, self.later_button, (self.steps, 1)),
            ),
            (self.sheet, 1),
            (self.stepper, 1),
            empty=Empty("sigma", "Nothing to work out yet", "Add a node on the canvas first."),
        )
        self.stepper.hide()
        self.query.activated.connect(self._derive)
        self.steps.activated.connect(self._show_step)
        document.replaced.connect(self.steps.clear)

    def refresh(self) -> None:
        evidence = self.document.inquiry.evidence
        offer_nodes(self.query, self.document.network, avoid=evidence)
        self._derive()

    def _derive(self) -> None:
        network, evidence = self.document.network, self.document.inquiry.evidence
        query = self.query.currentText()
        self._job.cancel()
        self.show_empty(not network)
        if network:
            self._job.start(lambda _: derive(network, query, evidence), self._show, self._refuse)
        else:
            self._forget()

    def _refuse(self, refusal: Refusal) -> None:
        self.verdict.say(_NO_WORKING, refusal.message)
        self._forget()

    def _forget(self) -> None:
        self._derivation = None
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
        self.stepper.set_working(Working(derivation.table))
        self.stepper.show_all()
        self.verdict.say(*working_opening(derivation.table, self.document.inquiry.evidence))
        self._show_step()

    def _go(self, step: int) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + step)
        self._show_step()

    def _show_step(self) -> None:
        derivation, at = self._derivation, self.steps.currentIndex()
        step = derivation.steps[at] if derivation and at < len(derivation.steps) else None
        allow(self.earlier_button, at > 0, "This is the first step." if derivation else _NO_WORKING)
        allow(self.later_button, step, "This is the last step." if derivation else _NO_WORKING)
        for each in (self.steps, self.send_button):
            allow(each, derivation, _NO_WORKING)
        sheet = _sheet(step) if step else QWidget()
        self.sheet.setWidget(sheet)
        sheet.setAutoFillBackground(False)
        is_last = derivation is not None and step is None
        self.sheet.setVisible(not is_last)
        self.stepper.setVisible(is_last)
        tags = dict.fromkeys(step.nodes, step.role) if step else {}
        self.mark(Marks({self.query.currentText(): "asked", **tags}) if derivation else Marks())

    def _send(self) -> None:
        if self._derivation:
            self.table_sent.emit(self._derivation.table)


def _sheet(step: DerivationStep) -> QWidget:
    formula = surface("tile", down(Text(unbroken(step.formula)), margin=12))
    return panel(down(Text(step.says), formula, *map(_grid, step.tables), None, spacing=12))


def _grid(table: FactorTable) -> Grid:
    grid = Grid(f"The factor {table.headings[table.labels]}")
    columns = text_columns(table.headings, table.rows, table.labels)
    # What follows the value is its arithmetic, which reads from the left.
    columns[table.labels + 1 :] = [replace(c, is_number=False) for c in columns[table.labels + 1 :]]
    grid.show_columns(columns, len(table.rows))
    grid.fit_height(_MOST_ROWS_IN_VIEW)
    return grid
