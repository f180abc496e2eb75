"""A long message, scored both by a real floating-point product and by a sum of logs."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import accumulate, cycle, islice, pairwise
from operator import mul
from typing import ClassVar

from nbcore.bayes.probability import log_of
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nbcore.formatting import raised
from nbcore.messages import Refusal, counted
from nblearn.axes import around
from nblearn.crowds import MOST_ICONS, OTHERS, crowd_of
from nblearn.hypotheses.vote import leaders
from nblearn.panel import Inputs, Makers, read_number, read_whole, stops
from nblearn.panels.bayes import winner
from nblearn.panels.evidence import EvidencePanel
from nblearn.parts import Axis, Block, Cell, Chart, Crowd, Grid, Group, Series
from nblearn.values import Value, amount, count, logarithm

_LONGEST = 300
_MOST_LISTED = 6
_LEAST_NUMBER, _MOST_NUMBER = Fraction(1, 100), 3
_SMALLEST_FLOAT = math.ulp(0.0)


class LogsPanel(EvidencePanel):
    """The message is the words of `seen`, over and over, for `length` words."""

    defaults: ClassVar[Inputs] = {**EvidencePanel.defaults, "length": "10", "number": "0.5"}

    def work_table(self) -> BayesTable:
        self._length = read_whole(self.text("length"), "the length", 1, _LONGEST)
        if not self.seen or not all(self.priors) or not all(map(all, self.chances)):
            raise Refusal("This panel needs a word seen, and no probability of 0. Raise the zeros.")
        self._words = words = list(islice(cycle(self.seen), _LONGEST))
        self._products, self._sums = [], []
        for prior, chances in zip(self.priors, self.chances, strict=True):
            floats, logs = [float(each) for each in chances], [log_of(each) for each in chances]
            self._products.append(
                list(accumulate((floats[at] for at in words), mul, initial=float(prior)))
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
            values[f"log-prior.{at}"] = logarithm(log_of(self.priors[at - 1]))
            values[f"restored.{at}"] = amount(math.exp(total - max(sums)))
            for word, chance in enumerate(self.chances[at - 1], 1):
                values[f"log-chance.{at}.{word}"] = logarithm(log_of(chance))
        self._number = read_number(self.text("number"), "the number", _LEAST_NUMBER, _MOST_NUMBER)
        gone = [n for n, column in enumerate(zip(*self._products, strict=True)) if not any(column)]
        best = leaders(dict(zip(self.hypotheses, products, strict=True)))
        return values | {
            "length": count(self._length),
            "number": amount(self._number),
            "log-number": logarithm(math.log(self._number)),
            "smallest": amount(_SMALLEST_FLOAT),
            "underflow": count(gone[0]) if gone else f"more than {_LONGEST}",
            "product-winner": winner(best),
        }

    def makers(self) -> Makers:
        return super().makers() | {
            "length": lambda: self.entry("Words", "length", stops(1, _LONGEST)),
            "products": lambda: self._scores(product="product"),
            "scores": lambda: self._scores(product="product", log="sum of logs"),
            "gaps": lambda: self._scores(log="sum of logs", shifted="less the largest"),
            "shifted": lambda: self._scores(
                log="sum of logs", shifted="less the largest", posterior="posterior"
            ),
            "descent": self._chart,
            "running": self._running,
            "word-logs": self._word_logs,
            "crowd": self._crowd,
            "lengths": self._lengths,
            "tens": _tens,
            "number": partial(self.entry, "Number", "number", stops(0.05, _MOST_NUMBER, 0.05)),
            "curve": self._curve,
        }

    def _crowd(self) -> Crowd:
        """The first hypothesis's words. Each listed word has a colour of its own."""
        runs = [
            (Group(f"“{word}”", 2 + at, "solid"), MOST_ICONS * chance)
            for at, (word, chance) in enumerate(zip(self.outcomes, self.chances[0], strict=True))
        ]
        rest = max(MOST_ICONS - sum(size for _, size in runs), 0)
        return crowd_of(f"{MOST_ICONS:,} words of {self.hypotheses[0]}", [*runs, (OTHERS, rest)])

    def _lengths(self) -> Chart:
        words, blocks = self._words[: min(self._length, _MOST_LISTED)], []
        for row, sums in enumerate(self._sums):
            level = len(self._sums) - 1 - row
            spans = pairwise((0.0, *sums))
            for label, (start, end) in zip(
                ("", *(self.outcomes[at] for at in words)), spans, strict=False
            ):
                blocks.append(Block(((start, level - 0.25), (end, level + 0.25)), row, label))
        is_asked = any(self.values.is_hidden(f"log.{at + 1}") for at in range(len(self._sums)))
        lowest = min(each[len(words)] for each in self._sums)
        x = Axis("", 1.05 * lowest, 0, ("",) if is_asked else ())
        y = Axis("", -0.5, len(self._sums) - 0.5, self.hypotheses[::-1])
        caption = "From 0 on the right: the prior's log, then each word's."
        return Chart("The logs, laid end to end", caption, x, y, blocks=tuple(blocks))

    def _running(self) -> Grid:
        """The first hypothesis's joint, a word at a time."""
        words = self._words[: min(self._length, _MOST_LISTED)]
        joints = accumulate((self.chances[0][at] for at in words), mul, initial=self.priors[0])
        names = ("(the prior)", *(self.outcomes[at] for at in words))
        factors = ("", *(f"× {self.say(f'chance.1.{at + 1}')}" for at in words))
        rows = tuple(
            (Cell(name), Cell(factor), Cell(_in_full(joint)))
            for name, factor, joint in zip(names, factors, joints, strict=True)
        )
        title = f"The joint for {self.hypotheses[0]}, word by word"
        return Grid(title, ("word", "likelihood", "product so far"), rows)

    def _word_logs(self) -> Grid:
        sources = {"(the prior)": "prior.{}"}
        sources |= {name: f"chance.{{}}.{at}" for at, name in enumerate(self.outcomes, 1)}
        every = range(1, len(self.hypotheses) + 1)
        rows = tuple(
            (
                Cell(name),
                *(Cell(self.say(log + key.format(at))) for at in every for log in ("", "log-")),
            )
            for name, key in sources.items()
        )
        headings = (text for name in self.hypotheses for text in (name, "its ln"))
        return Grid("Each probability, and its logarithm", ("", *headings), rows)

    def _curve(self) -> Chart:
        numbers = (_MOST_NUMBER * (at / 40) ** 2 for at in range(2, 41))
        here = (float(self._number), math.log(self._number))
        series = (
            Series("line", tuple((each, math.log(each)) for each in numbers), 2),
            Series("rings", (here,), None, f"ln({self.say('number')}): {self.say('log-number')}"),
        )
        x, y = Axis("number", 0, _MOST_NUMBER), Axis("", -5, 2)
        return Chart("The logarithm of each number", "", x, y, series)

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
        title = f"The joint of {counted(self._length, 'word')}"
        return Grid(title, ("", *headings.values()), rows)

    def _chart(self) -> Chart:
        floor, series = math.log10(_SMALLEST_FLOAT), []
        ends = [each[-1] / math.log(10) for each in self._sums]
        for row, (name, sums) in enumerate(zip(self.hypotheses, self._sums, strict=True)):
            places = (*range(0, self._length, 10), self._length)
            points = tuple((float(n), sums[n] / math.log(10)) for n in places)
            series += [Series("line", points, row), Series("dots", points[-1:], row, name)]
        series.append(
            Series("dashed", ((0, floor), (_LONGEST, floor)), None, "the computer's limit")
        )
        y = Axis("", around("", (0, floor, *ends)).low, 0, is_power=True)
        x = Axis("words", 0, _LONGEST)
        caption = "On so vast a scale, the lines can lie on top of each other."
        return Chart("The true size of each joint", caption, x, y, tuple(series))


def _tens() -> Grid:
    rows = tuple(
        (
            Cell(_in_full(Fraction(10) ** power)),
            Cell(f"10{raised(power)}"),
            Cell(amount(Fraction(power)).shown().text),
        )
        for power in range(2, -7, -1)
    )
    return Grid("Each row is a tenth of the one above", ("number", "in short", "power"), rows)


def _in_full(number: Fraction) -> str:
    """With every zero written out, while that fits a cell."""
    text = f"{Decimal(f'{float(number):.4g}'):f}"
    return text if number > 1e-20 else amount(number).shown().text
