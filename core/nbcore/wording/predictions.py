"""What a model made of a table, in a sentence or two."""

import numpy as np

from nbcore.evaluation.metrics import wilson_interval
from nbcore.evaluation.separate import SEEN_BEFORE, Score
from nbcore.formatting import count_text, percent
from nbcore.messages import counted, listed, quoted
from nbcore.model.predictions import Predictions


def tally(predictions: Predictions) -> str:
    """How many rows went to each class."""
    counts = np.bincount(predictions.chosen, minlength=len(predictions.classes))
    parts = [f"{counts[at]:,} as {quoted(predictions.classes[at])}" for at in np.argsort(-counts)]
    return f"Classified {counted(len(predictions.table), 'row')}: {listed(parts, 6)}."


def scored(score: Score) -> str:
    """Nothing, if the table had no classes to score against."""
    if (matrix := score.matrix) is None or score.held_out is None:
        return ""
    right = f"Right on {count_text(matrix.right)} of {counted(matrix.total, 'row')}"
    if score.is_training_file:
        return f"{right}: {percent(matrix.accuracy)}. {SEEN_BEFORE}"
    low, high = map(percent, wilson_interval(matrix.accuracy, score.held_out.sample_size))
    baseline = percent(matrix.shares.max())
    return (
        f"The file has the true classes. {right}: {percent(matrix.accuracy)} (95% interval {low} "
        f"to {high}). Always answering its commonest class would get {baseline}."
    )
