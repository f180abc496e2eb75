"""The decision regions of a model that knows only two number columns."""

from dataclasses import dataclass, replace

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.evaluate import run_test
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.testing import SeparateTest
from nbcore.likelihoods.base import Kind
from nbcore.messages import Refusal, quoted
from nbcore.model.dataset import prepare
from nbcore.progress import Progress, unwatched

_GRID = 240
_MOST_POINTS = 1500


@dataclass(frozen=True, eq=False)
class Regions:
    """`winner[j, i]` is the class at (`x[i]`, `y[j]`), and `certainty` its posterior there."""

    names: tuple[str, str]
    x: Floats
    y: Floats
    winner: Ints
    certainty: Floats
    # Some of the labelled rows, as (x, y), and their classes.
    points: Floats
    truth: Ints
    rows_in_all: int
    # Of the two-column model, under the result's own test, if that was run.
    accuracy: float | None


def number_columns(result: Evaluation) -> list[str]:
    """The columns that regions can be drawn on, the most telling first."""
    dataset = result.dataset
    return [
        name
        for name in sorted(result.strengths, key=lambda name: dataset.kinds[name] == "bernoulli")
        if dataset.column(name).type == "number" and not result.model.likelihoods[name].says_nothing
    ]


def regions(result: Evaluation, across: str, up: str, progress: Progress = unwatched) -> Regions:
    if across == up:
        raise Refusal("Choose two different columns.")
    dataset, recipe = result.dataset, result.model.recipe
    pair: dict[str, Kind] = {
        name: "poisson" if dataset.kinds[name] == "poisson" else "gaussian" for name in (across, up)
    }
    others: dict[str, Kind] = {
        name: "ignore" for name in dataset.table.names if name != recipe.target
    }
    testing = result.testing
    if isinstance(testing, SeparateTest):
        testing = replace(testing, data=result.tested.table)
    # Tuning each split again would take too long for a picture.
    is_retested = not recipe.tuned or len(result.tested.models) < 2
    recipe = replace(recipe, kinds={**recipe.kinds, **others, **pair})
    if is_retested:
        retest = run_test(dataset.table, recipe, testing, progress)
        small, accuracy = retest.model, retest.accuracy
    else:
        small, accuracy = prepare(dataset.table, recipe).fit(progress=progress), None
    values = [dataset.column(name).numbers().values[dataset.labelled.rows] for name in pair]
    whole = np.flatnonzero(~np.isnan(values[0] + values[1]))
    if not len(whole):
        raise Refusal(f"No row has both {quoted(across)} and {quoted(up)}. Choose another pair.")
    shown = np.random.default_rng(0).choice(whole, min(len(whole), _MOST_POINTS), replace=False)
    points = np.column_stack([each[shown] for each in values])
    x, y = map(_axis, points.T)
    grid = {
        name: np.maximum(axis.round(), 0).ravel() if pair[name] == "poisson" else axis.ravel()
        for name, axis in zip(pair, np.meshgrid(x, y), strict=True)
    }
    posteriors, _ = small.score(grid, _GRID**2)
    winner = small.decision.choose(posteriors)
    certainty = posteriors[np.arange(len(winner)), winner]
    return Regions(
        (across, up),
        x,
        y,
        winner.reshape(_GRID, _GRID),
        certainty.reshape(_GRID, _GRID),
        points,
        dataset.truth[shown],
        len(whole),
        accuracy,
    )


def _axis(values: Floats) -> Floats:
    margin = 0.06 * (np.ptp(values) or abs(values[0]) or 1)
    return np.linspace(values.min() - margin, values.max() + margin, _GRID)
