"""What a result shows, in plain words: of accuracy, of ranking, and of classes that it misses."""

import math

import numpy as np

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import amount, are_few, count_text, fine_percent, percent
from nbcore.messages import capitalized, counted, names, quoted

_CLEAR_LEAD = 0.01
_GRADES = {"better": "clearly better than", "unclear": "no better than", "worse": "worse than"}


def context(result: Evaluation) -> str:
    low, high = map(percent, result.interval)
    sentences = (
        _by_cost(result),
        f"On new rows like these, expect between {low} and {high} (95% interval).",
        _accuracy(result),
        _ranking(result),
        *_missed_classes(result),
        _stand_in(result),
        threshold_caveat(result),
    )
    return " ".join(filter(None, sentences))


def in_brief(result: Evaluation) -> tuple[str, str]:
    """The verdict in one sentence, and the least that must be said beside it."""
    low, high = map(percent, result.interval)
    if result.cost is not None:
        right = f"It is right on {percent(result.accuracy)} of test rows; on new ones, expect"
        why = "It decides by your costs, so it makes more cheap mistakes to avoid dear ones."
        return _by_cost(result), " ".join(
            [why, f"{right} {low} to {high}.", *_missed_classes(result)]
        )
    beside = (
        *_missed_classes(result),
        f"Guessing, by always answering {_commonest(result)}, gets {percent(result.baseline)}.",
        f"On new rows, expect {low} to {high}.",
        _use(result)
        and f"Still, it ranks the rows better than chance, so it can help to {_use(result)}.",
        threshold_caveat(result),
    )
    return f"{capitalized(how_right(result))}.", " ".join(filter(None, beside))


def how_right(result: Evaluation) -> str:
    """Such as `right on 82.2% of test rows, clearly better than guessing`."""
    grade = _GRADES[result.verdict.accuracy]
    if result.verdict.accuracy == "better" and not _leads_clearly(result):
        grade = "just better than"
    if result.verdict.accuracy == "unclear" and result.accuracy > result.baseline:
        grade = "perhaps no better than"
    score = f"{percent(result.accuracy)} of test rows"
    if are_few(result.rows_tested):
        score = (
            f"{count_text(result.matrix.right)} of only {counted(result.rows_tested, 'test row')}"
        )
    return f"right on {score}, {grade} guessing"


def threshold_caveat(result: Evaluation) -> str:
    if result.model.recipe.own_threshold is None:
        return ""
    threshold = f"threshold of {fine_percent(result.model.recipe.threshold)} was chosen on"
    if result.is_threshold_tuned:
        return f"The {threshold} the test rows, so this score is a little optimistic."
    return f"If the {threshold} these test rows, this score is a little optimistic."


def _by_cost(result: Evaluation) -> str:
    if result.cost is None:
        return ""
    answer, least = result.cheapest_guess
    always, rule = f"always answering {quoted(result.classes[answer], 24)}", result.model.decision
    if rule.stakes and answer != rule.positive and len(result.classes) > 2:
        always = f"never answering {quoted(result.classes[rule.positive], 24)}"
    whose = "With no limit of a top list, its" if result.model.recipe.top else "Its"
    return f"{whose} mistakes cost {amount(result.cost)}, against {amount(least)} for {always}."


def _accuracy(result: Evaluation) -> str:
    commonest, grade, is_clear = _commonest(result), result.verdict.accuracy, _leads_clearly(result)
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
    return f"But it ranks the rows better than chance {area}, so it can help to {_use(result)}."


def _use(result: Evaluation) -> str:
    """What a model is good for that ranks the rows well, though it is not right more often."""
    if result.verdict.ranking != "better" or result.verdict.accuracy == "better":
        return ""
    if len(result.classes) == 2:
        return f"find {quoted(result.classes[result.model.class_of_interest])}"
    return "find at least some of the classes"


def _commonest(result: Evaluation) -> str:
    return quoted(result.classes[int(result.matrix.support.argmax())])


def _leads_clearly(result: Evaluation) -> bool:
    return result.interval[0] > result.baseline + _CLEAR_LEAD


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
