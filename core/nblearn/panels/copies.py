"""One piece of evidence, which Naive Bayes takes for new each time its column is copied."""

from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from nbcore.bayes.table import BayesTable
from nblearn.crowds import crowd_of
from nblearn.panel import Inputs, Makers, read_whole, stops
from nblearn.panels.evidence import EvidencePanel
from nblearn.parts import Axis, Chart, Crowd, Group, Series
from nblearn.values import Value, amount, count, probability

_MOST_COPIES = 6
_PEOPLE = 100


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
            "once.1": probability(first),
            "once.2": probability(second),
            "ratio": amount(first / second if second else float("inf")),
        }

    def makers(self) -> Makers:
        return super().makers() | {
            "copies": lambda: self.entry("Times counted", "copies", stops(1, _MOST_COPIES)),
            "drift": self._chart,
            "crowd": self._crowd,
        }

    def _crowd(self) -> Crowd:
        once, seen, runs = self._tables[0], self.say("seen"), []
        for at, name in enumerate(self.hypotheses):
            showing = _PEOPLE * Fraction(once.joints[at])
            runs += [
                (Group(f"{name}, {seen}", at, "solid"), showing),
                (Group(f"{name}, no {seen}", at, "hollow"), _PEOPLE * self.priors[at] - showing),
            ]
        return crowd_of(f"{_PEOPLE} people", runs, are_people=True)

    def _chart(self) -> Chart:
        said = tuple(
            (float(n), float(each.posteriors[0])) for n, each in enumerate(self._tables, 1)
        )
        here = said[self._copies - 1]
        marks = [Series("line", said, 0, "what Naive Bayes says"), Series("rings", (here,))]
        if self.values.is_hidden("posterior.1"):
            marks = [
                Series("dots", tuple(p for p in said if p != here), 0, "what Naive Bayes says"),
                Series("line", ((here[0], 0), (here[0], 1)), None, "here: ?"),
            ]
        series = (
            marks[0],
            Series("dashed", (said[0], (_MOST_COPIES, said[0][1])), None, "the truth"),
            marks[1],
        )
        x, y = Axis("times counted", 1, _MOST_COPIES, is_whole=True), Axis("", 0, 1, is_share=True)
        return Chart(f"The posterior of {self.hypotheses[0]}", "", x, y, series)


@lru_cache(maxsize=8)
def _after_each_copy(once: BayesTable) -> list[BayesTable]:
    seen, tables = [(each.name, each.likelihoods) for each in once.observations], [once]
    while len(tables) < _MOST_COPIES:
        tables.append(tables[-1].then(seen))
    return tables
