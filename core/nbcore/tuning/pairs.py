"""Finds the pairs of columns that mend what the model still gets wrong, one after another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Singles, halfway
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.domains.joint import JointDomain
from nbcore.likelihoods.together.pair import Pair, Side, cells_of
from nbcore.progress import Watch
from nbcore.tuning.bases import commonest
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss

_RANGES, _MOST_LABELS = 4, 24
_MOST_PAIRS = 12
# These bound the time: the slots of all columns; rows × classes × slots².
_MOST_SLOTS, _MOST_PRODUCTS = 400, 2e9
# The penalties on a table's squared log-factors, between which the inner folds choose.
_PENALTIES = np.array([0.5, 4], np.float32)
_NEWTON_STEPS, _LONGEST_STEP = 5, 1.5
# On held-out rows, a pair must gain the first, and the second times the log of the number of pairs:
# the best of many gains by luck.
_CLEAR_GAIN, _LUCK = 2.0, 1.6
# The pairs are ranked again after so many in a row have failed, and at most so often.
_PATIENCE, _RANKINGS = 2, 3


@dataclass(frozen=True, eq=False)
class FoundPair:
    # Places among the learners.
    columns: tuple[int, int]
    sides: tuple[Side, Side]
    logs: Floats
    # Of shape (classes, rows), by the tables that lacked the row.
    scores: Singles

    def fitted(self, learners: Sequence[Learner], exponent: float) -> Pair:
        first, second = (learners[at] for at in self.columns)
        domain = JointDomain(names=(first.name, second.name), parts=(first.domain, second.domain))
        support = first.rows.class_counts.astype(float)
        return Pair(domain, self.sides, exponent * self.logs, support)


@dataclass(frozen=True, eq=False)
class _Slotted:
    place: int
    side: Side
    slots: Ints


def find_pairs(
    learners: Sequence[Learner], folds: InnerFolds, loss: Loss, scores: Singles, watch: Watch
) -> list[FoundPair]:
    """Those that clearly add to the held-out `scores`."""
    columns = _slotted(learners, min(_MOST_SLOTS, math.sqrt(_MOST_PRODUCTS / scores.size)))
    if len(columns) < 2:
        return []
    least_gain = _CLEAR_GAIN + _LUCK * math.log(math.comb(len(columns), 2))
    found: dict[tuple[int, int], FoundPair] = {}
    for _ in range(_RANKINGS):
        before, failures = len(found), 0
        for first, second in _ranked(columns, loss, scores, least_gain / 2, watch):
            if failures == _PATIENCE or len(found) == _MOST_PAIRS:
                break
            if (first.place, second.place) in found:
                continue
            watch()
            pair = _if_clear(first, second, folds, loss, scores, least_gain)
            failures = 0 if pair else failures + 1
            if pair:
                found[pair.columns], scores = pair, scores + pair.scores
        if len(found) in (before, _MOST_PAIRS):
            break
    return list(found.values())


def _slotted(learners: Sequence[Learner], room: float) -> list[_Slotted]:
    columns = []
    for place, learner in enumerate(learners):
        if learner.domain.is_text or not 1 < len(side := _side(learner)) <= room:
            continue
        columns.append(_Slotted(place, side, side.slots(learner.data)))
        room -= len(side)
    return columns


def _side(learner: Learner) -> Side:
    data = learner.data
    if not learner.domain.is_numeric:
        return Side(commonest(data[data >= 0], _MOST_LABELS), False)
    values = np.sort(data[~np.isnan(data)])
    gaps = np.flatnonzero(values[1:] > values[:-1])
    if len(gaps) >= _RANGES:
        wanted = len(values) * np.arange(1, _RANGES) / _RANGES - 1
        gaps = np.unique(gaps[np.abs(gaps - wanted[:, None]).argmin(axis=1)])
    return Side(halfway(values[gaps], values[gaps + 1]), True)


def _ranked(
    columns: Sequence[_Slotted], loss: Loss, scores: Singles, least: float, watch: Watch
) -> list[tuple[_Slotted, _Slotted]]:
    """By what one Newton step would gain beyond luck, which two products give for all the pairs."""
    members = np.vstack([x.slots == np.arange(len(x.side))[:, None] for x in columns], dtype="f4")
    posteriors = loss.by_row(scores)[1]
    errors, doubts = posteriors - loss.is_true, posteriors * (1 - posteriors)
    # Of two classes, the second has the errors of the first.
    classes = 1 if len(errors) == 2 else len(errors)
    gains = np.zeros((len(members), len(members)), np.float32)
    for error, doubt in zip(errors[:classes], doubts, strict=False):
        watch()
        slopes, bends = ((members * (x * loss.weights)) @ members.T for x in (error, doubt))
        gains += (slopes * slopes - bends) / (bends + 1)
    starts = np.cumsum([0, *(len(each.side) for each in columns[:-1])])
    by_pair = np.triu(np.add.reduceat(np.add.reduceat(gains, starts), starts, axis=1), 1) / 2
    firsts, seconds = np.nonzero(by_pair > least)
    order = np.argsort(-by_pair[firsts, seconds], kind="stable")
    return [(columns[firsts[at]], columns[seconds[at]]) for at in order]


def _if_clear(
    first: _Slotted, second: _Slotted, folds: InnerFolds, loss: Loss, scores: Singles, least: float
) -> FoundPair | None:
    """What a table of one of its columns would gain on the same rows is no merit of the pair's."""
    pair, gain = _tried(first, second, folds, loss, scores)
    least *= loss.luck(scores, scores + pair.scores)
    if gain <= least:
        return None
    has_both = np.minimum(first.slots, second.slots).clip(max=0)
    one_slot = _Slotted(-1, Side(np.empty(0), True), has_both)
    singly = max(_tried(each, one_slot, folds, loss, scores)[1] for each in (first, second))
    return pair if gain - singly > least else None


def _tried(
    first: _Slotted, second: _Slotted, folds: InnerFolds, loss: Loss, scores: Singles
) -> tuple[FoundPair, float]:
    """The pair, and what it gains on held-out rows. Each fold's table and all rows' go together."""
    shape, classes = (len(first.side), len(second.side)), len(scores)
    cells = cells_of(first.slots, second.slots, shape[1])
    members = np.equal(cells, np.arange(math.prod(shape))[:, None]).astype(np.float32)
    weights = np.vstack([folds.training_weights, loss.weights])[:, None]
    tables = np.zeros((len(_PENALTIES), len(weights), classes, len(members)), np.float32)
    penalties = _PENALTIES[:, None, None, None]
    for _ in range(_NEWTON_STEPS):
        posteriors = loss.by_row(scores + tables @ members)[1]
        slopes = ((posteriors - loss.is_true) * weights) @ members.T + penalties * tables
        bends = (posteriors * (1 - posteriors) * weights) @ members.T
        # Each class steps as if the others stood still, which would go too far (Friedman, 2001).
        steps = slopes / (bends * classes / (classes - 1) + penalties)
        tables -= np.clip(steps, -_LONGEST_STEP, _LONGEST_STEP)
    held_out = np.array([folds.held_out(each[:-1] @ members) for each in tables])
    gains = loss.total(scores) - loss.total(scores + held_out)
    best = int(gains.argmax())
    logs = tables[best, -1].reshape(classes, *shape).astype(float)
    columns, sides = (first.place, second.place), (first.side, second.side)
    return FoundPair(columns, sides, logs - logs.mean(axis=0), held_out[best]), float(gains[best])
