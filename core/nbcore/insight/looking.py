"""A table's columns as training would mean them, and its rows as training would count them.

Nothing here needs a model or even a target. The values are cheap to make and to compare; what they
work out on first use is not, so ask for that on a worker.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.insight.days import DAYS, day_numbers
from nbcore.insight.parts import MOST_LEVELS, Parting, into_levels, into_ranges
from nbcore.likelihoods.domains.labels import as_labels
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Refusal
from nbcore.model.kinds import Suggestion
from nbcore.model.meanings import as_modelled
from nbcore.model.recipe import IGNORE, Recipe
from nbcore.model.target import classes_among, tick_box_of
from nbcore.model.weights import counted_rows, read_weights
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded
from nbcore.tables.meanings.base import Meaning
from nbcore.tables.meanings.outliers import wild_rows

Nature = Literal["target", "number", "time", "date", "label", "yes/no", "words", "identifier"]

_NAMING_REASONS = (
    *("looks like an identifier", "is mostly unique"),
    *("only numbers the rows", "only names the rows"),
)


@dataclass(frozen=True)
class Treatment:
    """What is made of a column's cells."""

    nature: Nature
    meaning: Meaning | None = None
    # The recipe's lists that name it.
    marks: frozenset[str] = frozenset()

    @classmethod
    def of(cls, column: Column, kind: str, suggestion: Suggestion, marks: frozenset[str]) -> Self:
        """A column that is left out is taken as it would be if it were used."""
        kind = suggestion.kind if kind == IGNORE else kind
        meaning = suggestion.meaning
        if meaning and not meaning.sources == meaning.products == (column.name,):
            meaning = None  # It makes other columns, and leaves this one as it is.
        return cls(_nature(column, kind, suggestion.reason), meaning, marks)


def _nature(column: Column, kind: str, reason: str) -> Nature:
    if kind == IGNORE and reason in _NAMING_REASONS:
        return "identifier"
    if kind != IGNORE and not (domain := FAMILIES[kind].domain).is_numeric:
        return "words" if domain.is_text else "yes/no" if kind == "bernoulli" else "label"
    return "label" if column.type == "text" else column.type


@dataclass(frozen=True)
class Counting:
    """The rows' classes and weights. A target or weights that training would refuse are ignored."""

    size: int
    target: Column | None = None
    is_forced: bool = False
    weights: Column | None = None

    @cached_property
    def row_weights(self) -> Floats | None:
        with suppress(Refusal):
            return None if self.weights is None else read_weights(self.weights)
        return None

    @cached_property
    def truth(self) -> Coded | None:
        """Each row's class."""
        if self.target is not None:
            cases = None if self.row_weights is None else counted_rows(self.row_weights)
            with suppress(Refusal):
                return classes_among(self.target, cases, self.size, self.is_forced)
        return None

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.truth.texts) if self.truth else ()

    def class_named(self, name: str | None) -> int | None:
        """Failing that, of two classes the rarer, which training takes for the positive one."""
        if name in self.classes:
            return self.classes.index(name)
        counts = self.rows.class_counts
        return int(counts[0] >= counts[1]) if len(counts) == 2 else None

    def weight_of(self, rows: Ints) -> float | None:
        return None if self.row_weights is None else float(self.row_weights[rows].sum())

    @cached_property
    def everyone(self) -> TrainingRows:
        """All the rows that weigh anything, as one class."""
        weights, truth = self.row_weights, np.zeros(self.size, np.intp)
        rows = TrainingRows(np.arange(self.size), truth, 1, weights, is_whole_table=True)
        return rows if weights is None or weights.all() else rows.within(np.flatnonzero(weights))

    @cached_property
    def rows(self) -> TrainingRows:
        """Those that have a class; or, with no classes, everyone."""
        if self.truth is None:
            return self.everyone
        codes, count = self.truth.codes, len(self.truth.texts)
        rows = TrainingRows(np.arange(self.size), codes, count, self.row_weights, None, True)
        return rows if codes.min() >= 0 else rows.within(np.flatnonzero(codes >= 0))


@dataclass(frozen=True)
class Look:
    """One column, with all that a look at it rests on."""

    column: Column
    treatment: Treatment
    counting: Counting

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def is_target(self) -> bool:
        return self.treatment.nature == "target"

    @cached_property
    def meant(self) -> Column:
        column, name, marks = self.column, self.name, self.treatment.marks
        if meaning := tick_box_of(column) if self.is_target else self.treatment.meaning:
            (column,) = meaning.make({name: column})
        if not column.is_numeric:
            return column
        recipe = Recipe("", zeros_missing=(name,) * ("zeros_missing" in marks))
        column = as_modelled(column, name, recipe, as_is="as_is" in marks and self.is_measured)
        return column.without(wild_rows(column.numbers())) if "wild_missing" in marks else column

    @property
    def is_measured(self) -> bool:
        """Whether its cells are taken as amounts, or as times."""
        if self.is_target:  # With no classes, it is a column like any other.
            return self.column.is_numeric and self.counting.truth is None
        if self.treatment.nature == "identifier":  # One that counts the rows shows their order.
            return self.column.is_numeric and not self.column.numbers().are_too_long
        return self.column.is_numeric and self.treatment.nature in ("number", "time")

    @cached_property
    def values(self) -> Floats | None:
        """Its numbers or days; None if its cells have no scale."""
        if self.is_measured:
            return self.meant.numbers().values
        return day_numbers(self.meant.labels()) if self.treatment.nature == "date" else None

    @property
    def unit(self) -> str:
        return DAYS if self.treatment.nature == "date" else self.column.unit

    @cached_property
    def labels(self) -> Coded:
        """In no order: sorting a million texts would stall every thread."""
        if self.meant.type != "number" or self.treatment.nature in ("target", "identifier"):
            return self.meant.labels()
        return as_labels(self.meant, slips_are_missing=self.treatment.nature == "yes/no")[0]

    @property
    def missing_rows(self) -> Ints:
        return np.flatnonzero(self.meant.missing() if self.is_measured else self.labels.codes < 0)

    @cached_property
    def wild_rows(self) -> Ints:
        """Those whose cells lie far from all the others, and still count."""
        is_amount = self.is_measured and self.treatment.nature != "identifier"
        return wild_rows(self.meant.numbers()) if is_amount else np.empty(0, np.intp)

    def parted(self, rows: TrainingRows, most_levels: int = MOST_LEVELS) -> Parting:
        """With no classes to compare, ranges of equally many rows would show nothing."""
        if self.values is not None:
            return into_ranges(rows.of(self.values), self.unit, rows, evenly=rows.class_count == 1)
        return into_levels(Coded(rows.of(self.labels.codes), self.labels.texts), rows, most_levels)
