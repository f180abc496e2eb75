"""A survey's column that holds one mark where a box was ticked, and is blank where it was not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from nbcore.arrays import Mask
from nbcore.messages import quoted
from nbcore.tables.column import Column
from nbcore.tables.labels import label_key
from nbcore.tables.meanings.base import Meaning, labelled
from nbcore.tables.numbers import any_number
from nbcore.tables.yes_no import NO, YES, truth_of

_TICKS = {"x", "×", "✓", "✔", "✔\ufe0f", "✅", "☑", "√", "checked", "selected", "ticked", "on"}
_BLANKS = {"unchecked", "unselected", "not selected", "unticked", "off", "☐"}
# Any other text is a tick if it repeats, and at least this share of the cells is blank. With fewer
# it is likelier a constant that someone failed to fill in.
_LEAST_TICKS, _LEAST_BLANK = 3, 0.15
# Some exports give an option's number for its text.
_MOST_OPTIONS = 50


@dataclass(frozen=True)
class TickBox(Meaning):
    tick: str
    rule: Literal["tick box"] = "tick box"

    heading = "Taken for tick boxes, in which a blank cell means “no”"

    @classmethod
    def find(cls, column: Column, *, surely: bool = False) -> "TickBox | None":
        """`column` has one value. To be `surely` one, that must read as a tick."""
        if column.type not in ("text", "number") or not column.missing().any():
            return None
        labels, blanks = column.labels(), np.count_nonzero(_blank(column))
        if not labels.texts or not blanks or len(set(map(_key, labels.texts))) > 1:
            return None
        tick, number = labels.texts[0], any_number(labels.texts[0])
        is_named = number is None and label_key(column.name).strip("])").endswith(label_key(tick))
        if truth_of(tick) or label_key(tick) in _TICKS or is_named:
            return cls(column.name, tick)
        is_option = truth_of(tick) is None and (number is None or number in range(_MOST_OPTIONS))
        is_likely = labels.counts().sum() >= _LEAST_TICKS and blanks >= _LEAST_BLANK * len(
            labels.codes
        )
        return cls(column.name, tick) if is_option and is_likely and not surely else None

    @property
    def note(self) -> str:
        return "blank is no"

    def make(self, columns: Mapping[str, Column]) -> Sequence[Column]:
        """Any other text stays as it is, so that it shows as a value that training never saw."""
        column = columns[self.name]
        labels = column.labels()
        truths = map(self._truth, labels.texts)
        codes = labels.recoded(
            [at if truth is None else truth for at, truth in enumerate(truths, 2)]
        )
        codes[_blank(column)] = 0
        return [labelled(self.name, codes, [NO, YES, *labels.texts])]

    def described(self, columns: Mapping[str, Column]) -> str:
        return quoted(self.name)

    def suits(self, kind: str) -> bool:
        return kind in ("bernoulli", "categorical")

    def _truth(self, text: str) -> bool | None:
        if label_key(text) in _BLANKS:
            return False
        return _key(text) == _key(self.tick) or label_key(text) in _TICKS or truth_of(text)


def _key(text: str) -> float | str:
    number = any_number(text)
    return label_key(text) if number is None else number


def _blank(column: Column) -> Mask:
    """A word such as NA is a missing cell still."""
    cells = column.cells()
    return np.array([*(not text.strip() for text in cells.texts), True])[cells.codes]
