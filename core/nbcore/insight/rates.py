"""How common each class is at each level or range of a column. These are counts, not a model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, divided
from nbcore.insight.days import DAYS, day_numbers
from nbcore.insight.parts import (
    FEW_VALUES,
    MISSING,
    Part,
    Parting,
    Sort,
    have_turns,
    into_levels,
    into_ranges,
)
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.joint import stacked
from nbcore.likelihoods.domains.labels import as_labels
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.together.pair import Pair
from nbcore.model.trained import Trained
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded

_WORDS_COUNTED, _WORDS_FOR, _WORDS_AGAINST = 2000, 10, 5
# A rate on fewer rows is rough: unless no band has many more; and even then.
_ENOUGH_ROWS, _FEWEST_ROWS = 20, 3
# Between those bounds, a value is rare with less than this share of the rows.
_RARE_SHARE = 1 / 15


@dataclass(frozen=True, eq=False)
class Band:
    """The rows at one level, in one range, or with one word. `counts` has each class's weight."""

    name: str
    sort: Sort
    counts: Floats
    # For a cell of a pair: what its rows have in common, as a clause.
    condition: str = ""

    @property
    def part(self) -> Part:
        return Part(self.name, self.sort)

    @property
    def is_rest(self) -> bool:
        """Whether it gathers rare or missing values, and is none of the column's own."""
        return self.sort in ("others", "missing")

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
    # The weight of all rows.
    total: float
    # The weight that a band needs for its rates to be more than rough.
    enough: float
    # With less, a value is rare. It is the same for all columns, so that a key can state it.
    least: float

    def listed(self, index: int) -> list[Band]:
        """The bands to show for a class. Words and many labels go by its rate."""
        own = [band for band in self.bands if not band.is_rest]
        rest = [band for band in self.bands if band.is_rest]
        are_words = any(band.sort == "word" for band in own)
        if are_words:
            # Among thousands of rare words, some always have a rate of 100% by luck.
            common = [band for band in own if band.rows >= self.least]
            own = common if len(common) >= _WORDS_FOR + _WORDS_AGAINST else self._commonest(own)
            own.sort(key=lambda band: (self.overall[index] - band.rate(index)) * band.rows**0.5)
            own = own[:_WORDS_FOR] + own[_WORDS_FOR:][-_WORDS_AGAINST:]
        if are_words or self._are_many:
            # A rare label's 100% would push the common ones out of sight.
            enough = 0 if are_words else self.enough
            own.sort(key=lambda band: (band.rows < enough, -band.rate(index), -band.rows))
        return own + rest

    @staticmethod
    def _commonest(words: list[Band]) -> list[Band]:
        return sorted(words, key=lambda band: -band.rows)[: _WORDS_FOR + _WORDS_AGAINST]

    def by_size(self) -> list[Band]:
        """The bands to show with no class in mind. Of many labels, the commonest lead."""
        if not self._are_many:
            return list(self.bands)
        return sorted(self.bands, key=lambda band: (band.is_rest, -band.rows))

    @property
    def _are_many(self) -> bool:
        """Whether there are too many labels to look one up, and no order of their own."""
        labels = [band.name for band in self.bands if band.sort == "label"]
        return len(labels) > FEW_VALUES and not have_turns(labels)

    def most_varied(self) -> int:
        """The class whose counts stray furthest from its overall rate, by χ²."""
        counts = np.array([band.counts for band in self.bands])
        expected = counts.sum(axis=1, keepdims=True) * self.overall
        return int(divided((counts - expected) ** 2, expected).sum(axis=0).argmax())

    def extremes(self, index: int, side: int = 1) -> list[Band]:
        """The values where the class is commonest; or rarest, with a `side` of −1. Furthest first.

        Rare values are left aside, unless only they lie on that side of the overall rate, and
        the furthest has more than a row or two.
        """
        own = [band for band in self.bands if not band.is_rest]
        own.sort(key=lambda band: (-side * band.rate(index), -band.rows))
        beyond = [band for band in own if side * (band.rate(index) - self.overall[index]) >= 0]
        if common := [band for band in beyond if band.rows >= self.least]:
            return common
        if beyond and beyond[0].rows >= min(_FEWEST_ROWS, self.least):
            return beyond
        return [band for band in own if band.rows >= self.least][:1] or beyond or own[:1]

    def peak(self, index: int) -> Band | None:
        return next(iter(self.extremes(index)), None)

    def passes_over(self, index: int, side: int = 1) -> bool:
        """Whether a rare value's rate is further out than the first of the `extremes`."""
        furthest = [side * band.rate(index) for band in self.extremes(index, side)[:1]]
        rates = [side * band.rate(index) for band in self.bands if not band.is_rest]
        return bool(rates) and max(rates) > furthest[0]


def rates(column: Column, rows: TrainingRows, *, are_codes: bool = False) -> Rates:
    """`rows` gives the classes and weights. Numbers that `are_codes` are not cut into ranges."""
    if column.is_numeric and not are_codes:
        parting = into_ranges(rows.of(column.numbers().values), column.unit, rows)
        return rates_in(column.name, parting, rows)
    labels = as_labels(column)[0]
    days = day_numbers(labels) if column.type == "date" else None
    if days is not None:
        return rates_in(column.name, into_ranges(rows.of(days), DAYS, rows), rows)
    labels = Coded(rows.of(labels.codes), labels.texts)
    return rates_in(column.name, into_levels(labels, rows), rows)


def word_rates(
    name: str, vocabulary: Sequence[str], bags: Bags, rows: TrainingRows, among: Ints | None = None
) -> Rates:
    """A band for each common word, of the rows that have it. `bags` are those rows' texts."""
    entries = bags.entries()
    holders = rows.within(entries.rows)
    weights = np.bincount(entries.codes, holders.weights, len(vocabulary))
    common = np.argsort(-weights, kind="stable")
    common = (common if among is None else common[np.isin(common, among)])[:_WORDS_COUNTED]
    places = np.full(len(vocabulary), -1)
    places[common] = np.arange(len(common))
    counts = holders.tally(places[entries.codes], len(common)).T
    bands = [Band(vocabulary[at], "word", each) for at, each in zip(common, counts, strict=True)]
    wordless = rows.tally(-np.sign(np.diff(bags.starts)), 1)[:, 0]
    bands = bands or [Band("rare words", "others", rows.class_counts - wordless)]
    return _finished(name, [*bands, Band(MISSING.name, MISSING.sort, wordless)], rows)


def model_rates(result: Trained, name: str) -> Rates:
    """Of a column or a pair as the model takes it, on all the labelled rows."""
    dataset = result.dataset
    if isinstance(pair := result.model.by_name[name].likelihood, Pair):
        return _pair_rates(name, pair, _cells(result, pair, dataset.rows), dataset.rows)
    learner, column = dataset.learners[name], dataset.columns[name]
    if learner.domain.is_text:
        texts, known = learner.domain.texts, learner.codes_learned()
        return word_rates(name, texts, learner.data, dataset.rows, known)
    are_codes = learner.domain.is_label and column.type == "number"
    return rates(column, dataset.rows, are_codes=are_codes)


def _pair_rates(name: str, pair: Pair, cells: Ints, rows: TrainingRows) -> Rates:
    names = pair.cell_names
    *counts, rest = rows.tally(cells % (len(names) + 1), len(names) + 1).T
    bands = [Band(names[at], "label", each, pair.condition(at)) for at, each in enumerate(counts)]
    return _finished(name, [*bands, Band("other or missing", "others", rest)], rows)


def pair_cells(result: Trained, name: str, rows: TrainingRows) -> Ints | None:
    """If the term is a pair: each row's cell of its table, or -1."""
    pair = result.model.by_name[name].likelihood
    return _cells(result, pair, rows) if isinstance(pair, Pair) else None


def _cells(result: Trained, pair: Pair, rows: TrainingRows) -> Ints:
    return pair.cells(stacked(list(result.data_of(rows, pair.domain.names).values())))


def class_to_follow(result: Trained, leading: Rates) -> int:
    """The positive one of two; else the one that the most important column says most about."""
    model = result.model
    return model.class_of_interest if len(model.classes) == 2 else leading.most_varied()


def rates_in(name: str, parting: Parting, rows: TrainingRows) -> Rates:
    counts = rows.tally(parting.codes, len(parting.parts)).T
    pairs = zip(parting.parts, counts, strict=True)
    return _finished(name, [Band(part.name, part.sort, each) for part, each in pairs], rows)


def _finished(name: str, bands: list[Band], rows: TrainingRows) -> Rates:
    largest = max((band.rows for band in bands if not band.is_rest), default=0)
    one_row = 1.0 if rows.has_counts else float(rows.class_counts.sum() / len(rows))
    enough = max(min(_ENOUGH_ROWS * one_row, largest / 2), _FEWEST_ROWS * one_row)
    held, total = [band for band in bands if band.rows], float(rows.class_counts.sum())
    least = min(max(int(total / one_row * _RARE_SHARE), _FEWEST_ROWS), _ENOUGH_ROWS) * one_row
    return Rates(name, held, rows.class_shares, total, enough, least)
