"""Labels, encoded as their places in a sorted list."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.formatting import exact
from nbcore.likelihoods.domains.base import Domain
from nbcore.likelihoods.domains.numbers import NumberDomain
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Notice, Refusal, names, quoted
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded, in_order, label_key
from nbcore.tables.numbers import is_number

MISSING = -1
UNKNOWN = -2


def as_labels(column: Column) -> tuple[Coded, bool]:
    """Any column as sorted labels, and whether those are numbers that match by value."""
    by_value = column.type == "number" and not len(column.numbers().strays)
    return in_order(_by_value(column) if by_value else column.labels()), by_value


@dataclass(frozen=True, eq=False)
class LabelDomain(Domain):
    # The labels of a number column match by value, so that 1.0 in a new file is the label 1.
    by_value: bool = False
    keep_case: bool = False

    column_types = ("number", "text", "date")
    prompt = "unknown"
    is_label = True

    @classmethod
    def learn(
        cls, column: Column, rows: TrainingRows, title: str, keep_case: bool
    ) -> tuple[Self, Ints]:
        coded, by_value = as_labels(column)
        cls._check(column.name, Coded(rows.of(coded.codes), coded.texts), rows.class_count, title)
        return cls(coded.texts, column.unit, by_value, keep_case), coded.codes

    def encode(self, *columns: Column) -> Ints:
        (column,) = columns
        known = {label_key(text, self.keep_case): code for code, text in enumerate(self.texts)}
        cells = _by_value(column) if self.by_value else column.cells()
        codes = cells.recoded(
            [known.get(label_key(text, self.keep_case), UNKNOWN) for text in cells.texts]
        )
        if self.by_value:
            codes[column.numbers().strays] = UNKNOWN
        else:
            codes[(codes == UNKNOWN) & (column.labels().codes < 0)] = MISSING
        return codes

    def in_own_unit(
        self, column: Column, spreads: tuple[Floats, Floats] | None
    ) -> tuple[Column, list[Notice]]:
        """Labels that match as text keep their units, and so cannot be mistaken."""
        return super().in_own_unit(column, spreads) if self.by_value else (column, [])

    def misfit(self, column: Column) -> tuple[str, str] | None:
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
