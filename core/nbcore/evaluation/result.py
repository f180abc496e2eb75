"""The outcome of a test: each tested row's posteriors, and all that follows from them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbcore.arrays import Counts, Floats, Ints, frozen
from nbcore.evaluation import curves, metrics
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.metrics import Confusion, Spread
from nbcore.evaluation.scheme import Scheme
from nbcore.likelihoods.profiles import Profile
from nbcore.messages import Notice
from nbcore.model.dataset import Dataset
from nbcore.model.hints import Ranking
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.priors import class_index


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """What `evaluate` gives. Every measure pools all the tested rows, each by its weight.

    `precision`, `recall` and `f1` are arrays in the order of `classes`, with NaN for 0 out of 0.
    `model` is refitted on all the labelled rows: it is the one to keep and to predict with.

    >>> import nbcore
    >>> result = nbcore.evaluate("penguins.csv", "species")
    >>> round(result.accuracy, 3), round(result.baseline, 3), result.confusion.sum(axis=1)
    (0.986, 0.435, array([30, 14, 25]))
    """

    dataset: Dataset
    scheme: Scheme
    held_out: HeldOutPredictions
    model: NaiveBayes
    ranking: Ranking
    notices: tuple[Notice, ...]

    def __repr__(self) -> str:
        return f"Evaluation({self.matrix.right:.12g} of {self.rows_tested:.12g} right)"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.held_out.classes

    @property
    def rows(self) -> Ints:
        """The tested rows' positions in their table, from 0."""
        return frozen(self.held_out.rows)

    @property
    def posteriors(self) -> Floats:
        """A row for each of `rows`, and a column for each of `classes`."""
        return frozen(self.held_out.posteriors)

    @cached_property
    def chosen(self) -> Ints:
        return self.model.decision.choose(self.posteriors)

    @property
    def is_right(self) -> Floats:
        """For each entry, 1 or 0."""
        return np.equal(self.chosen, self.held_out.truth).astype(float)

    @property
    def surprises(self) -> Floats:
        """For each entry, −ln P(true class)."""
        own = self.posteriors[np.arange(len(self.rows)), self.held_out.truth]
        return -np.log(np.maximum(own, metrics.LEAST_PROBABILITY))

    @cached_property
    def matrix(self) -> Confusion:
        return Confusion.of(
            self.held_out.truth, self.chosen, len(self.classes), self.held_out.weights
        )

    @property
    def confusion(self) -> Counts:
        """Rows are true classes and columns predicted ones, in the order of `classes`."""
        return frozen(self.matrix.counts)

    @property
    def rows_tested(self) -> float:
        """The number of test predictions, or the sum of their weights."""
        return self.matrix.total

    @property
    def accuracy(self) -> float:
        return self.matrix.accuracy

    @property
    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% interval. A group counts once, as does a row that was retested."""
        return metrics.wilson_interval(self.accuracy, self.held_out.sample_size)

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
        """The mean of −ln P(true class)."""
        return float(np.average(self.surprises, weights=self.held_out.weights)) + 0.0

    @cached_property
    def spread(self) -> Spread | None:
        """None where there is one split, or each holds one row."""
        sizes = np.bincount(self.held_out.splits)
        if len(sizes) < 2 or sizes.max() < 2:
            return None
        return Spread(tuple(self.held_out.means(self.is_right, self.held_out.splits)[1].tolist()))

    def auc(self, positive: str) -> float:
        """The area under the ROC curve of one class against the rest; NaN if it is undefined."""
        curve = self.roc(class_index(str(positive), self.classes, "The positive class"))
        return np.nan if curve is None else curve.auc

    def roc(self, positive: int) -> curves.Roc | None:
        is_positive = self.held_out.truth == positive
        return curves.roc(is_positive, self.posteriors[:, positive], self.held_out.weights)

    def calibration(self, positive: int) -> curves.Calibration:
        is_positive = self.held_out.truth == positive
        return curves.calibration(is_positive, self.posteriors[:, positive], self.held_out.weights)

    def plot(self, column: str) -> Profile | None:
        """The column in the model of all the labelled rows, beside those rows."""
        return self.model.columns[column].plot(self.dataset.learners[column])

    def entries_in(self, true: int, predicted: int) -> Ints:
        """The entries in one cell of the confusion matrix."""
        return np.flatnonzero((self.held_out.truth == true) & (self.chosen == predicted))

    def model_for(self, entry: int) -> NaiveBayes:
        """The model that made one entry's prediction, which never saw that row."""
        if (model_of := self.held_out.model_of) is None:
            return self.model
        return replace(model_of(int(self.held_out.splits[entry])), recipe=self.model.recipe)

    def decided(self, positive: str, threshold: float) -> "Evaluation":
        """The same posteriors under another positive class or threshold."""
        recipe = replace(self.model.recipe, positive=positive, threshold=threshold)
        return replace(self, model=replace(self.model, recipe=recipe))
