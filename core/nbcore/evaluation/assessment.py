"""What a test shows about new rows: the interval, the ranking, and the verdict on both."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from nbcore.arrays import Floats, Mask
from nbcore.evaluation import curves
from nbcore.evaluation.gains import Gains
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.log_odds import LogOdds
from nbcore.evaluation.metrics import Confusion, wilson_interval
from nbcore.evaluation.ranking import ordering
from nbcore.evaluation.stability import Rematch, instability, rematches
from nbcore.evaluation.tested_rows import TestedRows
from nbcore.model.dataset import Dataset
from nbcore.model.decision import Decision
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.progress import Progress, stage, unwatched, watched

Grade = Literal["better", "unclear", "worse"]
_TILT, _ROUNDING = 2, 1e-7
# In standard deviations. Noise passes the two together in about one table of thirty.
_Z_BETTER, _Z_WORSE = 2.0, 2.6


@dataclass(frozen=True)
class Verdict:
    """`accuracy` is held against always answering the commonest class, and `ranking` against a
    random order. Each is `"better"`, `"unclear"` or `"worse"`."""

    accuracy: Grade
    ranking: Grade


_UNCLEAR = Verdict("unclear", "unclear")


@dataclass(frozen=True, eq=False)
class Ranks:
    """Each class's AUC against the rest, and their mean, with each tested row's part in that."""

    by_class: Floats
    auc: float
    shares: Floats
    placements: Floats
    leads: Floats
    spreads: Floats


class Assessment:
    """It holds for any threshold. Its slow parts are worked out on first use, or by `prepare`."""

    def __init__(
        self, dataset: Dataset, tested: HeldOutPredictions, model: NaiveBayes, is_random: bool
    ) -> None:
        """`is_random` says that the tested rows were drawn from those trained on."""
        self.tested, self._dataset, self._model, self._is_random = tested, dataset, model, is_random
        self._progress: Progress = unwatched
        self._gains: Gains | None = None

    def prepare(self, progress: Progress) -> None:
        try:
            self._progress = stage(progress, 0, 0.8)
            _ = self.ranking
            self._progress = stage(progress, 0.8, 1)
            _ = self._rematches
        finally:
            self._progress = unwatched

    @cached_property
    def rows(self) -> TestedRows:
        return TestedRows.of(self.tested)

    def by_row(self, values: Floats) -> Floats:
        """The sum of each row's entries."""
        return np.bincount(self.tested.rows, values)[self.rows.rows].astype(float)

    def matrix(self, decision: Decision) -> Confusion:
        return self.tested.confusion(decision.choose(self.tested.posteriors))

    def interval(self, accuracy: float, decision: Decision) -> tuple[float, float]:
        """Shared training rows can double the variance. They also tilt a model against its test
        rows, which makes far too low a score likelier than far too high a one."""
        size, luck = self.tested.sample_size, 0.0
        if self.tested.has_several_splits:
            luck = instability(self._rematches, decision, size)
        low = wilson_interval(accuracy, size / (1 + luck))[0]
        return low, wilson_interval(accuracy, size / (1 + _TILT * luck))[1]

    def roc(self, positive: int) -> curves.Roc | None:
        tested = self.tested
        scores = self._log_odds.of(positive)
        return curves.roc(tested.truth == positive, scores, tested.splits, tested.weights)

    def gains(self, own: HeldOutPredictions, positive: int) -> Gains:
        """Each row counts once. The `order` is of the test's `own` entries. The last is kept."""
        if (gains := self._gains) is not None and gains.positive == positive:
            return gains
        tested, odds = self.tested, self._log_odds.of(positive)
        if tested.has_repeats:
            first = self._first_entries
            gains = Gains.of(tested.within(first), odds[first], positive)
            gains = replace(gains, order=np.flatnonzero(first)[gains.order])
        else:
            gains = Gains.of(tested, odds, positive)
        if own is not tested:
            places = np.empty(len(tested.table), np.intp)
            places[tested.rows[gains.order]] = np.arange(len(gains.order))
            gains = replace(gains, order=np.argsort(places[own.rows], kind="stable"))
        self._gains = gains
        return gains

    @cached_property
    def _first_entries(self) -> Mask:
        """Each row's earliest, up to its weight. A mean of its scores would tilt against it."""
        tested, rows = self.tested, self._dataset.rows
        whole, order = np.zeros(len(tested.table)), tested.in_file_order
        whole[rows.positions] = 1 if rows.weights is None else rows.weights
        own = tested.rows[order]
        shares = tested.times[order] / whole[own]
        before = np.cumsum(shares) - shares
        is_first = np.empty(len(own), bool)
        is_first[order] = before - before[np.searchsorted(own, own)] < 1 - _ROUNDING
        return is_first

    @cached_property
    def ranking(self) -> Ranks:
        tested, size = self.tested, len(self.tested.classes)
        areas, parts = np.full(size, np.nan), np.zeros((4, len(self.rows.rows)))
        # Of two classes, the one is ranked as the other is.
        for at in watched(range(1 if size == 2 else size), self._progress):
            scores = self._log_odds.of(at)
            if found := ordering(tested.truth == at, scores, tested.splits, tested.weights):
                areas[at] = found.auc
                each = found.shares, found.placements, found.leads, found.spreads
                for total, part in zip(parts, each, strict=True):
                    total += self.by_row(part)
        ranked = int(np.count_nonzero(~np.isnan(areas)))
        auc = float(np.nansum(areas) / ranked) if ranked else math.nan
        return Ranks(np.full(2, auc) if size == 2 else areas, auc, *parts / max(ranked, 1))

    def verdict(self, matrix: Confusion, decision: Decision) -> Verdict:
        low, high = self.interval(matrix.accuracy, decision)
        baseline = matrix.baseline
        found = Verdict(_grade(low > baseline, high < baseline), self._ranking_grade)
        if self.tested.twins is None or not self.tested.twins.any():
            return found
        # A model that only knows the test rows again is no better.
        rest = self._without_twins
        fresh = rest.verdict(rest.matrix(decision), decision) if rest else _UNCLEAR
        return Verdict(
            _capped(found.accuracy, fresh.accuracy), _capped(found.ranking, fresh.ranking)
        )

    @cached_property
    def _ranking_grade(self) -> Grade:
        ranking, tested = self.ranking, self.tested
        # Ranks are measured from their own split's middle, which takes a row's worth of freedom.
        each = tested.sample_size * len(tested.rows) / len(self.rows.rows) / (tested.splits[-1] + 1)
        if math.isnan(ranking.auc) or each <= 1:
            return "unclear"
        # The leads overstate luck if a few rare rows all rank first; the spreads, within a group.
        luck = min(map(self.rows.luck, (ranking.leads, ranking.spreads)))
        luck /= math.sqrt(1 - 1 / each)
        lead = round(ranking.auc - 0.5, 12)
        # In rows drawn at random, a reversed order is only what was taken out of training.
        return _grade(lead > _Z_BETTER * luck, lead < -_Z_WORSE * luck and not self._is_random)

    @cached_property
    def _log_odds(self) -> LogOdds:
        return LogOdds(self.tested, self._model)

    @cached_property
    def _rematches(self) -> list[Rematch]:
        return rematches(self._dataset, self._progress) if self.tested.has_several_splits else []

    @cached_property
    def _without_twins(self) -> "Assessment | None":
        twins = self.tested.twins
        if twins is None or twins.all():
            return None
        fresh = replace(self.tested.within(~twins), twins=None)
        rest = Assessment(self._dataset, fresh, self._model, self._is_random)
        rest._rematches = self._rematches  # They depend on the dataset alone.
        return rest


def _grade(is_better: bool, is_worse: bool) -> Grade:
    return "better" if is_better else "worse" if is_worse else "unclear"


def _capped(grade: Grade, on_fresh_rows: Grade) -> Grade:
    return "unclear" if grade == "better" and on_fresh_rows != "better" else grade
