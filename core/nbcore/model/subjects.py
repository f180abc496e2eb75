"""A column that names subjects, each of whom has several rows that are nearly copies."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.tables.codes import is_named_as_place
from nbcore.tables.column import Column
from nbcore.tables.labels import name_words

# Who has these for a name is a subject, however far apart the rows lie.
_PERSON_WORDS = {
    *("patient", "participant", "person", "respondent", "user", "customer", "student", "speaker"),
    *("donor", "subject", "subj", "individual", "animal", "specimen", "mouse", "mrn", "pid", "uid"),
}
_ID_WORDS = {"id", "no", "nr", "num", "number", "code", "key"}
# These follow from a place's code.
_COORDINATES = {"lat", "latitude", "lon", "long", "lng", "longitude", "easting", "northing"}
_FIRST_ROWS, _MOST_COLUMNS = 20_000, 100
_FEWEST_SUBJECTS, _FEWEST_IN_EFFECT, _MOST_MISSING = 6, 4, 0.5
# In fewer columns, rows may be close as a merchant's prices are, with no name to tell.
_FEWEST_COLUMNS = 3
# At least this share of the rows follow another of their subject.
_LEAST_REPEATS, _LEAST_REPEATS_IF_NAMED = 0.2, 0.05
# A subject's rows share a class this much of the way from chance to always (Cohen's κ). Far less
# is enough under an ID's name if the column is no evidence anyway, since then nothing is lost.
_ONE_CLASS, _ONE_CLASS_IF_LEFT_OUT = 0.5, 0.1
# Closeness is 1 less the distance between a subject's rows, over that to the next subject's of the
# same class. Its mean over the columns must reach this; or less, under an ID's name.
_CLOSE, _CLOSE_IF_NAMED = 0.4, 0.2
# Closeness and the sharing of a class must also be so many times what luck gives.
_PAST_LUCK = 2
# A few columns that follow from this one, as a town does from its code, prove nothing.
_CLOSE_IN_THE_REST, _NEARLY_ALL = 0.25, 0.75


def find_subject(
    candidates: Iterable[Column], learners: Mapping[str, Learner], rows: TrainingRows
) -> str | None:
    """Of several, a person's ID; then any other; else the one whose rows are closest."""
    rows, found = rows.within(slice(_FIRST_ROWS)), {}
    measured = {
        name: learner
        for name, learner in learners.items()
        if not learner.domain.is_text and not _COORDINATES & set(name_words(name)[-1:])
    }
    for column in candidates:
        is_named = _is_named(column)
        is_spare = is_named and column.name not in learners
        if not (pairs := _pairs(column, rows, _ONE_CLASS_IF_LEFT_OUT if is_spare else _ONE_CLASS)):
            continue
        others = [learner for name, learner in measured.items() if name != column.name]
        each = np.array([_closeness(x, rows, *pairs) for x in others[:_MOST_COLUMNS]])
        each = each[~np.isnan(each)]
        subjects = _effective_count(_values(column, rows)[pairs[0][0]])
        is_person = _is_a_person(column)
        if is_person or is_spare or (len(each) and _are_near_copies(each, subjects, is_named)):
            found[column.name] = is_person, is_named, each.sum()
    return max(found, key=found.__getitem__, default=None)


def _is_named(column: Column) -> bool:
    """`store_id` and `Animal`, but not `customer type`."""
    words = name_words(column.name)
    return "id" in words or _names_a_person(words)


def _names_a_person(words: list[str]) -> bool:
    """With no other word, as `cost per student` has; unless it ends as an ID's name does."""
    own = [word for word in words if word not in _ID_WORDS]
    is_alone = len(own) == 1 or (own and words[-1] == "id")
    return bool(is_alone and {own[-1], own[-1].removesuffix("id")} & _PERSON_WORDS)


def _is_a_person(column: Column) -> bool:
    """With an ID's name or numbered values, since a `subject` may be history."""
    words = name_words(column.name)
    if not _names_a_person(words):
        return False
    is_numbered = column.type == "number" or words[-1] in _ID_WORDS
    return is_numbered or all(any(map(str.isdigit, text)) for text in column.labels().texts[:100])


def _values(column: Column, rows: TrainingRows) -> Floats:
    if column.type == "number":
        return column.numbers().values[rows.positions]
    codes = column.labels().codes[rows.positions]
    return np.where(codes < 0, np.nan, codes)


def _pairs(column: Column, rows: TrainingRows, one_class: float) -> tuple[Ints, Ints] | None:
    """Pairs of rows with one value; and pairs of one class whose values come next to each other.

    A measurement's rows are as close to the next value's as to their own. A subject's are not.
    """
    if column.type not in ("number", "text") or is_named_as_place(column.name):
        return None
    if column.type == "number" and np.any(column.numbers().values[:100] % 1 > 0):
        return None
    values, random = _values(column, rows), np.random.default_rng(0)
    if len(pd.unique(values)) < _FEWEST_SUBJECTS or np.isnan(values).mean() > _MOST_MISSING:
        return None
    order = random.permutation(np.flatnonzero(~np.isnan(values)))
    order = order[np.argsort(values[order], kind="stable")]
    same = np.stack([order[:-1], order[1:]])[:, np.diff(values[order]) == 0]
    agree = np.count_nonzero(rows.truth[same[0]] == rows.truth[same[1]])
    least = _LEAST_REPEATS_IF_NAMED if _is_named(column) else _LEAST_REPEATS
    if agree < max(least * len(rows), 1):
        return None
    by_chance = float(np.sum(rows.class_shares**2))
    one_class = max(one_class, _PAST_LUCK / np.sqrt(same.shape[1]))
    if agree < (by_chance + one_class * (1 - by_chance)) * same.shape[1]:
        return None
    if len(pd.unique(values[same[0]])) < _FEWEST_SUBJECTS:
        return None
    order = order[np.argsort(rows.truth[order], kind="stable")]
    starts = np.flatnonzero(np.diff(values[order], prepend=np.nan))
    sizes = np.diff(starts, append=len(order))
    owner = np.repeat(np.arange(len(starts)), sizes)[: starts[-1]]
    others = order[starts[owner + 1] + random.integers(sizes[owner + 1])]
    near = np.stack([order[: starts[-1]], others])
    return same, near[:, rows.truth[near[0]] == rows.truth[near[1]]]


def _closeness(learner: Learner, rows: TrainingRows, same: Ints, near: Ints) -> float:
    data, distances = rows.of(learner.column), []
    for first, second in (same, near):
        apart = abs(data[first] - data[second])
        apart = apart[~np.isnan(apart)] if learner.domain.is_numeric else apart > 0
        distances.append(apart.mean() if len(apart) else np.nan)
    return float(1 - distances[0] / distances[1]) if distances[1] > 0 else np.nan


def _effective_count(values: Floats) -> float:
    """As if all were equally common. An amount that is mostly 0 has many values, but counts few."""
    counts = np.unique(values, return_counts=True)[1].astype(float)
    return float(counts.sum() ** 2 / np.sum(counts**2))


def _are_near_copies(closeness: Floats, subjects: float, is_named: bool) -> bool:
    if subjects < _FEWEST_IN_EFFECT and not is_named:
        return False
    luck = 1 / np.sqrt(subjects * min(len(closeness), 4))
    if closeness.mean() < max(_CLOSE_IF_NAMED if is_named else _CLOSE, _PAST_LUCK * luck):
        return False
    varying = closeness[closeness < 1]
    # Of plain copies, this may be any column.
    if not len(varying) or len(closeness) < _FEWEST_COLUMNS:
        return is_named
    is_mostly_fixed = len(varying) <= (1 - _NEARLY_ALL) * len(closeness)
    return bool(is_named or is_mostly_fixed or varying.mean() >= _CLOSE_IN_THE_REST)
