"""What each column tells about the target by itself, and what is suspect about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from nbcore.formatting import figure, percent
from nbcore.messages import Cure, Notice, Refusal, counted, quoted
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.posterior import normalize
from nbcore.model.recipe import Recipe
from nbcore.progress import Progress, unwatched
from nbcore.tables.column import Column
from nbcore.tables.table import Table
from nbcore.tuning.shapes import best_shape

# Each column is judged on about this many rows, spread over the table.
_SAMPLE_ROWS = 5_000
# So many rows a class are enough to clear nearly every column of giving the answer away.
_GLANCE_ROWS = 40
# A skewed column tells something though its bell curves overstate it, so its evidence is taken at
# the weight that serves best, and no single miss may outweigh all that it gets right.
_WEIGHTS = (1, 0.5, 0.2)
_LEAST_PROBABILITY = 0.01


@dataclass(frozen=True)
class Strength:
    """A column's showing as the only column, each row judged by a fit on the other rows."""

    accuracy: float
    # The share of the uncertainty about the class that it removes: 1 − log-loss / entropy.
    information: float
    # The rows that it was judged on, and the class that guessing would name there, with its share.
    rows: int
    commonest: int
    baseline: float


def column_strengths(dataset: Dataset, progress: Progress = unwatched) -> dict[str, Strength]:
    """The most telling column first. In Tuned mode, each is judged in the shape that suits it."""
    tuned = dataset.recipe.tuned
    return _strengths(dataset, list(dataset.learners), _SAMPLE_ROWS, progress, tuned=tuned)


def _strengths(
    dataset: Dataset,
    columns: Sequence[str],
    most_rows: int,
    progress: Progress,
    *,
    tuned: bool = False,
) -> dict[str, Strength]:
    size = len(dataset.truth)
    picks = np.arange(size)
    if size > most_rows:
        picks = np.sort(np.random.default_rng(0).choice(size, most_rows, replace=False))
    truth = dataset.truth[picks]
    priors = dataset.class_counts(picks) / len(picks)
    floor = np.minimum(_LEAST_PROBABILITY, priors[truth])
    entropy = max(-np.log(priors[truth]).mean(), 1e-12)
    strengths: dict[str, Strength] = {}
    for name in columns:
        watch = partial(progress, len(strengths) / len(columns))
        watch()
        learner = dataset.learners[name]
        shape = best_shape(learner, picks, watch) if tuned else learner
        scores = shape.within(picks).score_left_out()
        posteriors = [normalize(priors[:, None], weight * scores)[0] for weight in _WEIGHTS]
        own = [each[truth, np.arange(len(truth))] for each in posteriors]
        loss = -np.log(np.maximum(own, floor)).mean(axis=1).max()
        accuracy = np.mean(posteriors[0].argmax(axis=0) == truth)
        information = max(float(1 - loss / entropy), 0)
        strengths[name] = Strength(
            float(accuracy), information, len(picks), int(priors.argmax()), float(priors.max())
        )
    return dict(sorted(strengths.items(), key=lambda item: -item[1].information))


def hints_for(
    table: Table, recipe: Recipe, reserved: str | None, progress: Progress
) -> list[Notice]:
    """The hints that training would give; none while the recipe cannot be used."""
    try:
        dataset = prepare(table, recipe, reserved, progress)
    except Refusal:
        return []
    return quick_hints(dataset, progress)


def quick_hints(dataset: Dataset, progress: Progress = unwatched) -> list[Notice]:
    """The hints, for callers that have no use for every column's strength."""
    # A column of many labels shows its strength only on many rows.
    suspects = [name for name, kind in dataset.kinds.items() if kind == "categorical"]
    others = [name for name, kind in dataset.kinds.items() if kind not in ("categorical", "text")]
    glanced = min(_GLANCE_ROWS * len(dataset.classes), _SAMPLE_ROWS)
    glance = _strengths(dataset, others, glanced, progress)
    suspects += [name for name, strength in glance.items() if strength.accuracy > 0.9]
    return column_hints(dataset, _strengths(dataset, suspects, _SAMPLE_ROWS, progress))


def column_hints(dataset: Dataset, strengths: Mapping[str, Strength]) -> list[Notice]:
    guessing_errs = 1 - dataset.class_counts(slice(None)).max() / len(dataset.truth)
    hints = [
        Notice(
            f"{quoted(name)} alone predicts {quoted(dataset.recipe.target)} in "
            f"{percent(strength.accuracy)} of the rows, so it may give the answer away. If it "
            "would not be known before the answer is, leave it out.",
            Cure.IGNORE_COLUMN,
            name,
        )
        for name, strength in strengths.items()
        if len(dataset.truth) >= 20
        and 1 - strength.accuracy <= min(0.01, guessing_errs / 20)
        and dataset.kinds[name] != "text"
    ]
    for name, kind in dataset.kinds.items():
        if kind == "gaussian":
            hints += zeros_hint(dataset.column(name))
    return hints


def zeros_hint(column: Column) -> list[Notice]:
    """Zeros that stand apart from a measurement's other values, as in a blood pressure of 0."""
    name, values = column.name, column.numbers().values
    if np.any(values[:1000] < 0):
        return []
    zeros = int(np.count_nonzero(values == 0))
    if zeros < max(3, len(values) / 200) or zeros > 0.6 * len(values) or np.any(values < 0):
        return []
    others = np.unique(values[values > 0][:100_000])
    if len(others) < 10:
        return []
    # A true count or amount creeps down to 0 in steps like those between its lowest values.
    step = np.median(np.diff(others[:20]))
    if others[0] < 4 * step or others[0] < np.median(others) / 20:
        return []
    message = (
        f"{quoted(name)} has {counted(zeros, 'zero')}, though its other values start at "
        f"{figure(others[0])}. They may stand for missing values."
    )
    return [Notice(message, Cure.ZEROS_MISSING, name)]
