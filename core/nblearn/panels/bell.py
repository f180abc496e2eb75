"""Bells with given means and spreads, and one measurement at which each is read."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import ClassVar

from nbcore.bayes.table import BayesTable
from nbcore.messages import Refusal, capitalized, quoted
from nblearn import bell_charts
from nblearn.bells import STAGES, Bell, steps_grid
from nblearn.panel import Inputs, Makers, read_number, stops
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Axis
from nblearn.values import Slip, Value, amount, count, probability

_SMALLEST = Fraction(1, 1000)
_PICTURED = ("distance", "z", "width", "height")


class BellPanel(BayesPanel):
    """The priors are equal. `low` and `high` are the ends of the sliders."""

    defaults: ClassVar[Inputs] = {
        "measure": "weight in grams",
        "bells": (("hen", "60", "4"), ("duck", "70", "5")),
        "value": "66",
        "low": "40",
        "high": "90",
    }

    def work(self) -> dict[str, Value]:
        value, low, high = (
            read_number(self.text(key), what)
            for key, what in (("value", "the value"), ("low", "“low”"), ("high", "“high”"))
        )
        if high - low < _SMALLEST:
            raise Refusal("“high” is not above “low” by 0.001 or more. Raise it.")
        self._axis = Axis(self.text("measure"), float(low), float(high))
        self._bells = {
            str(row + 1): Bell(
                name,
                row,
                float(read_number(mean, f"the mean of {quoted(name)}")),
                float(read_number(spread, f"the spread of {quoted(name)}", _SMALLEST)),
                float(value),
            )
            for row, (name, mean, spread) in enumerate(self.rows("bells", 3, 2, 4))
        }
        bells = self._bells.values()
        self.table = BayesTable.from_logs(
            [each.name for each in bells],
            [Fraction(1, len(bells))] * len(bells),
            [(self.text("measure"), [each.log_height for each in bells])],
            densities=[0],
        )
        values = self.table_values() | {"value": amount(value)}
        for key, bell in self._bells.items():
            values |= bell.values(key) | _piled(bell, key) | {f"mean.{key}": amount(bell.mean)}
        return values

    def offers_table(self, show: Sequence[Sequence[str]]) -> bool:
        """Before the table comes, a learner would take the button for a pocket calculator."""
        return any(name.startswith("table") for row in show for name in row)

    def makers(self) -> Makers:
        bells, x = self._bells, self._axis
        span = x.high - x.low
        places, spreads = stops(x.low, x.high, span / 50), stops(span / 25, span / 5, span / 100)
        means = stops(x.low + span / 5, x.high - span / 5, span / 50)  # The bell stays in view.
        title = f"Each bell's height at {self.say('value')}, move by move"
        makers: Makers = super().makers() | {
            "value": partial(self.entry, capitalized(x.label), "value", places),
            "penalties": partial(bell_charts.penalty_chart, bells, self.values),
            "shares": partial(bell_charts.share_chart, bells, self.values),
        }
        for stage in STAGES:
            makers[f"steps.{stage}"] = partial(steps_grid, title, bells, self.values, stage)
        for row, (key, bell) in enumerate(bells.items()):
            makers |= {
                f"set-mean.{key}": partial(self.entry, "Mean μ", "bells", means, row, 1),
                f"set-spread.{key}": partial(self.entry, "Spread σ", "bells", spreads, row, 2),
                f"pile.{key}": partial(bell_charts.pile_chart, bell, x.label, has_curve=False),
                f"outline.{key}": partial(bell_charts.pile_chart, bell, x.label, has_curve=True),
                f"shape.{key}": partial(bell_charts.shape_chart, bell, x, span / 25),
            }
            for stage in _PICTURED:
                makers[f"bell.{key}.{stage}"] = partial(
                    bell_charts.stage_chart, bells, key, stage, x.label, self.values
                )
        return makers


def _piled(bell: Bell, key: str) -> dict[str, Value]:
    """The stacks of the pile that stand at the value and at the mean."""
    stacks, step = bell_charts.stacks(bell.mean, bell.spread), bell_charts.stack_width(bell.spread)
    here, top = (stacks.get(round(x / step) * step, 0) for x in (bell.value, bell.mean))
    undivided = Slip(here, f"That is how many there are. Divide by {bell_charts.PILE}.")
    return {
        f"stack.{key}": count(here),
        f"stack-share.{key}": probability(Fraction(here, bell_charts.PILE), undivided),
        f"middle.{key}": count(top),
        f"middle-share.{key}": probability(Fraction(top, bell_charts.PILE)),
    }
