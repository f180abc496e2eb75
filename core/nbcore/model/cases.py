"""One case typed into a form: the fields that a model asks for, and the table that they make."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore import limits
from nbcore.formatting import figure
from nbcore.likelihoods.base import Kind, Likelihood
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.poisson import Poisson
from nbcore.messages import Refusal, quoted
from nbcore.model.naive_bayes import NaiveBayes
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
    return [_field(name, likelihood) for name, likelihood in model.likelihoods.items()]


def _field(name: str, likelihood: Likelihood) -> Field:
    choices, hint = [], "type a text"
    if isinstance(likelihood, Categorical):
        seen = np.flatnonzero(likelihood.table.seen)[: limits.LEVELS_LISTED]
        choices, hint = [likelihood.levels.texts[code] for code in seen], "unknown"
    elif isinstance(likelihood, Gaussian | Poisson):
        means = likelihood.mean if isinstance(likelihood, Gaussian) else likelihood.rate
        hint = f"class means {figure(means.min(), 3)} to {figure(means.max(), 3)}"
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
        is_number = model.likelihoods[column.name].kind in ("gaussian", "poisson")
        if is_number and len(column.numbers().strays):
            raise Refusal(
                f"{quoted(column.name)} takes a number, and {quoted(texts[column.name])} is none. "
                "Type a number, or leave it blank if it is unknown."
            )
    return Table("The case", 1, columns, lambda: iter([list(texts.values())]))
