"""Trains by a recipe, and tests on rows that the model has not seen."""

from dataclasses import replace

import numpy as np

from nbcore.evaluation.assessment import Assessment
from nbcore.evaluation.carrier import carrier_hint
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import Holdout
from nbcore.evaluation.twins import twin_notices
from nbcore.messages import Cure, Notice, counted, names
from nbcore.model.assumptions import tuning_hint
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.hints import column_hints, rank_columns
from nbcore.model.notices import fitting_notices
from nbcore.model.recipe import Recipe
from nbcore.model.weights import split_notices
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading.reader import Data, as_table
from nbcore.tables.table import Table
from nbcore.tuning.screening import WIDE


def evaluate(data: Data, recipe: Recipe | str, testing: Scheme | None = None) -> Evaluation:
    """Trains by a recipe, and measures how well that predicts rows that were held out.

    `data` is a DataFrame, a `Table` or a file's path. `recipe` is a `Recipe`, or just the name of
    the column to predict. `testing` is a `Holdout` (by default, a stratified one of 20%), `KFold`,
    `LeaveOneOut`, `FoldsFrom`, `InOrder` or `SeparateTest`. Gives an `Evaluation`, or raises
    `Refusal`.

    >>> evaluate("penguins.csv", "species")
    Evaluation(68 of 69 right)
    """
    if not isinstance(testing, Scheme | None):
        raise TypeError(f"testing must be such as Holdout() or KFold(10), not {testing!r}")
    recipe = recipe if isinstance(recipe, Recipe) else Recipe(recipe)
    return run_test(as_table(data), recipe, testing or Holdout())


def run_test(
    table: Table, recipe: Recipe, scheme: Scheme, progress: Progress = unwatched
) -> Evaluation:
    dataset = prepare(table, recipe, scheme.reserved, stage(progress, 0, 0.1))
    return _tested(dataset, scheme, progress)


def _tested(dataset: Dataset, scheme: Scheme, progress: Progress) -> Evaluation:
    table, recipe, scheme = dataset.table, dataset.recipe, scheme.suited_to(dataset)
    stand_in = scheme.stand_in(dataset)
    end = 0.7 if stand_in else 0.95
    held_out, model = scheme.test(dataset, stage(progress, 0.1, end))
    judged = held_out
    if stand_in:
        judged = scheme.test_on(stand_in, dataset, stage(progress, end, 0.95))[0]
    offered = len(dataset.learners)
    # Of a wide table, only the columns that were tuned one by one can be worth a hint.
    tuned = [x for x, term in model.columns.items() if term.adjustment and term.adjustment.strength]
    ranking = rank_columns(dataset, stage(progress, 0.95, 0.99), tuned if offered > WIDE else None)
    hints = column_hints(dataset, ranking.strengths)
    model = replace(
        model, notices=(*hints, *table.notices, *dataset.notices, *fitting_notices(model, offered))
    )
    # Weights that were found by themselves have a notice of their own.
    is_found = any(notice.cure is Cure.NO_WEIGHTS for notice in dataset.defaults)
    asked = None if is_found else recipe.weights or None
    has_giveaway = any(hint.cure is Cure.IGNORE_COLUMN for hint in hints)
    notices = (
        *twin_notices(held_out, model, dataset),
        *model.notices,
        *(() if has_giveaway else carrier_hint(model, dataset, ranking, stage(progress, 0.99, 1))),
        *_rare_class_notices(dataset, scheme.fewest_rows),
        *held_out.notices,
        *(split_notices(asked, dataset.rows) if held_out.model_of else ()),
        *tuning_hint(dataset, model, list(ranking.strengths)),
    )
    assessment = Assessment(dataset, judged, model, scheme.is_random)
    return Evaluation(dataset, model, scheme, held_out, notices, assessment)


def retest(result: Evaluation, recipe: Recipe, progress: Progress = unwatched) -> Evaluation:
    """Another recipe on the same splits."""
    scheme = result.scheme.on(result.held_out.table)
    # Other columns could show other copies.
    dataset = prepare(result.dataset.table, recipe, scheme.reserved, like=result.dataset)
    other = _tested(dataset, scheme, progress)
    return replace(other, scheme=result.scheme, is_threshold_tuned=result.is_threshold_tuned)


def other_mode(
    result: Evaluation, smoothing: float = 1.0, progress: Progress = unwatched
) -> Evaluation:
    """Tuned for Textbook, or the reverse. `smoothing` is for a textbook model."""
    recipe = result.model.recipe
    recipe = replace(recipe, tuned=not recipe.tuned, smoothing=smoothing if recipe.tuned else 1.0)
    return retest(result, recipe, progress)


def _rare_class_notices(dataset: Dataset, least: int) -> list[Notice]:
    rows = dataset.rows
    counts = rows.class_counts if rows.has_counts else np.bincount(rows.truth)
    rare = [name for name, count in zip(dataset.classes, counts, strict=True) if count < least]
    has, which = ("has", "that class") if len(rare) == 1 else ("have", "those classes")
    message = f"{names(rare)} {has} fewer than {counted(least, 'row')}, so the figures for {which}"
    return [Notice(f"{message} are rough.")] if rare else []
