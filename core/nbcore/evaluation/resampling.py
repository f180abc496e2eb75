"""Tests on rows held out of the training table itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.evaluation.result import Tested
from nbcore.likelihoods.base import BLOCK_ROWS, Encoded, Learner, Likelihood
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.gaussian_sums import add_gaussian_scores
from nbcore.likelihoods.held_out import HeldOut
from nbcore.likelihoods.moments import MomentsLearner
from nbcore.messages import Notice, Refusal, names
from nbcore.model.dataset import Dataset
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.posterior import normalize_in_place
from nbcore.model.predictions import scoring_notices
from nbcore.model.priors import priors_for
from nbcore.progress import Progress, stage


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
    held_out = HeldOut(splits, are_folds, dataset.truth, len(dataset.classes))
    sizes = [len(split) for split in splits]
    posteriors = np.zeros((len(dataset.classes), sum(sizes)))
    parts = np.split(posteriors, np.cumsum(sizes)[:-1], axis=1)
    unseen: Counter[str] = Counter()
    models: list[NaiveBayes] = []
    refitted: dict[str, Likelihood] = {}
    if dataset.recipe.tuned:
        models = _add_tuned_scores(parts, unseen, dataset, held_out, progress)
    else:
        refitted = _add_textbook_scores(parts, unseen, dataset, held_out, progress)
    everything = dataset.class_counts(slice(None))
    counts = np.array([everything - dataset.class_counts(split) for split in splits]).T
    priors = priors_for(counts, dataset.fixed_priors)
    ruled_out = [normalize_in_place(priors[:, [at]], part) for at, part in enumerate(parts)]
    positions, numbers = np.concatenate(splits), np.repeat(np.arange(len(splits)), sizes)
    notices = _notices(dataset, positions, np.concatenate(ruled_out), unseen, counts)
    tested = _tested(dataset, positions, numbers, posteriors, notices)
    return replace(tested, models=models, refitted=refitted)


def _add_textbook_scores(
    parts: Sequence[Floats],
    unseen: Counter[str],
    dataset: Dataset,
    held_out: HeldOut,
    progress: Progress,
) -> dict[str, Likelihood]:
    """Gives those columns' likelihoods on all the rows that came about along the way."""
    gaussians, columns = [], []
    refitted: dict[str, Likelihood] = {}
    for at, (name, learner) in enumerate(dataset.learners.items()):
        progress(0.7 * at / len(dataset.learners))
        if isinstance(learner, MomentsLearner) and learner.family is Gaussian:
            rest, whole = learner.moments_without_each(held_out)
            gaussians.append(Gaussian(rest))
            # On a short table a pass is cheap, and gives exactly what `train` gives.
            if len(learner.data) > BLOCK_ROWS:
                refitted[name] = Gaussian(whole)
            columns.append(learner.data)
            continue
        for number, likelihood in enumerate(learner.fit_without_each(held_out)):
            progress(0.7 * (at + number / len(parts)) / len(dataset.learners))
            for total, data in _blocks(parts[number], learner, held_out.tests[number]):
                total += likelihood.score(data)
                unseen[name] += int(likelihood.unseen(data).sum())
    add_gaussian_scores(parts, gaussians, columns, held_out.tests, stage(progress, 0.7, 1))
    return refitted


def _add_tuned_scores(
    parts: Sequence[Floats],
    unseen: Counter[str],
    dataset: Dataset,
    held_out: HeldOut,
    progress: Progress,
) -> list[NaiveBayes]:
    """Shapes and weights cannot be merged as statistics are, so each split is tuned afresh."""
    models = []
    for number, test in enumerate(held_out.tests):
        part = stage(progress, number / len(parts), (number + 1) / len(parts))
        models.append(model := dataset.fit(held_out.training_rows(number), part))
        for name, learner in dataset.learners.items():
            for total, data in _blocks(parts[number], learner, test):
                part(1)
                total += model.evidence(name, data)
                unseen[name] += int(model.likelihoods[name].unseen(data).sum())
    return models


def _blocks(total: Floats, learner: Learner, test: Ints) -> Iterator[tuple[Floats, Encoded]]:
    for start in range(0, len(test), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        yield total[:, block], learner.data[test[block]]


def score_each_row(dataset: Dataset, progress: Progress) -> Tested:
    positions = np.arange(len(dataset.truth))
    if dataset.recipe.tuned:
        return score_splits(dataset, list(positions[:, None]), progress, are_folds=True)
    scores = np.zeros((len(dataset.classes), len(positions)))
    unseen: Counter[str] = Counter()
    for at, (name, learner) in enumerate(dataset.learners.items()):
        progress(at / len(dataset.learners))
        scores += learner.score_left_out()
        unseen[name] = learner.count_unseen_left_out()
    # Leaving out any row of a class gives the same counts: column k is for a row of class k.
    counts = dataset.class_counts(slice(None))[:, None] - np.eye(len(dataset.classes), dtype=int)
    priors = priors_for(counts, dataset.fixed_priors)[:, dataset.truth]
    notices = _notices(dataset, positions, normalize_in_place(priors, scores), unseen, counts)
    return _tested(dataset, positions, positions, scores, notices)


def _notices(
    dataset: Dataset, positions: Ints, ruled_out: Mask, unseen: Counter[str], training_counts: Ints
) -> tuple[Notice, ...]:
    notices = list(scoring_notices(unseen, dataset.rows[positions[ruled_out]]))
    if absent := [dataset.classes[at] for at in np.flatnonzero((training_counts == 0).any(axis=1))]:
        notices.append(
            Notice(
                f"All the rows of {names(absent)} were held out at once, so the model could not "
                "predict them. A class needs rows on both sides of a split."
            )
        )
    return tuple(notices)


def _tested(
    dataset: Dataset, positions: Ints, splits: Ints, posteriors: Floats, notices: tuple[Notice, ...]
) -> Tested:
    columns = {name: dataset.column(name) for name in dataset.learners}
    rows, truth = dataset.rows[positions], dataset.truth[positions]
    return Tested(
        dataset.table, columns, dataset.classes, rows, splits, truth, posteriors.T, notices
    )
