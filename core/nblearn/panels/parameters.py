"""How many probabilities a classifier must learn, with and without the naive assumption."""

import math
from functools import partial
from typing import ClassVar

from nblearn.hypotheses.counting import full_parameters, naive_parameters
from nblearn.panel import Inputs, Makers, Panel, read_whole, stops
from nblearn.parts import Axis, Chart, Series
from nblearn.values import Slip, Value, count

_RANGES = {"columns": (1, 30), "values": (2, 6), "classes": (2, 10)}


class ParametersPanel(Panel):
    defaults: ClassVar[Inputs] = {"columns": "10", "values": "2", "classes": "2"}

    def work(self) -> dict[str, Value]:
        sizes = {
            key: read_whole(self.text(key), f"the number of {key}", *each)
            for key, each in _RANGES.items()
        }
        self._sizes = columns, values, classes = tuple(sizes.values())
        spare = "Each column's shares add up to 1, so the last of them need not be learned."
        slips = (
            Slip(classes * columns * values, spare),
            Slip(columns * (values - 1), "That is for one class. Each class has its own."),
        )
        return {
            **{key: count(size) for key, size in sizes.items()},
            "full": count(full_parameters(*self._sizes)),
            "naive": count(naive_parameters(*self._sizes), *slips),
        }

    def makers(self) -> Makers:
        sliders: Makers = {
            key: partial(self.entry, key.capitalize(), key, stops(*each))
            for key, each in _RANGES.items()
        }
        return sliders | {"growth": self._chart}

    def _chart(self) -> Chart:
        (columns, *rest), most = self._sizes, _RANGES["columns"][1]
        full, naive = (
            tuple((float(n), math.log10(parameters(n, *rest))) for n in range(1, most + 1))
            for parameters in (full_parameters, naive_parameters)
        )
        series = (
            Series("dashed", full, 1, f"nothing assumed: {self.say('full')}"),
            Series("line", naive, 0, f"naive: {self.say('naive')}"),
            Series("rings", (full[columns - 1], naive[columns - 1])),
        )
        x, y = Axis("columns", 0, most, is_whole=True), Axis("", 0, full[-1][1], is_power=True)
        return Chart(
            "Probabilities to learn", "Each step up the scale multiplies the count.", x, y, series
        )
