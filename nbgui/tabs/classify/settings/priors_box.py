"""The priors and the smoothing."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from nbcore.bayes.probability import parse_probability
from nbcore.formatting import exact
from nbcore.messages import Refusal, quoted
from nbcore.model.priors import as_typed
from nbcore.model.recipe import Priors
from nbcore.model.target import ClassCounts
from nbcore.tables.numbers import any_number
from nbgui.widgets.layout import across, chooser, down, panel, scrolling, tab_after
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Name, Text, tooltip

_WAYS = {"counted": "counted from the rows", "equal": "equal", "typed": "typed by me"}
_LINES_SHOWN = 3


class PriorsBox(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._counts: ClassCounts | None = None
        # What is typed for each class, which outlives the fields.
        self._typed: dict[str, str] = {}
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
        self.smoothing.textEdited.connect(self.changed)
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

    def leave_smoothing_to_tuning(self, is_tuned: bool) -> None:
        self.smoothing.setVisible(not is_tuned)
        self._chosen_smoothing.setVisible(is_tuned)

    def load(self, priors: Priors, smoothing: float) -> None:
        typed: Mapping[str, float] = {} if isinstance(priors, str) else priors
        self._typed = {name: exact(prior) for name, prior in typed.items()}
        self.way.setCurrentIndex(self.way.findData(priors if isinstance(priors, str) else "typed"))
        self.smoothing.setText(exact(smoothing))
        self.show_classes(None)

    def forget_classes(self) -> None:
        """The target has changed, and what was typed belongs to the old one."""
        self._typed = {}
        self.show_classes(None)

    def show_classes(self, counts: ClassCounts | None) -> None:
        self._counts = counts
        while self._form.rowCount():
            self._form.removeRow(0)
        self.fields = {}
        if counts is not None and self.way.currentData() == "typed":
            counted = as_typed([Fraction(share) for share in counts.shares], 3)
            pairs = zip(counts.classes, counted, strict=True)
            self._typed = {name: self._typed.get(name, text) for name, text in pairs}
            for name, text in self._typed.items():
                self._add_field(name, text)
            tab_after(self.smoothing, self.fields.values())
            line = self.smoothing.sizeHint().height() + 2
            self._area.setFixedHeight(min(len(self.fields), _LINES_SHOWN) * line)
        self._area.setVisible(bool(self.fields))

    def priors(self) -> Priors:
        if self.way.currentData() != "typed":
            return "equal" if self.way.currentData() == "equal" else "counted"
        return {name: float(prior) for name, prior in self._parsed().items()}

    def alpha(self) -> float:
        value = any_number(self.smoothing.text())
        if value is None:
            raise Refusal(
                f"The smoothing, {quoted(self.smoothing.text())}, is not a number. "
                "The usual value is 1, and 0 turns it off."
            )
        return value

    def rescale(self) -> None:
        parsed = self._parsed()
        self._typed = dict(zip(parsed, as_typed(list(parsed.values()), 6), strict=True))
        self._way_chosen()

    def _parsed(self) -> dict[str, Fraction]:
        return {
            name: parse_probability(text, f"The prior of {quoted(name)}")
            for name, text in self._typed.items()
        }

    def _add_field(self, name: str, text: str) -> None:
        field = self.fields[name] = QLineEdit(text)
        field.setAccessibleName(f"Prior of {name}")
        field.setToolTip(tooltip("Such as 0.25, 25% or 1/4. Together they must make 1."))
        field.textEdited.connect(partial(self._edited, name))
        label = Name(f"P({name})")
        label.setMaximumWidth(170)
        label.setMinimumWidth(min(label.sizeHint().width(), 170))
        self._form.addRow(label, field)

    def _edited(self, name: str, text: str) -> None:
        self._typed[name] = text
        self.changed.emit()

    def _way_chosen(self) -> None:
        self.show_classes(self._counts)
        self.changed.emit()
