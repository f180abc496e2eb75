"""The two ways from training rows to a model: the textbook's, and Tuned mode."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from nbcore.likelihoods.rows import Folds, Split, TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.model.dataset import Dataset
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.progress import Progress, nth_of, unwatched, watched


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
        from nbcore.tuning.tune import tune  # scipy takes half a second to import.

        return tune(self.learners, rows, progress)


def fitter_for(dataset: Dataset) -> Fitter:
    return Tuned(dataset) if dataset.recipe.tuned else Textbook(dataset)
