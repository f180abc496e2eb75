"""What a model made of a table, in a sentence or two."""

import numpy as np

from nbcore.arrays import Ints
from nbcore.evaluation.metrics import wilson_interval
from nbcore.evaluation.separate import SEEN_BEFORE, Score
from nbcore.formatting import count_text, percent
from nbcore.messages import counted, listed, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.wording.results import decision, recipe


def about_model(model: NaiveBayes) -> str:
    return (
        f"Predicts {quoted(model.recipe.target)}, from {counted(model.rows_trained, 'row')} of "
        f"{model.trained_on.name}. Made with {recipe(model)}."
    )


def outcome(predictions: Predictions, score: Score) -> str:
    """How much was right, if that is a fair test; or the commonest answer."""
    rows, counts = len(predictions.table), _counts(predictions)
    done, commonest = f"Classified {counted(rows, 'row')}", int(counts.argmax())
    if score.matrix is not None and score.held_out and not score.is_training_file:
        right, known = percent(score.matrix.accuracy), len(score.held_out.rows)
        some = f" of the {known:,} with a known class" if known < rows else ""
        return f"{done}, and got {right}{some} right."
    share = f", {percent(counts[commonest] / rows)} of them" if rows > 1 else ""
    return f"{done}{share} as {quoted(predictions.classes[commonest], 28)}."


def breakdown(predictions: Predictions, score: Score) -> str:
    """How many rows went to each class, and how they scored."""
    counts = _counts(predictions)
    order = np.argsort(-counts, kind="stable")
    parts = [f"{counts[at]:,} as {quoted(predictions.classes[at], 28)}" for at in order]
    model = predictions.model
    rule = "" if model.decision.is_plain else f"It predicts {decision(model)}."
    return " ".join(filter(None, [f"{listed(parts, 4)}.", rule, scored(score)]))


def scored(score: Score) -> str:
    """Nothing, if the table had no classes to score against."""
    if (matrix := score.matrix) is None or score.held_out is None:
        return ""
    right = f"Right on {count_text(matrix.right)} of {counted(matrix.total, 'row')}"
    if score.is_training_file:
        return f"{right}: {percent(matrix.accuracy)}. {SEEN_BEFORE}"
    low, high = map(percent, wilson_interval(matrix.accuracy, score.held_out.sample_size))
    baseline = percent(matrix.baseline)
    return (
        f"The file has the true classes. {right}: {percent(matrix.accuracy)} (95% interval {low} "
        f"to {high}). Always answering its commonest class would get {baseline}."
    )


def _counts(predictions: Predictions) -> Ints:
    return np.bincount(predictions.chosen, minlength=len(predictions.classes))
