"""Which of the labelled rows are tested together. Each split lists its test rows in order."""

import math

import numpy as np

from nbcore import limits
from nbcore.arrays import Ints
from nbcore.evaluation.testing import Holdout, KFold
from nbcore.messages import Refusal, counted, quoted
from nbcore.tables.column import Column
from nbcore.tables.labels import in_order


def holdout_size(testing: Holdout, row_count: int) -> int:
    return math.ceil(testing.share * row_count)


def holdouts(testing: Holdout, truth: Ints) -> list[Ints]:
    size = holdout_size(testing, len(truth))
    if size >= len(truth):
        raise Refusal(
            f"A test share of {testing.share:.0%} leaves none of the {len(truth):,} rows to train "
            "on. Choose a smaller share."
        )
    # The legacy generator, since its first permutation is scikit-learn's split for that seed.
    random = np.random.RandomState(testing.seed)
    splits = []
    for _ in range(testing.repeats):
        order = random.permutation(len(truth))
        if testing.stratified:
            order = _each_class_its_share(order, truth, size, random)
        splits.append(np.sort(order[:size]))
    return splits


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
    by_class = np.split(_grouped(order, truth), np.cumsum(counts)[:-1])
    return np.concatenate([rows[:taken] for rows, taken in zip(by_class, quota, strict=True)])


def k_folds(testing: KFold, truth: Ints) -> list[Ints]:
    if testing.folds > len(truth):
        raise Refusal(
            f"There are more folds ({testing.folds:,}) than rows with a class ({len(truth):,}). "
            "Choose fewer folds, or leave-one-out."
        )
    if testing.folds > limits.FOLDS:
        raise Refusal(f"The limit is {limits.FOLDS:,} folds. Choose fewer, or leave-one-out.")
    order = np.random.RandomState(testing.seed).permutation(len(truth))
    if not testing.stratified:
        return [np.sort(fold) for fold in np.array_split(order, testing.folds)]
    dealt = _grouped(order, truth)
    folds, turn = np.empty(len(truth), np.int16), np.arange(testing.folds, dtype=np.int16)
    folds[dealt] = np.tile(turn, len(truth) // len(turn) + 1)[: len(truth)]
    return np.split(np.argsort(folds, kind="stable"), np.cumsum(np.bincount(folds))[:-1])


def column_folds(column: Column, rows: Ints) -> list[Ints]:
    labels = in_order(column.labels())
    codes = labels.codes[rows]
    if np.any(codes < 0):
        raise Refusal(
            f"Row {rows[codes.argmin()] + 1:,} has no value in {quoted(column.name)}, which names "
            "the folds. Fill it in, or test in another way."
        )
    sizes = np.bincount(codes)
    sizes = sizes[sizes > 0]
    if not 2 <= len(sizes) <= limits.FOLDS:
        raise Refusal(
            f"{quoted(column.name)} has {counted(len(sizes), 'different value')}, but a column of "
            f"folds needs from 2 to {limits.FOLDS:,}. Choose another column."
        )
    return np.split(np.argsort(codes, kind="stable"), np.cumsum(sizes)[:-1])


def _grouped(order: Ints, truth: Ints) -> Ints:
    # numpy sorts 16-bit keys by radix, in linear time.
    return order[np.argsort(truth.astype(np.int16)[order], kind="stable")]
