"""A table's own column as formulas see it, in training and then in every new table."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.domains.labels import LabelDomain, as_labels
from nbcore.likelihoods.domains.numbers import NumberDomain
from nbcore.messages import Notice
from nbcore.preparing.made import number_column, spelled
from nbcore.schema import Checked
from nbcore.tables.column import Column, ColumnType
from nbcore.tables.date_values import Order
from nbcore.tables.distinct import few_distinct
from nbcore.tables.labels import Coded, label_key, reading_order
from nbcore.tables.meanings.base import labelled
from nbcore.tables.meanings.outliers import NoAnswer, codes_beyond
from nbcore.tables.meanings.tick_box import TickBox
from nbcore.tables.yes_no import NO, YES, truth_of

_Number = Annotated[float, Checked(strict=True, ge=-1e150, le=1e150)]
# Only so few levels are kept, and only if they repeat, so that a model file holds no row.
_MOST_LEVELS, _MOST_NUMBERS, _ROWS_A_LEVEL = 50, 10, 2
_FINAL_MARKS = ".,;'\" "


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
    # Of a tick box, its mark; and of codes with leading zeros, their width.
    tick: str = ""
    width: Annotated[int, Checked(ge=0, le=100)] = 0

    @classmethod
    def of(cls, column: Column, *, as_is: bool, zeros_missing: bool) -> "Input":
        if box := None if as_is else _tick_box(column):
            return cls(column.name, "text", levels=(box.tick, NO), tick=box.tick)
        if not column.is_numeric:
            return cls(column.name, column.type, levels=_levels(column))
        found, numbers = None if as_is else NoAnswer.find(column), column.numbers()
        codes = (*(found.values if found else ()), *[0.0] * zeros_missing)
        span = (column.without(np.isin(numbers.values, codes)) if codes else column).numbers().span
        ends = span.rounded() if span.low < span.high else None
        known = cls(column.name, column.type, column.unit, codes, ends, _levels(column))
        return replace(known, as_is=as_is, width=numbers.padded_width)

    @property
    def domain(self) -> NumberDomain | None:
        return NumberDomain(unit=self.unit) if self.type in ("number", "time") else None

    def codes_hidden_from(self, bounds: Floats) -> list[float]:
        """Those that no bound is about. One is if it lies by the code, as in `pdays > 900`.

        So is 0, beside a negative code. But 18 is about ages, even in a table of adults.
        """

        def is_asked_for(code: float) -> bool:
            low, high = self.ends or (code, code)
            halfway = (code + min(max(code, low), high)) / 2
            is_near = (min(code, halfway) <= bounds) & (bounds <= max(code, halfway))
            return bool(is_near.any() or (code < 0 <= low and 0 in bounds))

        return [code for code in self.codes if not is_asked_for(code)]

    def with_ticks(self, column: Column) -> Column:
        """In a tick box, a blank cell is “no”."""
        if not self.tick:
            return column
        labels = TickBox(self.name, self.tick).make({self.name: column})[0].labels()
        texts = [self.tick if text == YES else text for text in labels.texts]
        return labelled(self.name, labels.codes, texts)

    def read(self, column: Column) -> tuple["Input", Column, list[Notice]]:
        """A new table's column as the training table's was, with any codes that only it has."""
        column = self.with_ticks(replace(column, name=self.name))
        if (domain := self.domain) is None:
            return self, replace(self._with_own_levels(column), type=self.type), []
        column = self._as_numbers(column)
        notices = domain.notices(column) if self.type == "number" else []
        column, remarks = domain.in_own_unit(column, self._spreads())
        numbers = replace(column.numbers(), unit=self.unit)
        new = codes_beyond(numbers, *self.ends) if self.ends and not self.as_is else ()
        column = replace(column, type=self.type, numbers=lambda: numbers)
        return replace(self, codes=(*{*self.codes, *new},)), column, [*notices, *remarks]

    def _spreads(self) -> tuple[Floats, Floats] | None:
        """A mean and a variance, by which a percentage or a time on another scale is known."""
        return self.ends and (np.array([sum(self.ends) / 2]), np.zeros(1))

    def _as_numbers(self, column: Column) -> Column:
        """So that TRUE is the 1 of training, and 210 the 00210 that lost its zeros."""
        if self.levels == ("0", "1") and column.type == "text":
            truths = list(map(truth_of, column.labels().texts))
            if None not in truths:
                values = np.array([*truths, np.nan], float)[column.labels().codes]
                return replace(number_column(values), name=self.name)
        numbers = column.numbers() if self.width and column.type == "number" else None
        if numbers is None or numbers.padded_width or len(numbers.strays):
            return column
        plain = spelled(numbers.values)
        labels = replace(plain, texts=[text.zfill(self.width) for text in plain.texts])
        padded = replace(numbers, padded_width=self.width)
        return replace(column, labels=lambda: labels, numbers=lambda: padded)

    def _with_own_levels(self, column: Column) -> Column:
        """So that TRUE is the “yes” of training, and so is “yes.”."""
        if not self.levels:
            return column
        labels, known = column.labels(), LabelDomain(self.levels, keep_case=True).encode(column)
        bare = [label_key(text).strip(_FINAL_MARKS) for text in self.levels]
        places = {key: at for at, key in enumerate(bare) if bare.count(key) == 1}
        keys = (label_key(text).strip(_FINAL_MARKS) for text in labels.texts)
        near = labels.recoded([places.get(key, at) for at, key in enumerate(keys, len(bare))])
        matched = Coded(np.where(known >= 0, known, near), [*self.levels, *labels.texts])
        own = matched.without_unused()
        return replace(column, labels=lambda: own)


def _tick_box(column: Column) -> TickBox | None:
    if column.type == "text":
        return TickBox.find(column) if len(column.labels().texts) == 1 else None
    is_one = column.type == "number" and column.numbers().span.low == column.numbers().span.high
    return TickBox.find(column, surely=True) if is_one else None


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
