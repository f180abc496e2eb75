"""Times of day that run past midnight, as bedtimes do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from nbcore.messages import quoted
from nbcore.tables.column import Column
from nbcore.tables.meanings.base import Meaning
from nbcore.tables.times import MINUTES, SHORT, time_text

# In hours: the least gap in the day, and the most across midnight.
_LEAST_BREAK, _MOST_AT_MIDNIGHT = 6, 2


@dataclass(frozen=True)
class PastMidnight(Meaning):
    # The hour before which a time belongs to the night before.
    day_starts: float
    rule: Literal["past midnight"] = "past midnight"

    heading = "Times that run past midnight count on from 24:00, so that 0:30 follows 23:30"

    @classmethod
    def find(cls, column: Column) -> "PastMidnight | None":
        numbers = column.numbers()
        low, high, _ = numbers.span
        if numbers.unit == MINUTES or low < 0 or not 0 <= low + 24 - high <= _MOST_AT_MIDNIGHT:
            return None
        hours = np.unique(numbers.values[~np.isnan(numbers.values)])
        at = int(np.diff(hours).argmax())
        before, after = hours[at : at + 2].tolist()
        is_break = after - before >= _LEAST_BREAK and high <= 24
        return cls(column.name, round((before + after) / 2)) if is_break else None

    @property
    def note(self) -> str:
        return "times past midnight"

    def make(self, columns: Mapping[str, Column]) -> Sequence[Column]:
        hours = columns[self.name].numbers().values
        return [
            columns[self.name].with_values(np.where(hours < self.day_starts, hours + 24, hours))
        ]

    def described(self, columns: Mapping[str, Column]) -> str:
        return f"{quoted(self.name)} (until {time_text(self.day_starts, SHORT)})"

    def suits(self, kind: str) -> bool:
        return kind != "categorical"
