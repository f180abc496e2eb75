"""A long message, scored both by a real floating-point product and by a sum of logs."""

import math
import operator
from itertools import accumulate, cycle, islice
from typing import ClassVar

from nbcore.bayes.probability import log_of
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nbcore.messages import Refusal
from nblearn.axes import around
from nblearn.panel import Inputs, Makers, read_whole, stops
from nblearn.panels.bayes import winner
from nblearn.panels.evidence import EvidencePanel
from nblearn.parts import Axis, Cell, Chart, Grid, Series
from nblearn.values import Value, amount, count, logarithm

_LONGEST = 300
_SMALLEST_FLOAT = math.ulp(0.0)


class LogsPanel(EvidencePanel):
    """The message is the words of `seen`, over and over, for `length` words."""

    defaults: ClassVar[Inputs] = {**EvidencePanel.defaults, "length": "10"}

    def work_table(self) -> BayesTable:
        self._length = read_whole(self.text("length"), "the length", 1, _LONGEST)
        if not self.seen or not all(self.priors) or not all(map(all, self.chances)):
            raise Refusal("This panel needs a word seen, and no probability of 0. Raise the zeros.")
        words = list(islice(cycle(self.seen), _LONGEST))
        self._products, self._sums = [], []
        for prior, chances in zip(self.priors, self.chances, strict=True):
            floats, logs = [float(each) for each in chances], [log_of(each) for each in chances]
            self._products.append(
                list(accumulate((floats[at] for at in words), operator.mul, initial=float(prior)))
            )
            self._sums.append(list(accumulate((logs[at] for at in words), initial=log_of(prior))))
        totals = [each[self._length] - each[0] for each in self._sums]
        return BayesTable.from_logs(self.hypotheses, self.priors, [("the message", totals)])

    def work(self) -> dict[str, Value]:
        values = super().work()
        products, sums = (
            [row[self._length] for row in rows] for rows in (self._products, self._sums)
        )
        for at, (product, total) in enumerate(zip(products, sums, strict=True), 1):
            values |= {f"product.{at}": amount(product), f"log.{at}": logarithm(total)}
            values[f"shifted.{at}"] = logarithm(total - max(sums))
        gone = [n for n, column in enumerate(zip(*self._products, strict=True)) if not any(column)]
        best = (
            name
            for name, each in zip(self.hypotheses, products, strict=True)
            if each == max(products)
        )
        return values | {
            "length": count(self._length),
            "smallest": amount(_SMALLEST_FLOAT),
            "underflow": count(gone[0]) if gone else f"more than {_LONGEST}",
            "product-winner": winner(tuple(best)),
        }

    def makers(self) -> Makers:
        return super().makers() | {
            "length": lambda: self.entry("Words", "length", stops(1, _LONGEST)),
            "products": lambda: self._scores(product="product"),
            "scores": lambda: self._scores(product="product", log="sum of logs"),
            "shifted": lambda: self._scores(
                log="sum of logs", shifted="less the largest", posterior="posterior"
            ),
            "descent": self._chart,
        }

    def _scores(self, **headings: str) -> Grid:
        last = list(headings)[-1]
        rows = tuple(
            (
                Cell(name, tint=row),
                *(
                    Cell(
                        self.say(f"{key}.{row + 1}"),
                        Highlight.WORKED_OUT if key == last else Highlight.PLAIN,
                    )
                    for key in headings
                ),
            )
            for row, name in enumerate(self.hypotheses)
        )
        return Grid(f"The joint of {self._length} words", ("", *headings.values()), rows)

    def _chart(self) -> Chart:
        floor, series = math.log10(_SMALLEST_FLOAT), []
        ends = [each[-1] / math.log(10) for each in self._sums]
        for row, (name, sums) in enumerate(zip(self.hypotheses, self._sums, strict=True)):
            places = (*range(0, self._length, 10), self._length)
            points = tuple((float(n), sums[n] / math.log(10)) for n in places)
            series += [Series("line", points, row), Series("dots", points[-1:], row, name)]
        series.append(Series("dashed", ((0, floor), (_LONGEST, floor)), None, "the smallest float"))
        y = Axis("", around("", (0, floor, *ends)).low, 0, is_power=True)
        x, caption = Axis("words", 0, _LONGEST), "On so vast a scale, one line can hide another."
        return Chart("The true size of each joint", caption, x, y, tuple(series))
