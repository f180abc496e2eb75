"""The search for the best columns: forward selection, by the log-loss of held-out training rows.

A model's terms add, so each column is fitted and scored once, and a set of them costs only a sum.
"""

import heapq
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from nbcore.arrays import Singles
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import Split, TrainingRows
from nbcore.progress import Progress, stage, watched
from nbcore.tuning.loss import Loss, counted_log_priors
from nbcore.tuning.shapes import best_shape

Dealer = Callable[[TrainingRows], Sequence[Split]]
"""Splits some cases as the test does. It gives none where any case may be left out by itself."""

INNER_FOLDS = 5
# These bound time and memory: rows × columns × classes; the rows; the columns that pass the screen.
_MOST_SCORES, _ROWS, _SHORTLIST = 20_000_000, (1_000, 20_000), (20, 200)
# In nats: no one row may outweigh all that a column gets right, and none is ruled out for good.
_MOST_SURPRISE, _LEAST_SCORE = 10.0, -1e4
# Tuned mode will weigh each column, so the search may too.
_TUNED_WEIGHTS = (1.0, 0.5, 0.2)


def whole_groups(cases: TrainingRows) -> Sequence[Split]:
    """The usual `Dealer`."""
    if cases.groups is None:
        return ()
    found, members = np.unique(cases.groups, return_inverse=True)
    folds = np.random.default_rng(0).permutation(len(found))[members] % INNER_FOLDS
    return [Split(np.flatnonzero(folds == at)) for at in np.unique(folds)] if len(found) > 1 else ()


class _Judge:
    """Scores columns on cases that they were not fitted on, and gives the loss of any sum."""

    def __init__(self, cases: TrainingRows, splits: Sequence[Split]) -> None:
        self._cases = tested = cases
        self._pairs = [(cases.training(each), cases.within(each.test)) for each in splits]
        if splits:
            tested = cases.within(np.concatenate([each.test for each in splits]))
        self._own = tested.truth, np.arange(len(tested))
        times = np.ones(len(tested)) if tested.weights is None else tested.weights
        self._times = times * tested.effective_size() / times.sum()
        self.priors = np.repeat(counted_log_priors(cases), len(tested), axis=1).astype(np.float32)

    def scores(self, learner: Learner) -> Singles:
        """Of shape (classes, tested cases), with 0 for the class that a cell suits best."""
        parts = [learner.on(a).fit().score(b.of(learner.column)) for a, b in self._pairs]
        scores = np.hstack(parts) if parts else learner.on(self._cases).score_left_out()
        top = scores.max(axis=0)
        return np.maximum(scores - np.where(top > -np.inf, top, 0), _LEAST_SCORE).astype(np.float32)

    def loss(self, joints: Singles) -> float:
        """The total log-loss of as many independent rows as the tested cases are worth."""
        joints = joints - joints.max(axis=0)
        surprises = np.log(np.exp(joints).sum(axis=0)) - joints[self._own]
        return float(np.minimum(surprises, _MOST_SURPRISE) @ self._times)

    def best(
        self, joints: Singles, scores: Singles, weights: Sequence[float]
    ) -> tuple[float, float]:
        """The least loss that adding the scores can give, and the weight that gives it."""
        return min((self.loss(joints + weight * scores), weight) for weight in weights)


class _Candidate(NamedTuple):
    merit: float
    place: int
    scores: Singles


def best_columns(
    learners: Sequence[Learner], rows: TrainingRows, tuned: bool, deal: Dealer, progress: Progress
) -> list[Learner]:
    """At least one of the `learners`, in their order. Only these `rows` are looked at."""
    if len(learners) < 2 or len(rows.cases) < 2:
        return list(learners)
    room = _MOST_SCORES // rows.class_count
    cases = rows.sample(int(np.clip(room // len(learners), *_ROWS)))
    judge, weights = _Judge(cases, deal(cases)), _TUNED_WEIGHTS if tuned else (1.0,)
    most = int(np.clip(room // len(cases), *_SHORTLIST))
    shortlist, loss_of_all = _screened(judge, learners, most, weights, stage(progress, 0, 0.5))
    scores = {each.place: each.scores for each in shortlist}
    if tuned:
        alone = Loss(cases)
        for at in watched(list(scores), stage(progress, 0.5, 0.8)):
            shape = best_shape(learners[at].on(cases), alone, partial(progress, 0.5))[0]
            scores[at] = judge.scores(shape)
    # The best of many useless columns gains about this much by luck (Foster and George, 1994).
    least_gain = math.log(len(learners))
    chosen, loss = _forward(judge, scores, weights, least_gain, stage(progress, 0.8, 1))
    # Where very many columns each tell a little, few get in, and those partly by their luck.
    are_all_better = loss_of_all < loss + (len(chosen) - 2) * least_gain / 2
    return list(learners) if are_all_better else [learners[at] for at in chosen]


def _screened(
    judge: _Judge,
    learners: Sequence[Learner],
    most: int,
    weights: Sequence[float],
    progress: Progress,
) -> tuple[list[_Candidate], float]:
    """The `most` columns that do best alone; and the loss of all the columns together."""
    shortlist: list[_Candidate] = []
    total = np.zeros_like(judge.priors)
    for place, learner in enumerate(watched(learners, progress)):
        total += (scores := judge.scores(learner))
        alone = judge.best(judge.priors, scores, weights)[0] if len(learners) > most else 0
        keep = heapq.heappush if len(shortlist) < most else heapq.heappushpop
        keep(shortlist, _Candidate(-alone, place, scores))
    return shortlist, judge.best(judge.priors, total, weights)[0]


def _forward(
    judge: _Judge,
    scores: dict[int, Singles],
    weights: Sequence[float],
    least_gain: float,
    progress: Progress,
) -> tuple[list[int], float]:
    """Adds the column that gains most, until none gains enough. Gives them, and their loss.

    Gains seldom grow as columns are added, so they are worked out again from the largest down,
    only until one leads all that are left.
    """
    joints, loss = judge.priors, judge.loss(judge.priors)
    gains, chosen = dict.fromkeys(sorted(scores), math.inf), list[int]()
    while gains:
        best_gain, best, best_weight = -math.inf, -1, 1.0
        for place in sorted(gains, key=lambda each: -gains[each]):
            if best_gain > max(gains[place], least_gain):
                break
            progress(len(chosen) / len(scores))
            after, weight = judge.best(joints, scores[place], weights)
            gains[place] = loss - after
            if gains[place] > best_gain:
                best_gain, best, best_weight = gains[place], place, weight
        if chosen and best_gain <= least_gain:
            break
        chosen.append(best)
        joints, loss = joints + best_weight * scores[best], loss - gains.pop(best)
    return sorted(chosen), loss
