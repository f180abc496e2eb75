"""Labels, encoded as their places in a sorted list."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import exact
from nbcore.likelihoods.domains.base import ColumnDomain, Points
from nbcore.likelihoods.domains.numbers import NumberDomain
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Notice, Refusal, names, quoted
from nbcore.tables.codes import is_too_long
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded, in_order, label_key
from nbcore.tables.numbers import any_number, is_number
from nbcore.tables.times import TIME_UNITS, read_times
from nbcore.tables.yes_no import yes_no_matches

MISSING = -1
UNKNOWN = -2


def as_labels(column: Column, *, slips_are_missing: bool = False) -> tuple[Coded, bool]:
    """Any column as sorted labels, and whether those are numbers that match by value."""
    if column.type != "number":
        return in_order(column.labels()), False
    numbers = column.numbers()
    if len(numbers.limits) or (len(numbers.strays) and not slips_are_missing):
        return in_order(column.labels()), False
    if not numbers.is_spelled:
        return in_order(_by_value(column)), True
    labels = column.labels()
    return in_order(Coded(np.where(column.missing(), -1, labels.codes), labels.texts)), True


@dataclass(frozen=True, eq=False)
class LabelDomain(ColumnDomain):
    # The labels of a number column match by value, so that 1.0 in a new file is the label 1.
    by_value: bool = False
    keep_case: bool = False

    column_types = ("number", "time", "text", "date")
    usual_prompt = "unknown"
    is_label = True

    @classmethod
    def learn(
        cls, column: Column, rows: TrainingRows, title: str, keep_case: bool, words: WordOptions
    ) -> tuple[Self, Ints]:
        coded, by_value = as_labels(column, slips_are_missing=cls is BinaryDomain)
        cls._check(column.name, Coded(rows.of(coded.codes), coded.texts), rows.class_count, title)
        return cls(coded.texts, column.unit, by_value, keep_case), coded.codes

    def encode(self, *columns: Column) -> Ints:
        (column,) = columns
        if not self.by_value:
            codes = self._by_text(column.cells())
            codes[(codes == UNKNOWN) & (column.labels().codes < 0)] = MISSING
            return codes
        numbers, values = column.numbers(), _by_value(column)
        codes = values.recoded([self._code_of_value.get(text, UNKNOWN) for text in values.texts])
        codes[numbers.strays] = codes[numbers.limits] = UNKNOWN
        if len(numbers.strays) or self._has_codes:
            spelled = self._by_text(column.cells())
            is_found = (spelled >= 0) & (codes != MISSING)
            codes[is_found] = spelled[is_found]
        return codes

    def missing(self, data: Ints) -> Mask:
        return data < 0

    def looked_up(self, points: Points, table: Floats, data: Ints) -> Floats:
        at = np.searchsorted(points, data)
        at[np.append(points, MISSING)[at] != data] = len(points)
        return np.hstack([table, np.zeros((len(table), 1))]).take(at, axis=1)

    def _by_text(self, cells: Coded) -> Ints:
        known = {self._key(text): code for code, text in enumerate(self.texts)}
        counts = zip(cells.texts, cells.counts().tolist(), strict=True)
        strangers = {text: count for text, count in counts if self._key(text) not in known}
        others = yes_no_matches(strangers, self.texts)
        if self.unit in TIME_UNITS:  # So that 8:00 is 08:00:00.
            own, new = (read_times([*each]).values.round(9) for each in (self.texts, strangers))
            codes = {time: code for code, time in enumerate(own.tolist())}
            others = {
                t: codes[x] for t, x in zip(strangers, new.tolist(), strict=True) if x in codes
            }
        return cells.recoded([known.get(self._key(t), others.get(t, UNKNOWN)) for t in cells.texts])

    def _key(self, text: str) -> str:
        return label_key(text, self.keep_case)

    @cached_property
    def _has_codes(self) -> bool:
        """Whether some labels are more than their values, as 007 and 17 digits are."""
        return any(self._code_of_value.get(text) != at for at, text in enumerate(self.texts))

    @cached_property
    def _code_of_value(self) -> dict[str, int]:
        """So 210 is the code 00210 that lost its zeros, unless training had both."""
        codes: dict[str, int] = {}
        for code, text in enumerate(self.texts):
            if not is_too_long(text) and (number := any_number(text)) is not None:
                codes[exact(number)] = UNKNOWN if exact(number) in codes else code
        return codes

    def in_own_unit(
        self, column: Column, spreads: tuple[Floats, Floats] | None
    ) -> tuple[Column, list[Notice]]:
        """Labels that match as text keep their units, and so cannot be mistaken."""
        return super().in_own_unit(column, spreads) if self.by_value else (column, [])

    def misfit(self, column: Column) -> tuple[str, str] | None:
        if np.all(self.encode(column) != UNKNOWN):
            return None
        if self.by_value:
            return NumberDomain().misfit(column)
        return None if any(map(is_number, self.texts)) else super().misfit(column)

    @staticmethod
    def _check(name: str, coded: Coded, class_count: int, title: str) -> None:
        if len(coded.texts) * class_count > limits.COUNTS:
            raise Refusal(
                f"{quoted(name)} has {len(coded.texts):,} different values, and values × "
                f"classes may be at most {limits.COUNTS:,}. Leave the column out."
            )


class BinaryDomain(LabelDomain):
    @staticmethod
    def _check(name: str, coded: Coded, class_count: int, title: str) -> None:
        LabelDomain._check(name, coded, class_count, title)
        if len(coded.texts) > 2 and len(used := np.flatnonzero(coded.counts())) > 2:
            raise Refusal(
                f"{quoted(name)} cannot be {title}, which takes two values: it has "
                f"{names((coded.texts[code] for code in used.tolist()), 4)}. Make it categorical."
            )


def _by_value(column: Column) -> Coded:
    codes, values = pd.factorize(column.numbers().values + 0.0)
    return Coded(codes, [exact(value) for value in values.tolist()])
