"""Test rows whose copy or subject is in training, where the split is not ours to mend."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nbcore.arrays import Ints, Mask
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.formatting import percent
from nbcore.likelihoods.rows import Split, TrainingRows
from nbcore.messages import Notice, counted, quoted
from nbcore.model.copies import Evidence, find_copies
from nbcore.model.dataset import Dataset
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.model.weights import read_groups
from nbcore.tables.labels import label_key

# Twins are no accident once there are so many times those that unrelated columns would give.
_PAST_CHANCE = 3


def twins_in_splits(dataset: Dataset, splits: Sequence[Split], are_whole: bool) -> Mask | None:
    """For each entry, whether its split trains on a copy, or on a row of its group.

    `are_whole` says that no split parts a group.
    """
    groupings = (None if are_whole else dataset.rows.groups, dataset.copies)
    found = [_parted(replace(dataset.rows, groups=x), splits) for x in groupings if x is not None]
    return np.any(found, axis=0) if found else None


def _parted(rows: TrainingRows, splits: Sequence[Split]) -> Mask:
    tests = ((rows.of_cases(split.test), rows.training(split)) for split in splits)
    return np.concatenate([np.isin(test.groups, training.groups) for test, training in tests])  # type: ignore[arg-type]


def in_test_table(
    dataset: Dataset, predictions: Predictions, tested: HeldOutPredictions
) -> tuple[Ints | None, Mask | None]:
    """For each entry: its group, if the rows have groups; and whether it has a twin in training."""
    name, rows = dataset.recipe.groups, tested.rows
    if name is False:
        return None, None
    if name and (column := predictions.matched.groups):
        known, labels = dataset.table.column(name).labels(), column.labels()
        trained = {
            label_key(known.texts[at]) for at in np.unique(dataset.rows.of(known.codes)) if at >= 0
        }
        is_known = labels.recoded([label_key(text) in trained for text in labels.texts]) == 1
        return read_groups(column)[rows], is_known[rows]
    learners, data = (
        [dataset.learners[x] for x in predictions.model.columns],
        predictions.matched.data,
    )
    if any(learner.name not in data for learner in learners):
        return None, None
    domains = [learner.domain for learner in learners]
    training = Evidence(domains, [learner.data for learner in learners])
    test = Evidence(domains, [data[learner.name][rows] for learner in learners])
    twins = np.isin(test.rows, training.rows)
    by_chance = np.count_nonzero(np.isin(test.rows, training.shuffled)) if twins.any() else 0
    are_natural = np.count_nonzero(twins) <= _PAST_CHANCE * by_chance
    cases, copies = TrainingRows(np.arange(len(rows)), tested.truth, 0, tested.weights).cases, None
    if (codes := find_copies(test.within(cases.positions), cases.truth)) is not None:
        copies = np.empty(len(rows), np.intp)
        copies[cases.positions] = codes
    return copies, None if are_natural else twins


def twin_notices(tested: HeldOutPredictions, model: NaiveBayes, dataset: Dataset) -> list[Notice]:
    if tested.twins is None or not tested.twins.any():
        return []
    count, groups, fresh = int(tested.twins.sum()), model.recipe.groups, ~tested.twins
    has = "has" if count == 1 else "have"
    is_subject = groups and dataset.copies is None
    twin = f"a row of the same {quoted(groups or '')}" if is_subject else "a twin"
    message = f"{count:,} of the {counted(len(fresh), 'test row')} {has} {twin} in training."
    if fresh.any():
        rest = tested.within(fresh)
        right = np.average(
            model.decision.choose(rest.posteriors) == rest.truth, weights=rest.weights
        )
        message += f" Without them the accuracy is {percent(float(right))}."
    message += " The split stands as you set it, so the score may be too high."
    return [Notice(message, is_warning=True)]
