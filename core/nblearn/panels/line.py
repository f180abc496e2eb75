"""A line to drag through points, with its squared error and its likelihood."""

from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import ClassVar

from nbcore.bayes.figures import evenly
from nbcore.bayes.table import BayesTable
from nblearn.axes import around
from nblearn.hypotheses.least_squares import Line, gaussian_log_likelihood, least_squares
from nblearn.panel import Inputs, Makers, Panel, read_number, stops
from nblearn.parts import Axis, Cell, Changes, Chart, Grid, Handle, Option, Options, Place, Series
from nblearn.values import Slip, Value, amount, count, probability, written_sum

_CURVE_POINTS = 41


class LinePanel(Panel):
    defaults: ClassVar[Inputs] = {
        "points": (("0", "1"), ("1", "3"), ("2", "4"), ("3", "8"), ("4", "9")),
        "intercept": "2",
        "slope": "1.5",
        "sigma": "1",
    }

    def work(self) -> dict[str, Value]:
        self._points = points = [
            (read_number(x, f"the x of point {at}"), read_number(y, f"the y of point {at}"))
            for at, (x, y) in enumerate(self.rows("points", 2, 2, 10), 1)
        ]
        self._sigma = sigma = read_number(self.text("sigma"), "the noise σ", Fraction(1, 100))
        self._line = line = Line(
            *(read_number(self.text(k), f"the {k}") for k in ("intercept", "slope"))
        )
        best, best_sse = _best_fit(tuple(points))
        self._best, errors = best, line.residuals(points)
        squares = [each * each for each in errors]
        self._sse = sse = sum(squares, Fraction(0))
        logs = [
            gaussian_log_likelihood(float(each), len(points), float(sigma))
            for each in (sse, best_sse)
        ]
        self.table = BayesTable.from_logs(
            ("your line", "best line"), (0.5, 0.5), [("the points", logs)], densities=[0]
        )
        by_point: dict[str, Value] = {}
        for at, (x, y) in enumerate(points, 1):
            figures = {"x": x, "y": y, "fitted": line.at(x), "error": errors[at - 1]}
            by_point |= {f"{name}.{at}": amount(each) for name, each in figures.items()}
        return by_point | {
            "intercept": amount(line.intercept),
            "slope": amount(line.slope),
            "sigma": amount(sigma),
            "points": count(len(points)),
            "squares": written_sum(squares),
            "sse": amount(
                sse,
                Slip(
                    sum(map(abs, errors)), "That adds the sizes of the errors. Square each first."
                ),
                Slip(sum(errors), "That adds the errors, which cancel. Square each first."),
                Slip(sse / len(points), "That is the mean of the squares. Give their sum."),
            ),
            "constant": amount(gaussian_log_likelihood(0, len(points), float(sigma))),
            "log-likelihood": amount(logs[0]),
            "best-intercept": amount(best.intercept),
            "best-slope": amount(best.slope),
            "best-sse": amount(best_sse),
            "best-log-likelihood": amount(logs[1]),
            "posterior": probability(self.table.posteriors[0]),
        }

    def makers(self) -> Makers:
        return {
            "intercept": partial(self.entry, "Intercept", "intercept", stops(-5, 10, 0.1)),
            "slope": partial(self.entry, "Slope", "slope", stops(-2, 5, 0.05)),
            "sigma": partial(self.entry, "Noise σ", "sigma", stops(0.2, 4, 0.1)),
            "best": self._best_button,
            "points": self._grid,
            "fit": partial(self._fit, has_squares=True),
            "gaps": partial(self._fit, has_squares=False),
            "error-curve": partial(self._curve, is_error=True),
            "likelihood-curve": partial(self._curve, is_error=False),
        }

    def _best_button(self) -> Options:
        best = {Place(key): _typed(getattr(self._best, key)) for key in ("intercept", "slope")}
        return Options("Jump to", (Option("the best line", best),))

    def _grid(self) -> Grid:
        every = range(len(self._points))
        rows = (
            *(
                (Cell(name), *(self.typed_cell("points", at, side) for at in every))
                for side, name in enumerate("xy")
            ),
            (Cell("error"), *(Cell(self.say(f"error.{at + 1}")) for at in every)),
        )
        return Grid(
            "The points: click a number to change it",
            ("point", *(str(at + 1) for at in every)),
            rows,
        )

    def _fit(self, *, has_squares: bool) -> Chart:
        line, dots = self._line, tuple((float(x), float(y)) for x, y in self._points)
        x = around("x", (each[0] for each in dots), 0.2)
        y = around("y", (each[1] for each in dots), 0.3)
        ends = tuple((at, float(line.at(Fraction(at)))) for at in (x.low, x.high))
        sides = tuple(
            end
            for at, dot in zip(self._points, dots, strict=True)
            for end in (dot, (dot[0], float(line.at(at[0]))))
        )
        low, high = min(self._points)[0], max(self._points)[0]
        grips = (low - (high - low) / 10, high + (high - low) / 10)
        handles = tuple(
            Handle((float(at), float(line.at(at))), partial(self._dragged, at, pivot))
            for at, pivot in (grips, grips[::-1])
        )
        errors = [Series("squares", sides, 1)]
        title = f"Drag either ring. The squares add up to {self.say('sse')}"
        if not has_squares:
            errors = [Series("line", gap, 1) for gap in zip(sides[::2], sides[1::2], strict=True)]
            title = "Drag either ring. Each upright stroke is an error"
        series = (*errors, Series("line", ends, 0), Series("dots", dots))
        return Chart(title, "", x, y, series, handles=handles)

    def _dragged(self, at: Fraction, pivot: Fraction, _x: float, y: float) -> Changes:
        """The line through the dragged end and the other, to two decimals."""
        slope = (Fraction(y) - self._line.at(pivot)) / (at - pivot)
        intercept = self._line.at(pivot) - slope * pivot
        return {
            Place("intercept"): _typed(round(intercept, 2)),
            Place("slope"): _typed(round(slope, 2)),
        }

    @cached_property
    def _errors_by_slope(self) -> list[tuple[float, float]]:
        """With the intercept held where it is. In floats, since it is only drawn."""
        points = [(float(x), float(y - self._line.intercept)) for x, y in self._points]
        middle = float(self._best.slope)
        reach = max(1.5, 1.1 * abs(float(self._line.slope) - middle))
        slopes = evenly(middle - reach, middle + reach, _CURVE_POINTS)
        return [(slope, sum((y - slope * x) ** 2 for x, y in points)) for slope in slopes]

    def _curve(self, *, is_error: bool) -> Chart:
        def height(error: float) -> float:
            size, sigma = len(self._points), float(self._sigma)
            return error if is_error else gaussian_log_likelihood(error, size, sigma)

        curve = tuple((slope, height(error)) for slope, error in self._errors_by_slope)
        here = (float(self._line.slope), height(float(self._sse)))
        title = (
            f"SSE: {self.say('sse')}"
            if is_error
            else f"Log-likelihood: {self.say('log-likelihood')}"
        )
        series = (Series("line", curve, 1 if is_error else 2), Series("rings", (here,)))
        x = Axis(f"slope, at intercept {self.say('intercept')}", curve[0][0], curve[-1][0])
        return Chart(title, "", x, around("", (y for _, y in curve)), series)


@lru_cache(maxsize=8)
def _best_fit(points: tuple[tuple[Fraction, Fraction], ...]) -> tuple[Line, Fraction]:
    best = least_squares(points)
    return best, best.squared_error(points)


def _typed(value: Fraction) -> str:
    return f"{float(value):.10g}"
