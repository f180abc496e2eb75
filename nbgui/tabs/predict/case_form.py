"""The side panel's form for one case: a field for each of the model's columns."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.messages import quoted
from nbcore.model.cases import Field, fields
from nbcore.model.naive_bayes import NaiveBayes
from nbgui.session.history import is_keystroke
from nbgui.session.predicting import work_of
from nbgui.store import Store
from nbgui.tabs.predict.field_row import FieldRow
from nbgui.tabs.predict.side import SIDE_MARGIN, heading
from nbgui.widgets.banner import Tone
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import down, panel, scrolling, tab_after
from nbgui.widgets.text import Text

_MOST_FIELDS = 300


class CaseForm(QWidget):
    # The fields have new texts.
    changed = Signal()
    # Carries the name of the column whose field is being typed in.
    entered = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._fields: list[Field] = []
        self.rows: dict[str, FieldRow] = {}
        self._clear_button = button("Clear", self._clear, "Blank every field", look="link")
        self.hint = Text(size="caption", muted=True)
        self._area = scrolling(QWidget())
        head = down(heading("The case", self._clear_button), self.hint, spacing=4)
        head.setContentsMargins(SIDE_MARGIN, 0, SIDE_MARGIN, 0)
        self.setLayout(down(head, (self._area, 1)))
        store.watch_session(lambda session: work_of(session).case, self._show_case)

    def set_model(self, model: NaiveBayes | None) -> None:
        """What was typed stays, for the columns that the new model shares."""
        every = fields(model) if model else []
        if every[:_MOST_FIELDS] != self._fields:
            self._build(every[:_MOST_FIELDS], work_of(self._store.session).case)
        hint = "Leave blank what you do not know."
        if len(every) > _MOST_FIELDS:
            hint += f" Only the first {_MOST_FIELDS} columns are listed."
        self.hint.setText(hint if model else "Each of the model's columns gets a field here.")

    def values(self) -> dict[str, str]:
        return {name: row.text() for name, row in self.rows.items()}

    def mark(self, tone: Tone, messages: Mapping[str | None, str]) -> None:
        for name, row in self.rows.items():
            row.mark(tone, messages.get(name, ""))

    def _build(self, wanted: list[Field], typed: Mapping[str, str]) -> None:
        self._fields = wanted
        self.rows = {field.name: FieldRow(field, typed.get(field.name, "")) for field in wanted}
        for name, row in self.rows.items():
            row.edited.connect(partial(self._typed, name))
            row.entered.connect(partial(self.entered.emit, name))
        content = panel(down(*self.rows.values(), None))
        content.setContentsMargins(SIDE_MARGIN, 0, SIDE_MARGIN, SIDE_MARGIN)
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        tab_after(self._clear_button, [row.editor for row in self.rows.values()])

    def _clear(self) -> None:
        if self._clear_button.hasFocus():  # It is about to go off.
            self.focusNextChild()
        self._store.change(
            "clear the case", predicting=replace(work_of(self._store.session), case={})
        )

    def _typed(self, name: str) -> None:
        work, text = work_of(self._store.session), self.rows[name].text()
        if text != (old := work.case.get(name, "")):
            self.entered.emit(name)
            typed, merges = work.with_typed(name, text), is_keystroke(old, text)
            self._store.change(f"fill in {quoted(name, 30)}", merges, predicting=typed)

    def _show_case(self) -> None:
        case = work_of(self._store.session).case
        for name, row in self.rows.items():
            row.show_text(case.get(name, ""))
        allow(self._clear_button, case, "Every field is blank already.")
        self.changed.emit()
