"""From a split's training rows to the terms of a tuned model."""

from collections.abc import Sequence
from functools import partial
from itertools import compress

import numpy as np

from nbcore.arrays import Floats, Ints, Singles
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.progress import Progress, stage, watched
from nbcore.tuning.assembly import Assembly
from nbcore.tuning.bases import basis_for
from nbcore.tuning.choices import chosen
from nbcore.tuning.design_matrix import DesignMatrix
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss, centred
from nbcore.tuning.screening import Screen
from nbcore.tuning.shapes import best_shape
from nbcore.tuning.weights import Problem

# The likelihoods learn from every row. Each step of tuning gains little past the first figure of
# rows; and takes fewer to keep rows × columns × classes to the second, which bounds its time.
_SHAPING, _CHOOSING, _WEIGHING = (10_000, 1_000_000), (10_000, 1_600_000), (50_000, 6_000_000)
_FEWEST_ROWS = 300
# So many rows of each class are drawn first, or a rare one could be missed altogether.
_ROWS_A_CLASS = 20
# Labels × columns × classes.
_MOST_CORRECTIONS = 50_000


def tune(learners: Sequence[Learner], rows: TrainingRows, progress: Progress) -> list[Term]:
    rows = rows.without_copies()[0] if rows.are_copies else rows
    rows = rows if rows.has_counts else rows.rescaled()
    # The rows of each step are the first of these, which all teach the likelihoods.
    drawn = InnerFolds.dealt(rows.cases.within(_drawn(rows.cases)).rescaled())
    screen = Screen.of(learners, drawn, partial(progress, 0))
    kept = [each.on(drawn.rows) for each in compress(learners, screen.is_kept)]
    allowed, breadth = screen.passed[:, screen.is_kept], len(kept) * rows.class_count
    shaping, choosing, weighing = (
        drawn.first(min(max(scores // breadth, _FEWEST_ROWS), most))
        for most, scores in (_SHAPING, _CHOOSING, _WEIGHING)
    )

    shapes, scores = _shaped(kept, drawn, shaping.rows, weighing.rows, stage(progress, 0, 0.3))
    most_labels = max(_MOST_CORRECTIONS // breadth, 20)
    bases = [basis_for(each.on(weighing.rows), most_labels) for each in shapes]
    matrix = DesignMatrix.of(shapes, scores, bases, weighing.rows, partial(progress, 0.3))
    # A column that never varied in these rows has shown nothing that would earn it a weight.
    has_say = scores.any(axis=(1, 2)) & allowed[-1]
    choices = chosen(shapes, matrix, choosing, screen, has_say, stage(progress, 0.3, 0.8))

    loss = Loss(weighing.rows)
    problem = Problem(matrix, loss, loss.weights[None], allowed[-1:])
    solution = problem.solve(choices.l2_penalty, choices.warm_start, partial(progress, 0.8))
    assembly, spans, terms = Assembly(shapes, choices.together, choices.blend), matrix.spans, []
    for at in watched(np.flatnonzero(allowed[-1]).tolist(), stage(progress, 0.9, 1)):
        weight, basis = float(solution.weights[0, at] * has_say[at]), bases[at]
        corrections = basis.corrections(solution.amounts[0, :, spans[at]])
        terms.append(assembly.column_term(at, rows, weight, basis.points, corrections))
    if choices.rest:
        places = {each.name: at for at, each in enumerate(learners)}
        terms += screen.terms(choices.rest, partial(progress, 1))
        terms.sort(key=lambda term: places[term.name])
    return [*terms, *assembly.joint_terms(drawn.rows, [each.name for each in learners])]


def _shaped(
    learners: Sequence[Learner],
    folds: InnerFolds,
    shaping: TrainingRows,
    weighing: TrainingRows,
    progress: Progress,
) -> tuple[list[Learner], Singles]:
    """Each column in its best shape, and how that scores the `weighing` rows if it lacks them."""
    rows, loss, scored, shapes = folds.rows, Loss(shaping), len(weighing), []
    scores = np.empty((len(learners), rows.class_count, scored), np.float32)
    for at, learner in enumerate(learners):
        shape, own = best_shape(learner, loss, partial(progress, at / len(learners)))
        if rows.groups is not None and folds.can_judge:
            own = _without_their_groups(shape, folds, scored)
        elif len(loss.rows) < scored:
            own = shape.score_left_out(scored)
        shapes.append(shape)
        scores[at] = centred(own)
    return shapes, scores


def _without_their_groups(shape: Learner, folds: InnerFolds, scored: int) -> Floats:
    scores = np.empty((folds.rows.class_count, scored))
    for training, held in folds:
        fit, first = shape.on(folds.rows.within(training)).fit(), held[held < scored]
        scores[:, first] = fit.score(shape.data[first])
    return scores


def _drawn(cases: TrainingRows) -> Ints:
    """Enough cases, in a fixed random order. The first are dealt from each class in turn."""
    order = np.random.RandomState(0).permutation(len(cases))
    truth = cases.truth[order].astype(np.int16)
    counts = np.bincount(truth)
    turns = np.empty(len(order), np.int64)
    turns[np.argsort(truth, kind="stable")] = np.arange(len(order)) - np.repeat(
        np.cumsum(counts) - counts, counts
    )
    firsts = np.argsort(np.minimum(turns, _ROWS_A_CLASS).astype(np.int8), kind="stable")
    return order[firsts[: _WEIGHING[0]]]
