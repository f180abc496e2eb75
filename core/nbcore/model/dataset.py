"""A table and a recipe, checked against each other and made ready to learn from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nbcore.arrays import Counts, Floats, Ints
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.messages import Notice, Refusal, listed, names, quoted
from nbcore.model.kinds import Suggestion, suggest_kinds
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.notices import missing_notices, target_notices
from nbcore.model.priors import class_index, fixed_priors, priors_for
from nbcore.model.recipe import IGNORE, Recipe
from nbcore.model.target import classes_of, is_forced
from nbcore.model.training_schema import TrainingSchema
from nbcore.model.weights import read_groups, read_weights
from nbcore.progress import Progress, unwatched
from nbcore.tables.column import Column
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    # With the table's own spelling of each name.
    recipe: Recipe
    classes: tuple[str, ...]
    # Those that have a class, and a weight above 0.
    rows: TrainingRows
    # The columns that are evidence, as the model sees them, and a learner for each.
    columns: Mapping[str, Column]
    learners: Mapping[str, Learner]
    fixed_priors: Floats | None
    schema: TrainingSchema
    notices: tuple[Notice, ...]

    def model(self, class_counts: Counts, terms: Sequence[Term]) -> NaiveBayes:
        """The model of some of the rows, from what a fitter found in them."""
        priors = priors_for(class_counts, self.fixed_priors)
        return NaiveBayes(self.classes, priors, (*terms,), class_counts, self.recipe, self.schema)


def prepare(
    table: Table,
    recipe: Recipe,
    reserved: Mapping[str, str] | None = None,
    progress: Progress = unwatched,
) -> Dataset:
    """`reserved` gives the column for each further job, such as `folds`. It is then no evidence."""
    recipe = _as_spelled(recipe, table)
    target = table.column(recipe.target)
    jobs = {"weights": recipe.weights, "groups": recipe.groups, **(reserved or {})}
    taken = {table.column(name).name: job for job, name in jobs.items() if name is not None}
    if job := taken.get(target.name):
        raise Refusal(
            f"{quoted(target.name)} cannot be both the target and the column of {job}. "
            f"Choose another column for the {job}."
        )
    classes, rows, cases = _classes_and_rows(table, recipe)
    kinds, notices = _settle_kinds(suggest_kinds(table, cases), recipe, {target.name, *taken})
    recipe = replace(recipe, positive=_positive_class(recipe, classes, rows))
    columns = {name: as_modelled(table.column(name), name, recipe) for name in kinds}
    smoothing, keep_case = (
        1.0 if recipe.tuned else recipe.smoothing,
        table.reading.keep_case,
    )
    learners: dict[str, Learner] = {}
    for name, column in columns.items():
        progress(0.2 + 0.8 * len(learners) / len(kinds))
        family = FAMILIES[kinds[name]]
        domain, encoded = family.domain.learn(column, rows, family.title, keep_case)
        learners[name] = family.learner(name, family, domain, encoded, rows, smoothing)
        notices += domain.notices(column)
    notices = [*target_notices(target), *notices, *missing_notices(columns.values(), rows)]
    if recipe.tuned and recipe.smoothing != 1:
        notices.append(Notice("Tuned chooses each column's smoothing, so yours was not used."))
    priors = fixed_priors(recipe.priors, classes)
    schema = TrainingSchema.of(table, {name: each.domain.unit for name, each in learners.items()})
    return Dataset(table, recipe, classes, rows, columns, learners, priors, schema, (*notices,))


def as_modelled(column: Column, name: str, recipe: Recipe) -> Column:
    """A table's column as the model's column of that `name`."""
    return column.without_zeros() if name in recipe.zeros_missing else column


def _as_spelled(recipe: Recipe, table: Table) -> Recipe:
    return replace(
        recipe,
        target=table.column(recipe.target).name,
        kinds={table.column(name).name: kind for name, kind in recipe.kinds.items()},
        zeros_missing=tuple(table.column(name).name for name in recipe.zeros_missing),
        weights=recipe.weights and table.column(recipe.weights).name,
    )


def _classes_and_rows(
    table: Table, recipe: Recipe
) -> tuple[tuple[str, ...], TrainingRows, Ints | None]:
    """Also, with weights, each row as often as it counts: the columns are judged on those."""
    target, weights, cases = table.column(recipe.target), None, None
    if recipe.weights is not None:
        weights = read_weights(table.column(recipe.weights))
        everything = TrainingRows(np.arange(len(table)), np.zeros(len(table), np.intp), 1, weights)
        cases = everything.within(np.flatnonzero(weights)).cases.positions
    classes = classes_of(target if cases is None else target.take(cases), is_forced(recipe))
    truth = np.full(len(table), -1)
    truth[slice(None) if cases is None else cases] = classes.codes
    groups = None if recipe.groups is None else read_groups(table.column(recipe.groups))
    rows = TrainingRows(np.arange(len(table)), truth, len(classes.texts), weights, groups, True)
    is_complete = truth.min() >= 0
    return (
        (*classes.texts,),
        rows if is_complete else rows.within(np.flatnonzero(truth >= 0)),
        cases,
    )


def _settle_kinds(
    suggestions: Mapping[str, Suggestion], recipe: Recipe, skipped: Collection[str]
) -> tuple[dict[str, str], list[Notice]]:
    """The kind of each column that is used, and notices on those that are left out by default."""
    kinds: dict[str, str] = {}
    left_out: dict[str, list[str]] = {}
    for name, suggestion in suggestions.items():
        if name in skipped:
            continue
        kind = recipe.kinds.get(name, suggestion.kind)
        if kind != IGNORE:
            kinds[name] = kind
        elif name not in recipe.kinds:
            left_out.setdefault(suggestion.reason, []).append(name)
    reasons = [
        f"{names(group, 8)} ({'it' if len(group) == 1 else 'each'} {reason})"
        for reason, group in left_out.items()
    ]
    if not kinds:
        why = f" Left out: {listed(reasons)}." if reasons else ""
        if len(suggestions) == 1:
            why = " The table has only one column, so check its separator."
        raise Refusal(
            f"There is no column to learn from.{why} Use at least one besides the target."
        )
    return kinds, [Notice(f"Left out: {reason}.") for reason in reasons]


def _positive_class(recipe: Recipe, classes: tuple[str, ...], rows: TrainingRows) -> str | None:
    if len(classes) > 2:
        if recipe.own_threshold is not None or recipe.positive is not None:
            raise Refusal(
                f"A positive class and a threshold need two classes, but {quoted(recipe.target)} "
                f"has {len(classes)}. Leave them out."
            )
        return None
    if recipe.positive is not None:
        return classes[class_index(recipe.positive, classes, "The positive class")]
    # Of equally rare classes the later is taken, which makes it “yes” or “1”.
    first, second = rows.class_counts
    return classes[0 if first < second else 1]
