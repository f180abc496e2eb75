"""An unknown share, mean or other number: what was seen, the prior, and the grid."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from nbcore.bayes.examples import COIN
from nbcore.bayes.unknown import USUAL_POINTS, Sort, Unknown
from nbgui import theme
from nbgui.tabs.calculator.form import Form, number_field
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.pages import Segments
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, show_text

_SORTS: dict[Sort, str] = {"share": "A share", "mean": "A mean", "formula": "Other"}
_PRIORS = {"even": "Even", "beta": "Beta", "bell": "Bell"}
_MEANINGS = {
    "even": "Every value is as probable as any other.",
    "beta": "As if a − 1 successes and b − 1 failures had been seen before.",
    "bell": "A bell curve, about your best guess.",
}
_STRETCHED = "A beta curve, stretched over the range below."
_FIELD_WIDTH = 96


class UnknownForm(Form[Unknown]):
    hint = "Each value of the unknown is a hypothesis. A blank range is chosen to fit the data."

    def __init__(self) -> None:
        super().__init__(COIN)
        self.fields: dict[str, QLineEdit] = {}
        self.sort = Segments("What is unknown", *_SORTS.values(), fills=True)
        self.sort.currentChanged.connect(self._choose_sort)
        self._data = {
            "share": self._rows(successes="Successes", tries="Tries"),
            "mean": self._rows(
                average="Average measured", measurements="Of how many", sd="Sd of each one"
            ),
            "formula": panel(
                down(
                    self._rows(name="Its name"),
                    caption("Likelihood, as a formula of it"),
                    self._formula("likelihood", "The likelihood"),
                    spacing=4,
                )
            ),
        }
        self.prior = Segments("The prior", *_PRIORS.values(), fills=True)
        self.prior.currentChanged.connect(
            lambda at: self.type_in("the prior", **{f"{self.posed.sort}_prior": list(_PRIORS)[at]})
        )
        self._meaning = Text(size="caption", muted=True)
        self._priors = {
            "beta": self._rows(a="a", b="b"),
            "bell": self._rows(prior_mean="Its mean", prior_sd="Its sd"),
            "formula": self._formula("prior_formula", "The prior"),
        }
        self.fields["prior_formula"].setPlaceholderText("Even, or type a formula")
        title = across(TermLink("Prior", "prior", strong=True), None)
        prior = down(title, self.prior, self._meaning, *self._priors.values(), spacing=4)
        values = across()
        for key, words in {"low": "From", "high": "To", "points": "Points"}.items():
            field = self._field(key, f"{words}, for the hypotheses")
            values.addLayout(down(caption(words, field, "caption", muted=True), field, spacing=2))
        self.fields["points"].setPlaceholderText(str(USUAL_POINTS))
        grid = down(caption("The hypotheses", strong=True), values, spacing=4)
        self.setLayout(down(self.sort, *self._data.values(), prior, grid, spacing=12))

    def show_posed(self, posed: Unknown) -> None:
        self.posed = posed
        for key, field in self.fields.items():
            show_text(field, getattr(posed, key))
        is_formula, is_mean = posed.sort == "formula", posed.sort == "mean"
        with QSignalBlocker(self.sort), QSignalBlocker(self.prior):
            self.sort.setCurrentIndex(list(_SORTS).index(posed.sort))
            self.prior.setTabVisible(list(_PRIORS).index("bell"), is_mean)
            self.prior.setCurrentIndex(list(_PRIORS).index(posed.prior))
        for name, part in self._data.items():
            part.setVisible(name == posed.sort)
        for name, part in self._priors.items():
            part.setVisible(name == ("formula" if is_formula else posed.prior))
        is_stretched = is_mean and posed.prior == "beta"
        self._meaning.setText(_STRETCHED if is_stretched else _MEANINGS[posed.prior])
        self._meaning.setHidden(is_formula)
        self.prior.setHidden(is_formula)
        for key in ("low", "high"):
            self.fields[key].setPlaceholderText("" if is_formula or is_stretched else "to fit")

    def start_typing(self) -> None:
        self.fields["successes"].setFocus()
        self.fields["successes"].selectAll()

    def _choose_sort(self, at: int) -> None:
        self.edited.emit(self.posed.with_sort(list(_SORTS)[at]), "change what is unknown", False)

    def _field(self, key: str, name: str) -> QLineEdit:
        field = self.fields[key] = number_field(name)
        field.textEdited.connect(partial(self._take, key))
        return field

    def _formula(self, key: str, name: str) -> QLineEdit:
        field = self._field(key, f"{name}, as a formula")
        field.setAlignment(Qt.AlignmentFlag.AlignLeft)
        field.setToolTip("Such as poisson(4, rate), binomial(7, 10, p) or x^7 * (1 - x)^3")
        return field

    def _rows(self, **labels: str) -> QWidget:
        rows = down(spacing=4)
        for key, words in labels.items():
            field = self._field(key, words)
            field.setFixedWidth(theme.scaled(_FIELD_WIDTH))
            rows.addLayout(across(caption(words, field), None, field))
        return panel(rows)

    def _take(self, key: str, text: str) -> None:
        self.type_in(f"“{self.fields[key].accessibleName()}”", **{key: text})
