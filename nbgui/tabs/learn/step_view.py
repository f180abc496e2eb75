"""One step: its words and question on the left, and its panel on the right."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QSplitter, QTableView, QVBoxLayout, QWidget

from nbcore.messages import Refusal
from nbgui.tabs.learn.course import SAMPLE_PATHS
from nbgui.tabs.learn.panel_view import PanelView
from nbgui.tabs.learn.prose import Formulas, Prose, reading_font
from nbgui.tabs.learn.question_box import QuestionBox
from nbgui.tabs.learn.term_card import TermCard
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import ActionRow, allow, button
from nbgui.widgets.layout import MARGIN, Item, across, down, page, panel, reveal, rule, scrolling
from nbgui.widgets.text import Text, rescale
from nblearn.lesson import NO_EXAMPLE, Example, Step
from nblearn.panel import Inputs, Panel
from nblearn.parts import Changes
from nblearn.values import HIDDEN

_UNCHANGED = "These are the example's own numbers."


class StepView(QWidget):
    """`worked` gives the panel after each change, and `answered` whether the learner was right.

    The owner lays it out with `above`.
    """

    worked = Signal(object)
    answered = Signal(bool)
    term_chosen = Signal(str)
    table_sent = Signal(object)
    rows_sent = Signal(object)
    sample_sent = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.step, self._example = Step("", ""), NO_EXAMPLE
        self.panel: Panel | None = None
        self._job = Job(self, "views")
        self.text, self.formulas, self.question = Prose(), Formulas(), QuestionBox()
        self.parts, self.error = PanelView(self._apply), Banner("error")
        self.waiting = Text("Working it out…", muted=True)
        self.reset_button = button(
            "&Reset",
            self._reset,
            "Put the example's own numbers back",
            look="quiet",
            icon="rotate-ccw",
        )
        self.calculator_button = button(
            "Open in C&alculator", self._send_table, look="quiet", icon="calculator"
        )
        self.classify_button = button(
            "Open in Classif&y", self._send_rows, look="quiet", icon="shapes"
        )
        for prose in (self.text, self.question.ask, self.question.hint, self.question.solution):
            prose.linkActivated.connect(partial(self._explain, prose))
        self.question.opened.connect(self._uncover)
        self.question.changed.connect(self._follow_question)
        self._words = panel(page(self.text, self.formulas, self.question, None, spacing=12))
        self.words_area = scrolling(self._words)
        self.parts_area = scrolling(self.parts)
        self.words_area.setAccessibleName("The step's text")
        self.words_area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.waiting.setContentsMargins(MARGIN, 16, MARGIN, 0)
        error = across(16, self.error, 16)
        self._right = panel(down(self.waiting, (self.parts_area, 1), error, spacing=0))
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.words_area)
        splitter.addWidget(self._right)
        splitter.setSizes([4100, 5900])
        self.setLayout(across(splitter))

    def above(self, *controls: Item) -> QVBoxLayout:
        """A layout of this view over a row with the owner's `controls`, and then its own."""
        own = ActionRow(self.reset_button, self.classify_button, self.calculator_button)
        row = across(*controls, own)
        row.setContentsMargins(MARGIN, 8, MARGIN - 8, 8)
        return down((self, 1), rule(), row, spacing=0)

    def set_text_size(self, body: QFont) -> None:
        rescale(self.parts, body)
        rescale(self._words, reading_font(body))
        if self.panel:
            self.parts.clear()
            self._refresh()

    def show_step(self, step: Step, example: Example, kept: Panel | None = None) -> None:
        """`kept` is the example as the learner left it."""
        self._job.cancel()
        self.step, self._example, self.panel = step, example, None
        self.parts.clear()
        self._right.setVisible(bool(step.show))
        self.words_area.verticalScrollBar().setValue(0)
        if step.question:
            self.question.start(step.question)
        if kept:
            self._show_panel(kept)
            return
        for each in (self.formulas, self.question, self.calculator_button, self.classify_button):
            each.hide()
        self.text.show_text("", Panel({}, {}).values, step.title)
        self._work(example.inputs)

    def take_focus(self) -> None:
        """To where the answer goes, if there is a question."""
        target: QWidget = self.words_area
        if self.step.question and self.panel:
            target = self.question.choices[0] if self.step.question.choices else self.question.field
        target.setFocus()

    def _apply(self, changes: Changes) -> None:
        if self.panel is None:
            return
        try:
            inputs = self.panel.changed(changes)
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._work(inputs)

    def _reset(self) -> None:
        self._work(self._example.inputs)

    def _work(self, inputs: Inputs) -> None:
        sort, before = self._example.panel, self.panel
        wanted = {**sort.defaults, **inputs}
        self._job.cancel()
        if any(not before or before.inputs[key] != wanted[key] for key in sort.slow_inputs):
            self.waiting.setVisible(before is None)
            self._job.start(lambda _: sort(inputs, SAMPLE_PATHS), self._show_panel, self._refuse)
            return
        try:
            made = sort(inputs, SAMPLE_PATHS)
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._show_panel(made)

    def _refuse(self, refusal: Refusal) -> None:
        self.waiting.hide()
        self.error.say(
            f"That change was not made, so you see the earlier numbers. {refusal.message}"
        )
        allow(self.reset_button, True, _UNCHANGED)

    def _show_panel(self, made: Panel) -> None:
        is_late = self.panel is None and self.words_area.hasFocus()
        self.panel = made
        self.error.hide()
        self.waiting.hide()
        self._refresh()
        if is_late:
            self.take_focus()
        self.worked.emit(made)

    def _refresh(self) -> None:
        if self.panel is None:
            return
        step, whole = self.step, self.panel
        is_asking = step.question is not None and not self.question.is_open
        shown = whole.hiding(step.question.hidden if step.question and is_asking else ())
        self.text.show_text(step.text, shown.values, step.title + " (optional)" * step.optional)
        self.formulas.show_formulas(step.formulas, shown.values)
        self.question.setVisible(step.question is not None)
        if step.question:
            self.question.show_values(whole.values, shown.values)
        views = self.parts.views
        self.parts.show_panel(shown, step.show)
        if views is not self.parts.views:
            self._order_tabs()
            for view in self.parts.views:
                for table in view.findChildren(QTableView):
                    table.clicked.connect(self._lead_to_answer)
        is_changed = whole.inputs != {**whole.defaults, **self._example.inputs}
        allow(self.reset_button, is_changed or not self.error.isHidden(), _UNCHANGED)
        self.calculator_button.setVisible(whole.offers_table(step.show))
        self.classify_button.setVisible(bool(whole.rows_to_send or whole.sample))

    def _order_tabs(self) -> None:
        """Left to Qt, the Tab key would follow the order in which the widgets were made."""
        inside = (each for view in self.parts.views for each in view.findChildren(QWidget))
        chain = [self.words_area, self.text, *self.question.controls, *inside]
        for one, other in pairwise(
            each
            for each in chain
            if each.focusPolicy() & Qt.FocusPolicy.TabFocus and self.isAncestorOf(each)
        ):
            self.setTabOrder(one, other)

    def _lead_to_answer(self, cell: QModelIndex) -> None:
        """A cell that holds a question mark looks like the place to type."""
        if self.step.question and str(cell.data()).endswith(HIDDEN):
            self.take_focus()
            reveal(self.question.field)

    def _explain(self, prose: Prose, key: str) -> None:
        TermCard(prose, prose.place_of(key), self.term_chosen.emit).explain(key)

    def _uncover(self, was_found: bool) -> None:
        self._refresh()
        self.answered.emit(was_found)

    def _follow_question(self) -> None:
        """Scroll to what the question has just said, once it has been laid out."""
        bar = self.words_area.verticalScrollBar()
        QTimer.singleShot(30, self, partial(bar.triggerAction, bar.SliderAction.SliderToMaximum))

    def _send_table(self) -> None:
        if self.panel:
            self.table_sent.emit(self.panel.table)

    def _send_rows(self) -> None:
        if self.panel and self.panel.rows_to_send:
            self.rows_sent.emit(self.panel.rows_to_send)
        elif self.panel:
            self.sample_sent.emit(self.panel.sample)
