"""Two columns of two values each, taken one by one as Naive Bayes does, and as a pair."""

from fractions import Fraction
from itertools import product
from typing import ClassVar

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import CLASSES, Highlight, Stage, Working
from nbcore.messages import Refusal, quoted
from nblearn.crowds import OTHERS, crowd_of
from nblearn.hypotheses.counting import smoothed
from nblearn.hypotheses.joint import JointTable
from nblearn.panel import Inputs, Makers, one_of, read_number
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Cell, Choice, Crowd, Grid, Group, Part, Remark, WorkedTable
from nblearn.values import Value, amount, probability


class PairPanel(BayesPanel):
    """`counts` has a row for each class, over the four pairs of `values`. `seen` is one pair."""

    defaults: ClassVar[Inputs] = {
        "classes": ("lit", "dark"),
        "columns": ("switch A", "switch B"),
        "values": ("up", "down"),
        "counts": (("24", "1", "1", "24"), ("1", "24", "24", "1")),
        "seen": ("up", "up"),
    }
    nouns = CLASSES

    def work(self) -> dict[str, Value]:
        self._classes, self._columns = self.names("classes", 2, 4), self.names("columns", 2, 2)
        self._values, seen = self.names("values", 2, 2), self.texts("seen", 2, 2)
        typed = self.rows("counts", 4, len(self._classes), len(self._classes))
        counts = [[read_number(text, "a count", 0) for text in row] for row in typed]
        if empty := [name for name, row in zip(self._classes, counts, strict=True) if not any(row)]:
            raise Refusal(f"{quoted(empty[0])} has no case. Raise one of its counts.")
        a, b = (one_of(each, "what is seen", self._values) for each in seen)
        self._tallies = counts
        self._picked, totals = 2 * a + b, [sum(row, Fraction(0)) for row in counts]
        if not any(row[self._picked] for row in counts):
            raise Refusal("No class has a case of what is seen. Raise one of those counts.")
        joints = [JointTable.from_counts([row[:2], row[2:]]) for row in counts]
        labels = [f"{column} {value}" for column, value in zip(self._columns, seen, strict=True)]
        apart = [x.marginal(a) for x in joints], [x.transposed().marginal(b) for x in joints]
        priors, both = smoothed(totals), " and ".join(labels)
        self._naive = BayesTable(self._classes, priors, list(zip(labels, apart, strict=True)))
        self.table = BayesTable(self._classes, priors, [(both, [x.cells[a][b] for x in joints])])
        values = self.table_values() | {"seen": both}
        for at, (row, total) in enumerate(zip(counts, totals, strict=True)):
            values[f"naive-joint.{at + 1}"] = probability(self._naive.joints[at])
            for column, shares in enumerate(apart, 1):
                values[f"naive-factor.{at + 1}.{column}"] = probability(shares[at])
                values[f"alone.{at + 1}.{column}"] = amount(shares[at] * total)
            values[f"naive-posterior.{at + 1}"] = probability(self._naive.posteriors[at])
            values |= {
                f"count.{at + 1}": amount(row[self._picked]),
                f"total.{at + 1}": amount(total),
            }
        return values

    def makers(self) -> Makers:
        return super().makers() | {
            "counts": self._counts,
            "seen": self._choices,
            "crowd": self._crowd,
            "naive": self._one_by_one,
            "paired": lambda: [Remark("As a pair:"), self._worked_table(Stage.POSTERIOR)],
        }

    def _crowd(self) -> Crowd:
        runs = [
            (Group(name, row, "solid") if at == self._picked else OTHERS, size)
            for row, name in enumerate(self._classes)
            for at, size in enumerate(self._tallies[row])
        ]
        return crowd_of(f"The times with {self.say('seen')}", runs)

    def _one_by_one(self) -> list[Part]:
        working = Working(
            self._naive, nouns=CLASSES, has_marks=False, held_back=self.held_back("naive-")
        )
        return [Remark("One by one, as Naive Bayes takes them:"), WorkedTable(working, None)]

    def _choices(self) -> list[Choice]:
        options = {each: each for each in self._values}
        return [self.choice(name, "seen", options, at) for at, name in enumerate(self._columns)]

    def _counts(self) -> Grid:
        lights = [Highlight.USED if at == self._picked else Highlight.PLAIN for at in range(4)]
        rows = tuple(
            (
                Cell(name, tint=row),
                *(self.typed_cell("counts", row, at, highlight=x) for at, x in enumerate(lights)),
            )
            for row, name in enumerate(self._classes)
        )
        pairs = map(", ".join, product(self._values, repeat=2))
        return Grid(f"Counts, by {' and '.join(self._columns)}", ("", *pairs), rows)
