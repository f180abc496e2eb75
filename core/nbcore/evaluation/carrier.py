"""A column that carries most of a model by itself, as one that is known too late often does."""

import numpy as np

from nbcore.arrays import Floats, Mask, logs_of
from nbcore.evaluation.log_odds import against_the_rest
from nbcore.evaluation.ranking import ordering
from nbcore.messages import Cure, Notice, quoted
from nbcore.model.dataset import Dataset
from nbcore.model.hints import Ranking
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.progress import Progress, nth_of

# Among fewer columns one is bound to lead, and on fewer rows one may by luck.
_FEWEST_COLUMNS, _FEWEST_ROWS = 4, 200
# Of the AUC's lead over ½, which must reach the first: what it has alone; what is left without it.
_LEAST_LEAD, _ALONE, _WITHOUT = 0.15, 0.75, 0.75
_MOST_SCORE = 1e100


def carrier_hint(
    model: NaiveBayes, dataset: Dataset, ranking: Ranking, progress: Progress
) -> list[Notice]:
    """Judged on the training rows, for the class of interest."""
    rows, name = ranking.rows, next(iter(ranking.strengths))
    is_positive = rows.truth == model.class_of_interest
    is_small = len(model.columns) < _FEWEST_COLUMNS or len(rows) < _FEWEST_ROWS
    if is_small or name not in model.columns or model.columns[name].domain.is_text:
        return []
    data = dataset.data_of(rows)
    others = {other: cells for other, cells in data.items() if other != name}
    whole, own, rest = (
        _auc(
            model.log_likelihoods(each, len(rows), nth_of(progress, at, 3)),
            model,
            is_positive,
            rows.weights,
        )
        for at, each in enumerate((data, {name: data[name]}, others))
    )
    lead = whole - 0.5
    if not (lead >= _LEAST_LEAD and own - 0.5 >= _ALONE * lead and rest - 0.5 <= _WITHOUT * lead):
        return []
    message = (
        f"{quoted(name)} carries most of the model by itself. Is it known in time, before "
        f"{quoted(model.recipe.target)} is? If so, keep it. On the training rows, the AUC is "
        f"{whole:.2f} with it and {rest:.2f} without."
    )
    return [Notice(message, Cure.IGNORE_COLUMN, model.sources[name])]


def _auc(scores: Floats, model: NaiveBayes, is_positive: Mask, weights: Floats | None) -> float:
    joints = np.maximum(scores + logs_of(model.priors)[:, None], -_MOST_SCORE)
    odds = against_the_rest(joints, model.class_of_interest)
    found = ordering(is_positive, odds, np.zeros(len(odds), np.intp), weights)
    return np.nan if found is None else found.auc
