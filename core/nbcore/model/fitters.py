"""From training rows to a model: the textbook's way, Tuned mode, and a search before either."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from nbcore.likelihoods.rows import Folds, Split, TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.model.dataset import Dataset
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.selection import Dealer, best_columns, whole_groups
from nbcore.parallel import ONE_BLAS_THREAD, watched_side_by_side
from nbcore.progress import Progress, nth_of, stage, unwatched, watched
from nbcore.tuning.tune import tune

# Rows × classes. Below this, threads mostly wait for each other to let go of the interpreter.
_WORTH_THREADS = 6_000


class Fitter(ABC):
    # Whether a fit takes long enough that a model is better kept than made again.
    is_slow = False

    def __init__(self, dataset: Dataset) -> None:
        self.dataset, self.learners = dataset, list(dataset.learners.values())

    @abstractmethod
    def terms(self, rows: TrainingRows, progress: Progress) -> Sequence[Term]: ...

    def fit(self, rows: TrainingRows | None = None, progress: Progress = unwatched) -> NaiveBayes:
        """The model of some rows; by default, of all."""
        rows = self.dataset.rows if rows is None else rows
        return self.dataset.model(rows.class_counts, self.terms(rows, progress))

    def fit_each(self, splits: Sequence[Split], progress: Progress) -> Iterator[NaiveBayes]:
        """The model of each split's training rows, in turn."""
        for at, split in enumerate(splits):
            yield self.fit(self.dataset.rows.training(split), nth_of(progress, at, len(splits)))


class Textbook(Fitter):
    """Each column by itself, by maximum likelihood or smoothed counts."""

    def terms(self, rows: TrainingRows, progress: Progress) -> Sequence[Term]:
        learners = watched(self.learners, progress)
        return [Term.of(learner, learner.on(rows).fit()) for learner in learners]

    def fit_each(self, splits: Sequence[Split], progress: Progress) -> Iterator[NaiveBayes]:
        """Where each split trains on all but its test rows, folds share one pass over a column."""
        rows, tests = self.dataset.rows, [split.test for split in splits]
        if rows.weights is not None or any(split.train is not None for split in splits):
            yield from super().fit_each(splits, progress)
            return
        are_folds = not rows.tested(splits)[1]
        for at, test in enumerate(tests):
            if at == 0 or not are_folds:
                folds = Folds(rows, tests if are_folds else [test])
                fits = [(learner, learner.fit_without_each(folds)) for learner in self.learners]
            watching = watched(fits, nth_of(progress, at, len(tests)))
            held_out = np.bincount(rows.truth[test], minlength=rows.class_count)
            terms = [Term.of(learner, next(each)) for learner, each in watching]
            yield self.dataset.model(rows.class_counts - held_out, terms)


class Tuned(Fitter):
    """Shapes and weights cannot be merged as statistics are, so each split is tuned afresh."""

    is_slow = True

    def terms(self, rows: TrainingRows, progress: Progress) -> Sequence[Term]:
        with ONE_BLAS_THREAD:
            return tune(self.learners, rows, progress)

    def fit_each(self, splits: Sequence[Split], progress: Progress) -> Iterator[NaiveBayes]:
        """The splits share the cores, where their arrays are large enough for that to pay."""
        rows = self.dataset.rows
        if len(rows.cases) * rows.class_count < _WORTH_THREADS:
            yield from super().fit_each(splits, progress)
            return

        def fit(split: Split, progress: Progress) -> NaiveBayes:
            return self.fit(rows.training(split), progress)

        yield from watched_side_by_side([partial(fit, each) for each in splits], progress)


class Searching(Fitter):
    """Each fit chooses its own columns, so a test scores the search as well as the model."""

    is_slow = True

    def __init__(self, dataset: Dataset, deal: Dealer) -> None:
        super().__init__(dataset)
        self._deal = deal

    def terms(self, rows: TrainingRows, progress: Progress) -> Sequence[Term]:
        tuned = self.dataset.recipe.tuned
        end = 0.5 if tuned else 0.9
        chosen = best_columns(self.learners, rows, tuned, self._deal, stage(progress, 0, end))
        narrow = replace(self.dataset, learners={each.name: each for each in chosen})
        return _in_its_mode(narrow).terms(rows, stage(progress, end, 1))


def fitter_for(dataset: Dataset, deal: Dealer = whole_groups) -> Fitter:
    """`deal` splits the training rows for a search."""
    return Searching(dataset, deal) if dataset.recipe.best_columns else _in_its_mode(dataset)


def _in_its_mode(dataset: Dataset) -> Fitter:
    return Tuned(dataset) if dataset.recipe.tuned else Textbook(dataset)
