"""One case typed into a form: the fields that a model asks for, and the table that they make."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore import limits
from nbcore.likelihoods.term import Term
from nbcore.messages import Notice, Refusal, names, quoted
from nbcore.model.far import trained_range
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.tables.decimal_mark import DecimalRule
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.table import Table
from nbcore.tables.typed import CellRules, from_cells


@dataclass(frozen=True)
class Field:
    name: str
    is_text: bool
    choices: list[str]
    hint: str


def fields(model: NaiveBayes) -> list[Field]:
    return [
        Field(name, term.domain.is_text, term.levels[1][: limits.LEVELS_LISTED], _hint(term))
        for name, term in model.columns.items()
    ]


def typed_case(model: NaiveBayes, values: Mapping[str, str]) -> Table:
    """A blank value means unknown. A word where a number belongs is refused."""
    schema = model.trained_on
    decimal = DecimalRule(schema.decimal or ".", proven=schema.decimal is not None)
    rules = CellRules(MissingWords(schema.reading.missing), decimal, schema.reading.keep_case)
    texts = {name: values.get(name, "") for name in model.columns}
    columns = tuple(
        from_cells(name, Coded(np.zeros(1, np.int32), [text]), rules)
        for name, text in texts.items()
    )
    for column in columns:
        if wanted := model.columns[column.name].domain.wanted_instead(column):
            raise Refusal(
                f"{quoted(column.name)} takes {wanted}, not {quoted(texts[column.name], 24)}. "
                "Mend it, or leave it blank if it is unknown.",
                column=column.name,
            )
    return Table("The case", 1, columns, lambda: iter([list(texts.values())]), is_typed=True)


def doubts(case: Predictions) -> list[Notice]:
    """On the fields of a classified case that may hold a slip: far-out numbers, unseen labels."""
    found = []
    for name in case.matched.columns:
        term = case.model.columns[name]
        typed = quoted(case.table.column(name).cells().text(0).strip(), 24)
        if term.domain.is_label and term.likelihood.unseen(case.matched.data[name])[0]:
            message = (
                f"Training never saw {typed} in {quoted(name)}, so it says nothing. "
                f"It saw {names(term.levels[1], 3) or 'no value there'}."
            )
            found.append(Notice(message, columns=(name,)))
        elif name in case.matched.far:
            message = (
                f"{typed} is far from the usual {quoted(name)}, whose average is {_average(term)}"
                f"{trained_range(case.model, name, ' and whose range is about {}')}. "
                f"Check it{'' if term.adjustment else ': it can outweigh all the rest'}."
            )
            found.append(Notice(message, columns=(name,)))
    return found


def _hint(term: Term) -> str:
    return (
        f"{term.domain.prompt} (average {_average(term)})" if term.spreads else term.domain.prompt
    )


def _average(term: Term) -> str:
    """In the unit of the training table."""
    assert term.spreads
    return term.domain.spelled(np.average(term.spreads[0], weights=term.likelihood.support))
