"""Finds a model's columns in another table."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore.likelihoods.base import Encoded, Likelihood
from nbcore.likelihoods.categorical import Categorical
from nbcore.messages import Cure, Notice, Refusal, counted, listed, names, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.units import in_trained_units, is_far_out
from nbcore.tables.column import Column
from nbcore.tables.numbers import is_number
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Matched:
    """`columns` and `data` are keyed by the model's names, and lack the absent ones."""

    columns: Mapping[str, Column]
    data: Mapping[str, Encoded]
    target: Column | None
    notices: tuple[Notice, ...]


def match(model: NaiveBayes, table: Table) -> Matched:
    found, notices = _by_name(model, table), []
    is_by_position = not table.reading.has_header or not (model.origin.has_header or found)
    if is_by_position:
        found = _by_position(model, table)
        _check_types(model, table, found)
        which = table.name if not table.reading.has_header else model.origin.name
        notices.append(
            Notice(f"{quoted(which)} has no header, so columns were matched by position.")
        )
    target = found.get(model.recipe.target)
    columns = {
        name: found[name].without_zeros() if name in model.recipe.zeros_missing else found[name]
        for name in model.likelihoods
        if name in found
    }
    if not columns:
        raise Refusal(
            f"{quoted(table.name)} has none of the model's columns ({names(model.likelihoods)}): "
            f"it has {names(table.names)}. Choose another file, or mend its header.",
            Cure.CHANGE_READING,
        )
    if absent := [name for name in model.likelihoods if name not in columns]:
        message = f"{quoted(table.name)} lacks {names(absent, 20)}, which counts as missing"
        notices.append(Notice(f"{message} in every row. If it is there, mend its heading."))
    data = {}
    for name in columns:
        columns[name], remarks = in_trained_units(model, name, columns[name])
        notices += remarks
        column = columns[name]
        data[name], remarks = model.likelihoods[name].encode(column)
        notices += remarks
    if is_by_position:
        notices += _far_out_notices(model, columns)
    return Matched(columns, data, target, tuple(notices))


def _by_name(model: NaiveBayes, table: Table) -> dict[str, Column]:
    old_names = {new: old for old, new in model.origin.options.renames.items()}
    own = set(model.origin.columns)
    found = {}
    for name in (*model.likelihoods, model.recipe.target):
        column = table.find(name) or table.find(old_names.get(name, name))
        # Where the model has both “a” and “A”, the one must not stand in for the other.
        if column and (column.name == name or column.name not in own):
            found[name] = column
    return found


def _by_position(model: NaiveBayes, table: Table) -> dict[str, Column]:
    every = model.origin.columns
    for order in model.orders:
        if len(order) == len(table.columns):
            return dict(zip(order, table.columns, strict=True))
    raise Refusal(
        f"The columns of {quoted(table.name)} can only be matched by position, but it has "
        f"{counted(len(table.columns), 'column')} where the training table had {len(every)} "
        f"({len(every) - 1} without the target). Give it a header that names the model's "
        f"columns: {names(model.likelihoods)}.",
        Cure.CHANGE_READING,
    )


def _check_types(model: NaiveBayes, table: Table, found: Mapping[str, Column]) -> None:
    """With no names to go by, any file of the right width would be classified with confidence."""
    misfits = [
        f"its column {place} holds {misfit[0]} where {quoted(name)} takes {misfit[1]}"
        for place, (name, column) in enumerate(found.items(), 1)
        if name in model.likelihoods and (misfit := _misfit(model.likelihoods[name], column))
    ]
    if misfits:
        raise Refusal(
            f"{quoted(table.name)} does not fit this model. Its columns can only be matched by "
            f"position, and {listed(misfits, 2)}. Choose a file with the columns of "
            f"{quoted(model.origin.name)}, in the same order.",
            Cure.CHANGE_READING,
        )


def _far_out_notices(model: NaiveBayes, columns: Mapping[str, Column]) -> list[Notice]:
    """An unrelated file of numbers has the right types, but seldom the right sizes."""
    far = [name for name, each in columns.items() if is_far_out(model.likelihoods[name], each)]
    message = (
        f"The numbers taken for {names(far)} are far from those in training. Check that this is "
        "the right file, with its columns in the right order."
    )
    return [Notice(message)] if far else []


def _misfit(likelihood: Likelihood, column: Column) -> tuple[str, str] | None:
    """What the column holds and what the model takes, where they differ. A few slips may pass."""
    if column.missing().all():
        return None
    levels = likelihood.levels if isinstance(likelihood, Categorical) else None
    if likelihood.kind != "text" and (levels is None or levels.by_value):
        numbers = column.numbers()
        is_text = len(numbers.strays) > np.count_nonzero(~np.isnan(numbers.values))
        return ("dates" if column.type == "date" else "text", "numbers") if is_text else None
    if column.type == "number" and not (levels and any(map(is_number, levels.texts))):
        return "numbers", "text"
    return None
