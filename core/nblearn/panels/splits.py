"""The same recipe on many random splits of a bundled sample, and under other priors."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean
from typing import ClassVar

from nbcore.bayes.styles import Style
from nbcore.bayes.working import Highlight
from nblearn.axes import around
from nblearn.panel import (
    PERCENTAGES,
    Inputs,
    Makers,
    Panel,
    one_of,
    read_probability,
    read_whole,
    stops,
)
from nblearn.panels.split_crowds import crowd_makers
from nblearn.parts import Axis, Cell, Chart, Grid, Point, Series
from nblearn.values import Quantity, Slip, Value, amount, count, probability

_SEEDS = 100
_FOLDS = 5


class SplitsPanel(Panel):
    """`prior` is the first class's; left empty, it is that class's share of the rows."""

    defaults: ClassVar[Inputs] = {
        "sample": "clinic-synthetic.csv",
        "target": "",
        "seed": "0",
        "prior": "",
    }
    slow_inputs = ("sample", "target")

    def work(self) -> dict[str, Value]:
        from nblearn.resampling import study

        self.sample = self.text("sample")
        one_of(self.sample, "the sample", list(self.samples))
        self._seed = read_whole(self.text("seed"), "the seed", 0, _SEEDS - 1)
        found = self._study = study(self.samples[self.sample], self.text("target"), _SEEDS, _FOLDS)
        accuracy, (low, high) = found.holdouts[self._seed], found.interval(self._seed)
        return self._prior_values() | {
            "seeds": count(_SEEDS),
            "folds": count(_FOLDS),
            "seed": count(self._seed),
            "rows": count(len(found.unweighted.truth)),
            "trained": count(len(found.unweighted.truth) - found.test_rows),
            "tested": count(found.test_rows),
            "right": count(round(accuracy * found.test_rows)),
            "accuracy": probability(accuracy),
            "low": _rounded(low),
            "high": _rounded(high),
            "baseline": _rounded(max(found.shares)),
            "worst": _rounded(min(found.holdouts)),
            "best": _rounded(max(found.holdouts)),
            "mean": _rounded(fmean(found.holdouts)),
            "range.holdout": _points(max(found.holdouts) - min(found.holdouts)),
            "range.repeated": _points(max(found.repeated) - min(found.repeated)),
            "range.folded": _points(max(found.folded) - min(found.folded)),
        }

    def makers(self) -> Makers:
        shares = [f"{share:.1%}" for share in self._study.shares]
        priors = {"Counted": "", "Equal": "50%", "Swapped": shares[1]}
        if self.text("prior") not in priors.values():
            priors["Other"] = self.text("prior")
        with_prior = self.hiding(())
        with_prior.inputs = {**self.inputs, "prior": self.text("prior") or shares[0]}
        return crowd_makers(self) | {
            "seed": lambda: self.entry("Seed", "seed", stops(0, _SEEDS - 1)),
            "prior": lambda: (
                self.choice("Priors", "prior", priors),
                with_prior.entry(f"P(class {self._study.classes[0]})", "prior", PERCENTAGES),
            ),
            "split": lambda: self._dot_plot(self._seed + 1),
            "splits": lambda: self._dot_plot(_SEEDS),
            "interval": self._interval,
            "methods": self._methods,
            "confusion": lambda: self._confusion(has_recall=True),
            "confusion.counts": lambda: self._confusion(has_recall=False),
            "folds": _folds,
            "trade": self._trade,
        }

    def _prior_values(self) -> dict[str, Value]:
        found, typed = self._study, self.text("prior")
        self._prior = float(read_probability(typed, "the prior")) if typed else found.shares[0]
        self._matrix = matrix = found.confusion(self._prior)
        only_counted, only_set = found.disagreements(self._prior)
        difference = found.against_counted(self._prior)
        values: dict[str, Value] = {
            "prior-accuracy": _rounded(matrix.accuracy),
            "counted-accuracy": _rounded(found.confusion(found.shares[0]).accuracy),
            "only-counted": count(only_counted),
            "only-set": count(only_set),
            "gap": _points(abs(difference.lead)),
            "noise": _points(difference.noise),
            "verdict": "a real difference" if difference.is_real else "it could be luck",
        }
        for at, name in enumerate(found.classes):
            values |= {f"name.{at + 1}": name, f"share.{at + 1}": _rounded(found.shares[at])}
            row, predicted = matrix.counts[at].tolist(), int(matrix.counts[:, at].sum())
            values |= {f"cell.{at + 1}.{said}": count(n) for said, n in enumerate(row, 1)}
            values |= {
                f"truly.{at + 1}": count(sum(row)),
                f"predicted.{at + 1}": count(predicted),
                f"recall.{at + 1}": probability(Fraction(row[at], sum(row))),
                f"precision.{at + 1}": probability(
                    Fraction(row[at], predicted) if predicted else math.nan,
                    Slip(Fraction(row[at], sum(row)), "That is the recall. Divide by the column."),
                ),
            }
        return values

    def _accuracy_axis(self) -> Axis:
        span = around("", self._study.holdouts)
        return Axis("accuracy", span.low, span.high, is_share=True)

    def _dot_plot(self, shown: int) -> Chart:
        dots = _stacked(self._study.holdouts)
        series = (
            Series("dots", dots[:shown], 0),
            Series("rings", (dots[self._seed],), None, f"seed {self._seed}"),
        )
        y = Axis("splits", 0, max(height for _, height in dots) + 1, is_whole=True)
        return Chart("One dot for each random split", "", self._accuracy_axis(), y, series)

    def _interval(self) -> Chart:
        found, (low, high) = self._study, self._study.interval(self._seed)
        baseline = max(found.shares)
        series = (
            Series("dashed", ((baseline, -1), (baseline, 1)), None, "the baseline"),
            Series("line", ((low, 0), (high, 0)), 0, "the interval"),
            Series("dots", ((low, 0), (high, 0)), 0),
            Series("rings", ((found.holdouts[self._seed], 0),), None, "the score"),
        )
        x = Axis("accuracy", min(baseline, min(found.holdouts)) - 0.15, 1, is_share=True)
        return Chart("What one test shows", "", x, Axis("", -1, 1, ("",)), series)

    def _methods(self) -> Chart:
        found = self._study
        runs = (found.folded, found.repeated, found.holdouts[: len(found.folded)])
        names = (f"{_FOLDS}-fold", f"mean of {_FOLDS} holdouts", "one holdout")
        series = tuple(
            Series(
                "dots",
                tuple((each, row + 0.6 * (at / len(run) - 0.5)) for at, each in enumerate(run)),
                2 - row,
            )
            for row, run in enumerate(runs)
        )
        title = f"Each way of testing, run {len(found.folded)} times"
        return Chart(title, "", self._accuracy_axis(), Axis("", -0.5, 2.5, names), series)

    def _confusion(self, *, has_recall: bool) -> Grid:
        classes = self._study.classes
        headings = ("", *(f"predicted {name}" for name in classes), *["recall"] * has_recall)
        rows = tuple(
            (
                Cell(f"truly {name}", tint=row),
                *(
                    Cell(
                        self.say(f"cell.{row + 1}.{at + 1}"),
                        Highlight.WORKED_OUT if at == row else Highlight.PLAIN,
                    )
                    for at in range(len(classes))
                ),
                *[Cell(self.say(f"recall.{row + 1}", Style.PERCENTAGES))] * has_recall,
            )
            for row, name in enumerate(classes)
        )
        return Grid("Confusion matrix", headings, rows)

    def _trade(self) -> Chart:
        found = self._study
        priors = (0.01, *(n / 10 for n in range(1, 10)), 0.99, self._prior)
        matrices = sorted(
            ((each, found.confusion(each)) for each in priors), key=lambda pair: pair[0]
        )
        series = (
            Series("line", tuple((p, each.accuracy) for p, each in matrices), 2, "accuracy"),
            Series(
                "dashed",
                tuple((p, float(each.recall[1])) for p, each in matrices),
                1,
                f"recall of class {found.classes[1]}",
            ),
            Series(
                "rings",
                (
                    (self._prior, self._matrix.accuracy),
                    (self._prior, float(self._matrix.recall[1])),
                ),
            ),
        )
        x = Axis(f"prior of class {found.classes[0]}", 0, 1, is_share=True)
        return Chart("What the prior trades", "", x, Axis("", 0, 1, is_share=True), series)


def _folds() -> Grid:
    every = range(1, _FOLDS + 1)
    test, train = Cell("test", Highlight.WORKED_OUT), Cell("train")
    rows = tuple(
        (Cell(f"round {turn}"), *(test if fold == turn else train for fold in every))
        for turn in every
    )
    return Grid("Each fold takes its turn", ("", *(f"fold {at}" for at in every)), rows)


def _rounded(share: float) -> Quantity:
    """A measured share, to a tenth of a percent: more digits would be noise."""
    return probability(round(share, 3))


def _points(gap: float) -> Quantity:
    return amount(round(100 * gap, 1))


def _stacked(accuracies: Sequence[float]) -> tuple[Point, ...]:
    seen: Counter[float] = Counter()
    dots = []
    for each in accuracies:
        seen[each] += 1
        dots.append((each, float(seen[each])))
    return tuple(dots)
