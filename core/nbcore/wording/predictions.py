"""What a model made of a table, in a sentence or two."""

from dataclasses import replace

import numpy as np

from nbcore.arrays import Ints
from nbcore.evaluation.metrics import wilson_interval
from nbcore.evaluation.separate import SEEN_BEFORE, Score
from nbcore.formatting import are_few, count_text, percent
from nbcore.messages import Notice, counted, listed, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.model.scorecard import Scorecard
from nbcore.wording.results import decision, recipe

# A top list is warned of once its share of the rows is so many times the tested one.
_DEEPER = 1.25


def about_model(model: NaiveBayes) -> str:
    """Its steps are only counted, since a formula would fill the room."""
    steps, plain = model.recipe.steps, replace(model, recipe=replace(model.recipe, steps=()))
    prepared = f", after {counted(len(steps), 'preparing step')}" if steps else ""
    return (
        f"Predicts {quoted(model.recipe.target)}, from {counted(model.rows_trained, 'row')} of "
        f"{model.trained_on.name}{prepared}. Made with {recipe(plain)}."
    )


def outcome(predictions: Predictions, score: Score) -> str:
    """How much was right, if that is a fair test; or the commonest answer."""
    rows, counts = len(predictions.table), _counts(predictions)
    done, commonest = f"Classified {counted(rows, 'row')}", int(counts.argmax())
    if not predictions.has_evidence:
        return "Nothing in this file could be used."
    if top := predictions.model.recipe.top:
        name = _wanted(predictions.model)
        if top < rows:
            return f"The top {top:,} for {name}, of {rows:,} rows."
        return f"The top {top:,} for {name} takes the whole file: {counted(rows, 'row')}."
    if score.matrix is not None and score.held_out and not score.is_training_file:
        right, known = percent(score.matrix.accuracy), len(score.held_out.rows)
        some = f" of the {known:,} with a known class" if known < rows else ""
        return f"{done}, and got {right}{some} right."
    name = quoted(predictions.classes[commonest], 28)
    if counts[commonest] == rows:
        return f"{done}{', all' if rows > 1 else ''} as {name}."
    if are_few(rows) or np.count_nonzero(counts == counts[commonest]) > 1:
        return f"{done}."
    return f"{done}, {percent(counts[commonest] / rows)} of them as {name}."


def top_list(predictions: Predictions, score: Score, order: Ints) -> str:
    """What the model's top list holds, where the rows are in this `order`."""
    model, positive = predictions.model, predictions.model.class_of_interest
    rows = order[: model.recipe.top]
    chances = predictions.posteriors[rows, positive]
    span = f"Its probabilities run from {percent(chances[0])} down to {percent(chances[-1])}."
    sentences = [span] if len(rows) > 1 else []
    if (known := score.held_out) and not score.is_training_file:
        is_listed = np.isin(known.rows, rows)
        found = np.count_nonzero(known.truth[is_listed] == positive)
        sentences.append(
            f"Of its {counted(int(is_listed.sum()), 'row')} with a known class, {found:,} "
            f"{'is' if found == 1 else 'are'} truly {_wanted(model)}."
        )
    if not model.decision.is_plain:
        sentences.append(f"It predicts {decision(model)}.")
    return " ".join(sentences)


def depth_notices(card: Scorecard | None, top: int | None, rows: int) -> list[Notice]:
    """If the `top` so many of these `rows` are a clearly larger share than the tested list was."""
    if not (top and card and card.top):
        return []
    tested, share = card.top.rows / card.rows_tested, min(top, rows) / rows
    alike = max(round(tested * rows), 1)
    if share <= _DEEPER * tested or min(top, rows) <= alike:
        return []
    message = (
        f"This list takes {percent(share)} of the rows, but the tested one took {percent(tested)} "
        f"({count_text(card.top.rows)} of {count_text(card.rows_tested)}). It reaches less likely "
        f"rows, so expect a lower rate of hits. The tested share would be the top {alike:,}."
    )
    return [Notice(message, is_warning=True)]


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


def _wanted(model: NaiveBayes) -> str:
    return quoted(model.classes[model.class_of_interest], 28)


def _counts(predictions: Predictions) -> Ints:
    return np.bincount(predictions.chosen, minlength=len(predictions.classes))
