"""The calculator's charts: curves with a value on them, a test's curve, and a grid's three."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from nbcore.bayes.curve_parts import curves_of
from nbcore.bayes.diagnosis import Diagnosis, Lines, posterior_on
from nbcore.bayes.grid import Estimate
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.probability import ROUND_PROBABILITIES
from nbcore.bayes.styles import Style, show
from nbcore.bayes.table import Number, normalized
from nbcore.bayes.working import Stage, Working
from nbcore.messages import Refusal, quoted, shortened
from nblearn.axes import around
from nblearn.parts import Axis, Chart, Point, Series

_MOST_CURVES = 6
_MOST_BARS = 45
_HEADROOM = 1.08


def curves_chart(seen: TypedObservation, at: int, working: Working) -> Chart:
    """Of the observation at that place, for the most probable hypotheses."""
    names = working.table.hypotheses
    curves = curves_of(seen, tuple(sorted(working.ranking[:_MOST_CURVES])))
    points = [point for each in curves for point in (*each.points, each.seen)]
    top, x = max(y for _, y in points) * _HEADROOM, curves[0].seen[0]
    top = top if 1e-200 < top < 1e200 else 1
    has_bars = not seen.sort.is_density and len(points) <= _MOST_BARS + len(curves)
    series = [
        Series(
            "bars" if has_bars else "line",
            each.points,
            each.row,
            shortened(names[each.row], 24) + _height(working, each.row, at),
        )
        for each in curves
    ]
    series.append(Series("dashed", ((x, 0), (x, top))))
    if not has_bars:
        series += [Series("rings", (each.seen,), each.row) for each in curves]
    across = around(shortened(seen.name, 40), (x for x, _ in points), 0.01)
    if not seen.sort.is_density:
        across = Axis(across.label, across.low - 0.5, across.high + 0.5, is_whole=True)
    what = "height" if seen.sort.is_density else "probability"
    caption = f"The dashed line is the value seen. There, each one's {what} is its likelihood."
    up = Axis("density" if seen.sort.is_density else what, 0, top)
    return Chart(f"The curves of {quoted(seen.name)}", caption, across, up, tuple(series))


def diagnosis_chart(diagnosis: Diagnosis) -> Chart:
    """The posterior against the sought input."""
    lines, name = diagnosis.joint_lines(), diagnosis.input_name(diagnosis.sought)
    rough = tuple((_short(start, lines), _short(end, lines)) for start, end in lines)
    now = diagnosis.shares()[diagnosis.sought]

    def points(*values: Fraction) -> tuple[Point, ...]:
        found = ((each, posterior_on(rough, each)) for each in values)
        return tuple((float(x), float(y)) for x, y in found if y is not None)

    series = [
        Series("line", points(*ROUND_PROBABILITIES), 0),
        Series("rings", points(now), 0, f"now, at {show(now, Style.PERCENTAGES).text}"),
    ]
    with suppress(Refusal):
        for x, y in points(diagnosis.needed()):
            series.append(Series("dashed", ((0, y), (x, y), (x, 0)), None, "wanted"))
    up = Axis(f"posterior of {quoted(diagnosis.condition, 24)}", 0, 1, is_share=True)
    title = f"The posterior against the {name}"
    return Chart(title, "", Axis(name, 0, 1, is_share=True), up, tuple(series))


def grid_chart(estimate: Estimate, working: Working, stage: int) -> Chart:
    """Each curve comes with its step. The likelihood is scaled to add up to 1, like the others."""
    table, xs = working.table, list(map(float, estimate.points))

    def points(heights: Sequence[Number]) -> tuple[Point, ...]:
        return tuple(zip(xs, map(float, heights), strict=True))

    series = [Series("line", points(table.priors), None, "prior")]
    if stage >= Stage.LIKELIHOOD:
        scaled, _ = normalized(table.log_likelihoods)
        series.append(Series("dashed", points(scaled), 1, "likelihood, scaled"))
    if stage >= Stage.POSTERIOR:  # Under the dashes, which it may lie along.
        series.insert(1, Series("line", points(table.posteriors), 0, "posterior"))
    top = max(y for each in series for _, y in each.points) * _HEADROOM
    caption = ""
    if stage >= Stage.POSTERIOR:
        first, last = estimate.interval
        inside = points(table.posteriors)[first : last + 1]
        series.insert(0, Series("area", ((xs[first], 0), *inside, (xs[last], 0)), 0))
        mean = f"mean, {estimate.text_of(estimate.answer[0])}"
        series.append(Series("rings", ((float(estimate.answer[0]), 0),), None, mean))
        caption = "The shade is the 95% interval."
        if len(set(table.priors)) == 1:
            caption += " With an even prior, the posterior has the likelihood's own shape."
    across, up = Axis(estimate.name, xs[0], xs[-1]), Axis("probability of each value", 0, top)
    return Chart("The three curves", caption, across, up, tuple(series))


def _height(working: Working, row: int, at: int) -> str:
    return "" if working.in_logs else f": {working.factor(row, at).text}"


def _short(height: Fraction, lines: Lines) -> Fraction:
    """In proportion, with few digits: a curve needs no more, and must follow a slider."""
    return Fraction(float(height / (max(map(max, lines)) or 1)))
