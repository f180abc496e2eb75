"""A column's values, to choose from when a step is made. None of it looks at the classes."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.formatting import exact
from nbcore.messages import Refusal, quoted
from nbcore.preparing.applying import as_meant
from nbcore.preparing.made import number_text
from nbcore.preparing.pointed import KNOWN, Condition, Constant
from nbcore.preparing.prepared import Marks
from nbcore.preparing.values import texts_of
from nbcore.tables.column import Column
from nbcore.tables.decimal_mark import OTHER_MARK
from nbcore.tables.distinct import few_distinct
from nbcore.tables.labels import listing_order
from nbcore.tables.meanings.base import labelled
from nbcore.tables.numbers import PLAIN, Number, read_number
from nbcore.tables.table import Table
from nbcore.tables.time_column import as_times
from nbcore.tables.times import TIME_UNITS

MOST_LEVELS, _AT_A_GLANCE = 1_000, 7
_FEW_NUMBERS, _ROWS_FOR_CUTS = 12, 100_000


@dataclass(frozen=True, eq=False)
class Levels:
    """A column's commonest values, in the order in which people would list them."""

    column: Column
    texts: list[str]
    counts: list[int]
    # Of all its different values, and of its missing cells.
    different: int
    missing: int
    # Of numbers: some of them in order, and the rows that each stands for.
    spread: tuple[Floats, Floats]

    @classmethod
    def of(cls, column: Column) -> "Levels":
        is_measured = (
            column.type == "number" and few_distinct(column.numbers().values, MOST_LEVELS) is None
        )
        texts, counts = _commonest_numbers(column) if is_measured else _every_level(column)
        kept = np.argsort(-counts[: len(texts)], kind="stable")[:MOST_LEVELS]
        kept = kept[counts[kept] > 0]
        kept = kept[listing_order([texts[at] for at in kept.tolist()])]
        listed, sizes = [texts[at] for at in kept.tolist()], counts[kept].tolist()
        missing = len(column.missing()) - int(counts.sum())
        different = int(np.count_nonzero(counts))
        return cls(column, listed, sizes, different, missing, _spread(column))

    @classmethod
    def meant(cls, table: Table, name: str, marks: Marks) -> "Levels":
        """With a code for “no answer” missing, as a formula has it."""
        return cls.of(as_meant(table, name, marks))

    @property
    def are_labels(self) -> bool:
        """Whether they are few enough to pick from, and no measurements or dates."""
        most = {"text": MOST_LEVELS, "number": _FEW_NUMBERS}.get(self.column.type, 0)
        return self.different <= most

    @property
    def listed(self) -> Ints:
        """Their places: in their own order if they are few, or else the commonest first."""
        is_few = len(self.texts) <= _AT_A_GLANCE or self.texts[0].startswith("under ")
        return (
            np.arange(len(self.texts))
            if is_few
            else np.argsort(-np.array(self.counts), kind="stable")
        )

    def literal(self, text: str) -> Constant:
        """How a formula names one of them, or a value that was typed."""
        numbers = self.column.numbers() if self.column.type == "number" else None
        is_spelled = numbers is None or numbers.is_spelled
        plain = text.replace(",", ".") if numbers and numbers.decimal == "," else text
        return text if is_spelled or not PLAIN["."].fullmatch(plain) else float(plain)

    def typed(self, value: Constant) -> str:
        """As it would be typed in a field."""
        if isinstance(value, str):
            return value
        text = number_text(value, "%" * (self.column.unit == "%"))
        mark = self.column.numbers().decimal if self.column.type == "number" else None
        return text.replace(".", mark or ".")

    def number(self, text: str) -> float:
        """One that was typed, in the column's own unit."""
        unit = self.column.unit
        if unit in TIME_UNITS and ":" in text:
            cell = labelled("", np.zeros(1, np.int32), [text])
            value = float(as_times(cell, unit)[0].numbers().values[0])
        else:
            mark = self.column.numbers().decimal or "."
            found = read_number(text, mark) or read_number(text, OTHER_MARK[mark]) or Number(np.nan)
            value = found.value / 100 if "%" in (unit, found.unit) else found.value
        if not abs(value) <= limits.MAGNITUDE:
            raise Refusal(f"{quoted(text, 24)} is no number. Type one such as 18, or 2.5.")
        return value

    def numbers(self, text: str) -> tuple[float, ...]:
        """Several, with semicolons, spaces or commas between them."""
        has_decimal_comma = ";" in text or self.column.numbers().decimal == ","
        words = [word for each in re.split(r"[\s;]", text) if (word := each.strip(","))]
        for word in words:
            if "," in word and (not has_decimal_comma or word.count(",") > 1):
                raise Refusal(
                    f"{quoted(word, 24)} could be one number or several. Write several as "
                    "18, 65, and one as 2.5 or 1500."
                )
        return tuple(map(self.number, words))

    def keeping(self, places: Collection[int], *, keeps_missing: bool) -> Condition:
        """The shorter way to say so: by the levels that stay, or by those that go."""
        literals = list(map(self.literal, self.texts))
        kept = tuple(each for at, each in enumerate(literals) if at in places)
        gone = tuple(each for at, each in enumerate(literals) if at not in places)
        if not gone:
            return Condition(self.column.name, KNOWN)
        test, values = ("=", kept) if len(kept) <= len(gone) else ("!=", gone)
        return Condition(self.column.name, test, values, keeps_missing)

    def common(self, least: int) -> list[str]:
        return [text for text, count in zip(self.texts, self.counts, strict=True) if count >= least]


def _spread(column: Column) -> tuple[Floats, Floats]:
    values = column.numbers().values if column.is_numeric else np.empty(0)
    distinct, counts = _known(values[:: len(values) // _ROWS_FOR_CUTS + 1])
    return distinct, counts.astype(float)


def _known(values: Floats) -> tuple[Floats, Ints]:
    return np.unique(values[~np.isnan(values)], return_counts=True)


def _every_level(column: Column) -> tuple[Sequence[str], Ints]:
    coded = texts_of(column)
    return coded.texts, coded.counts()


def _commonest_numbers(column: Column) -> tuple[Sequence[str], Ints]:
    """All the counts, the largest first; but only the first texts, since a million take seconds."""
    values, counts = _known(column.numbers().values)
    order = np.argsort(-counts, kind="stable")
    return list(map(exact, values[order[:MOST_LEVELS]].tolist())), counts[order]
