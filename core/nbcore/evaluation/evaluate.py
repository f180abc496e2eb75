"""Trains by a recipe, and tests on rows that the model has not seen."""

from dataclasses import replace

from nbcore import limits
from nbcore.evaluation import splits
from nbcore.evaluation.resampling import check_size, score_each_row, score_splits
from nbcore.evaluation.result import Evaluation, Tested
from nbcore.evaluation.separate import score_predictions, training_file_notices
from nbcore.evaluation.testing import FoldsFrom, Holdout, KFold, LeaveOneOut, SeparateTest, Testing
from nbcore.messages import Notice, Refusal, counted, names, quoted
from nbcore.model.assumptions import tuning_hint
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.hints import column_hints, column_strengths
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import classify, tie_notices
from nbcore.model.recipe import Recipe
from nbcore.progress import Progress, stage, unwatched
from nbcore.tables.reader import Data, as_table
from nbcore.tables.table import Table


def evaluate(data: Data, recipe: Recipe | str, testing: Testing | None = None) -> Evaluation:
    """`recipe` may be just the target's name. The default test is a stratified 20% holdout."""
    if not isinstance(testing, Testing | None):
        raise TypeError(f"testing must be such as Holdout() or KFold(10), not {testing!r}")
    recipe = recipe if isinstance(recipe, Recipe) else Recipe(recipe)
    return run_test(as_table(data), recipe, testing or Holdout())


def run_test(
    table: Table, recipe: Recipe, testing: Testing, progress: Progress = unwatched
) -> Evaluation:
    reserved = table.column(testing.column).name if isinstance(testing, FoldsFrom) else None
    if reserved == table.column(recipe.target).name:
        raise Refusal(
            f"{quoted(recipe.target)} cannot be both the target and the column of folds. "
            "Choose another column for the folds."
        )
    dataset = prepare(table, recipe, reserved, stage(progress, 0, 0.1))
    if isinstance(testing, KFold) and testing.folds == len(dataset.truth):
        testing = LeaveOneOut()
    if isinstance(testing, SeparateTest):
        model = dataset.fit(progress=stage(progress, 0.1, 0.5))
        tested = _test_apart(dataset, model, testing, stage(progress, 0.5, 0.95))
    else:
        tested = _test_within(dataset, testing, stage(progress, 0.1, 0.75))
        ties = tie_notices(recipe, tested.posteriors, tested.rows)
        tested = replace(tested, notices=(*tested.notices, *ties))
        model = dataset.fit(progress=stage(progress, 0.75, 0.95), known=tested.refitted)
    strengths = column_strengths(dataset, stage(progress, 0.95, 1))
    training_notices = (
        *column_hints(dataset, strengths),
        *table.notices,
        *dataset.notices,
        *model.fitting_notices(),
    )
    notices = (
        *training_notices,
        *_rare_class_notices(dataset, testing),
        *tested.notices,
        *tuning_hint(dataset, model, list(strengths)),
    )
    model = replace(model, notices=training_notices)
    return Evaluation(dataset, testing, tested, model, strengths, notices)


def _test_apart(
    dataset: Dataset, model: NaiveBayes, testing: SeparateTest, progress: Progress
) -> Tested:
    options = replace(
        dataset.table.reading.options,
        # The model suggests these two, and the file itself may show otherwise.
        separator=None,
        decimal=None,
        sheet=None,
        skip_lines=None,
        missing=model.origin.options.missing,
    )
    table = as_table(testing.data, options, model.guide, stage(progress, 0, 0.6))
    check_size(len(table), len(dataset.classes))
    predictions = classify(model, table, stage(progress, 0.6, 1))
    tested = score_predictions(predictions, testing.match_labels)
    notices = (*training_file_notices(model, tested), *predictions.notices, *tested.notices)
    return replace(tested, notices=tuple(Notice(f"Test file: {n.message}") for n in notices))


def _test_within(
    dataset: Dataset, testing: Holdout | KFold | LeaveOneOut | FoldsFrom, progress: Progress
) -> Tested:
    truth, class_count = dataset.truth, len(dataset.classes)
    if isinstance(testing, Holdout):
        check_size(splits.holdout_size(testing, len(truth)) * testing.repeats, class_count)
        return score_splits(dataset, splits.holdouts(testing, truth), progress, are_folds=False)
    check_size(len(truth), class_count)
    if isinstance(testing, LeaveOneOut):
        if dataset.recipe.tuned and len(truth) > limits.FOLDS:
            raise Refusal(
                f"Leave-one-out would tune {len(truth):,} models, one for each row, and the limit "
                f"is {limits.FOLDS:,}. Test with 10 folds, or in Textbook mode."
            )
        return score_each_row(dataset, progress)
    if isinstance(testing, KFold):
        folds = splits.k_folds(testing, truth)
    else:
        folds = splits.column_folds(dataset.table.column(testing.column), dataset.rows)
    return score_splits(dataset, folds, progress, are_folds=True)


def _rare_class_notices(dataset: Dataset, testing: Testing) -> list[Notice]:
    least = testing.folds if isinstance(testing, KFold) else 3
    counts = dataset.class_counts(slice(None))
    rare = [name for name, count in zip(dataset.classes, counts, strict=True) if count < least]
    if not rare:
        return []
    has = "has" if len(rare) == 1 else "have"
    message = f"{names(rare)} {has} fewer than {counted(least, 'row')}, so the figures for"
    return [Notice(f"{message} {'that class' if len(rare) == 1 else 'those classes'} are rough.")]
