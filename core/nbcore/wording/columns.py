"""The model's columns as they are shown beside a result."""

import numpy as np

from nbcore.formatting import count_text, figure, percent
from nbcore.messages import quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.trained import Trained
from nbcore.tables.times import TIME_UNITS
from nbcore.wording.explanation import WEIGHT_MEANING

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


def ranking(result: Trained) -> list[list[str]]:
    """A row for each column, under `ranking_headings`."""
    terms = result.model.columns
    return [
        [
            name,
            terms[name].family.title,
            percent(strength.information, 0),
            percent(strength.accuracy, 0),
            *([f"{tuning.weight:.2f}"] if (tuning := terms[name].adjustment) else []),
        ]
        for name, strength in result.ranking.strengths.items()
    ]


def baseline_note(result: Trained) -> str:
    """What the accuracies under “Alone” have to beat, on the same rows."""
    rows = result.ranking.rows
    commonest = quoted(result.model.classes[rows.class_shares.argmax()], 30)
    is_sample = len(rows) < len(result.dataset.rows.cases)
    where = f" Both are on {len(rows):,} rows, picked at random." if is_sample else ""
    share = percent(rows.class_shares.max(), 0)
    return f"Baseline for “Alone”: always guessing {commonest} gets {share}.{where}"


def parameter_rows(model: NaiveBayes, name: str) -> list[list[str]]:
    """Each parameter's name, then its value for each class."""
    term, tuned = model.columns[name], {}
    if term.adjustment and term.likelihood.smoothing is not None:
        tuned["smoothing α"] = np.full(len(model.classes), term.likelihood.smoothing)
    if term.adjustment and len(term.adjustment.points):
        tuned["least correction"] = np.exp(term.adjustment.corrections.min(axis=1))
        tuned["greatest correction"] = np.exp(term.adjustment.corrections.max(axis=1))
    own = [[label, *map(count_text, each)] for label, each in term.likelihood.tallies().items()]
    if term.domain.unit in TIME_UNITS and term.spreads:
        own.append(["mean time", *map(term.domain.spelled, term.spreads[0])])
    own += [[label, *map(figure, each)] for label, each in term.likelihood.parameters().items()]
    more = [[label, *map(figure, each)] for label, each in tuned.items()]
    # A long list of labels comes last, where it hides nothing.
    return more + own if term.domain.is_label else own + more
