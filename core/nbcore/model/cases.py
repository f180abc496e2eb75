"""One case typed into a form: the fields that a model asks for, and the table that they make."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore import limits
from nbcore.formatting import exact
from nbcore.likelihoods.term import Term
from nbcore.messages import Notice, Refusal, listed, names, quoted, shortened
from nbcore.model.far import weighs_heavily, why_far
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.preparing.inputs import Input
from nbcore.preparing.steps import Derive
from nbcore.tables.column import Column
from nbcore.tables.days import days_of
from nbcore.tables.decimal_mark import DecimalRule
from nbcore.tables.labels import Coded, reading_order
from nbcore.tables.missing import MissingWords
from nbcore.tables.table import Table
from nbcore.tables.typed import CellRules, from_cells

_A_DATE = "a date, such as 2024-01-31"


@dataclass(frozen=True)
class Field:
    name: str
    is_text: bool
    choices: list[str]
    hint: str


def fields(model: NaiveBayes) -> list[Field]:
    return [_field(model, name, each) for name, each in _asked(model).items()]


def _asked(model: NaiveBayes) -> dict[str, Term | Input]:
    """The model's own columns; but for one that a formula makes, those that it rests on."""
    inputs = {each.name: each for each in model.trained_on.inputs}
    asked: dict[str, Term | Input] = {}
    for name, term in model.columns.items():
        made = (source for source in model.sources[name] if source in model.roots)
        roots = [root for source in made for root in model.roots[source]]
        for root in roots:
            asked.setdefault(root, inputs[root])
        if not roots:
            asked[name] = term
    return asked


def _field(model: NaiveBayes, name: str, asked: Term | Input) -> Field:
    if isinstance(asked, Term):
        levels = asked.levels[1][: limits.LEVELS_LISTED]
        choices = [levels[at] for at in reading_order(levels)]
        return Field(name, asked.domain.is_text, choices, _hint(asked))
    hint = {"date": _A_DATE, "text": "unknown" if asked.levels else "a text"}.get(asked.type, "")
    if domain := asked.domain:
        # The model's own range is of the rows and cells that it learned from.
        own = None if _is_rescaled(model, name) else model.trained_on.ranges.get(name)
        ends = " to ".join(map(domain.spelled, own or asked.ends or ()))
        hint = f"{domain.prompt} (within {ends})" if ends else domain.prompt
    if made := [x for x in model.columns if x != name and name in model.roots.get(x, ())]:
        hint += f", for {listed(made, 2)}"
    return Field(name, False, list(asked.levels), hint)


def _is_rescaled(model: NaiveBayes, name: str) -> bool:
    """Whether a formula replaces the column, and does more than merge some of its values."""
    steps = (x for x in model.recipe.steps if isinstance(x, Derive) and x.name == name)
    return any(not each.formula.startswith("relabel(") for each in steps)


def _wanted_instead(asked: Term | Input, cell: Column) -> str:
    if isinstance(asked, Input) and asked.type == "date":
        is_unfit = days_of(cell, asked.date_order, lambda: None).unread and cell.type != "date"
        return _A_DATE if is_unfit else ""
    return asked.domain.wanted_instead(cell) if asked.domain else ""


def typed_case(model: NaiveBayes, values: Mapping[str, str]) -> Table:
    """A blank value means unknown. A word where a number belongs is refused."""
    schema = model.trained_on
    decimal = DecimalRule(schema.decimal or ".", proven=schema.decimal is not None)
    rules = CellRules(MissingWords(schema.reading.missing), decimal, schema.reading.keep_case)
    asked = _asked(model)
    texts = {name: values.get(name, "") for name in asked}
    columns = tuple(
        from_cells(name, Coded(np.zeros(1, np.int32), [text]), rules)
        for name, text in texts.items()
    )
    for column in columns:
        if wanted := _wanted_instead(asked[column.name], column):
            raise Refusal(
                f"{quoted(column.name)} takes {wanted}, not {quoted(texts[column.name], 24)}. "
                "Mend it, or leave it blank if it is unknown.",
                column=column.name,
            )
    return Table("The case", 1, columns, lambda: iter([list(texts.values())]), is_typed=True)


def doubts(case: Predictions) -> list[Notice]:
    """On the fields of a classified case that may hold a slip: far-out numbers, unseen labels.

    One that can do no harm here is no warning.
    """
    found = _unit_doubts(case)
    for name, column in case.matched.columns.items():
        term, roots = case.model.columns[name], case.model.roots.get(name)
        own = case.table.column(name).cells().text(0) if roots is None else column.shown(0)
        typed, places = quoted(own.strip(), 24), roots or (name,)
        if (
            roots
            and column.missing()[0]
            and not any(case.table.column(x).missing()[0] for x in roots)
        ):
            steps = (x for x in case.model.recipe.steps if isinstance(x, Derive) and x.name == name)
            message = (
                f"{quoted(name)} comes out missing, so it says nothing. Check {names(roots)} "
                f"against its formula: {shortened(next(steps).formula, 80)}"
            )
            found.append(Notice(message, columns=roots, is_warning=True))
        elif term.domain.is_label and term.likelihood.unseen(case.matched.data[name])[0]:
            message = (
                f"Training never saw {typed} in {quoted(name)}, so it says nothing. "
                f"It saw {names(term.levels[1], 3) or 'no value there'}."
            )
            found.append(Notice(message, columns=places, is_warning=True))
        elif name in case.matched.far:
            why = why_far(case.model, name, column.numbers().values)
            message = (
                f"{typed} is far from the usual {quoted(name)} (average {_average(term)}; {why})"
            )
            if term.adjustment:  # It holds a far value in, so a slip would pass for weak evidence.
                found.append(Notice(f"{message}. Check it.", columns=places, is_warning=True))
            elif _matters(case, term):
                message += ". Check it: it can outweigh all the rest."
                found.append(Notice(message, columns=places, is_warning=True))
            else:
                found.append(Notice(f"{message}, but it changes little here.", columns=places))
    return found


def _unit_doubts(case: Predictions) -> list[Notice]:
    """A percent sign and a time are converted. Any other unit is only dropped."""
    found = []
    for name, asked in _asked(case.model).items():
        cell, domain = case.table.column(name), asked.domain
        if not domain or not domain.is_numeric or domain.unit or cell.type == "time":
            continue
        if (unit := cell.numbers().unit) not in ("", "%"):
            message = (
                f"{quoted(name)} had no unit in training, so {quoted(unit)} is dropped and this "
                f"counts as {exact(cell.numbers().values[0])}. Check that it is on the same scale."
            )
            found.append(Notice(message, columns=(name,), is_warning=True))
    return found


def _matters(case: Predictions, term: Term) -> bool:
    """Whether its cell weighs heavily, or the answer would be another without it."""
    model, data = case.model, case.matched.data
    if weighs_heavily(term.log_factor(data[term.name]))[0]:
        return True
    others = {name: cells for name, cells in data.items() if name != term.name}
    return bool(model.decision.choose(model.score(others, 1)[0])[0] != case.chosen[0])


def _hint(term: Term) -> str:
    return (
        f"{term.domain.prompt} (average {_average(term)})" if term.spreads else term.domain.prompt
    )


def _average(term: Term) -> str:
    """In the unit of the training table."""
    assert term.spreads
    return term.domain.spelled(np.average(term.spreads[0], weights=term.likelihood.support))
