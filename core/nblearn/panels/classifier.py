"""The real classifier on a few typed rows or a bundled sample, and one case for it to judge."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from nbcore.bayes.working import CLASSES
from nbcore.formatting import exact
from nbcore.messages import Refusal, quoted
from nblearn.bell_charts import stage_chart
from nblearn.bells import Bell, steps_grid
from nblearn.estimates import MOST_LABELS, count_values, estimates, label_values, learned_lines
from nblearn.fit_charts import case_chart, fit_chart, gap_chart, row_chart, value_axis, without_bars
from nblearn.panel import Inputs, Makers, RowsToSend, one_of, read_number, read_whole, stops
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Cell, Chart, Entry, Grid, Options, Place
from nblearn.row_parts import garden, plain_rows
from nblearn.sums import products, value_cell
from nblearn.values import Slip, Value, amount, count, probability

if TYPE_CHECKING:
    from nblearn.training import Fitted, Rows

_KINDS = ("gaussian", "poisson", "bernoulli", "categorical")
_MOST_COLUMNS = 4


class ClassifierPanel(BayesPanel):
    """With `rows` it trains on those, and without, on the `sample`."""

    defaults: ClassVar[Inputs] = {
        "sample": "iris.csv",
        "target": "species",
        "columns": (("petal length (cm)", "gaussian", "4.8"),),
        "rows": ((),),
        "smoothing": "1",
    }
    slow_inputs = ("sample", "rows", "smoothing")
    nouns = CLASSES

    def work(self) -> dict[str, Value]:
        from nblearn.training import trained

        self.sample, columns = self.text("sample"), self.rows("columns", 3, 1, _MOST_COLUMNS)
        if self.sample or not any(self.inputs["rows"]):
            one_of(self.sample, "the sample", list(self.samples))
        kinds = tuple((name, _KINDS[one_of(kind, "a kind", _KINDS)]) for name, kind, _ in columns)
        self._smoothing = read_number(self.text("smoothing"), "the smoothing α", 0)
        source, target, alpha = self._source(columns), self.text("target"), float(self._smoothing)
        self._model = model = trained(source, target, kinds, alpha)
        is_sample = isinstance(source, Path)
        self.rows_to_send = RowsToSend(
            name=self.sample if is_sample else "The lesson's rows",
            heading=(*(name for name, _ in kinds), target),
            rows=() if isinstance(source, Path) else source,
            target=target,
            kinds=dict(kinds),
            smoothing=alpha,
            case={name: case for name, _, case in columns},
        )
        self._case = [
            _read_case(each, row[2]) for each, row in zip(model.columns, columns, strict=True)
        ]
        self.table = model.classify(self._case)
        size = len(columns) * len(model.classes)
        gaussians = sum(len(each.variances) for each in model.columns)
        one_each = Slip(size, "Each bell needs two numbers: a mean and a variance.")
        values = self.table_values() | products(self.table)
        values |= {
            "rows": count(sum(model.counts)),
            "classes": count(len(model.classes)),
            "columns": count(len(columns)),
            "parameters": count(2 * gaussians, one_each),
            "smoothing": amount(self._smoothing),
        }
        for row, rows in enumerate(model.counts, 1):
            values[f"count.{row}"] = count(rows)
            values[f"prior.{row}"] = probability(Fraction(rows, sum(model.counts)))
        self._bells: dict[int, dict[str, Bell]] = {}
        for at, (column, case) in enumerate(zip(model.columns, self._case, strict=True), 1):
            values |= {f"column.{at}": column.name, f"case.{at}": columns[at - 1][2]}
            values |= estimates(column, at)
            if column.domain.texts:
                values |= label_values(column, at, int(case))
            elif not column.variances:
                values |= count_values(column, at, int(case))
            if column.variances and all(column.variances):  # A constant column has no bells.
                self._bells[at] = {
                    f"{row + 1}.{at}": Bell(
                        name, row, column.means[row], math.sqrt(column.variances[row]), case
                    )
                    for row, name in enumerate(model.classes)
                }
        for bells in self._bells.values():
            for key, bell in bells.items():
                values |= bell.values(key)
        return values

    def makers(self) -> Makers:
        makers: Makers = super().makers() | {
            "rows": self._row_grid,
            "data": partial(plain_rows, self._model, self.text("target"), self._typed()),
            "parameters": partial(self._parameter_grid, "variance"),
            "model": partial(self._parameter_grid, "spread"),
            "smoothing": partial(self.entry, "Smoothing α", "smoothing", stops(0, 5, 0.5)),
        }
        if self._typed():
            makers["flowers"] = partial(garden, self._model, self._typed())
        makers |= self._bell_makers()
        for at, column in enumerate(self._model.columns):
            makers[f"case.{at + 1}"] = partial(self._case_control, at)
            makers[f"fit.{at + 1}"] = partial(self._fit, at, has_case=False)
            makers[f"curves.{at + 1}"] = partial(self._fit, at, has_case=True)
            if column.means and self._typed():
                makers[f"dots.{at + 1}"] = partial(self._row_chart, at, has_gaps=False)
                makers[f"distances.{at + 1}"] = partial(self._row_chart, at, has_gaps=True)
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
        model, rows = self._model, []
        last = len(model.columns)
        for at, (*_, name) in enumerate(self._typed()):
            tint = model.tint_of(name)
            following = model.classes[((tint or 0) + 1) % len(model.classes)]
            label = Cell(name, tint=tint, on_click={Place("rows", (at, last)): following})
            rows.append((*(self.typed_cell("rows", at, column) for column in range(last)), label))
        headings = (*(column.name for column in model.columns), self.text("target"))
        return Grid("Rows: click to change", headings, tuple(rows))

    def _typed(self) -> list[tuple[str, ...]]:
        return [row for row in self.rows("rows", None, 0, 20) if row]

    def _parameter_grid(self, breadth: str) -> Grid:
        model, title = self._model, "What training has learned"
        priors = (value_cell(self.values, f"prior.{at + 1}") for at in range(len(model.classes)))
        rows = [(Cell("prior"), *priors)]
        for at, column in enumerate(model.columns, 1):
            rows += learned_lines(column, at, self.values, self._smoothing, breadth)
        if any(each.domain.texts for each in model.columns):
            alpha = self.say("smoothing")
            title += f", with smoothing α = {alpha}" if self._smoothing else ", by counting alone"
        if any(each.term.likelihood.floored().any() for each in model.columns if each.variances):
            title += " (a spread near 0 is raised a little)"
        return Grid(title, ("", *model.classes), tuple(rows))

    def _row_chart(self, at: int, *, has_gaps: bool) -> Chart:
        """A mean that is asked for is left out, since the axis would tell it."""
        column, classes = self._model.columns[at], self._model.classes
        names = [f"mean.{row + 1}.{at + 1}" for row in range(len(classes))]
        centres = [None if self.values.is_hidden(n) else f"mean {self.say(n)}" for n in names]
        chart = row_chart(column, classes, centres)
        return gap_chart(chart, column.means) if has_gaps else chart

    def _bell_makers(self) -> Makers:
        """Each bell's picture, and their working side by side: by column, and by class."""
        makers: Makers = {}
        by_class: dict[int, dict[str, Bell]] = {}
        for at, bells in self._bells.items():
            name, case = self.say(f"column.{at}"), self.say(f"case.{at}")
            title = f"Each bell's height where {name} is {case}"
            makers[f"steps.column.{at}"] = partial(steps_grid, title, bells, self.values)
            for key, bell in bells.items():
                makers[f"bell.{key}"] = partial(
                    stage_chart, bells, key, "height", name, self.values
                )
                by_class.setdefault(bell.tint, {})[key] = replace(bell, name=f"{name} is {case}")
        for row, bells in by_class.items():
            title = f"The heights for {self._model.classes[row]}"
            makers[f"steps.class.{row + 1}"] = partial(steps_grid, title, bells, self.values)
        return makers

    def _fit(self, at: int, *, has_case: bool) -> Chart:
        column, classes, case = self._model.columns[at], self._model.classes, self._case[at]
        chart = case_chart(column, classes, case) if has_case else fit_chart(column, classes)
        names = (f"factor.{row + 1}.{at + 1}" for row in range(len(classes)))
        asked = [row for row, name in enumerate(names) if self.values.is_hidden(name)]
        return without_bars(chart, case, asked) if asked and not column.variances else chart

    def _case_control(self, at: int) -> Entry | Options:
        column = self._model.columns[at]
        if column.domain.texts:
            labels = {each: each for each in column.domain.texts[:MOST_LABELS]}
            return self.choice(column.name, "columns", labels, at, 2)
        axis, step = value_axis(column), 1
        if column.domain.is_measurement:
            step = 10 ** math.floor(math.log10((axis.high - axis.low) / 12))
        span = stops(math.ceil(axis.low / step) * step, math.floor(axis.high / step) * step, step)
        return self.entry(column.name, "columns", span, at, 2)


@lru_cache(maxsize=128)
def _plain_cell(text: str, column: tuple[str, ...], row: int) -> str:
    from nbcore.likelihoods.families import FAMILIES  # Late, since it needs pandas.

    if not FAMILIES[column[1]].domain.is_numeric:
        return text
    return exact(float(read_number(text, f"{quoted(column[0])} in row {row}")))


def _read_case(column: "Fitted", text: str) -> float:
    what = f"the case's {quoted(column.name)}"
    if column.domain.texts:
        return one_of(text, what, column.domain.texts)
    if column.domain.is_measurement:
        return float(read_number(text, what))
    return read_whole(text, what, 0, 1000)
