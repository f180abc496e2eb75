"""A domain turns cells into the data that a likelihood scores, and knows which cells suit it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import figure
from nbcore.likelihoods.domains.word_options import Token, WordOptions
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Notice, Refusal, quoted
from nbcore.tables.column import Column, ColumnType
from nbcore.tables.times import TIME_UNITS, time_text

Points = Floats | Ints
"""Values or codes, in rising order."""


@dataclass(frozen=True, eq=False)
class Entries:
    """A sparse table: in row `rows[i]`, value `codes[i]` occurs `times[i]` times."""

    rows: Ints
    codes: Ints
    times: Floats


@dataclass(frozen=True, eq=False)
class Domain(ABC):
    """Encoded data has a length, and can be indexed by rows. It is all that a family sees."""

    # What each code stands for, where the data are codes.
    texts: Sequence[str] = ()
    # The sign or unit on the training column's numbers.
    unit: str = ""

    # What an empty field of a form says.
    usual_prompt: ClassVar[str]
    is_numeric: ClassVar[bool] = False
    is_measurement: ClassVar[bool] = False
    is_label: ClassVar[bool] = False
    is_text: ClassVar[bool] = False

    @abstractmethod
    def encode(self, *columns: Column) -> Any:
        """A new table's cells: from one column, unless the domain is that of several."""

    def in_full(self, column: Column, data: Any) -> Any:
        """A training column's `data`, with nothing left out by an option. Copies are told by it."""
        return data

    @property
    def prompt(self) -> str:
        return "a time" if self.unit in TIME_UNITS else self.usual_prompt

    @property
    def why_unseen(self) -> str:
        """Why a cell that the likelihood does not know says nothing, to follow “because”."""
        return "training never saw this value"

    def entries(self, data: Any) -> Entries:
        """The codes in each row. This serves data with one code a row, or one below 0 for none."""
        rows = np.flatnonzero(data >= 0)
        return Entries(rows, data[rows], np.ones(len(rows)))

    def missing(self, data: Any) -> Mask:
        """The rows that hold nothing to score."""
        return np.equal(np.bincount(self.entries(data).rows, minlength=len(data)), 0)

    def placed(self, points: Points, data: Any) -> Entries:
        """How much of each point each cell takes. A silent cell takes none."""
        entries = self.entries(data)
        at = np.searchsorted(points, entries.codes)
        listed = np.append(points, np.iinfo(np.int64).max)[at] == entries.codes
        return Entries(entries.rows[listed], at[listed], entries.times[listed])

    def looked_up(self, points: Points, table: Floats, data: Any) -> Floats:
        """Each row's sum in each line of a `table` of shape (lines, points)."""
        entries = self.placed(points, data)
        parts = (line[entries.codes] * entries.times for line in table)
        return np.array([np.bincount(entries.rows, each, len(data)) for each in parts], float)

    def words(self, text: str) -> tuple[list[Token], Any]:
        """The parts of a cell that are evidence one by one: where each is, and all encoded."""
        return [], None

    def nearest(self, values: Floats) -> Floats:
        """The nearest numbers that lie in the domain."""
        return values

    def spelled(self, value: float, digits: int = 3) -> str:
        """A number as the training table would show it."""
        if self.unit in TIME_UNITS:
            return time_text(value, self.unit)
        if self.unit == "%":
            return f"{figure(100 * value, digits)}%"
        return f"{figure(value, digits)} {self.unit}".strip()

    def notices(self, column: Column) -> list[Notice]:
        """On reading a column in this way, where its table has not given them already."""
        return []

    def in_own_unit(
        self, column: Column, spreads: tuple[Floats, Floats] | None
    ) -> tuple[Column, list[Notice]]:
        """A new column on the scale of training, whose classes had these means and variances."""
        if column.type == "time":
            raise Refusal(
                f"{quoted(column.name)} holds times, but the model was trained on plain numbers. "
                "Convert the times first.",
                column=column.name,
            )
        unit = column.numbers().unit if self.unit else ""
        if unit and unit.casefold() != self.unit.casefold():
            raise Refusal(
                f"{quoted(column.name)} is given in {quoted(unit)}, but the model was trained on "
                f"{quoted(self.unit)}. Convert the numbers first.",
                column=column.name,
            )
        return column, []

    def wanted_instead(self, cell: Column) -> str:
        """What must be typed in place of a form's one cell, such as `a number`, if it is unfit."""
        return ""

    def misfit(self, column: Column) -> tuple[str, str] | None:
        """What a whole column holds and what is taken, where they differ. A few slips may pass."""
        return ("numbers", "text") if column.type == "number" else None


class ColumnDomain(Domain):
    """That of one column, from which it is learned."""

    # The types of column for which its families are offered.
    column_types: ClassVar[tuple[ColumnType, ...]]

    @classmethod
    @abstractmethod
    def learn(
        cls, column: Column, rows: TrainingRows, title: str, keep_case: bool, words: WordOptions
    ) -> tuple[Self, Any]:
        """The domain of a training column, and the column encoded. `title` names the family."""
