"""The model's columns as they are shown beside a result."""

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import figure, percent
from nbcore.insight.profile import Profile, profile
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.moments import MomentsLearner
from nbcore.messages import quoted
from nbcore.model.naive_bayes import NaiveBayes

RANKING_HEADINGS = {
    "Column": "The most telling column comes first.",
    "Kind": "How the column's values are modelled within each class.",
    "Tells": "How much of the uncertainty about the class this column removes by itself.",
    "Alone": "The accuracy of a model with this column and no other, each row left out in turn.",
}


def ranking(result: Evaluation) -> list[list[str]]:
    """A row for each column, under `RANKING_HEADINGS`."""
    return [
        [
            name,
            FAMILIES[result.model.likelihoods[name].kind].title,
            percent(strength.information, 0),
            percent(strength.accuracy, 0),
        ]
        for name, strength in result.strengths.items()
    ]


def baseline_note(result: Evaluation) -> str:
    """What the accuracies under “Alone” have to beat. Like them, it is over all labelled rows."""
    counts = result.model.class_counts
    commonest = quoted(result.model.classes[int(counts.argmax())], 30)
    share = percent(counts.max() / counts.sum(), 0)
    return f"Baseline for “Alone”: always guessing {commonest} gets {share}."


def column_profile(result: Evaluation, name: str) -> Profile | None:
    """The column in the model of all the labelled rows, beside those rows."""
    learner = result.dataset.learners[name]
    seen = (learner.data, result.dataset.truth) if isinstance(learner, MomentsLearner) else None
    return profile(result.model.likelihoods[name], seen)


def parameter_rows(model: NaiveBayes, name: str) -> list[list[str]]:
    """Each parameter's name, then its value for each class."""
    parameters = model.likelihoods[name].parameters()
    return [[label, *(figure(value) for value in values)] for label, values in parameters.items()]
