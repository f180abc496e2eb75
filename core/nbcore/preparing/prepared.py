"""A table after its steps, with the record of what each did."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from nbcore.arrays import Ints
from nbcore.formulas.parser import parse
from nbcore.messages import Notice, Refusal
from nbcore.preparing.inputs import Input
from nbcore.preparing.made import number_text
from nbcore.preparing.steps import Derive, Roots, Step, in_words
from nbcore.tables.column import Column
from nbcore.tables.number_column import stray_remarks
from nbcore.tables.table import Table


class Marks(NamedTuple):
    """The recipe's lists that change what a column's cells mean, to formulas too."""

    zeros_missing: frozenset[str] = frozenset()
    wild_missing: frozenset[str] = frozenset()
    as_is: frozenset[str] = frozenset()

    def among(self, names: Collection[str]) -> "Marks":
        return Marks(*(each.intersection(names) for each in self))


@dataclass(frozen=True)
class StepReport:
    """What one step did."""

    # With the table's own spelling of each name. None if it was passed over.
    applied: Step | None = None
    fault: Refusal | None = None
    # The column that it needs, whose own step is off or at fault.
    waits_for: str = ""
    remarks: tuple[Notice, ...] = ()
    rows_before: int = 0
    rows_after: int = 0
    # Of a correction: the row's number, and what its cell held.
    cell: tuple[int, str] | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PreparedTable(Table):
    as_read: Table
    steps: tuple[Step, ...] = ()
    outcomes: tuple[StepReport, ...] = ()
    marks: Marks = field(default_factory=Marks)
    # The columns of the table as read that formulas have read.
    inputs: Mapping[str, Input] = field(default_factory=dict)
    # For each column that a formula made, those of the table as read that it rests on.
    roots: Roots = field(default_factory=dict)
    # The columns whose cells are no longer all as they were typed.
    changed: frozenset[str] = frozenset()

    @property
    def source(self) -> Table:
        return self.as_read

    @property
    def notices(self) -> tuple[Notice, ...]:
        remarks = (
            about(step, remark)
            for step, outcome in zip(self.steps, self.outcomes, strict=True)
            for remark in outcome.remarks
        )
        made = (self.as_read.find(name) for name in self.roots)
        of_replaced = (x for column in made if column for x in self._still_true(column))
        return tuple(dict.fromkeys((*super().notices, *of_replaced, *remarks)))

    def _still_true(self, replaced: Column) -> list[Notice]:
        """Cells that were no numbers are not told of once a step has given them other names."""
        own = (x for x in applied_steps(self) if isinstance(x, Derive) and x.name == replaced.name)
        strays = replaced.numbers().strays if replaced.type == "number" else np.empty(0, np.intp)
        if not len(strays) or all(parse(each.formula).root.word != "relabel" for each in own):
            return replaced.notices()
        missing = self.source_rows(np.flatnonzero(self.column(replaced.name).missing()))
        before, now = (
            replaced.with_subject(stray_remarks(rows, replaced.cells().text))
            for rows in (strays, np.intersect1d(strays, missing))
        )
        return [each for each in replaced.notices() if each not in before] + now


def about(step: Step, remark: Notice) -> Notice:
    return replace(remark, message=f"In {in_words(step)}: {remark.message}")


def steps_of(table: Table) -> tuple[Step, ...]:
    return table.steps if isinstance(table, PreparedTable) else ()


def outcomes_of(table: Table) -> tuple[StepReport, ...]:
    return table.outcomes if isinstance(table, PreparedTable) else ()


def check_steps(table: Table) -> None:
    """Refuses the first step that is at fault."""
    for step, outcome in zip(steps_of(table), outcomes_of(table), strict=True):
        if outcome.fault:
            raise Refusal(f"In {in_words(step)}: {outcome.fault.message}")


def applied_steps(table: Table) -> tuple[Step, ...]:
    return tuple(each.applied for each in outcomes_of(table) if each.applied)


def is_prepared_by(table: Table, steps: Sequence[Step], marks: Marks) -> bool:
    if not isinstance(table, PreparedTable):
        return not steps
    read = {name for each in applied_steps(table) for name in each.reads}
    return steps == table.steps and marks.among(read) == table.marks.among(read)


def roots_in(table: Table) -> Roots:
    return table.roots if isinstance(table, PreparedTable) else {}


def kin_of(roots: Roots, target: str | None) -> list[str]:
    """The columns that the target is made from, and all that are made from those or from it."""
    own = set(roots.get(target or "", [target or ""]))
    made = [name for name, each in roots.items() if not own.isdisjoint(each)]
    return [name for name in (*sorted(own - roots.keys()), *made) if name != target]


def typed_rows(
    source: Table, columns: Sequence[Column], changed: Collection[str]
) -> Iterator[Sequence[str]]:
    """The rows that are left, with each cell as it was typed unless its column has changed."""
    kept: Ints | None = columns[0].source_rows
    wanted = None if kept is None else iter(kept.tolist())
    decimal = source.reading.decimal or "."
    own = {at: each for at, each in enumerate(columns) if each.name in changed}
    added = [""] * (len(columns) - len(source.columns))
    cells = {at: each.cells() for at, each in own.items() if not each.is_computed}
    values = {at: each.numbers() for at, each in own.items() if each.is_computed}
    row, upcoming = 0, next(wanted, -1) if wanted else 0
    for place, typed in enumerate(source.typed_rows()):
        if place != upcoming:
            continue
        line = [*typed, *added]
        for at, coded in cells.items():
            line[at] = coded.text(row)
        for at, numbers in values.items():
            text = "" if math.isnan(x := numbers.values[row]) else number_text(x, numbers.unit)
            line[at] = text.replace(".", decimal, 1)
        yield line
        row, upcoming = row + 1, next(wanted, -1) if wanted else place + 1
