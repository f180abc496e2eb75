"""Scores a model's predictions against the classes that another table holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nbcore import limits
from nbcore.evaluation.held_out import HeldOutPredictions, check_size
from nbcore.evaluation.metrics import Confusion
from nbcore.evaluation.resampling import Trial
from nbcore.evaluation.twins import in_test_table
from nbcore.formatting import exact
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Cure, Notice, Refusal, listed, names, quoted
from nbcore.model.dataset import Dataset
from nbcore.model.fitters import fitter_for
from nbcore.model.matching import expected_table
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.notices import target_notices
from nbcore.model.predictions import Predictions, classify
from nbcore.model.weights import read_weights
from nbcore.progress import Progress, stage
from nbcore.reading.reader import Data, as_table
from nbcore.tables.labels import Labels, label_key, to_labels
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import any_number
from nbcore.tables.yes_no import yes_no_matches

SEEN_BEFORE = "The model learned from this same file, so it may do worse on new rows."


@dataclass(frozen=True, eq=False)
class Score:
    """How a classified table compares with its own target column, if it has a usable one."""

    held_out: HeldOutPredictions | None = None
    matrix: Confusion | None = None
    notices: tuple[Notice, ...] = ()
    is_training_file: bool = False


def score_if_labelled(predictions: Predictions, match_labels: bool) -> Score:
    """Predictions stand even where their table's target cannot be scored."""
    target = predictions.matched.target
    if target is None or not any(map(str.strip, target.cells().texts)):
        return Score()
    try:
        held_out = score_predictions(predictions, match_labels)
    except Refusal as refusal:
        message, has_cure = f"The predictions were not scored. {refusal}", refusal.cure is not None
        return Score(notices=(Notice(message, refusal.cure, is_warning=has_cure),))
    matrix = held_out.confusion(predictions.chosen[held_out.rows])
    return Score(held_out, matrix, held_out.notices, _is_training_file(predictions.model, held_out))


def score_apart(dataset: Dataset, data: Data, match_labels: bool, progress: Progress) -> Trial:
    """Trains on the whole dataset, and tests on `data`."""
    model = fitter_for(dataset).fit(progress=stage(progress, 0, 0.45))
    # The model suggests the separator and the decimal mark, and the file may show otherwise.
    unsaid = dict.fromkeys(("separator", "decimal", "sheet", "skip_lines"))
    missing = model.trained_on.reading.missing
    options = replace(dataset.table.reading.options, missing=missing, **unsaid)  # type: ignore[arg-type]
    table = as_table(data, options, expected_table(model), stage(progress, 0.45, 0.8))
    check_size(len(table), len(dataset.classes))
    predictions = classify(model, table, stage(progress, 0.8, 1))
    held_out = score_predictions(predictions, match_labels)
    groups, twins = in_test_table(dataset, predictions, held_out)
    rows = TrainingRows(held_out.rows, held_out.truth, 0, held_out.weights, groups)
    held_out = replace(held_out, groups=groups, twins=twins, sample_size=rows.effective_size())
    notices = [Notice(SEEN_BEFORE)] if _is_training_file(model, held_out) else []
    notices += [*predictions.notices, *held_out.notices]
    told = (Notice(f"Test file: {each.message}", is_warning=each.is_warning) for each in notices)
    return replace(held_out, notices=tuple(told)), model


def _is_training_file(model: NaiveBayes, held_out: HeldOutPredictions) -> bool:
    """A saved model knows no path, so its file is known by its name and its classes' counts."""
    table, schema = held_out.table, model.trained_on
    if table.reading.path is None or table.name != schema.name:
        return False
    same_path = table.reading.path == schema.path and not table.reading.sheets
    return same_path or np.array_equal(
        np.bincount(held_out.truth, held_out.weights), model.class_counts
    )


def score_predictions(predictions: Predictions, match_labels: bool) -> HeldOutPredictions:
    model, table, target = predictions.model, predictions.table, predictions.matched.target
    if target is None:
        raise Refusal(
            f"{quoted(table.name)} has no column {quoted(model.recipe.target)}, so its predictions "
            "cannot be checked. Choose a test file that has the target."
        )
    options = model.trained_on.reading
    # A word for a missing cell in this table may be a class that the model knows.
    known_words = any(
        MissingWords(table.reading.options.missing).among_text(c) for c in model.classes
    )
    missing = MissingWords(options.missing if known_words else table.reading.options.missing)
    labels = to_labels(target.cells(), missing, options.keep_case)
    codes, extra, notices = _class_codes(labels, predictions, match_labels)
    truth = labels.recoded(codes)
    weights = read_weights(column) if (column := predictions.matched.weights) else None
    if model.recipe.weights and weights is None:
        lacking = f"There is no column {quoted(model.recipe.weights)}, so each row counts once."
        notices = [*notices, Notice(lacking)]
    everything = TrainingRows(np.arange(len(table)), truth.astype(np.intp), len(codes), weights)
    rows = everything.within(np.flatnonzero(everything.weighted(truth >= 0)))
    if not len(rows):
        raise Refusal(
            f"Every row of {quoted(table.name)} with a class weighs 0. Choose another file."
        )
    return HeldOutPredictions(
        table,
        predictions.matched.columns,
        (*model.classes, *extra),
        rows.positions,
        rows.truth,
        rows.weights,
        np.zeros(len(rows), np.intp),
        np.pad(predictions.posteriors[rows.positions], ((0, 0), (0, len(extra)))),
        rows.effective_size(),
        False,
        (*notices, *target_notices(replace(target, labels=lambda: labels))),
        far=predictions.matched.far,
        data=predictions.matched.data,
        has_counts=rows.has_counts,
    )


def _class_codes(
    labels: Labels, predictions: Predictions, match_labels: bool
) -> tuple[list[int], list[str], list[Notice]]:
    """Each label's class; the labels that are none of the model's; and notices on both."""
    classes, file = predictions.classes, quoted(predictions.table.name)
    keep_case = predictions.model.trained_on.reading.keep_case
    known = {label_key(name, keep_case): code for code, name in enumerate(classes)}
    found = {text: known.get(label_key(text, keep_case)) for text in labels.texts}
    near = _near_matches([text for text, code in found.items() if code is None], classes)
    counts = zip(labels.texts, labels.counts().tolist(), strict=True)
    found |= yes_no_matches(
        {t: n for t, n in counts if found[t] is None and t not in near}, classes
    )
    pairs = listed(f"{quoted(text)} for {quoted(classes[code])}" for text, code in near.items())
    if near and not match_labels:
        raise Refusal(
            f"{file} spells its classes differently from the training table: {pairs}. "
            "Mend the file, or match them up.",
            Cure.MATCH_LABELS,
        )
    extra = [text for text, code in found.items() if code is None and text not in near]
    if len(extra) == len(found) or len(extra) > limits.CLASSES:
        held = f"holds {names(extra)}" if extra else "is empty"
        raise Refusal(
            f"The target column of {file} {held}, but the model's classes are {names(classes)}. "
            "Choose a file with the same classes."
        )
    notices = [Notice(f"Labels in {file} were matched up: {pairs}.")] if near else []
    if extra:
        message = f"{file} has classes that training lacks: {names(extra)}."
        notices.append(Notice(f"{message} Their rows count as wrong."))
    found |= near
    found |= {text: len(classes) + at for at, text in enumerate(extra)}
    return [code for code in found.values() if code is not None], extra, notices


def _near_matches(strangers: Sequence[str], classes: Sequence[str]) -> dict[str, int]:
    def bare(text: str) -> str:
        number = any_number(text)
        return label_key(text).strip(".,;'\" ") if number is None else exact(number)

    keys = [bare(name) for name in classes]
    unique = {key: code for code, key in enumerate(keys) if keys.count(key) == 1}
    return {text: unique[bare(text)] for text in strangers if bare(text) in unique}
