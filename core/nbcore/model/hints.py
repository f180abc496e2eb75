"""What each column tells about the target by itself, and what is suspect about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from nbcore.arrays import Floats
from nbcore.bayes.normalize import apply_priors
from nbcore.formatting import figure, percent
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Cure, Notice, Refusal, counted, listed, quoted
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.recipe import Recipe
from nbcore.progress import Progress, unwatched
from nbcore.tables.column import Column
from nbcore.tables.meanings.outliers import wild_rows
from nbcore.tables.table import Table
from nbcore.tuning.loss import Loss
from nbcore.tuning.shapes import best_shape

# Each column is judged on about this many rows, spread over the table.
_SAMPLE_ROWS = 5_000
# Rows × columns × classes. Fewer rows keep to it, down to the least; then no shapes are tried.
_MOST_SCORES, _FEWEST_ROWS = 4_000_000, 2_000
# So many rows a class are enough to clear nearly every column of giving the answer away.
_GLANCE_ROWS, _SUSPECT = 40, 0.9
# A column may give the answer away if it errs in hardly any row, far less often than guessing does,
# and the rows are too many for that to be luck.
_LEAK_ERRORS, _LEAK_SHARE_OF_GUESSING, _LEAK_ROWS = 0.01, 0.05, 20
# A skewed column tells something though its bell curves overstate it, so its evidence is taken at
# the weight that serves best, and no single miss may outweigh all that it gets right.
_WEIGHTS = (1, 0.5, 0.2)
_LEAST_PROBABILITY = 0.01
_CELLS_NAMED, _MANY_LABELS = 6, 10
_IF_A_SUBJECT = " If it names a subject, such as a patient, keep groups together by it instead."


@dataclass(frozen=True)
class Strength:
    """A column's showing as the only column, each row judged by a fit on the other rows."""

    accuracy: float
    # The share of the uncertainty about the class that it removes: 1 − log-loss / entropy.
    information: float


@dataclass(frozen=True, eq=False)
class Ranking:
    """The columns' strengths, the most telling first, and the `rows` that they were judged on."""

    strengths: Mapping[str, Strength]
    rows: TrainingRows


def rank_columns(
    dataset: Dataset, progress: Progress = unwatched, among: Iterable[str] | None = None
) -> Ranking:
    """In Tuned mode, each column is judged in the shape that suits it."""
    learners = [dataset.learners[name] for name in among or dataset.learners]
    breadth = len(learners) * len(dataset.classes)
    rows = dataset.rows.sample(min(max(_MOST_SCORES // breadth, _FEWEST_ROWS), _SAMPLE_ROWS))
    tuned = dataset.recipe.tuned and breadth * len(rows) <= _MOST_SCORES
    return Ranking(_strengths(learners, rows, progress, tuned=tuned), rows)


def _strengths(
    learners: Sequence[Learner], rows: TrainingRows, progress: Progress, *, tuned: bool = False
) -> dict[str, Strength]:
    strengths: dict[str, Strength] = {}
    loss = Loss(rows) if tuned else None
    for learner in learners:
        watch = partial(progress, len(strengths) / len(learners))
        watch()
        own = learner.on(rows)
        scores = best_shape(own, loss, watch)[1] if loss else own.score_left_out()
        posteriors = scores.copy()
        apply_priors(rows.class_shares[:, None], posteriors)
        accuracy = np.average(posteriors.argmax(axis=0) == rows.truth, weights=rows.weights)
        strengths[learner.name] = Strength(float(accuracy), information(scores, rows))
    return dict(sorted(strengths.items(), key=lambda item: -item[1].information))


def information(scores: Floats, rows: TrainingRows) -> float:
    """The share of the uncertainty about the class that these log-likelihoods remove."""
    truth, priors = rows.truth, rows.class_shares
    floor = np.minimum(_LEAST_PROBABILITY, priors[truth])
    entropy = max(rows.weighted(-np.log(priors[truth])).mean(), 1e-12)
    posteriors = [weight * scores for weight in _WEIGHTS]
    for each in posteriors:
        apply_priors(priors[:, None], each)
    own = [each[truth, np.arange(len(truth))] for each in posteriors]
    loss = rows.weighted(-np.log(np.maximum(own, floor))).mean(axis=1).min()
    return max(float(1 - loss / entropy), 0)


def hints_for(
    table: Table, recipe: Recipe, reserved: Mapping[str, str], progress: Progress
) -> list[Notice]:
    """The hints that training would give; none while the recipe cannot be used."""
    try:
        dataset = prepare(table, recipe, reserved, progress)
        return [*quick_hints(dataset, progress), *dataset.defaults]
    except Refusal:
        return []


def quick_hints(dataset: Dataset, progress: Progress = unwatched) -> list[Notice]:
    """The hints, for callers that have no use for every column's strength."""
    learners = [each for each in dataset.learners.values() if not each.domain.is_text]
    # A column of many labels shows its strength only on many rows.
    suspects = [each for each in learners if len(each.domain.texts) > 2]
    others = [each for each in learners if len(each.domain.texts) <= 2]
    glanced = dataset.rows.sample(min(_GLANCE_ROWS * len(dataset.classes), _SAMPLE_ROWS))
    glance = _strengths(others, glanced, progress)
    suspects += [dataset.learners[name] for name in glance if glance[name].accuracy > _SUSPECT]
    return column_hints(dataset, _strengths(suspects, dataset.rows.sample(_SAMPLE_ROWS), progress))


def column_hints(dataset: Dataset, strengths: Mapping[str, Strength]) -> list[Notice]:
    guessing_errs = 1 - dataset.rows.class_shares.max()
    most_errors = min(_LEAK_ERRORS, _LEAK_SHARE_OF_GUESSING * guessing_errs)
    sources = dataset.schema.sources(strengths)
    hints = [
        Notice(
            f"{quoted(name)} alone predicts {quoted(dataset.recipe.target)} in "
            f"{percent(strength.accuracy)} of the rows, so it may give the answer away. If it "
            "would not be known before the answer is, leave it out."
            + (_IF_A_SUBJECT if len(dataset.learners[name].domain.texts) >= _MANY_LABELS else ""),
            Cure.IGNORE_COLUMN,
            sources[name],
            is_warning=True,
        )
        for name, strength in strengths.items()
        if len(dataset.rows.cases) >= _LEAK_ROWS
        and 1 - strength.accuracy <= most_errors
        and not dataset.learners[name].domain.is_text
    ]
    learners = dataset.learners.items()
    return hints + cell_hints([dataset.columns[n] for n, x in learners if x.domain.is_measurement])


def cell_hints(measurements: Sequence[Column]) -> list[Notice]:
    """On the cells that may be no real values."""
    numbers = (column for column in measurements if column.type == "number")
    return [*_wild_hint(measurements), *(hint for each in numbers for hint in _zeros_hint(each))]


def _wild_hint(columns: Sequence[Column]) -> list[Notice]:
    wild = {column: rows for column in columns if len(rows := wild_rows(column.numbers()))}
    cells = [
        f"{quoted(column.shown(row), 24)} in row {column.row_number(row):,} "
        f"of {quoted(column.name)}"
        for column, rows in wild.items()
        for row in rows[:_CELLS_NAMED].tolist()
    ]
    count = sum(map(len, wild.values()))
    message = (
        f"{counted(count, 'cell lies', 'cells lie')} far from all other values: "
        f"{listed(cells, _CELLS_NAMED, count)}. A slip like that can spoil a whole column."
    )
    notice = Notice(message, Cure.WILD_MISSING, tuple(each.name for each in wild), is_warning=True)
    return [notice] if wild else []


def _zeros_hint(column: Column) -> list[Notice]:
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
    return [Notice(message, Cure.ZEROS_MISSING, (name,), is_warning=True)]
