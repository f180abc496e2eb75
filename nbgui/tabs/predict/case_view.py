"""One case, typed into a form, with its posterior and explanation following live."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from nbcore.formatting import percent
from nbcore.insight.explanation import Explanation, explain_prediction
from nbcore.messages import Notice, Refusal
from nbcore.model.cases import Field, fields, typed_case
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import classify
from nbcore.progress import Progress
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.class_bars import ClassBars
from nbgui.widgets.layout import across, button, caption, chooser, down, panel, scrolling
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Line, Text, restyle
from nbgui.widgets.why.view import ExplanationView

_MOST_FIELDS = 300
_LABEL_WIDTH = 140


class CaseView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._model: NaiveBayes | None = None
        self._fields: list[Field] = []
        self._working = Job(self, "views")
        self.inputs: dict[str, QLineEdit] = {}
        self.hint = Text(muted=True)
        self.error = Banner("error")
        self.remark = Banner("note")
        self.bars = ClassBars("Posterior of each class", most_lines=6)
        self.explanation = ExplanationView(wide=False)
        self._area = scrolling(QWidget())
        title = TermLink("Posterior", "posterior")
        restyle(title, bold=True)
        head = across(caption("The case", bold=True), None, button("Clear", self._clear))
        form = panel(
            down(head, self.hint, (self._area, 1), self.error, self.remark, title, self.bars)
        )
        form.setFixedWidth(23 * self.fontMetrics().height())
        self.setLayout(across(form, (self.explanation, 1), margin=8, spacing=14))

    def set_model(self, model: NaiveBayes) -> None:
        """What was typed stays, for the columns that the new model shares."""
        self._model, every = model, fields(model)
        if every[:_MOST_FIELDS] != self._fields:
            self._build_form(every[:_MOST_FIELDS], self._values())
        more = f" Only the first {_MOST_FIELDS} columns are listed." * (len(every) > _MOST_FIELDS)
        self.hint.setText(f"Fill in what you know. A blank field means unknown.{more}")
        self._update()

    def _values(self) -> dict[str, str]:
        return {name: line.text() for name, line in self.inputs.items()}

    def _build_form(self, wanted: list[Field], typed: Mapping[str, str]) -> None:
        self._fields, self.inputs = wanted, {}
        form = QFormLayout()
        form.setContentsMargins(0, 0, 2, 0)
        for field in wanted:
            line = self.inputs[field.name] = QLineEdit()
            editor: QWidget = line
            if field.choices:
                editor = box = chooser(field.name, letters=4)
                box.setLineEdit(line)
                box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
                box.addItems(["", *field.choices])
            line.setAccessibleName(field.name)
            line.setPlaceholderText(field.hint)
            line.setText(typed.get(field.name, ""))
            line.textChanged.connect(self._update)
            label = Line(field.name)
            label.setFixedWidth(min(label.sizeHint().width(), _LABEL_WIDTH))
            form.addRow(label, editor)
        content = panel(form)
        self._area.setWidget(content)
        content.setAutoFillBackground(False)

    def _clear(self) -> None:
        for line in self.inputs.values():
            line.clear()

    def _update(self) -> None:
        if self._model is not None:
            self._working.start(
                partial(_judge, self._model, self._values()), self._show, self._refused
            )

    def _show(self, found: tuple[Explanation, tuple[Notice, ...]]) -> None:
        explanation, remarks = found
        posteriors = [float(posterior) for posterior in explanation.table.posteriors]
        self.error.hide()
        self.remark.say(" ".join(remark.message for remark in remarks))
        self.remark.setVisible(bool(remarks))
        self.bars.show_bars(explanation.model.classes, posteriors, list(map(percent, posteriors)))
        self.explanation.show_explanation(explanation)
        self.explanation.setEnabled(True)

    def _refused(self, refusal: Refusal) -> None:
        self.error.say(refusal.message)
        self.bars.show_bars([], [], [])
        self.explanation.setEnabled(False)


def _judge(
    model: NaiveBayes, values: Mapping[str, str], progress: Progress
) -> tuple[Explanation, tuple[Notice, ...]]:
    case = typed_case(model, values)
    return explain_prediction(classify(model, case, progress), 0), case.notices
