"""Rows with a model's answers, from a classified table or from a test: one shape for both."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints, blocks
from nbcore.bayes.normalize import joints_or_priors
from nbcore.evaluation.log_odds import against_the_rest
from nbcore.evaluation.ranking import each_split, tie_codes
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.separate import Score
from nbcore.insight.explanation import HAIR
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.progress import Progress, unwatched, watched
from nbcore.tables.column import Column
from nbcore.tables.table import Table

_MODELS_KEPT = 16


class Judged(ABC):
    """The arrays have one *entry* for each time that a row was predicted."""

    model: NaiveBayes
    table: Table
    # The model's columns in `table`; and their encoded cells, if all its models share them.
    columns: Mapping[str, Column]
    data: Mapping[str, Any]
    target: Column | None
    # The model's classes, then any that only the table has.
    classes: tuple[str, ...]
    rows: Ints
    posteriors: Floats
    chosen: Ints
    # Below 0 where a row's class is not known.
    truth: Ints | None = None
    weights: Floats | None = None
    has_repeats = False

    @property
    @abstractmethod
    def in_file_order(self) -> Ints: ...

    @abstractmethod
    def likeliest_first(self, positive: int, progress: Progress = unwatched) -> Ints:
        """By log-odds, since posteriors round to 1. Ties stay in the file's order."""

    @abstractmethod
    def judges(self, entries: Ints) -> Iterator[tuple[NaiveBayes, Ints]]:
        """Each model that predicted some of these entries, with their places among them."""

    def share(self, entry: int, index: int) -> float:
        """A posterior, to be shown. Only ruling out gives 0 or 1, and never rounding."""
        shares, recipe = self.posteriors[entry], self.model.recipe
        if (recipe.smoothing or recipe.tuned) and self.model.priors.all():
            return float(np.clip(shares[index], HAIR, 1 - HAIR))
        return min(float(shares[index]), 1 - HAIR * (np.count_nonzero(shares) > 1))

    def data_for(self, model: NaiveBayes, rows: Ints) -> dict[str, Any]:
        return model.data_for(rows, self.columns, self.data)


class Classified(Judged):
    def __init__(self, predictions: Predictions, score: Score | None = None) -> None:
        matched = predictions.matched
        self.model, self.table = predictions.model, predictions.table
        self.columns, self.data, self.target = matched.columns, matched.data, matched.target
        self.classes, self.rows = predictions.classes, np.arange(len(self.table))
        self.posteriors, self.chosen = predictions.posteriors, predictions.chosen
        self._ranked: tuple[int, Ints] | None = None
        if score and (known := score.held_out):
            self.classes, self.truth = known.classes, np.full(len(self.table), -1)
            self.truth[known.rows] = known.truth

    @property
    def in_file_order(self) -> Ints:
        return self.rows

    def likeliest_first(self, positive: int, progress: Progress = unwatched) -> Ints:
        if (ranked := self._ranked) is None or ranked[0] != positive:
            odds = np.empty(len(self.rows))
            for block in watched(blocks(len(odds)), progress):
                data = {name: cells[block] for name, cells in self.data.items()}
                logs = self.model.log_likelihoods(data, len(self.rows[block]))
                odds[block] = against_the_rest(joints_or_priors(self.model.priors, logs), positive)
            ranked = self._ranked = positive, np.argsort(-tie_codes(odds), kind="stable")
        return ranked[1]

    def judges(self, entries: Ints) -> Iterator[tuple[NaiveBayes, Ints]]:
        yield self.model, np.arange(len(entries))


class Tested(Judged):
    __test__ = False

    def __init__(self, result: Evaluation) -> None:
        tested = result.held_out
        self.result, self.model, self.table = result, result.model, tested.table
        self.columns, self.data = tested.columns, tested.data
        self.target = tested.table.find(result.model.recipe.target)
        self.classes, self.rows, self.truth = tested.classes, tested.rows, tested.truth
        self.posteriors, self.chosen = result.posteriors, result.chosen
        self.weights, self.has_repeats = tested.weights, tested.has_repeats
        # A textbook model is counted again whenever it is asked for.
        self._model_of = tested.model_of and lru_cache(_MODELS_KEPT)(tested.model_of)

    @property
    def in_file_order(self) -> Ints:
        return self.result.held_out.in_file_order

    def likeliest_first(self, positive: int, progress: Progress = unwatched) -> Ints:
        return self.result.gains(positive).order

    def judges(self, entries: Ints) -> Iterator[tuple[NaiveBayes, Ints]]:
        splits = self.result.held_out.splits[entries]
        order = np.argsort(splits, kind="stable")
        for places in (order[at] for at in each_split(splits[order]) if len(entries)):
            yield self._model_of(int(splits[places[0]])) if self._model_of else self.model, places
