"""What there is to choose from when a step is made. None of it looks at the classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.formatting import exact
from nbcore.preparing.applying import as_meant
from nbcore.preparing.pointed import Literal
from nbcore.preparing.prepared import Marks
from nbcore.preparing.values import texts_of
from nbcore.tables.column import Column
from nbcore.tables.distinct import few_distinct
from nbcore.tables.labels import Coded, in_order, reading_order
from nbcore.tables.numbers import PLAIN
from nbcore.tables.table import Table

MOST_LEVELS = 1_000
_FEW_NUMBERS = 30


@dataclass(frozen=True, eq=False)
class Levels:
    """A column's commonest values, in the order in which people would list them."""

    column: Column
    texts: list[str]
    counts: list[int]
    # Of all its different values, and of its missing cells.
    different: int
    missing: int

    @classmethod
    def of(cls, column: Column) -> "Levels":
        is_measured = (
            column.type == "number" and few_distinct(column.numbers().values, MOST_LEVELS) is None
        )
        texts, counts = _commonest_numbers(column) if is_measured else _every_level(column)
        kept = np.argsort(-counts[: len(texts)], kind="stable")[:MOST_LEVELS]
        kept = kept[counts[kept] > 0]
        ordered = in_order(Coded(np.arange(len(kept)), [texts[at] for at in kept.tolist()]))
        order = reading_order(ordered.texts)
        sizes = counts[kept[np.argsort(ordered.codes)]][order].tolist()
        missing = len(column.missing()) - int(counts.sum())
        different = int(np.count_nonzero(counts))
        return cls(column, [ordered.texts[at] for at in order], sizes, different, missing)

    @classmethod
    def meant(cls, table: Table, name: str, marks: Marks) -> "Levels":
        """With a code for “no answer” missing, as a formula has it."""
        return cls.of(as_meant(table, name, marks))

    @property
    def are_labels(self) -> bool:
        """Whether they are few enough to pick from, and no measurements or dates."""
        most = {"text": MOST_LEVELS, "number": _FEW_NUMBERS}.get(self.column.type, 0)
        return self.different <= most

    def literal(self, text: str) -> Literal:
        """How a formula names one of them, or a value that was typed."""
        numbers = self.column.numbers() if self.column.type == "number" else None
        is_spelled = numbers is None or numbers.padded_width or numbers.are_too_long
        return text if is_spelled or not PLAIN["."].fullmatch(text) else float(text)

    def common(self, least: int) -> list[str]:
        return [text for text, count in zip(self.texts, self.counts, strict=True) if count >= least]


def known_values(column: Column) -> tuple[Floats, Ints]:
    """Of a column of numbers: each different one in order, and how often it comes."""
    values = column.numbers().values
    return np.unique(values[~np.isnan(values)], return_counts=True)


def _every_level(column: Column) -> tuple[Sequence[str], Ints]:
    coded = texts_of(column)
    return coded.texts, coded.counts()


def _commonest_numbers(column: Column) -> tuple[Sequence[str], Ints]:
    """All the counts, the largest first; but only the first texts, since a million take seconds."""
    values, counts = known_values(column)
    order = np.argsort(-counts, kind="stable")
    return list(map(exact, values[order[:MOST_LEVELS]].tolist())), counts[order]
