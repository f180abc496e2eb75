"""One case typed into a form: the fields that a model asks for, and the table that they make."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats
from nbcore.formatting import figure
from nbcore.likelihoods.base import Kind, Likelihood
from nbcore.likelihoods.categorical import Categorical
from nbcore.messages import Notice, Refusal, names, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.model.units import class_spreads, is_far_out
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.number_column import DecimalRule
from nbcore.tables.table import Table
from nbcore.tables.typed import CellRules, from_cells


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    choices: list[str]
    hint: str


def fields(model: NaiveBayes) -> list[Field]:
    return [_field(model, name) for name in model.likelihoods]


def _field(model: NaiveBayes, name: str) -> Field:
    likelihood, choices = model.likelihoods[name], []
    hint = "type a text" if likelihood.kind == "text" else "a number"
    if isinstance(likelihood, Categorical):
        choices, hint = _labels(likelihood), "unknown"
    elif spreads := class_spreads(likelihood):
        noun = "a count" if likelihood.kind == "poisson" else "a number"
        hint = f"{noun} (average {_average(model, name, spreads[0])})"
    return Field(name, likelihood.kind, choices, hint)


def typed_case(model: NaiveBayes, values: Mapping[str, str]) -> Table:
    """A blank value means unknown. A word where a number belongs is refused."""
    origin = model.origin
    decimal = DecimalRule(origin.decimal or ".", proven=origin.decimal is not None)
    rules = CellRules(MissingWords(origin.options.missing), decimal, origin.options.keep_case)
    texts = {name: values.get(name, "") for name in model.likelihoods}
    columns = tuple(
        from_cells(name, Coded(np.zeros(1, np.int32), [text]), rules)
        for name, text in texts.items()
    )
    for column in columns:
        _check_cell(model.likelihoods[column.name], column, texts[column.name])
    return Table("The case", 1, columns, lambda: iter([list(texts.values())]))


def doubts(case: Predictions) -> list[Notice]:
    """On the fields of a classified case that may hold a slip: far-out numbers, unseen labels."""
    model, found = case.model, []
    for name, data in case.matched.data.items():
        likelihood, column = model.likelihoods[name], case.matched.columns[name]
        is_unseen = likelihood.unseen(data)[0]
        typed = quoted(case.table.column(name).cells().text(0).strip(), 24)
        if isinstance(likelihood, Categorical) and is_unseen:
            message = (
                f"Training never saw {typed} in {quoted(name)}, so it says nothing. "
                f"It saw {names(_labels(likelihood), 3) or 'no value there'}."
            )
            found.append(Notice(message, column=name))
        elif (spreads := class_spreads(likelihood)) and is_far_out(likelihood, column):
            message = (
                f"{typed} is far from the usual {quoted(name)}, whose average is "
                f"{_average(model, name, spreads[0])}. Check it"
                f"{'' if model.recipe.tuned else ': it can outweigh all the rest'}."
            )
            found.append(Notice(message, column=name))
    return found


def _check_cell(likelihood: Likelihood, column: Column, text: str) -> None:
    if isinstance(likelihood, Categorical) or likelihood.kind == "text":
        return
    numbers, is_count = column.numbers(), likelihood.kind == "poisson"
    value = numbers.values[0]
    if len(numbers.strays) or (is_count and (value < 0 or value > np.floor(value))):
        wanted = "a count (0, 1, 2, …)" if is_count else "a number"
        raise Refusal(
            f"{quoted(column.name)} takes {wanted}, not {quoted(text, 24)}. "
            "Mend it, or leave it blank if it is unknown.",
            column=column.name,
        )


def _labels(likelihood: Categorical) -> list[str]:
    seen = np.flatnonzero(likelihood.table.seen)[: limits.LEVELS_LISTED]
    return [likelihood.levels.texts[code] for code in seen]


def _average(model: NaiveBayes, name: str, means: Floats) -> str:
    """In the unit of the training table."""
    rows = model.likelihoods[name].parameters()["rows"]
    average, unit = float(np.average(means, weights=rows)), model.origin.units.get(name)
    if unit == "%":
        return f"{figure(100 * average, 3)}%"
    return f"{figure(average, 3)} {unit or ''}".strip()
