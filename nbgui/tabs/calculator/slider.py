"""A slider for a probability, which stops only at round numbers."""

from bisect import bisect_left
from fractions import Fraction

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider

from nbcore.bayes.probability import ROUND_PROBABILITIES


class ProbabilitySlider(QSlider):
    """`moved` gives a Fraction, and is not emitted by `show_probability`."""

    moved = Signal(object)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, len(ROUND_PROBABILITIES) - 1)
        self.valueChanged.connect(self._report)

    def show_probability(self, probability: Fraction) -> None:
        with QSignalBlocker(self):
            self.setValue(bisect_left(ROUND_PROBABILITIES, probability))

    def _report(self, stop: int) -> None:
        self.moved.emit(ROUND_PROBABILITIES[stop])
