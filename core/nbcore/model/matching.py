"""Finds a model's columns in another table."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from nbcore.likelihoods.term import Term
from nbcore.messages import Cure, Notice, Refusal, counted, listed, names, quoted
from nbcore.model.dataset import as_modelled
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.reading.expected import ExpectedTable
from nbcore.tables.column import Column
from nbcore.tables.labels import label_key
from nbcore.tables.numbers import is_number
from nbcore.tables.table import Table

# A number is far out once it lies this many standard deviations from every class's mean.
_FAR = 5


@dataclass(frozen=True, eq=False)
class Matched:
    """Those that were found: `columns` by the model's names, and encoded `data` by its terms'."""

    columns: Mapping[str, Column]
    data: Mapping[str, Any]
    target: Column | None
    weights: Column | None
    notices: tuple[Notice, ...]


def expected_table(model: NaiveBayes) -> ExpectedTable:
    schema, domains = model.trained_on, [term.domain for term in model.terms]
    labels = chain(model.classes, *(each.texts for each in domains if each.is_label))
    return ExpectedTable(
        (*schema.columns, *schema.reading.renames),
        frozenset(map(len, _orders(model))),
        frozenset(label_key(label) for label in labels if not is_number(label)),
        any(each.is_text for each in domains),
        schema.decimal,
        schema.separator,
        schema.code_page,
    )


def is_far_out(term: Term, column: Column) -> bool:
    """Whether the column's middle value is unlike any class's."""
    if term.spreads is None:
        return False
    (mean, variance), values = term.spreads, column.numbers().values
    values = values[~np.isnan(values)]
    return len(values) > 0 and bool(np.all(abs(np.median(values) - mean) > _FAR * variance**0.5))


def match(model: NaiveBayes, table: Table) -> Matched:
    found, notices = _by_name(model, table), []
    is_by_position = not table.reading.has_header or not (model.trained_on.has_header or found)
    if is_by_position:
        found = _by_position(model, table)
        _check_types(model, table, found)
        which = table.name if not table.reading.has_header else model.trained_on.name
        notices.append(
            Notice(f"{quoted(which)} has no header, so columns were matched by position.")
        )
    columns = {n: as_modelled(found[n], n, model.recipe) for n in model.columns if n in found}
    if not columns:
        raise Refusal(
            f"{quoted(table.name)} has none of the model's columns ({names(model.columns)}): "
            f"it has {names(table.names)}. Choose another file, or mend its header.",
            Cure.CHANGE_READING,
        )
    if absent := [name for name in model.columns if name not in columns]:
        message = f"{quoted(table.name)} lacks {names(absent, 20)}, which counts as missing"
        notices.append(Notice(f"{message} in every row. If it is there, mend its heading."))
    for name, column in columns.items():
        term = model.columns[name]
        columns[name], remarks = term.domain.in_own_unit(column, term.spreads)
        notices += remarks + term.domain.notices(column)
    data = {t.name: t.encode(columns) for t in model.terms if columns.keys() >= set(t.columns)}
    if is_by_position:
        notices += _far_out_notices(model, columns)
    target, weights = found.get(model.recipe.target), found.get(model.recipe.weights or "")
    return Matched(columns, data, target, weights, tuple(notices))


def _orders(model: NaiveBayes) -> list[list[str]]:
    """The ways to match by position: every column; all but the target; the used ones."""
    every = list(model.trained_on.columns)
    used = [name for name in every if name in model.columns]
    return [every, [name for name in every if name != model.recipe.target], used]


def _by_name(model: NaiveBayes, table: Table) -> dict[str, Column]:
    old_names = {new: old for old, new in model.trained_on.reading.renames.items()}
    own = set(model.trained_on.columns)
    found = {}
    for name in filter(None, (*model.columns, model.recipe.target, model.recipe.weights)):
        column = table.find(name) or table.find(old_names.get(name, name))
        # Where the model has both “a” and “A”, the one must not stand in for the other.
        if column and (column.name == name or column.name not in own):
            found[name] = column
    return found


def _by_position(model: NaiveBayes, table: Table) -> dict[str, Column]:
    every = model.trained_on.columns
    for order in _orders(model):
        if len(order) == len(table.columns):
            return dict(zip(order, table.columns, strict=True))
    raise Refusal(
        f"The columns of {quoted(table.name)} can only be matched by position, but it has "
        f"{counted(len(table.columns), 'column')} where the training table had {len(every)} "
        f"({len(every) - 1} without the target). Give it a header that names the model's "
        f"columns: {names(model.columns)}.",
        Cure.CHANGE_READING,
    )


def _check_types(model: NaiveBayes, table: Table, found: Mapping[str, Column]) -> None:
    """With no names to go by, any file of the right width would be classified with confidence."""
    misfits = [
        f"its column {place} holds {misfit[0]} where {quoted(name)} takes {misfit[1]}"
        for place, (name, column) in enumerate(found.items(), 1)
        if name in model.columns and not column.missing().all()
        if (misfit := model.columns[name].domain.misfit(column))
    ]
    if misfits:
        raise Refusal(
            f"{quoted(table.name)} does not fit this model. Its columns can only be matched by "
            f"position, and {listed(misfits, 2)}. Choose a file with the columns of "
            f"{quoted(model.trained_on.name)}, in the same order.",
            Cure.CHANGE_READING,
        )


def _far_out_notices(model: NaiveBayes, columns: Mapping[str, Column]) -> list[Notice]:
    """An unrelated file of numbers has the right types, but seldom the right sizes."""
    far = [name for name, each in columns.items() if is_far_out(model.columns[name], each)]
    message = (
        f"The numbers taken for {names(far)} are far from those in training. Check that this is "
        "the right file, with its columns in the right order."
    )
    return [Notice(message)] if far else []
