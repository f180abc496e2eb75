"""From a split's training rows to each column's likelihood and adjustment."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from nbcore.arrays import Ints
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Labelled, Learner, Likelihood
from nbcore.progress import Progress, stage
from nbcore.tuning.bases import basis_for
from nbcore.tuning.evidence import Columns
from nbcore.tuning.restraint import best_restraint
from nbcore.tuning.shapes import best_shape
from nbcore.tuning.weights import Problem

# The likelihoods learn from every row. Choices among a few options need far fewer, and the
# weights gain little past these.
_CHOOSING_ROWS, _WEIGHING_ROWS = 10_000, 50_000
# So many rows of each class are drawn first, or a rare one could be missed altogether.
_ROWS_A_CLASS = 20
# These bound the memory of a fit: rows × columns × classes, and labels × columns × classes.
_MOST_SCORES, _MOST_CORRECTIONS = 20_000_000, 50_000


def tune(
    learners: Mapping[str, Learner], labelled: Labelled, rows: Ints, progress: Progress
) -> tuple[dict[str, Likelihood], dict[str, Adjustment]]:
    breadth = len(learners) * labelled.class_count
    room = min(max(_MOST_SCORES // breadth, 100), _WEIGHING_ROWS)
    weighing = _drawn(rows, labelled, min(room, _CHOOSING_ROWS))[:room]
    choosing = weighing[:_CHOOSING_ROWS]
    columns = _columns(learners, labelled, choosing, weighing, stage(progress, 0, 0.25))
    restraint = best_restraint(columns, choosing, stage(progress, 0.25, 0.65))
    evidence = columns.left_out(weighing, partial(progress, 0.65))
    solution = Problem(evidence).solve(restraint.price, restraint.start, partial(progress, 0.75))
    # A column that never varied in these rows has shown nothing that would earn it a weight.
    weights = restraint.temper * solution.weights * evidence.scores.any(axis=(1, 2))
    ends = np.cumsum([len(basis.points) for basis in columns.bases])
    corrections = np.split(restraint.temper * (columns.patterns @ solution.amounts), ends[:-1])
    likelihoods, adjustments = {}, {}
    for at, name in enumerate(learners):
        progress(0.9 + 0.1 * at / len(learners))
        likelihoods[name] = columns.shapes[at].fit(rows)
        points = columns.bases[at].points
        adjustments[name] = Adjustment(float(weights[at]), points, corrections[at].T)
    return likelihoods, adjustments


def _drawn(rows: Ints, labelled: Labelled, first: int) -> Ints:
    """The rows in a fixed random order. Where the `first` are not all, they hold every class."""
    order = np.random.RandomState(0).permutation(rows)
    if len(order) <= first:
        return order
    truth = labelled.truth[order].astype(np.int16)
    counts = np.bincount(truth)
    turns = np.empty(len(order), np.int64)
    turns[np.argsort(truth, kind="stable")] = np.arange(len(order)) - np.repeat(
        np.cumsum(counts) - counts, counts
    )
    return order[np.argsort(np.minimum(turns, _ROWS_A_CLASS).astype(np.int8), kind="stable")]


def _columns(
    learners: Mapping[str, Learner],
    labelled: Labelled,
    choosing: Ints,
    weighing: Ints,
    progress: Progress,
) -> Columns:
    most_labels = max(_MOST_CORRECTIONS // (len(learners) * labelled.class_count), 20)
    shapes, bases = [], []
    for at, learner in enumerate(learners.values()):
        watch = partial(progress, at / len(learners))
        shapes.append(best_shape(learner, choosing, watch))
        bases.append(basis_for(learner.data[weighing], most_labels))
    return Columns(labelled, shapes, bases)
