"""Makes a model's columns in a table that it is to classify."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from nbcore.formulas.parser import parse
from nbcore.messages import Notice, Refusal, counted, located, names, quoted
from nbcore.preparing.evaluation import column_of, named, truths_of
from nbcore.preparing.inputs import Input
from nbcore.preparing.made import number_column, text_column
from nbcore.preparing.prepared import about
from nbcore.preparing.steps import Derive, Step, Where, in_words
from nbcore.preparing.values import Scope, Value
from nbcore.progress import Watch
from nbcore.tables.column import Column
from nbcore.tables.table import Table


def roots_of(steps: Sequence[Step], columns: Collection[str]) -> dict[str, tuple[str, ...]]:
    """For each column that the steps make, those of a table's `columns` that it rests on."""
    roots: dict[str, tuple[str, ...]] = {}
    for step in steps:
        if isinstance(step, Derive):
            read = (name for name in step.reads if name in roots or name in columns)
            roots[step.name] = (*dict.fromkeys(x for n in read for x in roots.get(n, (n,))),)
    return roots


def needed(steps: Sequence[Step], wanted: Collection[str]) -> list[Step]:
    """The filters, and the formulas that they or the `wanted` columns rest on."""
    names, kept = set(wanted), list[Step]()
    for step in reversed(steps):
        if isinstance(step, Where) or (isinstance(step, Derive) and step.name in names):
            names.update(step.reads)
            kept.append(step)
    return kept[::-1]


def remake(
    table: Table,
    found: Mapping[str, Column],
    steps: Sequence[Step],
    inputs: Sequence[Input],
    keep_case: bool,
    watch: Watch,
) -> tuple[dict[str, Column], list[Notice]]:
    """The table's columns that were `found`, and those made of them. No row is dropped."""
    values, notices = {}, list[Notice]()
    inputs = [each for each in inputs if any(each.name in step.reads for step in steps)]
    for each in inputs:
        if (column := found.get(each.name)) and not (table.is_typed and column.missing().all()):
            own, column, remarks = each.read(column)
            values[each.name] = Value(column, own)
            notices += remarks
        else:
            values[each.name] = _unknown(each, len(table))
    columns, absent = dict(found), {name for name, each in values.items() if each.is_unknown}
    for step in steps:
        scope = Scope(values.get, (*values,), len(table), keep_case, watch, is_new=True)
        read = [name for name in step.reads if name in values]
        if isinstance(step, Where) and absent.isdisjoint(read):
            notices += _outsiders(step, scope, table)
        if not isinstance(step, Derive):
            continue
        with located(f"In {in_words(step)}"):
            value = column_of(parse(step.formula), scope)
        is_absent = bool(read) and absent.issuperset(read)
        if value.is_unknown and step.name in found and step.name not in values:
            # The table has it ready made, as one does that was prepared and exported.
            value, is_absent = Value(found[step.name]), False
        values[step.name] = replace(value, literal=named(value.column, step.name))
        columns[step.name] = values[step.name].column
        absent = absent | {step.name} if is_absent else absent - {step.name}
        notices += [about(step, remark) for remark in scope.remarks]
    if not table.is_typed:
        columns = {name: each for name, each in columns.items() if name not in absent}
        notices += _twice_prepared(table, found, steps, {each.name for each in inputs})
    return columns, notices


def _unknown(lacking: Input, row_count: int) -> Value:
    column = text_column(np.full(row_count, -1), [], True)
    if lacking.domain:
        column = number_column(np.full(row_count, np.nan), lacking.unit)
    return Value(replace(column, type=lacking.type), is_unknown=True)


def _outsiders(step: Where, scope: Scope, table: Table) -> list[Notice]:
    """Rows of a sort that the model never learned from."""
    try:
        count = int(np.count_nonzero(truths_of(parse(step.formula), scope) == 0))
    except Refusal:  # It goes by the training table's row numbers.
        return []
    who = "This case is" if table.is_typed else f"{counted(count, 'row is', 'rows are')}"
    message = (
        f"{who} classified, though the model learned only from rows where {quoted(step.formula)}."
    )
    return [Notice(message)] if count else []


def _twice_prepared(
    table: Table, found: Collection[str], steps: Sequence[Step], inputs: Collection[str]
) -> list[Notice]:
    """Levels can be renamed twice with no harm, but a number cannot be rescaled twice."""
    made = [each for each in steps if isinstance(each, Derive)]
    new = [each.name for each in made if each.name not in inputs]
    harmless = ("relabel", "pool", "blank", "fill", "date")
    again = [
        each.name
        for each in made
        if each.name in inputs and each.name in found
        if parse(each.formula).root.word not in harmless
    ]
    message = (
        f"{quoted(table.name)} seems to be prepared already, since it has {names(new, 2)}. The "
        f"model has changed {names(again)} once more. Give it the table as it first was."
    )
    is_prepared = new and again and all(name in found for name in new)
    return [Notice(message, is_warning=True)] if is_prepared else []
