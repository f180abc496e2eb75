"""A share for each label within each class. Bernoulli is the case of two labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import exact
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.counts import CountsLearner, Entries, SmoothedCounts
from nbcore.messages import Notice, Refusal, names, quoted
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded, in_order, label_key

MISSING = -1
UNKNOWN = -2


@dataclass(frozen=True)
class Levels:
    texts: Sequence[str]
    # The levels of a number column match by value, so that 1.0 in a new file is the level 1.
    by_value: bool
    keep_case: bool


class Categorical:
    kind: Kind = "categorical"

    def __init__(self, levels: Levels, counts: Floats, smoothing: float) -> None:
        self.levels = levels
        self.table = SmoothedCounts(counts, smoothing)
        self.borrowed: Mask = self.table.borrowed
        self.says_nothing = self.table.says_nothing
        # Two columns of zeros at the end are where the codes MISSING and UNKNOWN point.
        self._logs = np.pad(self.table.logs, ((0, 0), (0, 2)))

    @classmethod
    def learner(cls, column: Column, labelled: Labelled) -> CountsLearner[Ints]:
        by_value = column.type == "number" and not len(column.numbers().strays)
        coded = _by_value(column) if by_value else column.labels()
        cls._check(column, coded, labelled)
        coded = in_order(coded)
        levels = Levels(coded.texts, by_value, labelled.keep_case)
        return CountsLearner(
            coded.codes[labelled.rows],
            labelled,
            len(levels.texts),
            _entries,
            lambda counts: cls(levels, counts, labelled.smoothing),
        )

    @classmethod
    def _check(cls, column: Column, coded: Coded, labelled: Labelled) -> None:
        if len(coded.texts) * labelled.class_count > limits.COUNTS:
            raise Refusal(
                f"{quoted(column.name)} has {len(coded.texts):,} different values, and values × "
                f"classes may be at most {limits.COUNTS:,}. Leave the column out."
            )

    @classmethod
    def from_json(cls, stored: Stored) -> Self:
        texts = stored.texts("levels")
        levels = Levels(texts, stored.fields["by_value"] is True, stored.keep_case)
        return cls(levels, stored.counts("counts", len(texts)), stored.smoothing)

    def to_json(self) -> dict[str, Any]:
        return {
            "by_value": self.levels.by_value,
            **self.table.seen_json("levels", self.levels.texts),
        }

    def encode(self, column: Column) -> tuple[Ints, list[Notice]]:
        keep_case = self.levels.keep_case
        known = {label_key(text, keep_case): code for code, text in enumerate(self.levels.texts)}
        cells = _by_value(column) if self.levels.by_value else column.cells()
        codes = cells.recoded(
            [known.get(label_key(text, keep_case), UNKNOWN) for text in cells.texts]
        )
        if self.levels.by_value:
            codes[column.numbers().strays] = UNKNOWN
        else:
            codes[(codes == UNKNOWN) & (column.labels().codes < 0)] = MISSING
        return codes, []

    def score(self, data: Ints) -> Floats:
        return self._logs[:, data]

    def unseen(self, data: Ints) -> Mask:
        return np.append(~self.table.seen, [True, False])[data]

    def parameters(self) -> Mapping[str, Floats]:
        shares = {
            f"P({self.levels.texts[code]})": np.exp(self.table.logs[:, code])
            for code in np.flatnonzero(self.table.seen)[: limits.LEVELS_LISTED]
        }
        return {"values": self.table.counts.sum(axis=1), **shares}


class Bernoulli(Categorical):
    kind: Kind = "bernoulli"

    @classmethod
    def _check(cls, column: Column, coded: Coded, labelled: Labelled) -> None:
        if len(coded.texts) > 2:
            raise Refusal(
                f"{quoted(column.name)} cannot be Bernoulli, which takes two values: it has "
                f"{names(coded.texts, 4)}. Make it categorical."
            )


def _by_value(column: Column) -> Coded:
    codes, values = pd.factorize(column.numbers().values + 0.0)
    return Coded(codes, [exact(value) for value in values.tolist()])


def _entries(codes: Ints) -> Entries:
    rows = np.flatnonzero(codes >= 0)
    return Entries(rows, codes[rows], np.ones(len(rows)))
