"""The priors and the smoothing."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from nbgui.session.form import Form
from nbgui.store import Store
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, down, panel, scrolling, tab_after
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Name, Text, show_text, tooltip

_WAYS = {"counted": "counted from the rows", "equal": "equal", "typed": "typed by me"}
_LINES_SHOWN = 3


class PriorsBox(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.fields: dict[str, QLineEdit] = {}
        self.way = chooser("Priors", "How probable each class is before any column is looked at.")
        for way, text in _WAYS.items():
            self.way.addItem(text, way)
        self.way.activated.connect(self._way_chosen)
        self.smoothing = QLineEdit("1")
        self.smoothing.setAccessibleName("Smoothing")
        self.smoothing.setToolTip(
            tooltip(
                "Added to every count, so that a value never seen in a class cannot rule it out."
            )
        )
        self.smoothing.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00001"))
        self.smoothing.textEdited.connect(lambda text: store.fill_in(smoothing=text))
        self._chosen_smoothing = Text("auto", muted=True)
        self._chosen_smoothing.setToolTip("Tuned mode chooses each column's smoothing.")
        self._chosen_smoothing.setFixedWidth(self.smoothing.width())
        self._chosen_smoothing.hide()
        self._form = QFormLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(2)
        self._area = scrolling(panel(self._form))
        self._area.hide()
        terms = TermLink("Priors", "prior"), TermLink("Smoothing", "smoothing")
        line = across(terms[0], (self.way, 1), terms[1], self.smoothing, self._chosen_smoothing)
        self.setLayout(down(line, self._area))
        store.watch_analysis(lambda now: now.form, lambda now: self._show(now.form))

    def _show(self, form: Form) -> None:
        self.way.setCurrentIndex(self.way.findData(form.priors))
        show_text(self.smoothing, form.smoothing)
        self.smoothing.setVisible(not form.tuned)
        self._chosen_smoothing.setVisible(form.tuned)
        typed = form.typed_priors if form.classes and form.priors == "typed" else {}
        if list(typed) != list(self.fields):
            while self._form.rowCount():
                self._form.removeRow(0)
            self.fields = {name: self._add_field(name) for name in typed}
            tab_after(self.smoothing, self.fields.values())
            line = self.smoothing.sizeHint().height() + 2
            self._area.setFixedHeight(min(len(typed), _LINES_SHOWN) * line)
            self._area.setVisible(bool(typed))
        for name, text in typed.items():
            show_text(self.fields[name], text)

    def _add_field(self, name: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(f"Prior of {name}")
        field.setToolTip(tooltip("Such as 0.25, 25% or 1/4. Together they must make 1."))
        field.textEdited.connect(partial(self._edited, name))
        label = Name(f"P({name})")
        label.setMaximumWidth(170)
        label.setMinimumWidth(min(label.sizeHint().width(), 170))
        self._form.addRow(label, field)
        return field

    def _edited(self, name: str, text: str) -> None:
        self._store.fill_in(typed_priors={**self._store.form.typed_priors, name: text})

    def _way_chosen(self) -> None:
        self._store.fill_in(self._store.form.with_priors(self.way.currentData()))
