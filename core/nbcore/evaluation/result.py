"""The outcome of a test: each tested row's posteriors, and all that follows from them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbcore.arrays import Counts, Floats, Ints, frozen
from nbcore.evaluation import curves, metrics
from nbcore.evaluation.assessment import Assessment, Verdict
from nbcore.evaluation.gains import Cut, Gains
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.metrics import Confusion, Spread
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.twins import twin_notices
from nbcore.messages import Notice
from nbcore.model.decision import settled
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.priors import class_index
from nbcore.model.rule import Rule
from nbcore.model.trained import Trained
from nbcore.progress import Progress


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Trained):
    """What `evaluate` gives. Each measure but the AUC pools the tested rows, by their weights.

    `precision`, `recall` and `f1` are arrays in the order of `classes`, with NaN for 0 out of 0.
    `verdict` says whether the `accuracy` and the `ranking` are better than chance.
    `cost` and `top` are None unless the recipe has costs, or asks for the top rows.
    `model` is refitted on all the labelled rows: it is the one to keep and to predict with.

    >>> import nbcore
    >>> result = nbcore.evaluate("penguins.csv", "species")
    >>> round(result.accuracy, 3), round(result.baseline, 3), result.confusion.sum(axis=1)
    (0.986, 0.435, array([30, 14, 25]))
    """

    scheme: Scheme
    held_out: HeldOutPredictions
    notices: tuple[Notice, ...]
    assessment: Assessment
    # Whether the threshold is known to have been chosen by looking at these test rows.
    is_threshold_tuned: bool = False

    def __repr__(self) -> str:
        return f"Evaluation({self.matrix.right:.12g} of {self.rows_tested:.12g} right)"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.held_out.classes

    @property
    def rows(self) -> Ints:
        """The tested rows' positions in their table as it was read, from 0."""
        return frozen(self.held_out.table.source_rows(self.held_out.rows))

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

    @cached_property
    def matrix(self) -> Confusion:
        return self.held_out.confusion(self.chosen)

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
    def has_stand_in(self) -> bool:
        """Whether other splits than its own give the interval, the AUC and the verdict."""
        return self.assessment.tested is not self.held_out

    @cached_property
    def judged_matrix(self) -> Confusion:
        """What the interval and the verdict rest on: for leave-one-out, its repeated folds."""
        return self.assessment.matrix(self.model.decision) if self.has_stand_in else self.matrix

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% interval. It allows for groups, and for shared training rows."""
        return self.assessment.interval(self.judged_matrix.accuracy, self.model.decision)

    @cached_property
    def verdict(self) -> Verdict:
        return self.assessment.verdict(self.judged_matrix, self.model.decision)

    @property
    def baseline(self) -> float:
        """The accuracy of always guessing the commonest class of the tested rows."""
        return self.matrix.baseline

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
        surprises = metrics.surprises(self.posteriors, self.held_out.truth)
        return float(np.average(surprises, weights=self.held_out.weights)) + 0.0

    @cached_property
    def spread(self) -> Spread | None:
        """None where there is one split, or each holds one row or group."""
        sizes = np.bincount(self.held_out.splits)
        if len(sizes) < 2 or sizes.max() < 2 or self.has_stand_in:
            return None
        return Spread(tuple(self.held_out.means(self.is_right, self.held_out.splits)[1].tolist()))

    def prepare(self, progress: Progress) -> None:
        """Works out what goes over every tested row, so that no view has to."""
        self.assessment.prepare(progress)
        _ = self.verdict, self.log_loss, self.held_out.in_file_order

    def auc(self, positive: str) -> float:
        """The area under one class's ROC curve, as the mean over the splits; NaN if undefined."""
        place = class_index(str(positive), self.classes, "The positive class")
        return float(self.assessment.ranking.by_class[place])

    @property
    def mean_auc(self) -> float:
        """Over the classes. Two classes have the same."""
        return self.assessment.ranking.auc

    def roc(self, positive: int) -> curves.Roc | None:
        return self.assessment.roc(positive)

    def calibration(self, positive: int) -> curves.Calibration:
        is_positive = self.held_out.truth == positive
        return curves.calibration(is_positive, self.posteriors[:, positive], self.held_out.weights)

    def model_for(self, entry: int) -> NaiveBayes:
        """The model that made one entry's prediction, which never saw that row."""
        if (model_of := self.held_out.model_of) is None:
            return self.model
        return replace(model_of(int(self.held_out.splits[entry])), recipe=self.model.recipe)

    @property
    def cost(self) -> float | None:
        """Of all the mistakes on the tested rows, if the recipe says what one costs."""
        decision = self.model.decision
        return self.matrix.cost(decision.prices(len(self.classes))) if decision.has_costs else None

    @property
    def cheapest_guess(self) -> tuple[int, float]:
        """The one answer that costs least if it is given for every row, and that cost."""
        prices = self.model.decision.prices(len(self.classes))
        costs = (self.matrix.support @ prices)[: len(self.model.classes)]
        return int(costs.argmin()), float(costs.min())

    @property
    def top(self) -> Cut | None:
        """The likeliest positive `rows` that the recipe asks for, and those `found` there."""
        model, top = self.model, self.model.recipe.top
        return None if top is None else self.gains(model.decision.positive).top(top)

    def gains(self, positive: int) -> Gains:
        """It sorts the tested rows, unless it was last asked for this class."""
        return self.assessment.gains(self.held_out, positive)

    def decided(self, rule: Rule) -> "Evaluation":
        """The same posteriors under another rule."""
        recipe = settled(rule.into(self.model.recipe), self.model.classes, self.model.class_counts)
        model = replace(self.model, recipe=recipe)
        # These stand first, and quote an accuracy.
        on_twins = twin_notices(self.held_out, model, self.dataset)
        notices = (*on_twins, *self.notices[len(on_twins) :])
        return replace(self, model=model, notices=notices, is_threshold_tuned=True)
