"""One case, typed into a form, with its posterior and explanation following live."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from nbcore.formatting import percent
from nbcore.insight.explanation import Explanation, explain_prediction
from nbcore.messages import Notice, Refusal, quoted
from nbcore.model.cases import Field, doubts, fields, typed_case
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import classify
from nbcore.progress import Progress
from nbgui.session.history import is_keystroke
from nbgui.session.predicting import work_of
from nbgui.store import Store
from nbgui.tabs.predict.field_row import FieldRow, Tone
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.class_bars import ClassBars
from nbgui.widgets.layout import across, caption, down, panel, scrolling, tab_after
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, restyle
from nbgui.widgets.why.view import ExplanationView

_MOST_FIELDS = 300
_LABEL_WIDTH = 130
_DOUBTS_SAID = 2
# The explanation, the doubts about fields, and the remarks on how they were read.
_Judged = tuple[Explanation, list[Notice], tuple[Notice, ...]]


class CaseView(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._model: NaiveBayes | None = None
        self._fields: list[Field] = []
        self._working = Job(self, "views")
        self.rows: dict[str, FieldRow] = {}
        self.hint = Text(muted=True)
        self.error = Banner("error")
        self.doubt = Banner("warning")
        self.remark = Banner("note")
        self.bars = ClassBars("Posterior of each class", most_lines=6)
        self.explanation = ExplanationView(wide=False)
        self._area = scrolling(QWidget())
        title = TermLink("Posterior", "posterior")
        restyle(title, strong=True)
        self._clear_button = button("Clear", self._clear)
        head = across(caption("The case", strong=True), None, self._clear_button)
        messages = self.error, self.doubt, self.remark
        form = panel(down(head, self.hint, (self._area, 1), *messages, title, self.bars))
        form.setFixedWidth(25 * self.fontMetrics().height())
        self.setLayout(across(form, (self.explanation, 1), margin=8, spacing=14))
        store.watch_session(lambda session: work_of(session).case, self._show_case)

    def set_model(self, model: NaiveBayes) -> None:
        """What was typed stays, for the columns that the new model shares."""
        self._model, every = model, fields(model)
        if every[:_MOST_FIELDS] != self._fields:
            self._build_form(every[:_MOST_FIELDS], work_of(self._store.session).case)
        more = (
            f" Only the first {_MOST_FIELDS} columns are listed."
            if len(every) > _MOST_FIELDS
            else ""
        )
        self.hint.setText(f"Fill in what you know. A blank field means unknown.{more}")
        self._update()

    def _values(self) -> dict[str, str]:
        return {name: row.text() for name, row in self.rows.items()}

    def _build_form(self, wanted: list[Field], typed: Mapping[str, str]) -> None:
        widest = max(self.fontMetrics().horizontalAdvance(field.name) for field in wanted)
        self._fields = wanted
        self.rows = {
            field.name: FieldRow(field, typed.get(field.name, ""), min(widest + 2, _LABEL_WIDTH))
            for field in wanted
        }
        for name, row in self.rows.items():
            row.edited.connect(partial(self._typed, name))
        content = panel(down(*self.rows.values(), None, spacing=1))
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        tab_after(self._clear_button, [row.editor for row in self.rows.values()])

    def _clear(self) -> None:
        if (work := work_of(self._store.session)).case:
            self._store.change("clear the case", predicting=replace(work, case={}))

    def _typed(self, name: str) -> None:
        work, text = work_of(self._store.session), self.rows[name].text()
        if text != (old := work.case.get(name, "")):
            typed, merges = work.with_typed(name, text), is_keystroke(old, text)
            self._store.change(f"fill in {quoted(name, 30)}", merges, predicting=typed)

    def _show_case(self) -> None:
        case = work_of(self._store.session).case
        for name, row in self.rows.items():
            row.show_text(case.get(name, ""))
        self._update()

    def _update(self) -> None:
        if self._model is not None:
            self._working.start(
                partial(_judge, self._model, self._values()), self._show, self._refused
            )

    def _show(self, found: _Judged) -> None:
        explanation, doubted, remarks = found
        posteriors = [float(posterior) for posterior in explanation.table.posteriors]
        self.error.hide()
        self._mark("warning", {doubt.columns[0]: doubt.message for doubt in doubted})
        more = " More fields are marked ⚠." if len(doubted) > _DOUBTS_SAID else ""
        self.doubt.say(" ".join(doubt.message for doubt in doubted[:_DOUBTS_SAID]) + more)
        self.doubt.setVisible(bool(doubted))
        self.remark.say(" ".join(remark.message for remark in remarks))
        self.remark.setVisible(bool(remarks))
        self.bars.show_bars(explanation.model.classes, posteriors, list(map(percent, posteriors)))
        self.explanation.show_explanation(explanation)
        self.explanation.setEnabled(True)

    def _refused(self, refusal: Refusal) -> None:
        self.error.say(refusal.message)
        self._mark("error", {refusal.column: refusal.message})
        self.doubt.hide()
        self.remark.hide()
        self.bars.show_bars([], [], [])
        self.explanation.setEnabled(False)

    def _mark(self, tone: Tone, messages: Mapping[str | None, str]) -> None:
        for name, row in self.rows.items():
            row.mark(tone, messages.get(name, ""))


def _judge(model: NaiveBayes, values: Mapping[str, str], progress: Progress) -> _Judged:
    case = classify(model, typed_case(model, values), progress)
    return explain_prediction(case, 0), doubts(case), (*case.table.notices, *case.matched.notices)
