"""What one term makes of one row."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.formatting import how_often, term_note
from nbcore.likelihoods.domains.word_options import Role, is_pair
from nbcore.likelihoods.term import Term
from nbcore.messages import quoted, shortened
from nbcore.tables.column import Column


@dataclass(frozen=True, eq=False)
class Word:
    """A word or a pair at `text[start:end]`. `logs` is None if it says nothing."""

    start: int
    end: int
    word: str
    role: Role
    logs: Floats | None


@dataclass(frozen=True, eq=False)
class WordCount:
    """A word that the model knows `comes` so often in a text, and counts so many `times`."""

    word: str
    comes: int
    times: int
    # Of all those times together.
    logs: Floats

    @property
    def label(self) -> str:
        """Such as `the word “free” 3 times`."""
        times = f" {how_often(self.times)}" if self.times > 1 else ""
        return f"the {'pair' if is_pair(self.word) else 'word'} {quoted(self.word, 24)}{times}"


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
    # The model's measure of how much of the row is known.
    known: Floats | None = None
    # Each column's own cell as it is shown, where the term lists them.
    parts: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, term: Term, cells: Mapping[str, Column], row: Mapping[str, Any], known: Floats | None
    ) -> "Evidence":
        """`cells` are the columns of a table of one row, and `row` has them encoded."""
        if not term.is_in(row):
            nothing = np.zeros(len(term.likelihood.support))
            lacking = "has no such column" if term.is_naive else "lacks its columns"
            return cls(term, "", None, nothing, f"the table {lacking}")
        data = term.cells(row)
        parts = tuple(cells[name].brief(0) for name in term.columns if term.lists_cells)
        value = parts[0] if term.is_naive else _joint_value(term, parts, data)
        silence, words = "", _words(term, value, known)
        if term.likelihood.says_nothing:
            silence = "the column never varied in training"
        elif term.likelihood.unseen(data)[0]:
            silence = term.domain.why_unseen
        elif words and all(each.role == "ignored" for each in words):
            silence = "all its words are ignored"
        elif term.domain.missing(data)[0]:
            silence = "its cell holds nothing usable" if value else "it is missing"
            silence = silence if term.is_naive else "it needs two cells at least"
        logs = term.log_factor(data, known)[:, 0]
        return cls(term, value, data, logs, silence, words, known, parts)

    @property
    def label(self) -> str:
        """Such as `age = 22`."""
        if not self.value.strip():
            return f"{self.term.name} (missing)"
        values = (shortened(" ".join(each.split()), 24) for each in self.parts)
        cells = (f"{name} = {x}" for name, x in zip(self.term.columns, values, strict=False))
        return " with ".join(cells) or f"the {self.term.name}"

    @cached_property
    def word_counts(self) -> list[WordCount]:
        """Each different word that says something, in the order of the text. Pairs come last."""
        comes = Counter(each.word for each in self.words)
        times = Counter(each.word for each in self.words if each.role == "counted")
        logs = {each.word: each.logs for each in self.words if each.logs is not None}
        counts = (WordCount(x, comes[x], times[x], times[x] * once) for x, once in logs.items())
        return [] if self.silence else list(counts)

    @property
    def exponents(self) -> tuple[float, float]:
        """This row's weight, and its share of the correction."""
        tuning = self.term.adjustment
        weight, share = np.ravel(tuning.exponents(self.known)).tolist() if tuning else (1, 1)
        return weight, share

    @property
    def weight(self) -> float | None:
        """In a tuned model, where the cell says something."""
        return self.exponents[0] if self.term.adjustment and not self.silence else None

    @property
    def heading(self) -> str:
        """The label and any note, for a place that has only one line."""
        note = term_note(self.weight, not self.term.is_naive)
        return ", ".join(filter(None, (self.label, note)))


def _joint_value(term: Term, parts: tuple[str, ...], data: Floats) -> str:
    if term.domain.missing(data)[0]:
        return ""
    if parts:
        return ", ".join(parts)
    count, width = np.count_nonzero(~np.isnan(data)), len(term.columns)
    return f"all {width}" if count == width else f"{count} of {width}"


def _words(term: Term, text: str, known: Floats | None) -> tuple[Word, ...]:
    tokens, data = term.domain.words(text)
    if not tokens:
        return ()
    found = zip(tokens, term.log_factor(data, known).T, term.likelihood.unseen(data), strict=True)
    return tuple(
        Word(*token, logs if token.role == "counted" and not is_unseen else None)
        for token, logs, is_unseen in found
    )
