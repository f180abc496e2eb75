"""How many probabilities a classifier must learn, with and without the naive assumption."""

import math
from functools import partial
from itertools import islice, product
from typing import ClassVar

from nblearn.hypotheses.counting import full_parameters, naive_parameters
from nblearn.panel import Inputs, Makers, Panel, read_whole, stops
from nblearn.parts import Axis, Cell, Chart, Grid, Series
from nblearn.values import Slip, Sum, Value, count

_RANGES = {"columns": (1, 30), "values": (2, 6), "classes": (2, 10)}
_MOST_COLUMNS, _MOST_ROWS, _MOST_FACTORS = 5, 12, 8


class ParametersPanel(Panel):
    defaults: ClassVar[Inputs] = {"columns": "10", "values": "2", "classes": "2"}

    def work(self) -> dict[str, Value]:
        sizes = {
            key: read_whole(self.text(key), f"the number of {key}", *each)
            for key, each in _RANGES.items()
        }
        self._sizes = columns, values, classes = tuple(sizes.values())
        factors = [str(values)] * min(columns, _MOST_FACTORS) + ["…"] * (columns > _MOST_FACTORS)
        spare = "Each column's shares add up to 1, so the last of them need not be learned."
        slips = (
            Slip(classes * columns * values, spare),
            Slip(columns * (values - 1), "That is for one class. Each class has its own."),
        )
        return {
            **{key: count(size) for key, size in sizes.items()},
            "combinations": count(values**columns),
            "combinations.product": Sum(" × ".join(factors)),
            "full": count(full_parameters(*self._sizes)),
            "naive": count(naive_parameters(*self._sizes), *slips),
        }

    def makers(self) -> Makers:
        sliders: Makers = {
            key: partial(self.entry, key.capitalize(), key, stops(*each))
            for key, each in _RANGES.items()
        }
        return sliders | {"growth": self._chart, "list": self._list}

    def _list(self) -> Grid:
        columns, values, _ = self._sizes
        labels = ("yes", "no") if values == 2 else "abcdef"[:values]
        shown = min(columns, _MOST_COLUMNS)
        # The first column changes fastest, so that those left out would all hold one value.
        first = islice(product(labels, repeat=shown), _MOST_ROWS)
        more = ("…",) * (shown < columns)
        rows = tuple(tuple(map(Cell, (*row[::-1], *more))) for row in first)
        title = f"All {self.say('combinations')} combinations"
        if len(rows) < values**columns:
            title = f"The first {len(rows)} of {self.say('combinations')} combinations"
        return Grid(title, (*(f"column {at + 1}" for at in range(shown)), *more), rows)

    def _chart(self) -> Chart:
        (columns, *rest), most = self._sizes, _RANGES["columns"][1]
        full, naive = (
            tuple((float(n), math.log10(parameters(n, *rest))) for n in range(1, most + 1))
            for parameters in (full_parameters, naive_parameters)
        )
        marked = (
            line
            for name, line in (("full", full), ("naive", naive))
            if not self.values.is_hidden(name)
        )
        series = (
            Series("dashed", full, 1, f"nothing assumed: {self.say('full')}"),
            Series("line", naive, 0, f"naive: {self.say('naive')}"),
            Series("rings", tuple(line[columns - 1] for line in marked)),
        )
        x, y = Axis("columns", 0, most, is_whole=True), Axis("", 0, full[-1][1], is_power=True)
        return Chart(
            "Probabilities to learn",
            "The raised number counts the zeros: 10³ is 1,000.",
            x,
            y,
            series,
        )
