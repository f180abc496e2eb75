"""How common each class is at each level or range of a column. These are counts, not a model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from nbcore.arrays import Floats, Ints, divided
from nbcore.insight.ranges import range_names, round_cuts
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.labels import as_labels
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import counted
from nbcore.model.trained import Trained
from nbcore.tables.column import Column
from nbcore.tables.date_values import read_dates
from nbcore.tables.labels import Coded

Sort = Literal["label", "range", "word", "others", "missing"]

_MOST_RANGES, _MOST_LEVELS = 7, 30
# So many different numbers or dates are each a level, and so many labels keep their own order.
_FEW_VALUES = 10
_WORDS_COUNTED, _WORDS_FOR, _WORDS_AGAINST = 2000, 10, 5
# A rate on fewer rows is rough: unless no band has many more; and even then.
_ENOUGH_ROWS, _FEWEST_ROWS = 20, 3


@dataclass(frozen=True, eq=False)
class Band:
    """The rows at one level, in one range, or with one word. `counts` has each class's weight."""

    name: str
    sort: Sort
    counts: Floats

    @property
    def rows(self) -> float:
        return float(self.counts.sum())

    def rate(self, index: int) -> float:
        return float(self.counts[index] / self.rows)


@dataclass(frozen=True, eq=False)
class Rates:
    column: str
    bands: Sequence[Band]
    # Each class's share of all rows.
    overall: Floats
    # The weight that a band needs for its rates to be more than rough.
    enough: float

    def listed(self, index: int) -> list[Band]:
        """The bands to show for a class. Words and many labels go by its rate."""
        own = [band for band in self.bands if band.sort not in ("others", "missing")]
        rest = [band for band in self.bands if band.sort in ("others", "missing")]
        are_words = any(band.sort == "word" for band in own)
        if are_words:
            own.sort(key=lambda band: (self.overall[index] - band.rate(index)) * band.rows**0.5)
            own = own[:_WORDS_FOR] + own[_WORDS_FOR:][-_WORDS_AGAINST:]
        if are_words or (len(own) > _FEW_VALUES and own[0].sort == "label"):
            own.sort(key=lambda band: (-band.rate(index), -band.rows))
        return own + rest

    def most_varied(self) -> int:
        """The class whose counts stray furthest from its overall rate, by χ²."""
        counts = np.array([band.counts for band in self.bands])
        expected = counts.sum(axis=1, keepdims=True) * self.overall
        return int(divided((counts - expected) ** 2, expected).sum(axis=0).argmax())

    def peak(self, index: int) -> Band | None:
        """Where the class is commonest, among the values with enough rows."""
        own = [band for band in self.listed(index) if band.sort not in ("others", "missing")]
        return max(own, key=lambda x: (x.rows >= self.enough, x.rate(index), x.rows), default=None)


def rates(column: Column, rows: TrainingRows, *, are_codes: bool = False) -> Rates:
    """`rows` gives the classes and weights. Numbers that `are_codes` are not cut into ranges."""
    if column.is_numeric and not are_codes:
        values = rows.of(column.numbers().values)
        distinct, cuts = _cut(values, rows, column.unit)
        names = range_names(distinct, cuts, column.unit) if len(distinct) else []
        return _of_ranges(column.name, values, cuts, names, rows)
    labels = as_labels(column)[0]
    labels = Coded(rows.of(labels.codes), labels.texts)
    found = _of_dates(column.name, labels, rows) if column.type == "date" else None
    return found or _of_labels(column.name, labels, rows)


def word_rates(name: str, vocabulary: Sequence[str], bags: Bags, rows: TrainingRows) -> Rates:
    """A band for each common word, of the rows that have it. `bags` are those rows' texts."""
    entries = bags.entries()
    holders = rows.within(entries.rows)
    weights = np.bincount(entries.codes, holders.weights, len(vocabulary))
    common = np.argsort(-weights, kind="stable")[:_WORDS_COUNTED]
    places = np.full(len(vocabulary), -1)
    places[common] = np.arange(len(common))
    counts = holders.tally(places[entries.codes], len(common)).T
    bands = [Band(vocabulary[at], "word", each) for at, each in zip(common, counts, strict=True)]
    return _finished(name, bands, np.sign(np.diff(bags.starts)) - 1, rows)


def model_rates(result: Trained, name: str) -> Rates:
    """Of a column as the model takes it, on all the labelled rows."""
    dataset = result.dataset
    learner, column = dataset.learners[name], dataset.columns[name]
    if learner.domain.is_text:
        return word_rates(name, learner.domain.texts, learner.data, dataset.rows)
    are_codes = learner.domain.is_label and column.type == "number"
    return rates(column, dataset.rows, are_codes=are_codes)


def class_to_follow(result: Trained, leading: Rates) -> int:
    """The positive one of two; else the one that the most important column says most about."""
    model = result.model
    return model.class_of_interest if len(model.classes) == 2 else leading.most_varied()


def _cut(values: Floats, rows: TrainingRows, unit: str) -> tuple[Floats, Floats]:
    """The different values, and the cuts between their ranges."""
    known = np.flatnonzero(~np.isnan(values))
    distinct, counts = np.unique(values[known], return_counts=True)
    if len(distinct) <= _FEW_VALUES:
        return distinct, distinct[1:]
    weights = counts.astype(float)
    if rows.weights is not None:
        weights = np.bincount(np.searchsorted(distinct, values[known]), rows.weights[known])
    cases = weights.sum() if rows.has_counts else len(known)
    count = min(max(math.isqrt(int(cases)) // 2, 3), _MOST_RANGES)
    return distinct, round_cuts(distinct, weights, count, unit)


def _of_ranges(
    name: str, values: Floats, cuts: Floats, names: Sequence[str], rows: TrainingRows
) -> Rates:
    codes = np.where(np.isnan(values), -1, np.searchsorted(cuts, values, side="right"))
    counts = rows.tally(codes, len(cuts) + 1).T
    bands = [Band(text, "range", each) for text, each in zip(names, counts, strict=False)]
    return _finished(name, bands, codes, rows)


def _of_dates(name: str, labels: Coded, rows: TrainingRows) -> Rates | None:
    """None unless each of the dates can mean only one day."""
    moments = read_dates(labels.texts)
    if len(moments) < len(labels.texts):
        return None
    days = np.array([moments[text].date() for text in labels.texts], "datetime64[D]")
    values = np.append(days.astype(float), np.nan)[labels.codes]
    distinct, cuts = _cut(values, rows, "")
    texts = np.datetime_as_string(distinct.astype(np.int64).astype("datetime64[D]"))
    places = np.unique([0, *np.searchsorted(distinct, cuts), len(distinct)])
    ends = (dict.fromkeys((texts[first], texts[end - 1])) for first, end in pairwise(places))
    return _of_ranges(name, values, cuts, [" to ".join(each) for each in ends], rows)


def _of_labels(name: str, labels: Coded, rows: TrainingRows) -> Rates:
    weights = np.bincount(np.maximum(labels.codes, -1) + 1, rows.weights, len(labels.texts) + 1)[1:]
    seen = int(np.count_nonzero(weights))
    # The rest is never a single value.
    most = seen if seen <= _MOST_LEVELS + 1 else _MOST_LEVELS
    kept = np.sort(np.argsort(-weights, kind="stable")[:most])
    places = np.full(len(labels.texts), most)
    places[kept] = np.arange(most)
    *counts, others = rows.tally(labels.recoded(places), most + 1).T
    bands = [Band(labels.texts[at], "label", each) for at, each in zip(kept, counts, strict=True)]
    rest = Band(counted(seen - most, "rarer value"), "others", others)
    return _finished(name, [*bands, rest], labels.codes, rows)


def _finished(name: str, bands: list[Band], codes: Ints, rows: TrainingRows) -> Rates:
    """`codes` are below 0 where a cell is missing."""
    missing = Band("missing", "missing", rows.tally(np.where(codes < 0, 0, -1), 1)[:, 0])
    largest = max((band.rows for band in bands if band.sort != "others"), default=0)
    one_row = 1.0 if rows.has_counts else float(rows.class_counts.sum() / len(rows))
    enough = max(min(_ENOUGH_ROWS * one_row, largest / 2), _FEWEST_ROWS * one_row)
    return Rates(name, [band for band in (*bands, missing) if band.rows], rows.class_shares, enough)
