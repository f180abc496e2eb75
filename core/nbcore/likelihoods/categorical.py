"""A share for each label within each class. Bernoulli is the case of two labels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import exact
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.counts import Entries, SmoothedCounts, count_lone_rows, left_out_scores
from nbcore.likelihoods.held_out import HeldOut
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
        self.levels, self.smoothing = levels, smoothing
        self.table = SmoothedCounts(counts, smoothing)
        self.borrowed: Mask = self.table.borrowed
        self.says_nothing = self.table.says_nothing
        # Two columns of zeros at the end are where the codes MISSING and UNKNOWN point.
        self._logs = np.pad(self.table.logs, ((0, 0), (0, 2)))

    @classmethod
    def learner(cls, column: Column, labelled: Labelled) -> "_Learner":
        by_value = column.type == "number" and not len(column.numbers().strays)
        coded = _by_value(column) if by_value else column.labels()
        cls._check(column, coded, labelled)
        coded = in_order(coded)
        levels = Levels(coded.texts, by_value, labelled.keep_case)
        return _Learner(coded.codes[labelled.rows], labelled, levels, cls)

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
        seen = np.flatnonzero(self.table.seen)
        return {
            "by_value": self.levels.by_value,
            "levels": [self.levels.texts[code] for code in seen.tolist()],
            "counts": self.table.counts[:, seen].astype(int).tolist(),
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
        return {"rows": self.table.counts.sum(axis=1), **shares}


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


@dataclass(frozen=True, eq=False)
class _Learner:
    data: Ints
    labelled: Labelled
    levels: Levels
    family: type[Categorical]

    def within(self, rows: Ints) -> "_Learner":
        return replace(self, data=self.data[rows], labelled=self.labelled.within(rows))

    def smoothed(self, smoothing: float) -> "_Learner":
        return replace(self, labelled=replace(self.labelled, smoothing=smoothing))

    def fit(self, rows: Ints | slice) -> Categorical:
        return self.family(self.levels, self._counts(rows), self.labelled.smoothing)

    def fit_without_each(self, held_out: HeldOut) -> Iterator[Categorical]:
        everything = self._counts(slice(None))
        for test in held_out.tests:
            # Counts are whole numbers, so taking a split's away is exact.
            yield self.family(self.levels, everything - self._counts(test), self.labelled.smoothing)

    def score_left_out(self) -> Floats:
        counts = self._counts(slice(None))
        return left_out_scores(self._entries(), self.labelled, counts, counts.sum(axis=0))

    def count_unseen_left_out(self) -> int:
        return count_lone_rows(self._entries())

    def _entries(self) -> Entries:
        rows = np.flatnonzero(self.data >= 0)
        return Entries(rows, self.data[rows], np.ones(len(rows)))

    def _counts(self, rows: Ints | slice) -> Floats:
        # One more column, at the front, takes the missing cells.
        classes, width = self.labelled.class_count, len(self.levels.texts) + 1
        cells = self.labelled.truth[rows] * width + self.data[rows] + 1
        return (
            np.bincount(cells, minlength=classes * width)
            .reshape(classes, width)[:, 1:]
            .astype(float)
        )
