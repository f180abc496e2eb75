"""All that the inner folds choose: the restraint, the terms of several columns, and the blend."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from nbcore.arrays import Mask
from nbcore.likelihoods.base import Learner
from nbcore.progress import Progress, stage
from nbcore.tuning.design_matrix import DesignMatrix
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss
from nbcore.tuning.mixing import Addition
from nbcore.tuning.partial_cases import Blend, fitted_blend, likely_blend
from nbcore.tuning.regularization import FIRMEST, best_regularization, held_out_terms
from nbcore.tuning.screening import Screen
from nbcore.tuning.together import Together, find_together, tempered
from nbcore.tuning.weights import Solution


@dataclass(frozen=True, eq=False)
class Choices:
    l2_penalty: float
    # From here the fit on all the rows has less far to go.
    warm_start: Solution | None
    together: Together
    blend: Blend
    # Of the columns that did not pass the screen, if they are used.
    rest: Addition | None = None


def chosen(
    shapes: Sequence[Learner],
    matrix: DesignMatrix,
    folds: InnerFolds,
    screen: Screen,
    has_say: Mask,
    progress: Progress,
) -> Choices:
    """The rows of the `folds` are the first of the `matrix`. The `shapes` passed some `screen`."""
    learners = [each.on(folds.rows) for each in shapes]
    is_known = np.array([~x.domain.missing(x.data) for x in learners]) & has_say[:, None]
    if not folds.can_judge:
        return Choices(FIRMEST, None, Together(np.ones(len(shapes))), likely_blend(is_known))
    matrix, loss, watch = matrix.first(len(folds.rows)), Loss(folds.rows), partial(progress, 0.7)
    allowed = screen.passed[:-1, screen.is_kept]
    best = best_regularization(matrix, folds, loss, allowed, stage(progress, 0, 0.7))
    terms = held_out_terms(matrix, folds, best.solution)
    rest = None
    # Columns that were picked with the held-out rows would look too good together.
    if screen.passed.all():
        together = find_together(learners, terms, folds, loss, watch)
    elif rest := screen.rest(terms.sum(axis=0), loss, watch):
        together = Together(np.full(len(shapes), rest.base_exponent))
    else:
        together = tempered(terms, loss)
    blend = fitted_blend(terms, matrix.scores, is_known, together, folds, loss, watch)
    return Choices(best.l2_penalty, best.solution.mean(), together, blend, rest)
