"""The real classifier on a few typed rows or a bundled sample, and one case for it to judge."""

import math
from fractions import Fraction
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from nbcore.bayes.working import CLASSES, Highlight
from nbcore.messages import Refusal, quoted
from nblearn.fit_charts import case_chart, fit_chart, value_axis
from nblearn.panel import Inputs, Makers, one_of, read_number, read_whole, stops
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Cell, Entry, Grid, Options, Place
from nblearn.values import Slip, Value, amount, count, probability, written_sum

if TYPE_CHECKING:
    from nblearn.training import Fitted, Rows

_KINDS: tuple[Literal["gaussian", "poisson", "bernoulli", "categorical"], ...] = (
    "gaussian",
    "poisson",
    "bernoulli",
    "categorical",
)
_MOST_COLUMNS = 4


class ClassifierPanel(BayesPanel):
    """With `rows` it trains on those, and `sample` is only what Classify opens."""

    defaults: ClassVar[Inputs] = {
        "sample": "iris.csv",
        "target": "species",
        "columns": (("petal length (cm)", "gaussian", "4.8"),),
        "rows": ((),),
    }
    slow_inputs = ("sample", "rows")
    nouns = CLASSES

    def work(self) -> dict[str, Value]:
        from nblearn.training import trained

        self.sample, columns = self.text("sample"), self.rows("columns", 3, 1, _MOST_COLUMNS)
        if self.sample or not any(self.inputs["rows"]):
            one_of(self.sample, "the sample", list(self.samples))
        kinds = tuple((name, _KINDS[one_of(kind, "a kind", _KINDS)]) for name, kind, _ in columns)
        self._model = model = trained(self._source(columns), self.text("target"), kinds)
        self._case = [
            _read_case(each, row[2]) for each, row in zip(model.columns, columns, strict=True)
        ]
        self.table = model.classify(self._case)
        size = len(columns) * len(model.classes)
        gaussians = sum(len(each.variances) for each in model.columns)
        one_each = Slip(size, "Each bell needs two numbers: a mean and a variance.")
        values = self.table_values() | {
            "rows": count(sum(model.counts)),
            "classes": count(len(model.classes)),
            "columns": count(len(columns)),
            "parameters": count(2 * gaussians, one_each),
        }
        for row, rows in enumerate(model.counts, 1):
            values[f"count.{row}"] = count(rows)
            values[f"prior.{row}"] = probability(Fraction(rows, sum(model.counts)))
        for at, column in enumerate(model.columns):
            values |= {f"column.{at + 1}": column.name, f"case.{at + 1}": columns[at][2]}
            values |= _estimates(column, at + 1)
        return values

    def makers(self) -> Makers:
        makers = super().makers() | {"rows": self._row_grid, "parameters": self._parameter_grid}
        classes = self._model.classes
        for at, column in enumerate(self._model.columns):
            makers[f"case.{at + 1}"] = partial(self._case_control, at)
            makers[f"fit.{at + 1}"] = partial(fit_chart, column, classes)
            makers[f"curves.{at + 1}"] = partial(case_chart, column, classes, self._case[at])
        return makers

    def _source(self, columns: list[tuple[str, ...]]) -> "Path | Rows":
        if not any(self.rows("rows", None, 0, 20)):
            return self.samples[self.sample]
        if len({*(name for name, _, _ in columns), self.text("target")}) <= len(columns):
            raise Refusal("A column is named twice, or is the target too. Name each once.")
        return tuple(
            (
                *(
                    _plain_cell(text, column[:2], at)
                    for text, column in zip(row, columns, strict=False)
                ),
                row[-1],
            )
            for at, row in enumerate(self.rows("rows", len(columns) + 1, 2, 20), 1)
        )

    def _row_grid(self) -> Grid:
        typed = [row for row in self.rows("rows", None, 0, 20) if row]
        classes, every = self._model.classes, range(len(typed))
        rows = [
            (Cell(column.name), *(self.typed_cell("rows", row, at) for row in every))
            for at, column in enumerate(self._model.columns)
        ]
        tints = [classes.index(row[-1]) if row[-1] in classes else None for row in typed]
        last = len(self._model.columns)
        labels = (
            Cell(
                row[-1],
                tint=tint,
                on_click={Place("rows", (at, last)): classes[((tint or 0) + 1) % len(classes)]},
            )
            for at, (row, tint) in enumerate(zip(typed, tints, strict=True))
        )
        rows.append((Cell(self.text("target")), *labels))
        by_case = tuple(zip(*rows, strict=True))
        headings = tuple(cell.text for cell in by_case[0])
        return Grid("Rows: click to change", headings, by_case[1:])

    def _parameter_grid(self) -> Grid:
        every = range(1, len(self._model.classes) + 1)
        lines = [("prior", "prior.{}")]
        for at, column in enumerate(self._model.columns, 1):
            if column.means:
                lines.append(
                    (f"{'μ' if column.variances else 'λ'} {column.name}", f"mean.{{}}.{at}")
                )
            if column.variances:
                lines.append((f"σ² {column.name}", f"variance.{{}}.{at}"))

        def cell(name: str) -> Cell:
            return Cell(
                self.say(name),
                Highlight.WORKED_OUT if self.values.is_hidden(name) else Highlight.PLAIN,
            )

        rows = tuple(
            (Cell(label), *(cell(name.format(row)) for row in every)) for label, name in lines
        )
        return Grid("What training has learned", ("", *self._model.classes), rows)

    def _case_control(self, at: int) -> Entry | Options:
        column = self._model.columns[at]
        if column.domain.texts:
            return self.choice(
                column.name, "columns", {each: each for each in column.domain.texts[:8]}, at, 2
            )
        axis = value_axis(column)
        step = (
            1
            if not column.domain.is_measurement
            else 10 ** math.floor(math.log10((axis.high - axis.low) / 12))
        )
        span = stops(math.ceil(axis.low / step) * step, math.floor(axis.high / step) * step, step)
        return self.entry(column.name, "columns", span, at, 2)


@lru_cache(maxsize=128)
def _plain_cell(text: str, column: tuple[str, ...], row: int) -> str:
    from nbcore.likelihoods.families import FAMILIES  # Late, since it needs pandas.

    if not FAMILIES[column[1]].domain.is_numeric:
        return text
    return repr(float(read_number(text, f"{quoted(column[0])} in row {row}")))


def _read_case(column: "Fitted", text: str) -> float:
    what = f"the case's {quoted(column.name)}"
    if column.domain.texts:
        return one_of(text, what, column.domain.texts)
    return (
        read_whole(text, what, 0, 1000)
        if not column.domain.is_measurement
        else float(read_number(text, what))
    )


@lru_cache(maxsize=16)
def _estimates(column: "Fitted", at: int) -> dict[str, Value]:
    """Each class's mean and variance, with the sums that give them."""
    found: dict[str, Value] = {}
    for row, mean in enumerate(column.means):
        key, values = f"{row + 1}.{at}", column.values[row]
        found[f"mean.{key}"] = amount(
            mean, Slip(sum(values), "That is the sum. Divide by the number of rows.")
        )
        found[f"sum.{key}"] = written_sum(values)
        if column.variances:
            variance, size = column.variances[row], len(values)
            found[f"squares.{key}"] = written_sum(
                [round((each - mean) ** 2, 12) for each in values]
            )
            found[f"variance.{key}"] = amount(
                variance,
                Slip(
                    variance * size / max(size - 1, 1),
                    "That divides by n − 1. Maximum likelihood divides by n.",
                ),
                Slip(
                    math.sqrt(variance),
                    "That is the standard deviation, σ. The variance is its square.",
                ),
                Slip(
                    variance * size, "That is the sum of the squares. Divide by the number of rows."
                ),
            )
    return found
