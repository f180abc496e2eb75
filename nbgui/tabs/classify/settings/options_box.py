"""The choices that most people leave alone: priors, smoothing, and how rows are dealt out."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from nbgui import theme
from nbgui.session.analysis import Analysis
from nbgui.session.form import Form
from nbgui.store import Store
from nbgui.widgets.buttons import allow
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import SnugArea, across, caption, clear, panel, scrolling, tab_after
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Name, show_text, tooltip

_WAYS = {"counted": "counted from the rows", "equal": "equal", "typed": "typed by me"}
_GROUPINGS = {None: "copies and subjects, if found", False: "no: split rows one by one"}
_PRIORS_SHOWN = 3
_LONGEST_NAME = 170
_NOT_RANDOM = "This way to test draws no rows at random."


class OptionsBox(SnugArea):
    def __init__(self, store: Store) -> None:
        form = QFormLayout()
        super().__init__(panel(form))
        self._store = store
        self._build_priors()
        self._build_dealing()
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(8)
        form.addRow(_beside(TermLink("Priors", "prior")), self.priors)
        form.addRow(self._typed_area)
        form.addRow(_beside(TermLink("Smoothing", "smoothing")), self.smoothing)
        form.addRow(_beside(TermLink("Seed", "seed")), self.seed)
        form.addRow(caption("Keep together", self.groups), self.groups)
        form.addRow(self.stratified)
        self._about_test = TermLink("About this test", "holdout", "caption", muted=True)
        about_modes = TermLink("About Textbook and Tuned", "tuned-mode", "caption", muted=True)
        form.addRow(across(about_modes, None, self._about_test))
        self._form = form
        store.watch_analysis(lambda now: now.form, lambda now: self._show(now.form))
        store.watch_analysis(lambda now: (now.table, now.form.groups), self._show_groups)

    def _build_priors(self) -> None:
        self.fields: dict[str, QLineEdit] = {}
        self.priors = chooser(
            "Priors", "How probable each class is before any column is looked at."
        )
        for way, text in _WAYS.items():
            self.priors.addItem(text, way)
        self.priors.activated.connect(self._priors_chosen)
        self._typed = QFormLayout()
        self._typed.setContentsMargins(16, 0, 0, 0)
        self._typed.setVerticalSpacing(4)
        self._typed_area = scrolling(panel(self._typed))
        self.smoothing = QLineEdit("1")
        tip = "Added to every count, so that a value never seen in a class cannot rule it out."
        describe(self.smoothing, "Smoothing", tip)
        self.smoothing.textEdited.connect(lambda text: self._store.fill_in(smoothing=text))

    def _build_dealing(self) -> None:
        self.seed = QSpinBox(maximum=999_999_999)
        describe(self.seed, "Seed", "Picks the random split. The same seed gives the same split.")
        self.seed.valueChanged.connect(partial(set_option, self._store, "seed"))
        self.stratified = QCheckBox("Stratified: keep the class mix")
        self.stratified.setToolTip(tooltip("Each class gets its usual share of the test rows."))
        self.stratified.toggled.connect(partial(set_option, self._store, "stratified"))
        self.groups = chooser(
            "Keep groups together",
            "Rows that belong together, such as one patient's, stay on one side of each split. "
            "Else the model would be tested on rows that it has as good as seen.",
        )
        self.groups.activated.connect(self._groups_chosen)

    def _show(self, form: Form) -> None:
        self.priors.setCurrentIndex(self.priors.findData(form.priors))
        self._show_typed(form.typed_priors if form.classes and form.priors == "typed" else {})
        show_text(self.smoothing, "chosen by Tuned" if form.tuned else form.smoothing)
        allow(self.smoothing, not form.tuned, "Tuned mode chooses each column's smoothing.")
        testing = form.testing
        self._about_test.key = testing.way.scheme.glossary_key
        show_value(self.seed, testing.options["seed"])
        self.stratified.setChecked(testing.options["stratified"])
        allow(self.seed, "seed" in testing.way.options, _NOT_RANDOM)
        allow(self.stratified, "stratified" in testing.way.options, _NOT_RANDOM)
        allow(self.groups, not testing.is_untested, "With no test, no rows are split.")

    def _show_typed(self, typed: Mapping[str, str]) -> None:
        if list(typed) != list(self.fields):
            clear(self._typed)
            self.fields = {name: self._add_field(name) for name in typed}
            tab_after(self.priors, self.fields.values())
            line = theme.scaled(30) + 4
            self._typed_area.setFixedHeight(min(len(typed), _PRIORS_SHOWN) * line)
        self._form.setRowVisible(self._typed_area, bool(typed))
        for name, text in typed.items():
            show_text(self.fields[name], text)

    def _show_groups(self, now: Analysis) -> None:
        choices = [*_GROUPINGS, *now.table.names]
        texts = [*_GROUPINGS.values(), *(f"by {name}" for name in now.table.names)]
        set_items(self.groups, texts, choices.index(now.form.groups))

    def _add_field(self, name: str) -> QLineEdit:
        field = QLineEdit()
        describe(field, f"Prior of {name}", "Such as 0.25, 25% or 1/4. Together they must make 1.")
        field.textEdited.connect(partial(self._edited, name))
        label = Name(f"P({name})")
        label.setFixedSize(min(label.sizeHint().width(), _LONGEST_NAME), theme.scaled(30))
        self._typed.addRow(label, field)
        return field

    def _edited(self, name: str, text: str) -> None:
        self._store.fill_in(typed_priors={**self._store.form.typed_priors, name: text})

    def _priors_chosen(self) -> None:
        self._store.fill_in(self._store.form.with_priors(self.priors.currentData()))

    def _groups_chosen(self, index: int) -> None:
        self._store.fill_in(groups=[*_GROUPINGS, *self._store.analysis.table.names][index])


def describe(control: QWidget, name: str, tip: str) -> None:
    control.setAccessibleName(name)
    control.setToolTip(tooltip(tip))


def set_option(store: Store, option: str, value: object) -> None:
    """One of the way to test."""
    store.fill_in(testing=store.form.testing.with_options(**{option: value}))


def show_value(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    value = min(value, box.maximum())
    if box.value() != value:  # Else the text that is being typed would be spelled anew.
        with QSignalBlocker(box):
            box.setValue(value)


def _beside(link: TermLink) -> QWidget:
    """A form would put the link level with its field's top."""
    holder = panel(across(link))
    holder.setMinimumHeight(theme.scaled(30))
    return holder
