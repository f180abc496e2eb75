"""Brings a new column's numbers to the scale that the model was trained on."""

import numpy as np

from nbcore.likelihoods.gaussian import Gaussian
from nbcore.messages import Notice, Refusal, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.tables.column import Column


def in_trained_units(model: NaiveBayes, name: str, column: Column) -> tuple[Column, list[Notice]]:
    likelihood = model.likelihoods[name]
    if not isinstance(likelihood, Gaussian):
        return column, []
    numbers, trained = column.numbers(), model.origin.units.get(name, "")
    if trained and numbers.unit and trained.casefold() != numbers.unit.casefold():
        raise Refusal(
            f"{quoted(name)} is given in {quoted(numbers.unit)}, but the model was trained on "
            f"{quoted(trained)}. Convert the numbers first.",
            column=name,
        )
    sizes = np.abs(numbers.values)
    sizes = sizes[sizes > 0]
    if (trained == "%") == (numbers.unit == "%") or not len(sizes):
        return column, []
    # With a percent sign on one side only, 12 and 0.12 can mean the same: take the nearer scale.
    size, usual = np.median(sizes), np.sqrt(np.mean(likelihood.mean**2 + likelihood.variance))
    if trained == "%":
        rescaled, values = size > 10 * usual, numbers.values / 100
        reading = f"12 is read as {'12%' if rescaled else '1200%, and 0.12 as 12%'}"
    else:
        rescaled, values = size * 10 < usual, numbers.values * 100
        reading = f"12% is read as {12 if rescaled else 0.12}"
    side = "the training table" if trained == "%" else "this table"
    notice = Notice(f"In {quoted(name)}, only {side} has percent signs: {reading}.")
    return column.with_values(values) if rescaled else column, [notice]
