"""A test in the odds form, and the decision that follows it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from operator import mul
from typing import ClassVar, cast

from nbcore.bayes.styles import Style, is_short
from nbcore.bayes.table import Number
from nbcore.bayes.working import Highlight
from nbcore.messages import Refusal, quoted
from nblearn.panel import PERCENTAGES, Inputs, Makers, read_number, read_probability, stops
from nblearn.panels.bayes import TIE
from nblearn.panels.diagnosis import SHARES, DiagnosisPanel
from nblearn.parts import Axis, Block, Cell, Chart, Grid, Series
from nblearn.values import Quantity, Slip, Value, amount, count, probability

_COSTS = {"miss-cost": "a miss", "alarm-cost": "a false alarm"}
_LEAST_COST = Fraction(1, 1000)
_ACTIONS = ("treat", "wait")
# Odds need people on both sides, so the sliders stop short of nobody and everybody.
_SHARE_STOPS = PERCENTAGES[PERCENTAGES.index("1%") : PERCENTAGES.index("99%") + 1]


class OddsPanel(DiagnosisPanel):
    """To treat risks a false alarm, and to wait risks a miss. A right choice costs nothing."""

    defaults: ClassVar[Inputs] = {**DiagnosisPanel.defaults, "miss-cost": "9", "alarm-cost": "1"}
    reveals: ClassVar[Mapping[str, str]] = {
        **DiagnosisPanel.reveals,
        "chance.last": "posterior.1",
    }

    def work(self) -> dict[str, Value]:
        for key in SHARES:
            if read_probability(self.text(key), f"the {key}") in (0, 1):
                raise Refusal(
                    f"The {key} is {quoted(self.text(key))}, and odds need some chance on both "
                    "sides. Type a share above 0 and below 100%."
                )
        values = super().work()
        return values | self._odds_values() | self._cost_values(values)

    def makers(self) -> Makers:
        sliders: Makers = {
            key: partial(self.entry, f"Cost of {mistake}", key, stops(1, 50))
            for key, mistake in _COSTS.items()
        }
        sliders |= {key: partial(self.entry, key.capitalize(), key, _SHARE_STOPS) for key in SHARES}
        pictures: Makers = {
            "sides": self._sides,
            "rates": self._rates,
            "ladder": self._ladder,
            "costs": self._cost_bars,
            "crossing": self._crossing,
        }
        return super().makers() | sliders | pictures

    def _odds_values(self) -> dict[str, Value]:
        table = self.table
        ratios = [_ratio(*each.likelihoods) for each in table.observations]
        self._odds = list(accumulate(ratios, mul, initial=_ratio(*table.priors)))
        values: dict[str, Value] = {"tests": count(len(ratios))}
        for at, ratio in enumerate(ratios, 1):
            flipped = Slip(1 / ratio, "That is upside down. The condition's likelihood is on top.")
            values[f"ratio.{at}"] = amount(ratio, flipped)
        stages = {str(at): odds for at, odds in enumerate(self._odds)}
        for stage, odds in (stages | {"last": self._odds[-1]}).items():
            chance = odds / (odds + 1)
            values[f"odds.{stage}"] = amount(
                odds,
                Slip(chance, "That is the probability. Odds set one side against the other."),
                Slip(1 / odds, "Those are the odds against. Turn them the other way up."),
            )
            values[f"odds.{stage}.words"] = _in_words(odds)
            values[f"chance.{stage}"] = probability(
                chance, Slip(odds, "Those are the odds. Divide them by the odds plus 1.")
            )
        return values

    def _cost_values(self, people: dict[str, Value]) -> dict[str, Value]:
        self._miss, self._alarm = miss, alarm = [
            read_number(self.text(key), f"the cost of {mistake}", _LEAST_COST)
            for key, mistake in _COSTS.items()
        ]
        self._chance = chance = self._odds[-1] / (self._odds[-1] + 1)
        self._costs = treat, wait = (1 - chance) * alarm, chance * miss
        well, sick = (
            cast(Quantity, people[name]).number for name in ("false-positives", "true-positives")
        )
        return {
            "total.treat": amount(well * alarm),
            "total.wait": amount(sick * miss),
            "miss-cost": amount(miss),
            "alarm-cost": amount(alarm),
            "cost.treat": amount(treat),
            "cost.wait": amount(wait),
            "threshold": probability(alarm / (alarm + miss)),
            "decision": TIE if treat == wait else _ACTIONS[wait < treat],
        }

    def _sides(self) -> Chart:
        odds = self._odds[0]
        labels = [f"{self.table.hypotheses[0]}: {self.say('odds.0')}"]
        labels.append(f"{self.table.hypotheses[1]}: 1")
        axis = Axis("", 0, max(float(odds), 1))
        return _bars("The two sides, with the second counted as 1", labels, (odds, 1), axis)

    def _rates(self) -> Chart:
        first = self.table.observations[0]
        labels = [
            f"{name}: {self.say(f'factor.{at}.1', Style.PERCENTAGES)}"
            for at, name in enumerate(self.table.hypotheses, 1)
        ]
        title = f"The share of each group who test {self.texts('results')[0]}"
        return _bars(title, labels, first.likelihoods, Axis("", 0, 1, is_share=True))

    def _ladder(self) -> Grid:
        results, rows = self.texts("results"), []
        for at, name in enumerate(("before any test", *results)):
            is_last = at == len(results)
            # The last row goes by two names, and a question may hold back either.
            stages = (str(at), "last") if is_last else (str(at),)
            odds, chance = (
                max((f"{family}.{stage}" for stage in stages), key=self.values.is_hidden)
                for family in ("odds", "chance")
            )
            light = Highlight.WORKED_OUT if is_last else Highlight.PLAIN
            ratio = f"× {self.say(f'ratio.{at}', Style.FRACTIONS)}" if at else ""
            rows.append(
                (
                    Cell(name),
                    Cell(ratio),
                    Cell(self.say(odds, Style.FRACTIONS), light),
                    Cell(self.say(chance, Style.PERCENTAGES), light),
                )
            )
        headings = ("", "likelihood ratio", "odds", "probability")
        return Grid(f"The odds of “{self.table.hypotheses[0]}”", headings, tuple(rows))

    def _cost_bars(self) -> Chart:
        names = [f"cost.{action}" for action in _ACTIONS]
        labels = [f"{act}: {self.say(name)}" for act, name in zip(_ACTIONS, names, strict=True)]
        pairs = zip(self._costs, names, strict=True)
        lengths = [0 if self.values.is_hidden(name) else cost for cost, name in pairs]
        axis = Axis("", 0, 1.1 * float(max(lengths)) or 1)
        return _bars("The expected cost of each choice", labels, lengths, axis, (2, 3))

    def _crossing(self) -> Chart:
        miss, alarm, chance = float(self._miss), float(self._alarm), float(self._chance)
        top = min(max(miss, alarm), 3 * min(miss, alarm))  # Keeps the crossing large.
        series = [
            Series("line", ((0, alarm), (1, 0)), 2, "treat"),
            Series("line", ((0, 0), (1, miss)), 3, "wait"),
        ]
        if not self.values.is_hidden("threshold"):
            cut = alarm / (alarm + miss)
            label = f"threshold {self.say('threshold', Style.PERCENTAGES)}"
            series.append(Series("rings", ((cut, cut * miss),), None, label))
        if not self.values.is_hidden("chance.last"):
            label = f"this patient {self.say('chance.last', Style.PERCENTAGES)}"
            series.append(Series("dashed", ((chance, 0), (chance, top)), None, label))
        x = Axis(f"probability of “{self.table.hypotheses[0]}”", 0, 1, is_share=True)
        return Chart("The expected cost, at every probability", "", x, Axis("", 0, top), (*series,))


def _ratio(*sides: Number) -> Fraction:
    return Fraction(sides[0]) / Fraction(sides[1])


def _in_words(odds: Fraction) -> str:
    """
    >>> _in_words(Fraction(200, 800))
    '1 to 4'
    """
    if is_short(odds) and is_short(1 / odds):
        return f"{odds.numerator:,} to {odds.denominator:,}"
    return f"about {amount(odds).shown().text} to 1"


def _bars(
    title: str,
    labels: Sequence[str],
    lengths: Sequence[Number | int],
    x: Axis,
    tints: tuple[int, int] = (0, 1),
) -> Chart:
    """Two level bars, the first on top."""
    blocks = tuple(
        Block(((0, level - 0.25), (float(length), level + 0.25)), tint, is_lit=True)
        for level, length, tint in zip((1, 0), lengths, tints, strict=True)
        if length
    )
    return Chart(title, "", x, Axis("", -0.5, 1.5, tuple(labels[::-1])), blocks=blocks)
