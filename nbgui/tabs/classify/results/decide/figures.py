"""The counts and costs that a rule comes to."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nbcore.evaluation.payoff import Payoff
from nbcore.wording import decisions as wording
from nbgui.widgets.layout import across, down, panel, rule
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Name, Text, tooltip


class _Row(QWidget):
    def __init__(self, name: QWidget, *, is_minor: bool = False) -> None:
        super().__init__()
        self.value = Text(strong=not is_minor, muted=is_minor)
        self.value.setWordWrap(False)
        self.value.setMinimumWidth(0)
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(across(name, None, self.value))


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names = [
            Name(),
            Name(),
            Name(),
            Name(strong=True),
            Name(muted=True),
            Name(muted=True),
        ]
        self._rows = [_Row(name, is_minor=at > 3) for at, name in enumerate(self._names)]
        self.rates = {name: _Row(TermLink(name, name.lower())) for name in wording.RATE_HEADINGS}
        self._counts = panel(down(*self._rows[:3], spacing=4))
        self._rates = panel(down(*self.rates.values(), spacing=0))
        self._costs = panel(down(rule(), 2, *self._rows[3:], spacing=4))
        self.setLayout(down(self._counts, self._rates, self._costs))

    def show_payoff(self, payoff: Payoff) -> None:
        figures = wording.figures(payoff)
        for name, row, figure in zip(self._names, self._rows, figures, strict=False):
            name.setText(figure.name)
            row.value.setText(figure.value)
        for row, (value, meaning) in zip(self.rates.values(), wording.rates(payoff), strict=True):
            row.value.setText(value)
            row.setToolTip(tooltip(meaning))
        self._counts.setVisible(payoff.rule.way != "table")
        self._rates.setVisible(payoff.rule.way == "threshold")
        self._costs.setVisible(payoff.cost is not None)
