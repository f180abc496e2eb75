"""Scores a model's predictions against the classes that another table holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nbcore import limits
from nbcore.evaluation.metrics import Confusion, wilson_interval
from nbcore.evaluation.result import Tested
from nbcore.formatting import exact, percent
from nbcore.messages import Cure, Notice, Refusal, counted, listed, names, quoted
from nbcore.model.dataset import target_notices
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.tables.labels import Labels, label_key, to_labels
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import any_number

_SEEN_BEFORE = "The model learned from this same file, so it may do worse on new rows."


@dataclass(frozen=True, eq=False)
class Score:
    """How a classified table compares with its own target column, if it has a usable one."""

    tested: Tested | None = None
    matrix: Confusion | None = None
    notices: tuple[Notice, ...] = ()
    is_training_file: bool = False

    @property
    def sentence(self) -> str:
        if self.matrix is None:
            return ""
        right, total, accuracy = self.matrix.right, self.matrix.total, self.matrix.accuracy
        score = f"Right on {right:,} of {counted(total, 'row')}: {percent(accuracy)}"
        if self.is_training_file:
            return f"{score}. {_SEEN_BEFORE}"
        low, high = wilson_interval(accuracy, total)
        return (
            f"The file has the true classes. {score} (95% interval {percent(low)} to "
            f"{percent(high)}). Always guessing its commonest class would get "
            f"{percent(self.matrix.shares.max())}."
        )


def score_if_labelled(predictions: Predictions, match_labels: bool) -> Score:
    """Predictions stand even where their table's target cannot be scored."""
    target = predictions.matched.target
    if target is None or not any(map(str.strip, target.cells().texts)):
        return Score()
    try:
        tested = score_predictions(predictions, match_labels)
    except Refusal as refusal:
        return Score(notices=(Notice(f"The predictions were not scored. {refusal}", refusal.cure),))
    matrix = Confusion.of(tested.truth, predictions.chosen[tested.rows], len(tested.classes))
    return Score(tested, matrix, tested.notices, _is_training_file(predictions.model, tested))


def training_file_notices(model: NaiveBayes, tested: Tested) -> list[Notice]:
    return [Notice(_SEEN_BEFORE)] if _is_training_file(model, tested) else []


def _is_training_file(model: NaiveBayes, tested: Tested) -> bool:
    """A saved model knows no path, so its file is known by its name and its classes' counts."""
    table, origin = tested.table, model.origin
    if table.reading.path is None or table.name != origin.name:
        return False
    same_path = table.reading.path == origin.path and not table.reading.sheets
    return same_path or np.array_equal(np.bincount(tested.truth), model.class_counts)


def score_predictions(predictions: Predictions, match_labels: bool) -> Tested:
    model, table, target = predictions.model, predictions.table, predictions.matched.target
    if target is None:
        raise Refusal(
            f"{quoted(table.name)} has no column {quoted(model.recipe.target)}, so its predictions "
            "cannot be checked. Choose a test file that has the target."
        )
    options = model.origin.options
    # A word for a missing cell in this table may be a class that the model knows.
    known_words = any(
        MissingWords(table.reading.options.missing).among_text(c) for c in model.classes
    )
    missing = MissingWords(options.missing if known_words else table.reading.options.missing)
    labels = to_labels(target.cells(), missing, options.keep_case)
    codes, extra, notices = _class_codes(labels, predictions, match_labels)
    truth = labels.recoded(codes)
    rows = np.flatnonzero(truth >= 0)
    notices += target_notices(replace(target, labels=lambda: labels))
    return Tested(
        table,
        predictions.matched.columns,
        (*model.classes, *extra),
        rows,
        np.zeros(len(rows), np.intp),
        truth[rows].astype(np.intp),
        np.pad(predictions.posteriors[rows], ((0, 0), (0, len(extra)))),
        tuple(notices),
    )


def _class_codes(
    labels: Labels, predictions: Predictions, match_labels: bool
) -> tuple[list[int], list[str], list[Notice]]:
    """Each label's class; the labels that are none of the model's; and notices on both."""
    classes, file = predictions.classes, quoted(predictions.table.name)
    keep_case = predictions.model.origin.options.keep_case
    known = {label_key(name, keep_case): code for code, name in enumerate(classes)}
    found = {text: known.get(label_key(text, keep_case)) for text in labels.texts}
    near = _near_matches([text for text, code in found.items() if code is None], classes)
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
