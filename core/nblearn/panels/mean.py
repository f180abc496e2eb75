"""A bell to slide over some readings: their likelihood is greatest when it stands at their mean."""

import math
from fractions import Fraction
from functools import partial
from typing import ClassVar

from nbcore.bayes.figures import evenly
from nblearn.axes import around
from nblearn.hypotheses.least_squares import gaussian_log_likelihood
from nblearn.panel import Inputs, Makers, Panel, read_number, stops
from nblearn.parts import Axis, Cell, Chart, Grid, Series
from nblearn.values import Sum, Value, amount, count, logarithm, written_sum

_CURVE_POINTS = 61
_MOST = 1000


class MeanPanel(Panel):
    defaults: ClassVar[Inputs] = {"readings": ("3", "4", "8"), "guess": "7", "sigma": "2"}

    def work(self) -> dict[str, Value]:
        self._readings = readings = [
            read_number(text, f"reading {at}", -_MOST, _MOST)
            for at, text in enumerate(self.texts("readings", 2, 6), 1)
        ]
        self._guess = guess = read_number(self.text("guess"), "the guess", -_MOST, _MOST)
        self._sigma = sigma = read_number(self.text("sigma"), "the noise σ", Fraction(1, 10), _MOST)
        self._mean = mean = sum(readings, Fraction(0)) / len(readings)
        errors = [each - guess for each in readings]
        squares = [each * each for each in errors]
        self._heights = heights = [self._height(float(each)) for each in squares]
        values: dict[str, Value] = {
            "readings": count(len(readings)),
            "guess": amount(guess),
            "sigma": amount(sigma),
            "mean": amount(mean),
            "sum": written_sum(readings),
            "squares": written_sum(squares),
            "sse": amount(sum(squares, Fraction(0))),
            "peak": amount(self._height(0)),
            "log-peak": logarithm(self._log(0, 1)),
            "heights": Sum(" × ".join(amount(each).shown().text for each in heights)),
            "likelihood": amount(math.prod(heights)),
            "constant": logarithm(self._log(0, len(readings))),
            "log-likelihood": logarithm(self._log(float(sum(squares)), len(readings))),
        }
        for at, reading in enumerate(readings):
            values |= {
                f"reading.{at + 1}": amount(reading),
                f"error.{at + 1}": amount(errors[at]),
                f"square.{at + 1}": amount(squares[at]),
                f"height.{at + 1}": amount(heights[at]),
                f"log-height.{at + 1}": logarithm(self._log(float(squares[at]), 1)),
            }
        return values

    def makers(self) -> Makers:
        low, high = math.floor(min(self._readings)) - 1, math.ceil(max(self._readings)) + 1
        guesses = stops(low, high, 0.1 if high - low <= 30 else 1)
        errors = {"error": "error", "square": "error²"}
        return {
            "guess": partial(self.entry, "Guess", "guess", guesses),
            "heights": partial(self._grid, {"height": "height"}),
            "errors": partial(self._grid, errors),
            "logs": partial(self._grid, {**errors, "height": "height", "log-height": "ln height"}),
            "bell": self._bell,
            "likelihood-curve": partial(self._curve, is_error=False),
            "error-curve": partial(self._curve, is_error=True),
        }

    def _log(self, squared_error: float, readings: int) -> float:
        return gaussian_log_likelihood(squared_error, readings, float(self._sigma))

    def _height(self, square: float) -> float:
        return math.exp(self._log(square, 1))

    def _places(self) -> list[float]:
        """From side to side of every chart."""
        reach = 2 * self._sigma
        low = float(min(min(self._readings) - reach, self._guess))
        high = float(max(max(self._readings) + reach, self._guess))
        return evenly(low, high, _CURVE_POINTS)

    def _grid(self, headings: dict[str, str]) -> Grid:
        rows = tuple(
            (
                self.typed_cell("readings", at),
                *(Cell(self.say(f"{family}.{at + 1}")) for family in headings),
            )
            for at in range(len(self._readings))
        )
        return Grid("The readings: click one to change it", ("reading", *headings.values()), rows)

    def _bell(self) -> Chart:
        places, guess = self._places(), float(self._guess)
        bell = tuple((x, self._height((x - guess) ** 2)) for x in sorted((*places, guess)))
        tops = tuple(zip(map(float, self._readings), self._heights, strict=True))
        series = (
            Series("line", bell, 0, f"the bell around {self.say('guess')}"),
            *(Series("dashed", ((x, 0), (x, height))) for x, height in tops),
            Series("dots", tops, None, "a reading"),
        )
        x, y = Axis("reading", places[0], places[-1]), Axis("", 0, 1.05 * self._height(0))
        return Chart("How well the guess fits each reading", "", x, y, series)

    def _curve(self, *, is_error: bool) -> Chart:
        readings = [float(each) for each in self._readings]

        def point(guess: float) -> tuple[float, float]:
            error = sum((each - guess) ** 2 for each in readings)
            return guess, error if is_error else math.exp(self._log(error, len(readings)))

        curve = tuple(map(point, sorted((*self._places(), float(self._mean)))))
        series = (
            Series("line", curve, 1 if is_error else 2),
            Series("rings", (point(float(self._guess)),)),
        )
        title = f"SSE: {self.say('sse')}" if is_error else f"Likelihood: {self.say('likelihood')}"
        # Readings far apart give likelihoods too small to mark on an axis.
        top = around("", (0, *(y for _, y in curve if y > 1e-300))).high
        return Chart(title, "", Axis("guess", curve[0][0], curve[-1][0]), Axis("", 0, top), series)
