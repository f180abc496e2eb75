"""The outcome of a test: each tested row's posteriors, and all that follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints, frozen
from nbcore.evaluation import curves, metrics
from nbcore.evaluation.metrics import Confusion, Spread
from nbcore.evaluation.testing import LeaveOneOut, SeparateTest, Testing
from nbcore.likelihoods.base import Likelihood
from nbcore.messages import Notice
from nbcore.model.dataset import Dataset
from nbcore.model.hints import Strength
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.posterior import Decision
from nbcore.model.priors import class_index
from nbcore.tables.column import Column
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Tested:
    """One entry for each time that a row was tested."""

    table: Table
    # The model's columns in `table`, by the model's names.
    columns: Mapping[str, Column]
    # The model's classes, then any that only a test file has.
    classes: tuple[str, ...]
    rows: Ints
    splits: Ints
    truth: Ints
    posteriors: Floats
    notices: tuple[Notice, ...]
    # Each split's model, where fitting it again would be slow.
    models: Sequence[NaiveBayes] = ()
    # Any likelihoods of all the labelled rows that the test has worked out already.
    refitted: Mapping[str, Likelihood] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """What `evaluate` gives. Every measure pools all the tested rows."""

    dataset: Dataset
    testing: Testing
    tested: Tested
    # Refitted on all the labelled rows: the model to keep and to predict with.
    model: NaiveBayes
    strengths: Mapping[str, Strength]
    notices: tuple[Notice, ...]

    def __repr__(self) -> str:
        return f"Evaluation({self.matrix.right} of {self.rows_tested} right)"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.tested.classes

    @property
    def rows(self) -> Ints:
        """The tested rows' positions in their table, from 0."""
        return frozen(self.tested.rows)

    @property
    def posteriors(self) -> Floats:
        """A row for each of `rows`, and a column for each of `classes`."""
        return frozen(self.tested.posteriors)

    @cached_property
    def chosen(self) -> Ints:
        return self.model.decision.choose(self.posteriors)

    @cached_property
    def matrix(self) -> Confusion:
        return Confusion.of(self.tested.truth, self.chosen, len(self.classes))

    @property
    def confusion(self) -> Ints:
        """Rows are true classes and columns predicted ones, in the order of `classes`."""
        return frozen(self.matrix.counts)

    @property
    def rows_tested(self) -> int:
        return len(self.rows)

    @property
    def accuracy(self) -> float:
        return self.matrix.accuracy

    @cached_property
    def distinct_rows(self) -> int:
        return int(np.count_nonzero(np.bincount(self.rows)))

    @property
    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% interval. A row that was tested many times counts once."""
        return metrics.wilson_interval(self.accuracy, self.distinct_rows)

    @property
    def baseline(self) -> float:
        """The accuracy of always guessing the commonest class of the tested rows."""
        return float(self.matrix.shares.max())

    @property
    def balanced_accuracy(self) -> float:
        return self.matrix.balanced_accuracy

    @property
    def precision(self) -> Floats:
        return self.matrix.precision

    @property
    def recall(self) -> Floats:
        return self.matrix.recall

    @property
    def f1(self) -> Floats:
        return self.matrix.f1

    @cached_property
    def log_loss(self) -> float:
        return metrics.log_loss(self.tested.truth, self.posteriors)

    @cached_property
    def spread(self) -> Spread | None:
        """None where there is one split, or each holds one row."""
        sizes = np.bincount(self.tested.splits)
        if len(sizes) < 2 or sizes.max() < 2:
            return None
        right = np.bincount(self.tested.splits, self.chosen == self.tested.truth)
        return Spread(tuple((right / sizes).tolist()))

    def auc(self, positive: str) -> float:
        """The area under the ROC curve of one class against the rest; NaN if it is undefined."""
        curve = self.roc(class_index(str(positive), self.classes, "The positive class"))
        return np.nan if curve is None else curve.auc

    def roc(self, positive: int) -> curves.Roc | None:
        return curves.roc(self.tested.truth == positive, self.posteriors[:, positive])

    def calibration(self, positive: int) -> curves.Calibration:
        return curves.calibration(self.tested.truth == positive, self.posteriors[:, positive])

    def entries_in(self, true: int, predicted: int) -> Ints:
        """The entries in one cell of the confusion matrix."""
        return np.flatnonzero((self.tested.truth == true) & (self.chosen == predicted))

    def model_for(self, entry: int) -> NaiveBayes:
        """The model that made one entry's prediction, which never saw that row."""
        if isinstance(self.testing, SeparateTest):
            return self.model
        if self.tested.models:
            kept_model = self.tested.models[int(self.tested.splits[entry])]
            return replace(kept_model, recipe=self.model.recipe)
        held_out = self.rows[entry : entry + 1]
        if not isinstance(self.testing, LeaveOneOut):
            held_out = self.rows[self.tested.splits == self.tested.splits[entry]]
        fitted = self.dataset.fit_without(np.searchsorted(self.dataset.rows, held_out))
        return replace(fitted, recipe=self.model.recipe)

    def decided(self, decision: Decision) -> "Evaluation":
        """The same posteriors under another positive class or threshold."""
        positive = self.classes[decision.positive]
        recipe = replace(self.model.recipe, positive=positive, threshold=decision.threshold)
        return replace(self, model=replace(self.model, recipe=recipe))
