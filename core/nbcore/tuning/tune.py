"""From a split's training rows to a term for each column, with its shape and its adjustment."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nbcore.arrays import Ints
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.progress import Progress, stage
from nbcore.tuning.bases import basis_for
from nbcore.tuning.design_matrix import ShapedColumns
from nbcore.tuning.regularization import best_regularization
from nbcore.tuning.shapes import best_shape
from nbcore.tuning.weights import Problem

# The likelihoods learn from every row. Choices among a few options need far fewer, and the
# weights gain little past these.
_CHOOSING_ROWS, _WEIGHING_ROWS = 10_000, 50_000
# So many rows of each class are drawn first, or a rare one could be missed altogether.
_ROWS_A_CLASS = 20
# These bound the memory of a fit: rows × columns × classes, and labels × columns × classes.
_MOST_SCORES, _MOST_CORRECTIONS = 20_000_000, 50_000


def tune(learners: Sequence[Learner], rows: TrainingRows, progress: Progress) -> list[Term]:
    rows = rows.without_copies()[0] if rows.are_copies else rows
    rows = rows if rows.has_counts else rows.rescaled()
    breadth = len(learners) * rows.class_count
    room = min(max(_MOST_SCORES // breadth, 100), _WEIGHING_ROWS)
    weighing = rows.cases.within(_drawn(rows.cases, min(room, _CHOOSING_ROWS))[:room]).rescaled()
    choosing = weighing.within(slice(_CHOOSING_ROWS))
    most_labels, shapes, bases = max(_MOST_CORRECTIONS // breadth, 20), [], []
    for at, learner in enumerate(learners):
        shapes.append(
            best_shape(learner.on(choosing), partial(progress, 0.25 * at / len(learners)))
        )
        bases.append(basis_for(learner.on(weighing), most_labels))
    columns = ShapedColumns(shapes, bases)
    best = best_regularization(columns, choosing, stage(progress, 0.25, 0.65))
    matrix = columns.left_out(weighing, partial(progress, 0.65))
    solution = Problem(matrix).solve(best.l2_penalty, best.warm_start, partial(progress, 0.75))
    # A column that never varied in these rows has shown nothing that would earn it a weight.
    weights = best.inverse_temperature * solution.weights * matrix.scores.any(axis=(1, 2))
    ends = np.cumsum([len(basis.points) for basis in bases])[:-1]
    corrections = np.split(best.inverse_temperature * (columns.patterns @ solution.amounts), ends)
    terms = []
    for at, shape in enumerate(shapes):
        progress(0.9 + 0.1 * at / len(shapes))
        adjustment = Adjustment(float(weights[at]), bases[at].points, corrections[at].T)
        terms.append(Term.of(shape, shape.on(rows).fit(), adjustment))
    return terms


def _drawn(cases: TrainingRows, first: int) -> Ints:
    """The cases in a fixed random order. Where the `first` are not all, they hold every class."""
    order = np.random.RandomState(0).permutation(len(cases))
    if len(order) <= first:
        return order
    truth = cases.truth[order].astype(np.int16)
    counts = np.bincount(truth)
    turns = np.empty(len(order), np.int64)
    turns[np.argsort(truth, kind="stable")] = np.arange(len(order)) - np.repeat(
        np.cumsum(counts) - counts, counts
    )
    return order[np.argsort(np.minimum(turns, _ROWS_A_CLASS).astype(np.int8), kind="stable")]
