"""The decision regions of a model that knows only two number columns."""

from dataclasses import dataclass, replace

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.evaluation.evaluate import retest
from nbcore.evaluation.result import Evaluation
from nbcore.insight.importance import importances
from nbcore.likelihoods.families import GAUSSIAN
from nbcore.messages import Refusal, quoted
from nbcore.model.dataset import prepare
from nbcore.model.fitters import fitter_for
from nbcore.model.recipe import IGNORE
from nbcore.model.trained import Trained
from nbcore.progress import Progress, unwatched

_GRID = 240
_MOST_POINTS = 1500


@dataclass(frozen=True, eq=False)
class Regions:
    """`winner[j, i]` is the class at (`x[i]`, `y[j]`), and `certainty` its posterior there."""

    names: tuple[str, str]
    units: tuple[str, str]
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


def number_columns(result: Trained) -> list[str]:
    """The columns that regions can be drawn on, the most important first."""
    terms = filter(None, map(result.model.columns.get, importances(result)))
    chosen = result.model.recipe.kinds  # Other numbers that count as labels are codes.
    return [
        term.name
        # A column of two values makes a poor picture.
        for term in sorted(terms, key=lambda term: len(term.domain.texts) == 2)
        if result.dataset.columns[term.name].is_numeric and not term.likelihood.says_nothing
        if term.domain.is_numeric or len(term.domain.texts) == 2 or term.name in chosen
    ]


def regions(result: Trained, across: str, up: str, progress: Progress = unwatched) -> Regions:
    if across == up:
        raise Refusal("Choose two different columns.")
    dataset, recipe = result.dataset, result.model.recipe
    pair = [result.model.columns[name] for name in (across, up)]
    kinds = {name: IGNORE for name in dataset.table.names if name != recipe.target}
    kinds |= {t.name: t.family.kind if t.domain.is_numeric else GAUSSIAN.kind for t in pair}
    recipe = replace(recipe, kinds={**recipe.kinds, **kinds}, best_columns=False)
    # Tuning each split again would take too long for a picture.
    if not isinstance(result, Evaluation) or (recipe.tuned and result.held_out.has_several_splits):
        fitter = fitter_for(prepare(dataset.table, recipe, like=dataset))
        small, accuracy = fitter.fit(progress=progress), None
    else:
        retested = retest(result, recipe, progress)
        small, accuracy = retested.model, retested.accuracy
    values = [dataset.rows.of(dataset.columns[term.name].numbers().values) for term in pair]
    whole = np.flatnonzero(~np.isnan(values[0] + values[1]))
    if not len(whole):
        raise Refusal(f"No row has both {quoted(across)} and {quoted(up)}. Choose another pair.")
    shown = np.random.default_rng(0).choice(whole, min(len(whole), _MOST_POINTS), replace=False)
    points = np.column_stack([each[shown] for each in values])
    x, y = map(_axis, points.T)
    planes = zip((across, up), np.meshgrid(x, y), strict=True)
    grid = {name: small.columns[name].domain.nearest(plane.ravel()) for name, plane in planes}
    posteriors, _ = small.score(grid, _GRID**2)
    winner = small.decision.choose(posteriors)
    certainty = posteriors[np.arange(len(winner)), winner]
    return Regions(
        (across, up),
        (pair[0].domain.unit, pair[1].domain.unit),
        x,
        y,
        winner.reshape(_GRID, _GRID),
        certainty.reshape(_GRID, _GRID),
        points,
        dataset.rows.truth[shown],
        len(whole),
        accuracy,
    )


def _axis(values: Floats) -> Floats:
    margin = 0.06 * (np.ptp(values) or abs(values[0]) or 1)
    return np.linspace(values.min() - margin, values.max() + margin, _GRID)
