"""A slider for a probability, which stops only at round numbers."""

from bisect import bisect_left
from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider

# Whole percentages, with finer stops at both ends, where Bayes' rule is at its most surprising.
_RARE = [Fraction(n, 10_000) for n in (0, 1, 2, 5, 10, 20, 30, 50, 70)]
_STOPS = [*_RARE, *(Fraction(n, 100) for n in range(1, 100)), *(1 - p for p in reversed(_RARE))]


class ProbabilitySlider(QSlider):
    """`moved` gives a Fraction, and is not emitted by `show_probability`."""

    moved = Signal(object)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, len(_STOPS) - 1)
        self.valueChanged.connect(self._report)

    def show_probability(self, probability: Fraction) -> None:
        self.blockSignals(True)
        self.setValue(bisect_left(_STOPS, probability))
        self.blockSignals(False)

    def _report(self, stop: int) -> None:
        self.moved.emit(_STOPS[stop])
