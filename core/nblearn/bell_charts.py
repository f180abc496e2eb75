"""A picture for each step on the way to a bell's height."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist

from nbcore.bayes.figures import apportioned, evenly
from nblearn.bells import Bell
from nblearn.parts import Axis, Chart, Note, Point, Series
from nblearn.values import Values, amount

PILE = 100
# How many spreads of a bell are drawn on each side of its mean.
_REACH = 3.5
_POINTS = 57


@lru_cache(maxsize=16)
def stacks(mean: float, spread: float) -> dict[float, int]:
    """How a typical hundred pile up, by the round value that each stack stands at."""
    step, curve = stack_width(spread), NormalDist(mean, spread)
    first, last = (round((mean + side * 4 * spread) / step) for side in (-1, 1))
    places = [at * step for at in range(first, last + 1)]
    shares = [Fraction(curve.cdf(x + step / 2) - curve.cdf(x - step / 2)) for x in places]
    return dict(zip(places, apportioned([PILE * each for each in shares], PILE), strict=True))


def stack_width(spread: float) -> float:
    return float(10.0 ** round(math.log10(spread / 3)))


def pile_chart(bell: Bell, measure: str, *, has_curve: bool) -> Chart:
    """With the curve, the same pile is measured in shares for each unit."""
    unit = 1 / (PILE * stack_width(bell.spread)) if has_curve else 1
    piled = stacks(bell.mean, bell.spread)
    rings = tuple((x, (at + 0.5) * unit) for x, size in piled.items() for at in range(size))
    y = Axis("how many", 0, (max(piled.values()) + 1) * unit, is_whole=True)
    series = [Series("rings", rings, bell.tint), _upright(bell.value, y.high * 0.6)]
    if has_curve:
        y = Axis("density", 0, y.high)
        series.append(Series("line", _curve(bell)))
    note = Note((bell.value, y.high * 0.6), amount(bell.value).shown().text)
    title = f"{bell.name}: each ring is one of {PILE}"
    return Chart(title, "", _around(bell, measure, bell.spread), y, tuple(series), notes=(note,))


def shape_chart(bell: Bell, x: Axis, least_spread: float) -> Chart:
    """Its axes hold still, so that the bell is seen to move."""
    peak, mean = 1 / bell.width, bell.mean
    middle = _curve(bell, 1)
    series = (
        Series("area", ((middle[0][0], 0), *middle, (middle[-1][0], 0)), bell.tint),
        Series("line", _curve(bell), bell.tint),
        _upright(mean, peak),
        Series("spans", ((mean, middle[-1][1]), middle[-1])),
    )
    notes = (Note((mean, peak), "μ"), Note((mean + bell.spread / 2, middle[-1][1]), "σ"))
    y = Axis("density", 0, 1.12 * peak * max(bell.spread / least_spread, 1))
    caption = "Shaded: all that lies within one spread of the mean."
    return Chart(f"The bell for {bell.name}", caption, x, y, series, notes=notes)


def stage_chart(
    bells: Mapping[str, Bell], key: str, stage: str, measure: str, values: Values
) -> Chart:
    """One of the `bells`, on a scale that suits them all. `stage` names the value to picture."""
    bell, said = bells[key], values.shown(f"{stage}.{key}").text
    peak, mean, value = 1 / bell.width, bell.mean, bell.value
    series, notes, title = [Series("line", _curve(bell), bell.tint)], [], bell.name
    level = 1.04 * peak
    reading = replace(_upright(value, level), label=f"at {amount(value).shown().text}")
    if stage == "width":
        left, right = mean - bell.width / 2, mean + bell.width / 2
        series.append(Series("area", ((left, 0), (left, peak), (right, peak), (right, 0))))
        series.append(Series("spans", ((left, peak), (right, peak))))
        notes.append(Note((mean, peak), f"width {said}"))
    elif stage == "height":
        spot = (value, bell.height_at(value))
        series += [replace(reading, points=((value, 0), spot)), Series("rings", (spot,))]
        title += f": height {said}"
    else:
        series += [replace(_upright(mean, level, bell.tint), label="mean"), reading]
        series.append(Series("spans", ((mean, level), (value, level))))
        words = f"{said} spreads" if stage == "z" else f"distance {said}"
        notes.append(Note(((mean + value) / 2, level), words))
    if stage == "z":
        ends = [mean + math.copysign(at * bell.spread, value - mean) for at in (0, 1, 1, 2, 2, 3)]
        series.append(Series("spans", tuple((x, 0.2 * peak) for x in ends), bell.tint))
        notes += [Note((x, 0.2 * peak), str(at)) for at, x in enumerate(ends[1::2], 1)]
    x = _around(bell, measure, max(each.spread for each in bells.values()))
    top = 1.2 / min(each.width for each in bells.values())
    y, caption = Axis("density", 0, top), ""
    if values.is_hidden(f"height.{key}"):
        y = replace(y, is_numbered=False)
        caption = "This chart has a scale of its own, hidden until you answer."
    return Chart(title, caption, x, y, tuple(series), notes=tuple(notes))


def penalty_chart(bells: Mapping[str, Bell], values: Values) -> Chart:
    x = Axis("distance in spreads", 0, max(3, *(1.1 * bell.z for bell in bells.values())))
    chart = Chart("The further out, the faster the penalty grows", "", x, Axis("penalty", 0, 1))
    return _marked(chart, lambda z: z**2 / 2, lambda bell: bell.z, bells, values, "penalty")


def share_chart(bells: Mapping[str, Bell], values: Values) -> Chart:
    x = Axis("penalty", 0, max(4, *(1.1 * bell.penalty for bell in bells.values())))
    chart = Chart("exp(−penalty)", "", x, Axis("share of the peak", 0, 1))
    return _marked(chart, lambda p: math.exp(-p), lambda bell: bell.penalty, bells, values, "share")


def _marked(
    chart: Chart,
    curve: Callable[[float], float],
    place: Callable[[Bell], float],
    bells: Mapping[str, Bell],
    values: Values,
    stage: str,
) -> Chart:
    """The curve of one step, with each bell's place on it."""
    line = tuple((x, curve(x)) for x in evenly(0, chart.x.high, _POINTS))
    series, notes = [Series("line", line)], []
    for key, bell in bells.items():
        spot = (place(bell), curve(place(bell)))
        series += [_upright(*spot, bell.tint), Series("rings", (spot,), bell.tint)]
        notes.append(Note(spot, f"{bell.name}: {values.shown(f'{stage}.{key}').text}"))
    y = replace(chart.y, high=1.05 * max(height for _, height in line))
    return replace(chart, y=y, series=tuple(series), notes=tuple(notes))


def _around(bell: Bell, measure: str, spread: float) -> Axis:
    reach = max(_REACH * spread, 1.1 * abs(bell.value - bell.mean))
    return Axis(measure, bell.mean - reach, bell.mean + reach)


def _curve(bell: Bell, spreads: float = _REACH) -> tuple[Point, ...]:
    reach = spreads * bell.spread
    places = evenly(bell.mean - reach, bell.mean + reach, _POINTS)
    return tuple((x, bell.height_at(x)) for x in places)


def _upright(x: float, top: float, tint: int | None = None) -> Series:
    return Series("dashed", ((x, 0), (x, top)), tint)
