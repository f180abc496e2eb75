"""A table's own column as formulas see it, in training and then in every new table."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.domains.labels import LabelDomain, as_labels
from nbcore.likelihoods.domains.numbers import NumberDomain
from nbcore.messages import Notice
from nbcore.schema import Checked
from nbcore.tables.column import Column, ColumnType
from nbcore.tables.date_values import Order
from nbcore.tables.distinct import few_distinct
from nbcore.tables.labels import Labels, reading_order
from nbcore.tables.meanings.outliers import NoAnswer, codes_beyond

_Number = Annotated[float, Checked(strict=True, ge=-1e150, le=1e150)]
# Only so few levels are kept, and only if they repeat, so that a model file holds no row.
_MOST_LEVELS, _MOST_NUMBERS, _ROWS_A_LEVEL = 50, 10, 2


@dataclass(frozen=True)
class Input:
    """What a model remembers of a column that a formula reads, so that it means the same later."""

    name: str
    type: ColumnType
    unit: str = ""
    # The numbers that stand for a missing cell, and about where the others lay.
    codes: tuple[_Number, ...] = ()
    ends: tuple[_Number, _Number] | None = None
    levels: tuple[str, ...] = ()
    date_order: Order | None = None
    as_is: bool = False

    @classmethod
    def of(cls, column: Column, *, as_is: bool, zeros_missing: bool) -> "Input":
        if not column.is_numeric:
            return cls(column.name, column.type, levels=_levels(column))
        found = None if as_is else NoAnswer.find(column)
        codes = (*(found.values if found else ()), *[0.0] * zeros_missing)
        real = column.without(np.isin(column.numbers().values, codes)) if codes else column
        span = real.numbers().span
        ends = span.rounded() if span.low < span.high else None
        levels = _levels(column)
        return cls(column.name, column.type, column.unit, codes, ends, levels, None, as_is)

    @property
    def domain(self) -> NumberDomain | None:
        return NumberDomain(unit=self.unit) if self.type in ("number", "time") else None

    def read(self, column: Column) -> tuple["Input", Column, list[Notice]]:
        """A new table's column as the training table's was, with any codes that only it has."""
        column = replace(column, name=self.name)
        if (domain := self.domain) is None:
            return self, replace(self._with_own_levels(column), type=self.type), []
        notices = domain.notices(column) if self.type == "number" else []
        column, remarks = domain.in_own_unit(column, self._spreads())
        numbers = replace(column.numbers(), unit=self.unit)
        new = codes_beyond(numbers, *self.ends) if self.ends and not self.as_is else ()
        column = replace(column, type=self.type, numbers=lambda: numbers)
        return replace(self, codes=(*{*self.codes, *new},)), column, [*notices, *remarks]

    def _spreads(self) -> tuple[Floats, Floats] | None:
        """A mean and a variance, by which a percentage or a time on another scale is known."""
        return self.ends and (np.array([sum(self.ends) / 2]), np.zeros(1))

    def _with_own_levels(self, column: Column) -> Column:
        """So that TRUE is the “yes” of training."""
        if not self.levels:
            return column
        labels, known = column.labels(), LabelDomain(self.levels, keep_case=True).encode(column)
        own = np.where(labels.codes < 0, -1, labels.codes + len(self.levels))
        matched = Labels(np.where(known >= 0, known, own), [*self.levels, *labels.texts])
        matched = matched.without_unused()
        return replace(column, labels=lambda: matched)


def _levels(column: Column) -> tuple[str, ...]:
    if column.type == "text":
        is_few = len(column.labels().texts) <= _MOST_LEVELS
    else:
        values = column.numbers().values if column.type == "number" else None
        is_few = values is not None and few_distinct(values, _MOST_NUMBERS) is not None
    if not is_few:
        return ()
    labels = as_labels(column)[0]
    if _ROWS_A_LEVEL * len(labels.texts) > np.count_nonzero(labels.codes >= 0):
        return ()
    return tuple(labels.texts[at] for at in reading_order(labels.texts))
