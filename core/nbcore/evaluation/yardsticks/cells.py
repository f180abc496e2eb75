"""A result's columns and splits, as the rivals take them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.ranking import each_split
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.yardsticks.task import Cells
from nbcore.likelihoods.domains.base import Domain, Entries
from nbcore.likelihoods.domains.labels import MISSING
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Refusal
from nbcore.progress import Progress, watched


def cells_of(result: Evaluation, progress: Progress) -> Cells:
    """The training table's rows, and then those of any separate test table."""
    from scipy import sparse

    dataset, tested = result.dataset, result.held_out
    first, is_apart = len(dataset.table), tested.model_of is None
    size = first + is_apart * len(tested.table)
    numeric = [name for name, each in dataset.learners.items() if each.domain.is_numeric]
    places = {name: at for at, name in enumerate(numeric)}
    numbers = np.full((size, len(numeric)), np.nan, order="F")
    rows, codes, sizes, used = [], [], [], 0
    for name, learner in watched(dataset.learners.items(), progress):
        domain, parts = learner.domain, {0: learner.column}
        if is_apart and name in tested.columns:
            parts[first] = domain.encode(tested.columns[name])
        for start, data in parts.items():
            if domain.is_numeric:
                numbers[start : start + len(data), places[name]] = data
            marks = _marks(domain, data)
            rows.append((marks.rows + start).astype(np.int32))
            codes.append((marks.codes + used).astype(np.int32))
            sizes.append(marks.times.astype(np.float32))
        used += len(domain.texts) + 1
    where = np.concatenate(rows), np.concatenate(codes)
    table = sparse.csr_array((np.concatenate(sizes), where), shape=(size, used))
    return Cells(numbers, table.indptr, table.indices, table.data)


def _marks(domain: Domain, data: Any) -> Entries:
    """The code after a domain's last stands for a missing cell, or for an unknown word."""
    if domain.is_text:
        words = domain.entries(data)
        return Entries(words.rows, words.codes, np.log1p(words.times))
    codes: Ints
    if domain.is_numeric:
        codes = np.where(domain.missing(data), 0, -1)
    else:
        codes = np.where(data == MISSING, len(domain.texts), data)
    rows = np.flatnonzero(codes >= 0)
    return Entries(rows, codes[rows], np.ones(len(rows)))


def splits_of(result: Evaluation) -> Iterator[tuple[TrainingRows, Ints, slice]]:
    """For each split that judges the result: its training rows, test rows in the cells, entries."""
    dataset, tested, scheme = result.dataset, result.assessment.tested, result.scheme
    if tested.model_of is None:
        yield dataset.rows, tested.rows + len(dataset.table), slice(0, len(tested.rows))
        return
    splits = tested.model_of.splits or scheme.stand_in(dataset) or scheme.splits(dataset)
    places: Sequence[slice] = each_split(tested.splits)
    for split, entries in zip(splits, places, strict=False):
        rows = dataset.rows.of_cases(split.test).positions
        # Another release may have dealt the splits of a stored result.
        if len(splits) != len(places) or not np.array_equal(rows, tested.rows[entries]):
            raise Refusal("The splits of this result cannot be dealt again. Train and test again.")
        yield dataset.rows.training(split), rows, entries


def weights_of(rows: TrainingRows, has_counts: bool) -> Floats | None:
    """Other weights than counts have no scale, and must not set the strength of a penalty."""
    return rows.weights if has_counts else rows.rescaled().weights
