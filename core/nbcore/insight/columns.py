"""The model's columns as they are shown beside a result."""

import numpy as np

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import figure, percent
from nbcore.insight.profile import Profile, profile
from nbcore.insight.terms import WEIGHT_MEANING
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.bell import Bell
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.moments import MomentsLearner
from nbcore.likelihoods.words import Words
from nbcore.messages import quoted
from nbcore.model.naive_bayes import NaiveBayes

_HEADINGS = {
    "Column": "The most telling column comes first.",
    "Kind": "How the column's values are modelled within each class.",
    "Tells": "How much of the uncertainty about the class this column removes by itself.",
    "Alone": "The accuracy of a model with this column and no other, each row left out in turn.",
}


def ranking_headings(model: NaiveBayes) -> dict[str, str]:
    """Each heading, and what it means."""
    weight = f"The power to which the column's likelihood is raised. {WEIGHT_MEANING}"
    if not model.recipe.tuned:
        return _HEADINGS
    shaped = {"Shape" if name == "Kind" else name: text for name, text in _HEADINGS.items()}
    return shaped | {"Weight": weight}


def ranking(result: Evaluation) -> list[list[str]]:
    """A row for each column, under `ranking_headings`."""
    model = result.model
    return [
        [
            name,
            _shape(model.likelihoods[name]),
            percent(strength.information, 0),
            percent(strength.accuracy, 0),
            *([f"{model.adjustments[name].weight:.2f}"] if model.adjustments else []),
        ]
        for name, strength in result.strengths.items()
    ]


def _shape(likelihood: Likelihood) -> str:
    if isinstance(likelihood, Histogram):
        return "Histogram"
    if isinstance(likelihood, Bell) and likelihood.scale.shift is not None:
        return "Log-normal"
    return FAMILIES[likelihood.kind].title


def baseline_note(result: Evaluation) -> str:
    """What the accuracies under “Alone” have to beat, on the same rows."""
    judged = next(iter(result.strengths.values()))
    commonest = quoted(result.model.classes[judged.commonest], 30)
    is_sample = judged.rows < result.model.rows_trained
    where = f" Both are on {judged.rows:,} rows, picked at random." if is_sample else ""
    share = percent(judged.baseline, 0)
    return f"Baseline for “Alone”: always guessing {commonest} gets {share}.{where}"


def column_profile(result: Evaluation, name: str) -> Profile | None:
    """The column in the model of all the labelled rows, beside those rows."""
    learner = result.dataset.learners[name]
    seen = (learner.data, result.dataset.truth) if isinstance(learner, MomentsLearner) else None
    return profile(result.model.likelihoods[name], seen)


def parameter_rows(model: NaiveBayes, name: str) -> list[list[str]]:
    """Each parameter's name, then its value for each class."""
    likelihood, parameters = model.likelihoods[name], {}
    if adjustment := model.adjustments.get(name):
        if isinstance(likelihood, Categorical | Words):
            parameters["smoothing α"] = np.full(len(model.classes), likelihood.smoothing)
        if len(adjustment.points):
            parameters["least correction"] = np.exp(adjustment.corrections.min(axis=1))
            parameters["greatest correction"] = np.exp(adjustment.corrections.max(axis=1))
    own = dict(likelihood.parameters())
    # A long list of labels comes last, where it hides nothing.
    parameters = parameters | own if isinstance(likelihood, Categorical) else own | parameters
    return [
        [label, *(f"{value:,.0f}" if label == "rows" else figure(value) for value in values)]
        for label, values in parameters.items()
    ]
