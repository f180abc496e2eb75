"""Tests on rows held out of the training table itself."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from nbcore.arrays import Floats, Ints, blocks
from nbcore.bayes.normalize import apply_priors
from nbcore.evaluation.held_out import HeldOutPredictions, check_size
from nbcore.evaluation.inner_splits import inner_splits
from nbcore.evaluation.split_models import SplitModels
from nbcore.likelihoods.rows import Split, TrainingRows
from nbcore.model.dataset import Dataset
from nbcore.model.fitters import fitter_for
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.notices import scoring_notices
from nbcore.model.predictions import count_unseen
from nbcore.model.priors import priors_for
from nbcore.parallel import side_by_side
from nbcore.progress import Progress, stage, watched

Trial = tuple[HeldOutPredictions, NaiveBayes]
"""The predictions of a test, and the model of all the labelled rows."""
EVERYTHING = Split(np.empty(0, np.intp))
# Picking a fold's scattered rows mostly waits on memory, so threads score this many rows each.
_TASK_ROWS = 100_000


def cross_validate(
    dataset: Dataset,
    splits: Sequence[Split],
    progress: Progress,
    reserved: Mapping[str, str] | None = None,
) -> Trial:
    """Each split's test rows are scored by a model of its training rows.

    `reserved` names any column that made the splits, so that a search within them can follow it.
    """
    fitter = fitter_for(dataset, partial(inner_splits, dataset.table, reserved or {}))
    rows = dataset.rows
    tests = [rows.of_cases(split.test) for split in splits]
    ends = np.cumsum([0, *map(len, tests)])
    check_size(ends[-1], rows.class_count)
    posteriors, ruled_out = np.empty((rows.class_count, ends[-1])).T, np.empty(ends[-1], bool)
    models = fitter.fit_each([*splits, EVERYTHING], progress)
    kept: list[NaiveBayes] = []
    untaught: set[int] = set()

    def score(model: NaiveBayes, part: TrainingRows, first: int) -> dict[str, int]:
        data = dataset.data_of(part)
        entries = slice(first, first + len(part))
        posteriors[entries], ruled_out[entries] = model.score(data, len(part))
        return count_unseen(model, data)

    def tasks() -> Iterator[Callable[[], dict[str, int]]]:
        for at, (test, model) in enumerate(zip(tests, models, strict=False)):
            untaught.update(np.flatnonzero(model.class_counts == 0).tolist())
            if fitter.is_slow:
                kept.append(model)
            for start in range(0, len(test), _TASK_ROWS):
                progress((at + 1) / (len(splits) + 1))
                part = test.within(slice(start, start + _TASK_ROWS))
                yield partial(score, model, part, ends[at] + start)

    unseen: Counter[str] = Counter()
    for counts in side_by_side(tasks()):
        unseen.update(counts)

    model, (tested, has_repeats) = next(models), rows.tested(splits)
    positions = np.concatenate([test.positions for test in tests])
    weights = [test.weights for test in tests if test.weights is not None]
    groups = [test.groups for test in tests if test.groups is not None]
    return HeldOutPredictions(
        dataset.table,
        dataset.columns,
        dataset.classes,
        positions,
        np.concatenate([test.truth for test in tests]),
        np.concatenate(weights) if weights else None,
        np.repeat(np.arange(len(tests)), np.diff(ends)),
        posteriors,
        rows.cases.effective_size(tested),
        has_repeats,
        scoring_notices(
            model,
            unseen,
            dataset.table.source_rows(positions),
            posteriors,
            ruled_out,
            sorted(untaught),
        ),
        SplitModels(dataset, () if kept else splits, kept),
        data={name: learner.column for name, learner in dataset.learners.items()},
        has_counts=rows.has_counts,
        groups=np.concatenate(groups) if groups else None,
    ), model


def leave_each_out(dataset: Dataset, progress: Progress) -> Trial:
    """For a textbook model: each case, with its copies, is taken out of the statistics."""
    fitter, rows = fitter_for(dataset), dataset.rows
    check_size(len(rows), rows.class_count)
    tested, splits = rows, np.arange(len(rows))
    if rows.are_copies:
        rows, sets = rows.without_copies()
        tested, splits = tested.within(np.argsort(sets, kind="stable")), np.sort(sets)
    scores, ruled_out = np.zeros((rows.class_count, len(rows))), np.empty(len(rows), bool)
    unseen = {}
    for learner in watched([each.on(rows) for each in fitter.learners], stage(progress, 0, 0.8)):
        scores += learner.score_left_out()
        unseen[learner.name] = learner.count_unseen_left_out()
    for block in blocks(len(rows)):
        ruled_out[block] = apply_priors(priors_without(dataset, rows, block), scores[:, block])
    model = fitter.fit(progress=stage(progress, 0.8, 1))
    lone = np.unique(rows.truth[rows.class_counts[rows.truth] <= rows.case_weights]).tolist()
    return HeldOutPredictions(
        dataset.table,
        dataset.columns,
        dataset.classes,
        tested.positions,
        tested.truth,
        tested.weights,
        splits,
        scores.T if tested is rows else scores.T[splits],
        tested.effective_size(),
        False,
        scoring_notices(
            model, unseen, dataset.table.source_rows(rows.positions), scores.T, ruled_out, lone
        ),
        SplitModels(dataset),
    ), model


def priors_without(dataset: Dataset, rows: TrainingRows, left_out: Ints | slice) -> Floats:
    """For each of the `rows` that is `left_out`, the priors of all the others."""
    own = np.arange(rows.class_count)[:, None] == rows.truth[left_out]
    counts = rows.class_counts[:, None] - own * rows.case_weights[left_out]
    return priors_for(counts, dataset.fixed_priors)
