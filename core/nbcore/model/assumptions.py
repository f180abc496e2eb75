"""Whether a table plainly breaks the textbook model's assumptions, so that Tuned is worth a try."""

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.term import Term
from nbcore.messages import Cure, Notice, names, quoted
from nbcore.model.dataset import Dataset
from nbcore.model.naive_bayes import NaiveBayes

_SAMPLE_ROWS = 2_000
_FEWEST_ROWS = 50
_MOST_COLUMNS = 100
# Far past what a bell curve gives by luck in 50 rows, where it has skewness 0 and kurtosis 3.
_SKEWNESS = 1.3
_KURTOSIS = (1.5, 9)
_CORRELATION = 0.8


def tuning_hint(dataset: Dataset, model: NaiveBayes, telling: list[str]) -> list[Notice]:
    """`telling` lists the columns that are worth a look, the most telling first."""
    if model.recipe.tuned or len(dataset.rows.cases) < _FEWEST_ROWS:
        return []
    rows = dataset.rows.sample(_SAMPLE_ROWS)
    terms = [x for x in map(model.columns.get, telling) if x and not x.domain.is_text]
    residuals = {
        term.name: _within_classes(
            _as_numbers(term, dataset.learners[term.name].on(rows)), rows.truth
        )
        for term in terms[:_MOST_COLUMNS]
    }
    faults = []
    misshapen = [
        name
        for name, each in residuals.items()
        if model.columns[name].domain.is_measurement and _is_no_bell(each)
    ]
    if misshapen:
        verb = "is" if len(misshapen) == 1 else "are"
        faults.append(f"{names(misshapen, 3)} {verb} far from bell-shaped")
    if pair := _closest_pair(residuals):
        faults.append(f"{quoted(pair[0])} and {quoted(pair[1])} say much the same, and count twice")
    message = f"{'; '.join(faults)}. Tuned mode allows for that, and may do better."
    return [Notice(message, Cure.TRY_TUNED)] if faults else []


def _as_numbers(term: Term, learner: Learner) -> Floats:
    """A label stands for its evidence in favour of the first class."""
    if term.domain.is_numeric:
        return np.asarray(learner.data)
    scores = np.maximum(term.likelihood.score(learner.data), -30)
    return np.where(term.domain.missing(learner.data), np.nan, scores[0] - scores.mean(axis=0))


def _within_classes(values: Floats, truth: Ints) -> Floats:
    """In standard deviations from the class's own mean; NaN where that is undefined."""
    present = ~np.isnan(values)
    scale = np.abs(values[present]).max(initial=0) or 1
    counts = np.maximum(np.bincount(truth, present), 1)
    offsets = values / scale - (np.bincount(truth, np.nan_to_num(values / scale)) / counts)[truth]
    deviations = np.sqrt(np.bincount(truth, np.nan_to_num(offsets) ** 2) / counts)
    defined = (deviations > 1e-12) & (counts >= 5)
    residuals: Floats = offsets / np.where(defined, deviations, np.nan)[truth]
    return residuals


def _is_no_bell(residuals: Floats) -> bool:
    residuals = residuals[~np.isnan(residuals)]
    if len(residuals) < _FEWEST_ROWS:
        return False
    squares = residuals * residuals
    skewness, kurtosis = np.mean(squares * residuals), np.mean(squares * squares)
    return bool(abs(skewness) > _SKEWNESS or not _KURTOSIS[0] < kurtosis < _KURTOSIS[1])


def _closest_pair(residuals: dict[str, Floats]) -> tuple[str, str] | None:
    """The two columns that move most closely together within the classes, if that is close."""
    if len(residuals) < 2:
        return None
    table = np.array(list(residuals.values()))
    present = (~np.isnan(table)).astype(float)
    table = np.nan_to_num(table)
    squares = (table * table) @ present.T
    closeness = np.abs(table @ table.T) / np.maximum(np.sqrt(squares * squares.T), 1e-12)
    closeness = np.triu(closeness * (present @ present.T >= _FEWEST_ROWS), 1)
    first, second = divmod(int(closeness.argmax()), len(closeness))
    columns = list(residuals)
    return (columns[first], columns[second]) if closeness.max() > _CORRELATION else None
