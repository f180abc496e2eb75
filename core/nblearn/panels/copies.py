"""One piece of evidence, which Naive Bayes takes for new each time its column is copied."""

from functools import lru_cache
from typing import ClassVar

from nbcore.bayes.table import BayesTable
from nblearn.panel import Inputs, Makers, read_whole, stops
from nblearn.panels.evidence import EvidencePanel
from nblearn.parts import Axis, Chart, Series
from nblearn.values import Value, amount, count, probability

_MOST_COPIES = 6


class CopiesPanel(EvidencePanel):
    defaults: ClassVar[Inputs] = {**EvidencePanel.defaults, "copies": "2"}

    def work_table(self) -> BayesTable:
        self._copies = read_whole(self.text("copies"), "the number of copies", 1, _MOST_COPIES)
        seen = self.observations(self.seen)
        self._tables = _after_each_copy(BayesTable(self.hypotheses, self.priors, seen))
        return BayesTable(self.hypotheses, self.priors, seen * self._copies)

    def work(self) -> dict[str, Value]:
        values, once = super().work(), self._tables[0]
        first, second = once.likelihoods[:2]
        return values | {
            "copies": count(self._copies),
            "true-posterior": probability(once.posteriors[0]),
            "ratio": amount(first / second if second else float("inf")),
        }

    def makers(self) -> Makers:
        return super().makers() | {
            "copies": lambda: self.entry("Times counted", "copies", stops(1, _MOST_COPIES)),
            "drift": self._chart,
        }

    def _chart(self) -> Chart:
        said = tuple(
            (float(n), float(each.posteriors[0])) for n, each in enumerate(self._tables, 1)
        )
        series = (
            Series("line", said, 0, "what Naive Bayes says"),
            Series("dashed", (said[0], (_MOST_COPIES, said[0][1])), None, "the truth"),
            Series("rings", (said[self._copies - 1],)),
        )
        x, y = Axis("times counted", 1, _MOST_COPIES, is_whole=True), Axis("", 0, 1, is_share=True)
        return Chart(f"The posterior of {self.hypotheses[0]}", "", x, y, series)


@lru_cache(maxsize=8)
def _after_each_copy(once: BayesTable) -> list[BayesTable]:
    seen, tables = [(each.name, each.likelihoods) for each in once.observations], [once]
    while len(tables) < _MOST_COPIES:
        tables.append(tables[-1].then(seen))
    return tables
