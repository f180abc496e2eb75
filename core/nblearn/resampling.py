"""One recipe tested many times over by the real evaluation code, to show the luck of a split."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from nbcore.arrays import Ints
from nbcore.evaluation.comparison import Gap, Measure, paired_accuracy
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.metrics import Confusion, wilson_interval
from nbcore.evaluation.resampling import cross_validate
from nbcore.evaluation.schemes import Holdout, KFold
from nbcore.evaluation.tested_rows import TestedRows
from nbcore.messages import Refusal, quoted
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.recipe import Recipe
from nbcore.progress import unwatched
from nbcore.reading.reader import read_table


@dataclass(frozen=True, eq=False)
class Study:
    """Accuracies by seed. `repeated` and `folded` each train as many models as there are folds."""

    classes: tuple[str, ...]
    shares: list[float]
    test_rows: int
    holdouts: list[float]
    repeated: list[float]
    folded: list[float]
    # Cross-validated under equal priors, so its posteriors are in proportion to the likelihoods.
    unweighted: HeldOutPredictions

    @cached_property
    def rows(self) -> TestedRows:
        return TestedRows.of(self.unweighted)

    def interval(self, seed: int) -> tuple[float, float]:
        return wilson_interval(self.holdouts[seed], self.test_rows)

    def confusion(self, first_prior: float) -> Confusion:
        return _confusion(self, first_prior)

    def against_counted(self, first_prior: float) -> Gap:
        return _against_counted(self, first_prior)

    def disagreements(self, first_prior: float) -> tuple[int, int]:
        """The rows that only the counted priors get right, and those that only this one does."""
        counted, other = (
            self._chosen(each) == self.unweighted.truth for each in (self.shares[0], first_prior)
        )
        return int((counted & ~other).sum()), int((other & ~counted).sum())

    def _chosen(self, first_prior: float) -> Ints:
        return np.asarray(
            (self.unweighted.posteriors * [first_prior, 1 - first_prior]).argmax(axis=1)
        )

    def _accuracy(self, first_prior: float) -> Measure:
        tested = self.unweighted
        right = self._chosen(first_prior) == tested.truth
        return Measure.of(np.bincount(tested.rows, right)[self.rows.rows] / len(right), self.rows)


@lru_cache(maxsize=64)  # A chart asks about the same dozen priors at each move of a slider.
def _confusion(found: Study, first_prior: float) -> Confusion:
    return Confusion.of(found.unweighted.truth, found._chosen(first_prior), 2)


@lru_cache(maxsize=8)
def _against_counted(found: Study, first_prior: float) -> Gap:
    counted, other = map(found._accuracy, (found.shares[0], first_prior))
    return paired_accuracy(counted, other, found.rows)


@lru_cache(maxsize=32)
def study(path: Path, target: str, seeds: int, folds: int) -> Study:
    """An empty `target` means the last column. A holdout tests as many rows as one fold does."""
    table = read_table(path)
    target = target or table.names[-1]
    dataset = prepare(table, Recipe(target))
    if len(dataset.classes) != 2:
        raise Refusal(f"{quoted(target)} does not have two classes. Choose a target that has.")
    held = [Holdout(1 / folds, seed=seed).splits(dataset)[0] for seed in range(seeds)]
    tested, _ = cross_validate(dataset, held, unwatched)
    _, holdouts, _ = tested.means(tested.posteriors.argmax(axis=1) == tested.truth, tested.splits)
    runs = (_cross_validated(dataset, folds, seed) for seed in range(seeds // folds))
    return Study(
        dataset.classes,
        dataset.rows.class_shares.tolist(),
        len(held[0].test),
        holdouts.tolist(),
        holdouts.reshape(-1, folds).mean(axis=1).tolist(),
        [float(np.mean(each.posteriors.argmax(axis=1) == each.truth)) for each in runs],
        _cross_validated(prepare(table, Recipe(target, priors="equal")), folds, 0),
    )


def _cross_validated(dataset: Dataset, folds: int, seed: int) -> HeldOutPredictions:
    return KFold(folds, seed=seed).test(dataset, unwatched)[0]
