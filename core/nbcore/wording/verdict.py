"""What a result shows, in plain words: of accuracy, of ranking, and of classes that it misses."""

import math

import numpy as np

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import percent
from nbcore.messages import names, quoted

_CLEAR_LEAD = 0.01


def context(result: Evaluation) -> str:
    low, high = map(percent, result.interval)
    sentences = (
        f"On new rows like these, expect between {low} and {high} (95% interval).",
        _accuracy(result),
        _ranking(result),
        *_missed_classes(result),
        _stand_in(result),
        threshold_caveat(result),
    )
    return " ".join(filter(None, sentences))


def threshold_caveat(result: Evaluation) -> str:
    if result.model.decision.threshold is None:
        return ""
    threshold = f"threshold of {percent(result.model.recipe.threshold)} was chosen on"
    if result.is_threshold_tuned:
        return f"The {threshold} the test rows, so this score is a little optimistic."
    return f"If the {threshold} these test rows, this score is a little optimistic."


def _accuracy(result: Evaluation) -> str:
    commonest = quoted(result.classes[int(result.matrix.support.argmax())])
    grade, is_clear = result.verdict.accuracy, result.interval[0] > result.baseline + _CLEAR_LEAD
    if grade == "better":
        outcome = "the model does clearly better"
        outcome = outcome if is_clear else "the model does better, though perhaps only just"
    elif grade == "worse":
        outcome = "the model is right less often than that"
    elif result.interval[0] > result.baseline:
        outcome = "the model may beat that only because it knows the test rows' twins"
    else:
        outcome = "this test does not show that the model is right more often"
    return f"Always answering {commonest} would get {percent(result.baseline)}: {outcome}."


def _ranking(result: Evaluation) -> str:
    verdict, auc = result.verdict, result.mean_auc
    if math.isnan(auc):
        return "Its ranking cannot be judged, since no split tested two classes."
    area = f"(AUC {auc:.2f}, where a random order gets 0.5)"
    if verdict.ranking == "unclear":
        also = "This test does not show" if verdict.accuracy == "better" else "Nor is it clear"
        also = "It is not clear" if verdict.accuracy == "worse" else also
        return f"{also} that it ranks the rows better than chance {area}."
    if verdict.ranking == "worse":
        return f"It ranks the rows worse than chance {area}."
    if verdict.accuracy == "better":
        return f"It also ranks the rows better than chance {area}."
    use = "find at least some of the classes"
    if len(result.classes) == 2:
        use = f"find {quoted(result.classes[result.model.class_of_interest])}"
    return f"But it ranks the rows better than chance {area}, so it can help to {use}."


def _missed_classes(result: Evaluation) -> list[str]:
    matrix, classes = result.matrix, np.array(result.classes, object)
    unpredicted = classes[(matrix.counts.sum(axis=0) == 0) & (matrix.support > 0)]
    untested = classes[matrix.support == 0]
    sentences = []
    if len(unpredicted):
        recall = "its recall is" if len(unpredicted) == 1 else "their recalls are"
        sentences.append(f"It never predicts {names(unpredicted)}: {recall} 0.")
    if len(untested):
        sentences.append(f"No row of {names(untested)} was tested, so nothing is known there.")
    return sentences


def _stand_in(result: Evaluation) -> str:
    if not result.has_stand_in:
        return ""
    accuracy = percent(result.judged_matrix.accuracy)
    return (
        "Leaving a row out tilts the model against it, so the interval, the AUC and this verdict "
        f"come from repeated stratified folds, which scored {accuracy}."
    )
