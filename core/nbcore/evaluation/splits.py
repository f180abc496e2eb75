"""Deals cases into splits: at random, or as a column says."""

import math

import numpy as np

from nbcore import limits
from nbcore.arrays import Ints
from nbcore.likelihoods.rows import Split, TrainingRows
from nbcore.messages import Refusal, counted, quoted
from nbcore.tables.column import Column
from nbcore.tables.labels import in_order


class Units:
    """What is dealt: the cases, or else their groups. A group goes by its first row's class."""

    def __init__(self, cases: TrainingRows) -> None:
        self.noun, self._truth, self._of_case = "rows", cases.truth, None
        if cases.groups is not None:
            _, firsts, of_case = np.unique(cases.groups, return_index=True, return_inverse=True)
            self.noun, self._of_case = "groups", of_case
            self._truth = np.unique(cases.truth[firsts], return_inverse=True)[1]

    def __len__(self) -> int:
        return len(self._truth)

    def split(self, tested: Ints) -> Split:
        """The split that tests these units, which are in rising order."""
        of_case = self._of_case
        return Split(tested if of_case is None else np.flatnonzero(np.isin(of_case, tested)))

    def holdouts(self, size: int, repeats: int, seed: int, stratified: bool) -> list[Split]:
        # The legacy generator, since its first permutation is scikit-learn's split for that seed.
        random, splits = np.random.RandomState(seed), []
        for _ in range(repeats):
            order = random.permutation(len(self))
            order = _each_class_its_share(order, self._truth, size, random) if stratified else order
            splits.append(self.split(np.sort(order[:size])))
        return splits

    def folds(self, count: int, seed: int, stratified: bool) -> list[Split]:
        order = np.random.RandomState(seed).permutation(len(self))
        if not stratified:
            return [self.split(np.sort(fold)) for fold in np.array_split(order, count)]
        turns = np.tile(np.arange(count, dtype=np.int16), math.ceil(len(self) / count))
        folds = np.empty(len(self), np.int16)
        folds[_by_class(order, self._truth)] = turns[: len(self)]
        return list(map(self.split, _members(folds)))


def by_column(column: Column, rows: Ints) -> list[Split]:
    labels = in_order(column.labels())
    codes = labels.codes[rows]
    if np.any(codes < 0):
        raise Refusal(
            f"Row {rows[codes.argmin()] + 1:,} has no value in {quoted(column.name)}, which names "
            "the folds. Fill it in, or test in another way."
        )
    count = len(np.unique(codes))
    if not 2 <= count <= limits.FOLDS:
        raise Refusal(
            f"{quoted(column.name)} has {counted(count, 'different value')}, but a column of "
            f"folds needs from 2 to {limits.FOLDS:,}. Choose another column."
        )
    return [Split(fold) for fold in _members(codes) if len(fold)]


def _members(folds: Ints) -> list[Ints]:
    return np.split(np.argsort(folds, kind="stable"), np.cumsum(np.bincount(folds))[:-1])


def _each_class_its_share(
    order: Ints, truth: Ints, size: int, random: np.random.RandomState
) -> Ints:
    counts = np.bincount(truth)
    due = counts * size / len(truth)
    quota = np.minimum(due.astype(int), counts - 1)
    ties = random.random_sample(len(counts))
    # By largest remainder; a class's last row stays in training while another row can go.
    for _ in range(size - quota.sum()):
        quota[np.lexsort((ties, due - quota, np.minimum(counts - quota, 2)))[-1]] += 1
    by_class = np.split(_by_class(order, truth), np.cumsum(counts)[:-1])
    return np.concatenate([rows[:taken] for rows, taken in zip(by_class, quota, strict=True)])


def _by_class(order: Ints, truth: Ints) -> Ints:
    # numpy sorts 16-bit keys by radix, in linear time.
    return order[np.argsort(truth.astype(np.int16)[order], kind="stable")]
