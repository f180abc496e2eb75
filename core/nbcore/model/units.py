"""Brings a new column's numbers to the model's scale, and spots those that lie far off it."""

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.bell import Bell
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.poisson import Poisson
from nbcore.messages import Notice, Refusal, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.tables.column import Column

# A number is far out once it lies this many standard deviations from every class's mean.
_FAR = 5


def class_spreads(likelihood: Likelihood) -> tuple[Floats, Floats] | None:
    """Each class's mean, and its standard deviation or the column's, if the numbers vary."""
    if likelihood.says_nothing:
        return None
    if isinstance(likelihood, Gaussian):
        return likelihood.mean[:, 0], np.sqrt(likelihood.variance[:, 0])
    if isinstance(likelihood, Bell | Histogram):
        own, overall = likelihood.observed, likelihood.observed.pooled()
        return np.where(own.count > 0, own.mean, overall.mean)[:, 0], np.sqrt(overall.variance[0])
    if isinstance(likelihood, Poisson):
        return likelihood.rate[:, 0], np.sqrt(np.maximum(likelihood.rate[:, 0], 1))
    return None


def is_far_out(likelihood: Likelihood, column: Column) -> bool:
    """Whether the column's middle value is unlike any class's."""
    if (spreads := class_spreads(likelihood)) is None:
        return False
    values = column.numbers().values
    values = values[~np.isnan(values)]
    return len(values) > 0 and bool(np.all(abs(np.median(values) - spreads[0]) > _FAR * spreads[1]))


def in_trained_units(model: NaiveBayes, name: str, column: Column) -> tuple[Column, list[Notice]]:
    likelihood = model.likelihoods[name]
    if likelihood.kind != "gaussian":
        return column, []
    numbers, trained = column.numbers(), model.origin.units.get(name, "")
    if trained and numbers.unit and trained.casefold() != numbers.unit.casefold():
        raise Refusal(
            f"{quoted(name)} is given in {quoted(numbers.unit)}, but the model was trained on "
            f"{quoted(trained)}. Convert the numbers first.",
            column=name,
        )
    if (trained == "%") == (numbers.unit == "%") or not (spreads := class_spreads(likelihood)):
        return column, []
    sizes = np.abs(numbers.values)
    sizes = sizes[sizes > 0]
    if not len(sizes):
        return column, []
    # With a percent sign on one side only, 12 and 0.12 can mean the same: take the nearer scale.
    size, usual = np.median(sizes), np.sqrt(np.mean(spreads[0] ** 2 + spreads[1] ** 2))
    if trained == "%":
        rescaled, values = size > 10 * usual, numbers.values / 100
        reading = f"12 is read as {'12%' if rescaled else '1200%, and 0.12 as 12%'}"
    else:
        rescaled, values = size * 10 < usual, numbers.values * 100
        reading = f"12% is read as {12 if rescaled else 0.12}"
    side = "the training table" if trained == "%" else "this table"
    notice = Notice(f"In {quoted(name)}, only {side} has percent signs: {reading}.")
    return column.with_values(values) if rescaled else column, [notice]
