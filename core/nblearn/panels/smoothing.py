"""Likelihoods that come from counting, with α added to every count."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from nbcore.bayes.working import CLASSES
from nbcore.messages import quoted
from nblearn.hypotheses.counting import smoothed
from nblearn.panel import Inputs, Makers, read_number, read_whole, stops
from nblearn.panels.evidence import EvidencePanel
from nblearn.parts import Cell, Grid
from nblearn.sums import unreduced, value_cell
from nblearn.values import Slip, Value, amount, count, probability


class SmoothingPanel(EvidencePanel):
    defaults: ClassVar[Inputs] = {
        "hypotheses": ("spam", "personal"),
        "priors": ("50%", "50%"),
        "prior-rule": "given",
        "outcomes": ("free", "prize", "lunch"),
        "counts": (("12", "8", "0"), ("2", "1", "17")),
        "alpha": "0",
        "seen": ("free", "prize", "prize", "lunch"),
    }
    nouns = CLASSES
    grid_key = "counts"
    grid_title = "Counts in training: click a number to change it"

    def read_chances(self) -> Sequence[Sequence[Fraction]]:
        self._alpha = read_number(self.text("alpha"), "the smoothing α", 0)
        self._counts = [
            [read_whole(text, f"a count of {quoted(name)}", 0, 10**6) for text in row]
            for name, row in zip(self.hypotheses, self.typed_rows(), strict=True)
        ]
        return [smoothed(row, self._alpha) for row in self._counts]

    def work(self) -> dict[str, Value]:
        values = super().work() | {
            "alpha": amount(self._alpha),
            "distinct": count(len(self.outcomes)),
        }
        for row, counts in enumerate(self._counts):
            total = sum(counts)
            values[f"total.{row + 1}"] = count(total)
            for at, each in enumerate(counts):
                values[f"count.{row + 1}.{at + 1}"] = count(each)
                slips = self._slips(each, total) if total else ()
                values[f"chance.{row + 1}.{at + 1}"] = probability(self.chances[row][at], *slips)
        return values

    def makers(self) -> Makers:
        return super().makers() | {
            "alpha": lambda: self.entry("Smoothing α", "alpha", stops(0, 5, 0.1)),
            "fractions": self._fractions,
        }

    def _fractions(self) -> Grid:
        """Each likelihood as its smoothed count over the smoothed total, unreduced."""
        rows = []
        for row, (name, counts) in enumerate(zip(self.hypotheses, self._counts, strict=True)):
            cells = (
                value_cell(self.values, f"chance.{row + 1}.{at}", f"{text} = {{}}")
                for at, text in enumerate(unreduced(counts, self._alpha), 1)
            )
            rows.append((Cell(name, tint=row), *cells))
        return Grid("The likelihoods that these counts give", ("", *self.outcomes), tuple(rows))

    def _slips(self, each: int, total: int) -> tuple[Slip, ...]:
        top = each + self._alpha
        grows = (
            "Every value's count grows by α, so the total grows by one α for each different value."
        )
        return (
            Slip(Fraction(each, total), "That is the raw share, with no smoothing."),
            Slip(top / total, f"The total was left as it was. {grows}"),
            Slip(top / (total + self._alpha), f"The total got only one α. {grows}"),
        )
