"""Measurements and counts, encoded as floats with NaN for a missing cell."""

from typing import ClassVar, Self

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import exact
from nbcore.likelihoods.domains.base import ColumnDomain, Points
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Notice, Refusal, quoted
from nbcore.tables.column import Column, ColumnType
from nbcore.tables.time_column import as_times, in_unit_of_time
from nbcore.tables.times import TIME_UNITS

# With a percent sign on one side only, numbers so many times off are on the other scale.
_OTHER_SCALE = 10


class NumberDomain(ColumnDomain):
    column_types: ClassVar[tuple[ColumnType, ...]] = ("number", "time")
    usual_prompt = "a number"
    is_numeric = is_measurement = True

    @classmethod
    def learn(
        cls, column: Column, rows: TrainingRows, title: str, keep_case: bool, words: WordOptions
    ) -> tuple[Self, Floats]:
        if not column.is_numeric and len(odd := _text_rows(column, column.numbers().limits)):
            row = odd.min()
            raise Refusal(
                f"{quoted(column.name)} cannot be {title}: it holds text, such as "
                f"{quoted(column.cells().text(row))} in row {column.row_number(row):,}. Make it "
                "categorical."
            )
        cls._check(column, "Make it Gaussian, or mend the cell.")
        return cls(unit=column.numbers().unit), column.numbers().values

    def encode(self, *columns: Column) -> Floats:
        self._check(columns[0], "Mend the cell, or leave it empty.")
        return columns[0].numbers().values

    def missing(self, data: Floats) -> Mask:
        return np.isnan(data)

    def looked_up(self, points: Points, table: Floats, data: Floats) -> Floats:
        """A value is shared between the two points around it, the nearer one taking more."""
        is_missing = np.isnan(data)
        held = np.where(is_missing, points[0], data.clip(points[0], points[-1]))
        lower = np.searchsorted(points[1:-1], held)
        share = (held - points[lower]) / (points[lower + 1] - points[lower])
        sums: Floats = (table[:, 1:] - table[:, :-1]).take(lower, axis=1)
        sums *= share
        sums += table.take(lower, axis=1)
        sums[:, is_missing] = 0
        return sums

    def notices(self, column: Column) -> list[Notice]:
        return [] if column.is_numeric else column.with_subject(column.numbers().remarks)

    def in_own_unit(
        self, column: Column, spreads: tuple[Floats, Floats] | None
    ) -> tuple[Column, list[Notice]]:
        """With a percent sign on one side only, 12 and 0.12 can mean the same: take the nearer."""
        if self.unit in TIME_UNITS:
            return as_times(column, self.unit, spreads and _usual_size(spreads))
        if column.type == "time" and (converted := in_unit_of_time(column, self.unit)):
            return converted, []
        super().in_own_unit(column, spreads)
        numbers, had_percent = column.numbers(), self.unit == "%"
        if had_percent == (numbers.unit == "%") or spreads is None:
            return column, []
        sizes = np.abs(numbers.values)
        if not np.any(sizes > 0):
            return column, []
        size, usual = np.median(sizes[sizes > 0]), _usual_size(spreads)
        if had_percent:
            rescaled, values = size > _OTHER_SCALE * usual, numbers.values / 100
            reading = f"12 is read as {'12%' if rescaled else '1200%, and 0.12 as 12%'}"
        else:
            rescaled, values = size * _OTHER_SCALE < usual, numbers.values * 100
            reading = f"12% is read as {12 if rescaled else 0.12}"
        side = "the training table" if had_percent else "this table"
        notice = Notice(f"In {quoted(column.name)}, only {side} has percent signs: {reading}.")
        return column.with_values(values) if rescaled else column, [notice]

    def wanted_instead(self, cell: Column) -> str:
        if self.unit in TIME_UNITS:
            is_unfit = len(as_times(cell, self.unit)[0].numbers().strays)
            return "a time, such as 9:30" if is_unfit else ""
        is_time = cell.type == "time" and not in_unit_of_time(cell, self.unit)
        return "a number" if is_time or len(cell.numbers().strays) else ""

    def misfit(self, column: Column) -> tuple[str, str] | None:
        holds = "text" if column.type == "text" else f"{column.type}s"
        if self.unit in TIME_UNITS:
            return (holds, "times") if len(_text_rows(as_times(column, self.unit)[0])) else None
        return (holds, "numbers") if column.type == "time" or len(_text_rows(column)) else None

    @staticmethod
    def _check(column: Column, cure: str) -> None:
        """Refuses a number that lies outside the domain."""


class CountDomain(NumberDomain):
    column_types = ("number",)
    usual_prompt = "a count"
    is_measurement = False

    def nearest(self, values: Floats) -> Floats:
        return np.maximum(values.round(), 0)

    def in_own_unit(
        self, column: Column, spreads: tuple[Floats, Floats] | None
    ) -> tuple[Column, list[Notice]]:
        """A count is never a percentage, so it is not rescaled."""
        return super().in_own_unit(column, None)

    def wanted_instead(self, cell: Column) -> str:
        is_unfit = super().wanted_instead(cell) or len(_no_counts(cell))
        return "a count (0, 1, 2, …)" if is_unfit else ""

    @staticmethod
    def _check(column: Column, cure: str) -> None:
        if len(wrong := _no_counts(column)):
            value = column.numbers().values[wrong[0]]
            raise Refusal(
                f"{quoted(column.name)} is modelled as Poisson counts, but row "
                f"{column.row_number(wrong[0]):,} holds {exact(value)}, and a count cannot be "
                f"{'negative' if value < 0 else 'a fraction'}. {cure}"
            )


def _text_rows(column: Column, bands: Ints | None = None) -> Ints:
    """The rows that hold no numbers, if those are most of the filled ones."""
    numbers = column.numbers()
    odd = numbers.strays if bands is None else np.append(numbers.strays, bands)
    filled = np.count_nonzero(~np.isnan(numbers.values)) + len(numbers.strays)
    return odd if 2 * len(odd) > filled else odd[:0]


def _usual_size(spreads: tuple[Floats, Floats]) -> float:
    return float(np.sqrt(np.mean(spreads[0] ** 2 + spreads[1])))


def _no_counts(column: Column) -> Ints:
    values = column.numbers().values
    return np.flatnonzero((values < 0) | (values > np.floor(values)))
