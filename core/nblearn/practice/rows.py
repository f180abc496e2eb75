"""A problem that starts from training rows: count them, and classify a new case."""

from fractions import Fraction
from typing import ClassVar

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import CLASSES
from nblearn.lesson import Example
from nblearn.panel import Inputs, Makers, RowsToSend
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Cell, Grid
from nblearn.practice.drafts import Dice, Draft, bayes_question, for_both, products
from nblearn.values import Value, count

# What a row is, and then each column with its two labels. The last is the target.
_STORIES = (
    ("day", (("sky", "clear", "cloudy"), ("wind", "calm", "gusty"), ("ferry", "on time", "late"))),
    (
        "melon",
        (("skin", "dull", "shiny"), ("knock", "hollow", "flat"), ("taste", "sweet", "bland")),
    ),
    ("loaf", (("flour", "white", "rye"), ("kitchen", "warm", "cool"), ("crumb", "airy", "dense"))),
)


class _CountedRows(BayesPanel):
    """Two columns of labels and a class, which are given and cannot be changed."""

    defaults: ClassVar[Inputs] = {"heading": (), "rows": (), "classes": (), "case": ()}
    nouns = CLASSES

    def work(self) -> dict[str, Value]:
        heading, classes, case = map(self.texts, ("heading", "classes", "case"))
        rows = self.rows("rows", len(heading), 2, 20)
        groups = [[row for row in rows if row[-1] == name] for name in classes]
        values: dict[str, Value] = {"rows": count(len(rows))}
        values |= {f"count.{n}": count(len(group)) for n, group in enumerate(groups, 1)}
        seen = []
        for at, label in enumerate(case):
            hits = [sum(row[at] == label for row in group) for group in groups]
            values |= {f"hits.{n}.{at + 1}": count(each) for n, each in enumerate(hits, 1)}
            seen.append((label, list(map(Fraction, hits, map(len, groups)))))
        self.table = BayesTable(classes, [Fraction(len(x), len(rows)) for x in groups], seen)
        kinds = dict.fromkeys(heading[:-1], "categorical")
        self.rows_to_send = RowsToSend("Practice rows", heading, (*rows,), heading[-1], kinds, 0)
        return self.table_values() | values

    def makers(self) -> Makers:
        return super().makers() | {"rows": self._grid}

    def _grid(self) -> Grid:
        classes = self.texts("classes")
        rows = tuple(
            (*map(Cell, row[:-1]), Cell(row[-1], tint=classes.index(row[-1])))
            for row in self.rows("rows", None, 2, 20)
        )
        return Grid("The training rows", self.texts("heading"), rows)


def counting(dice: Dice) -> Draft:
    """Each class has each label at least once, so that no count is 0."""
    thing, (*columns, (target, *classes)) = dice.pick(_STORIES)
    rows: list[tuple[str, ...]] = []
    for name in classes:
        more = dice.whole(1, 3)
        cells = (
            dice.shuffled([*labels, *(dice.pick(labels) for _ in range(more))])
            for _, *labels in columns
        )
        rows += [(*row, name) for row in zip(*cells, strict=True)]
    names, case = [name for name, *_ in columns], [dice.pick(labels) for _, *labels in columns]
    inputs: Inputs = {
        "heading": (*names, target),
        "rows": tuple(dice.shuffled(rows)),
        "classes": tuple(classes),
        "case": tuple(case),
    }
    shares = (
        f"P({label} | {{name.#}}) = [{{hits.#.{at}}} // {{count.#}}] = {{factor.#.{at}}}"
        for at, label in enumerate(case, 1)
    )
    question = bayes_question(
        f"For a new {thing}, the {names[0]} is {case[0]} and the {names[1]} is {case[1]}. By Naive "
        f"Bayes, with no smoothing, what is the probability that the {target} is {{name.1}}?",
        "A [[class]]'s [[prior]] is its share of all the rows. For each label of the new case, "
        "take its share of that class's rows, and multiply the two shares.",
        *for_both("P({name.#}) = [{count.#} // {rows}] = {prior.#}", *shares),
        *products(),
        hide=("prior", "factor"),
    )
    story = (
        f"Each of the {{rows}} rows in the table is one {thing}. The column to predict is "
        f"“{target}”."
    )
    return Draft(story, question, Example(_CountedRows, inputs), ("rows", "table.posterior"))
