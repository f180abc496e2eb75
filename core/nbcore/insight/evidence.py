"""What one term makes of one row."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.formatting import weight_note
from nbcore.likelihoods.term import Term
from nbcore.messages import shortened
from nbcore.tables.column import Column


@dataclass(frozen=True, eq=False)
class Word:
    """A word at `text[start:end]`. `logs` is None if training never saw it."""

    start: int
    end: int
    word: str
    logs: Floats | None


@dataclass(frozen=True, eq=False)
class Evidence:
    term: Term
    # The cell as it is shown, or nothing if it is missing; and encoded.
    value: str
    data: Any
    # The term's log-factor for each class.
    logs: Floats
    # Why the cell says nothing, as words that follow “because”; else empty.
    silence: str
    words: tuple[Word, ...] = ()

    @classmethod
    def of(cls, term: Term, columns: Mapping[str, Column], row: int) -> "Evidence":
        if not columns.keys() >= set(term.columns):
            nothing = np.zeros(len(term.likelihood.support))
            return cls(term, "", None, nothing, "the table has no such column")
        cells = {name: columns[name].take(np.array([row])) for name in term.columns}
        value, data = ", ".join(cell.shown(0) for cell in cells.values()), term.encode(cells)
        silence = ""
        if term.likelihood.says_nothing:
            silence = "the column never varied in training"
        elif term.likelihood.unseen(data)[0]:
            silence = "training never saw this value"
        elif term.domain.missing(data)[0]:
            silence = "its cell holds nothing usable" if value else "it is missing"
        return cls(term, value, data, term.log_factor(data)[:, 0], silence, _words(term, value))

    @property
    def label(self) -> str:
        """Such as `age = 22`."""
        value = shortened(" ".join(self.value.split()), 24)
        return f"{self.term.name} = {value}" if value else f"{self.term.name} (missing)"

    @property
    def weight(self) -> float | None:
        """In a tuned model, where the cell says something."""
        return self.term.adjustment.weight if self.term.adjustment and not self.silence else None

    @property
    def heading(self) -> str:
        """The label and any weight, for a place that has only one line."""
        return ", ".join(filter(None, (self.label, weight_note(self.weight))))


def _words(term: Term, text: str) -> tuple[Word, ...]:
    spans, data = term.domain.words(text)
    if not spans:
        return ()
    found = zip(spans, term.log_factor(data).T, term.likelihood.unseen(data), strict=True)
    return tuple(Word(*span, None if is_unseen else logs) for span, logs, is_unseen in found)
