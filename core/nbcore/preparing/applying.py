"""Applies steps to the table that is trained on."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial

import numpy as np

from nbcore import limits
from nbcore.arrays import Ints
from nbcore.formulas.parser import parse
from nbcore.messages import Refusal, counted, quoted
from nbcore.preparing.evaluation import column_of, named, truths_of
from nbcore.preparing.inputs import Input
from nbcore.preparing.made import blanked
from nbcore.preparing.prepared import (
    Marks,
    PreparedTable,
    StepReport,
    applied_steps,
    is_prepared_by,
    typed_rows,
)
from nbcore.preparing.rows import corrected, first_copies, typed_cell
from nbcore.preparing.steps import Correct, Derive, DropCopies, Step, Where, roots_of
from nbcore.preparing.values import Scope, Value, made_value
from nbcore.progress import Progress, Watch, unwatched
from nbcore.tables.column import Column
from nbcore.tables.labels import name_key
from nbcore.tables.meanings.outliers import wild_rows
from nbcore.tables.table import Table


def apply_steps(
    table: Table,
    steps: Sequence[Step],
    marks: Marks = Marks(),  # noqa: B008 (it is a tuple)
    progress: Progress = unwatched,
) -> Table:
    """On the table as it was read. A step that is at fault is passed over: see `check_steps`.

    If `table` has had the first of these steps, those are not worked out again.
    """
    steps = tuple(steps)
    if is_prepared_by(table, steps, marks):
        return table
    if not steps:
        return table.source
    if not (
        isinstance(table, PreparedTable)
        and table.steps == steps[: len(table.steps)]
        and is_prepared_by(table, table.steps, marks)
    ):
        table = _with_no_steps(table.source)
    now = replace(table, marks=marks)
    for at, step in list(enumerate(steps))[len(now.steps) :]:
        watch = partial(progress, at / len(steps))
        after, outcome = _tried(now, step, watch)
        outcome = replace(outcome, rows_before=len(now), rows_after=len(after))
        now = replace(after, steps=(*now.steps, step), outcomes=(*now.outcomes, outcome))
    for column in now.columns:  # Views take each column's own type for being at hand.
        progress(1)
        column.missing()
    return replace(now, typed_rows=partial(typed_rows, now.source, now.columns, now.changed))


def as_meant(table: Table, name: str, marks: Marks) -> Column:
    """A column as a formula has it: a code for “no answer” is missing."""
    prepared = table if isinstance(table, PreparedTable) else _with_no_steps(table)
    found = _Reader(replace(prepared, marks=marks), lambda: None).scope.find(name)
    return found.column if found else table.column(name)


def _with_no_steps(table: Table) -> PreparedTable:
    return PreparedTable(**{x.name: getattr(table, x.name) for x in fields(Table)}, as_read=table)


def _tried(table: PreparedTable, step: Step, watch: Watch) -> tuple[PreparedTable, StepReport]:
    if not step.is_on:
        return table, StepReport()
    skipped = (
        x for x, outcome in zip(table.steps, table.outcomes, strict=True) if not outcome.applied
    )
    unmade = {name_key(each.name) for each in skipped if isinstance(each, Derive)}
    if lacking := [x for x in step.reads if name_key(x) in unmade and not table.find(x)]:
        return table, StepReport(waits_for=lacking[0])
    try:
        if isinstance(step, Derive):
            return _derived(table, step, watch)
        if isinstance(step, Where):
            return _filtered(table, step, watch)
        if isinstance(step, Correct):
            return _corrected(table, step, watch)
        return _without_copies(table, step, watch)
    except Refusal as refusal:
        return table, StepReport(fault=refusal.with_traceback(None))


class _Reader:
    """Gives a formula the table's columns, and notes which it read."""

    def __init__(self, table: PreparedTable, watch: Watch, *, literally: bool = False) -> None:
        self._table, self._literally = table, literally
        self._inputs = dict(table.inputs)
        self.read: dict[str, str] = {}
        self.scope = Scope(self._find, table.names, len(table), table.reading.keep_case, watch)

    def with_row_numbers(self) -> Scope:
        rows = self._table.columns[0].source_rows
        self.scope.row_numbers = lambda: 1 + (np.arange(len(self._table)) if rows is None else rows)
        return self.scope

    def spelled(self, formula: str) -> str:
        return parse(formula).with_names(lambda name: self.read.get(name, name))

    def inputs(self) -> dict[str, Input]:
        orders = self.scope.date_orders
        return {
            name: replace(each, date_order=orders.get(name, each.date_order or orders.get("")))
            if each.type == "date" or name in orders
            else each
            for name, each in self._inputs.items()
        }

    def _find(self, name: str) -> Value | None:
        if (column := self._table.find(name)) is None:
            return None
        self.read[name] = name = column.name
        marks = self._table.marks
        if self._literally or column.made:
            return Value(column) if self._literally else made_value(column, marks)
        if name not in self._inputs:
            is_zero, as_is = name in marks.zeros_missing, name in marks.as_is
            # On all the rows, so that a filter does not change what a cell means.
            self._inputs[name] = Input.of(
                column.whole or column, as_is=as_is, zeros_missing=is_zero
            )
        found = self._inputs[name]
        column = found.with_ticks(column)
        if name in marks.wild_missing and column.is_numeric:
            wild = wild_rows(Value(column, found).column.numbers())
            column = blanked(column, np.isin(np.arange(len(self._table)), wild))
        return Value(column, found)


def _derived(table: PreparedTable, step: Derive, watch: Watch) -> tuple[PreparedTable, StepReport]:
    reader, old = _Reader(table, watch), table.find(step.name)
    if old and old.name != step.name:
        raise Refusal(
            f"The table has {quoted(old.name)} already. Choose another name, or spell it just so "
            "to replace that column."
        )
    if not old and len(table.columns) >= limits.COLUMNS:
        raise Refusal(f"The table has {limits.COLUMNS:,} columns already, which is the limit.")
    value = column_of(parse(step.formula), reader.scope)
    column = named(value.column, step.name, in_place=old is not None)
    applied = replace(step, formula=reader.spelled(step.formula))
    roots = roots_of([*applied_steps(table), applied], set(table.source.names))
    table = _with_column(table, replace(column, source_rows=table.columns[0].source_rows))
    table = replace(table, inputs=reader.inputs(), roots=roots)
    return table, StepReport(applied, remarks=tuple(reader.scope.remarks))


def _filtered(table: PreparedTable, step: Where, watch: Watch) -> tuple[PreparedTable, StepReport]:
    reader = _Reader(table, watch)
    truths = truths_of(parse(step.formula), reader.with_row_numbers())
    remarks = reader.scope.remarks
    if not len(rows := np.flatnonzero(truths == 1)):
        why = "".join(f" {each.message}" for each in remarks[:1])
        raise Refusal(f"No row would be left.{why} Mend the condition.")
    if undecided := int(np.isnan(truths).sum()):
        message = f"{counted(undecided, 'row goes', 'rows go')} because a cell is missing."
        reader.scope.remark(message, is_warning=False)
    table = replace(_among(table, rows), inputs=reader.inputs())
    return table, StepReport(Where(reader.spelled(step.formula)), remarks=tuple(remarks))


def _corrected(
    table: PreparedTable, step: Correct, watch: Watch
) -> tuple[PreparedTable, StepReport]:
    reader, column = _Reader(table, watch, literally=True), table.column(step.column)
    rows = np.flatnonzero(truths_of(parse(step.formula), reader.with_row_numbers()) == 1)
    if len(rows) != 1:
        raise Refusal(
            f"It is for the one row where {quoted(step.formula, 120)}, but the table has "
            f"{counted(len(rows), 'such row') if len(rows) else 'none'}. If the file has changed, "
            "remove this step."
        )
    row = int(rows[0])
    applied = Correct(column.name, step.value, reader.spelled(step.formula))
    table = _with_column(table, replace(corrected(table, column, row, step.value), whole=None))
    return table, StepReport(applied, cell=(table.row_number(row), typed_cell(column, row)))


def _without_copies(
    table: PreparedTable, step: DropCopies, watch: Watch
) -> tuple[PreparedTable, StepReport]:
    ignored = tuple(table.column(name).name for name in step.ignoring)
    if not (columns := [each for each in table.columns if each.name not in ignored]):
        raise Refusal("Every column is ignored, so all rows would be copies. Compare at least one.")
    rows = first_copies(columns, len(table), watch)
    return _among(table, rows), StepReport(DropCopies(ignoring=ignored))


def _with_column(table: PreparedTable, new: Column) -> PreparedTable:
    columns = {each.name: each for each in table.columns} | {new.name: new}
    return replace(table, columns=(*columns.values(),), changed=table.changed | {new.name})


def _among(table: PreparedTable, rows: Ints) -> PreparedTable:
    if len(rows) == len(table):
        return table
    source_rows, columns = table.source_rows(rows), []
    places: dict[int, Ints] = {}
    for each in table.columns:
        # From the column as it was last written, so that no filter keeps the one before it alive.
        whole = each.whole or each
        if (key := id(whole.source_rows)) not in places:
            own = whole.source_rows
            places[key] = source_rows if own is None else np.searchsorted(own, source_rows)
        columns.append(replace(whole.take(places[key]), source_rows=source_rows, whole=whole))
    index = None if table.index is None else table.index[rows]
    return replace(table, row_count=len(rows), columns=tuple(columns), index=index)
