"""Tests on rows held out of the training table itself."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.evaluation.result import Tested
from nbcore.likelihoods.base import BLOCK_ROWS, Learner, Likelihood
from nbcore.messages import Notice, Refusal, names
from nbcore.model.dataset import Dataset
from nbcore.model.posterior import normalize
from nbcore.model.predictions import scoring_notices
from nbcore.model.priors import priors_for
from nbcore.progress import Progress


def check_size(entries: int, class_count: int) -> None:
    if entries * class_count > limits.POSTERIORS:
        raise Refusal(
            f"This test would give {entries:,} × {class_count} posteriors, and the limit is "
            f"{limits.POSTERIORS:,}. Test on a smaller share, or with fewer repeats."
        )


def score_splits(
    dataset: Dataset, splits: Sequence[Ints], progress: Progress, *, are_folds: bool
) -> Tested:
    """Each split is scored by a model of all the other rows. Folds hold each row just once."""
    scores = [np.zeros((len(dataset.classes), len(split))) for split in splits]
    unseen: Counter[str] = Counter()
    for at, (name, learner) in enumerate(dataset.learners.items()):
        fits = learner.fit_without_each(splits) if are_folds else _fit_apart(learner, splits)
        for number, (split, likelihood) in enumerate(zip(splits, fits, strict=True)):
            progress((at + number / len(splits)) / len(dataset.learners))
            for start in range(0, len(split), BLOCK_ROWS):
                data = learner.data[split[start : start + BLOCK_ROWS]]
                scores[number][:, start : start + BLOCK_ROWS] += likelihood.score(data)
                unseen[name] += int(likelihood.unseen(data).sum())
    everything = dataset.class_counts(slice(None))
    counts = np.array([everything - dataset.class_counts(split) for split in splits]).T
    numbers = np.repeat(np.arange(len(splits)), [len(split) for split in splits])
    priors = priors_for(counts, dataset.fixed_priors)[:, numbers]
    return _tested(
        dataset, np.concatenate(splits), numbers, priors, np.hstack(scores), unseen, counts
    )


def score_each_row(dataset: Dataset, progress: Progress) -> Tested:
    positions = np.arange(len(dataset.truth))
    scores = np.zeros((len(dataset.classes), len(positions)))
    unseen: Counter[str] = Counter()
    for at, (name, learner) in enumerate(dataset.learners.items()):
        progress(at / len(dataset.learners))
        scores += learner.score_left_out()
        unseen[name] = learner.count_unseen_left_out()
    # Leaving out any row of a class gives the same counts: column k is for a row of class k.
    counts = dataset.class_counts(slice(None))[:, None] - np.eye(len(dataset.classes), dtype=int)
    priors = priors_for(counts, dataset.fixed_priors)[:, dataset.truth]
    return _tested(dataset, positions, positions, priors, scores, unseen, counts)


def _fit_apart(learner: Learner, splits: Sequence[Ints]) -> Iterable[Likelihood]:
    for split in splits:
        kept = np.ones(len(learner.data), bool)
        kept[split] = False
        yield learner.fit(np.flatnonzero(kept))


def _tested(
    dataset: Dataset,
    positions: Ints,
    splits: Ints,
    priors: Floats,
    scores: Floats,
    unseen: Counter[str],
    training_counts: Ints,
) -> Tested:
    posteriors, ruled_out = normalize(priors, scores)
    rows = dataset.rows[positions]
    notices = list(scoring_notices(unseen, ruled_out, rows))
    if absent := [dataset.classes[at] for at in np.flatnonzero((training_counts == 0).any(axis=1))]:
        notices.append(
            Notice(
                f"All the rows of {names(absent)} were held out at once, so the model could not "
                "predict them. A class needs rows on both sides of a split."
            )
        )
    columns = {name: dataset.column(name) for name in dataset.learners}
    truth = dataset.truth[positions]
    return Tested(
        dataset.table, columns, dataset.classes, rows, splits, truth, posteriors.T, tuple(notices)
    )
