"""A table and a recipe, checked against each other and made ready to learn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nbcore.arrays import Counts, Floats, Ints
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.messages import Cure, Notice, Refusal, counted, quoted
from nbcore.model.class_slips import slip_notices
from nbcore.model.columns import choose_columns
from nbcore.model.copies import Evidence, find_copies, find_stacked
from nbcore.model.decision import settled
from nbcore.model.kinds import suggest_kinds
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.notices import missing_notices, target_notices
from nbcore.model.preparation import kin_notices, with_steps
from nbcore.model.priors import fixed_priors, priors_for
from nbcore.model.recipe import IGNORE, Recipe
from nbcore.model.subjects import find_subject
from nbcore.model.target import (
    class_type,
    classes_among,
    is_forced,
    measurement_notices,
    tick_box_of,
)
from nbcore.model.training_schema import TrainingSchema
from nbcore.model.weights import (
    counted_rows,
    find_weights,
    read_groups,
    read_weights,
    weights_notice,
)
from nbcore.model.word_notices import word_notices
from nbcore.preparing.prepared import kin_of, roots_in
from nbcore.progress import Progress, stage, unwatched
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    # As the steps left it.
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
    # Those of the notices that tell how the table was understood, which can each be undone.
    defaults: tuple[Notice, ...]
    # Where a column gives the groups: a code for each of `rows`, shared by its copies, if any.
    copies: Ints | None = None

    def data_of(self, rows: TrainingRows) -> dict[str, Any]:
        """What a model needs to score these rows."""
        return {name: rows.of(learner.column) for name, learner in self.learners.items()}

    def model(self, class_counts: Counts, terms: Sequence[Term]) -> NaiveBayes:
        """The model of some of the rows, from what a fitter found in them."""
        priors = priors_for(class_counts, self.fixed_priors)
        return NaiveBayes(self.classes, priors, (*terms,), class_counts, self.recipe, self.schema)


def prepare(
    table: Table,
    recipe: Recipe,
    reserved: Mapping[str, str] | None = None,
    progress: Progress = unwatched,
    *,
    like: Dataset | None = None,
) -> Dataset:
    """`reserved` gives the column for each further job, such as `folds`. It is then no evidence.

    The rows are grouped as in `like`, if that is given.
    """
    table, recipe = with_steps(table, recipe, stage(progress, 0, 0.1))
    dataset = _prepared(table, recipe, reserved, progress)
    if like is not None:
        told = (each for each in like.defaults if each.cure is Cure.NO_GROUPS)
        return replace(_regrouped(dataset, like.rows, *told), copies=like.copies)
    if recipe.groups is not None:
        return replace(dataset, copies=_copies(dataset)) if recipe.groups else dataset
    own = dataset.recipe
    used = {name for name, kind in own.kinds.items() if kind != IGNORE}
    used |= {
        own.target,
        own.weights or "",
        *kin_of(roots_in(table), own.target),
        *(table.column(n).name for n in (reserved or {}).values()),
    }
    spread = (each for each in dataset.schema.meanings if each.products != each.sources)
    used |= {name for each in spread for name in each.sources}
    free = (column for column in table.columns if column.name not in used)
    if subject := find_subject(free, dataset.learners, dataset.rows):
        dataset = prepare(table, replace(recipe, groups=subject), reserved, progress)
        return _regrouped(dataset, dataset.rows, _subject_notice(subject, dataset.rows))
    return _with_copies_together(dataset)


def reordered(dataset: Dataset, order: Ints) -> Dataset:
    """With its rows, which have no groups, in this `order`; and any copies then kept together."""
    return _with_copies_together(_regrouped(dataset, dataset.rows.within(order)))


def _evidence(dataset: Dataset) -> Evidence:
    cases, learners = dataset.rows.cases, dataset.learners.values()
    cells = (x.domain.in_full(dataset.columns[x.name], x.column) for x in learners)
    return Evidence([x.domain for x in learners], list(map(cases.of, cells)))


def _by_row(dataset: Dataset, of_cases: Ints) -> Ints:
    codes = np.empty(len(dataset.table), np.intp)
    codes[dataset.rows.cases.positions] = of_cases
    found: Ints = dataset.rows.of(codes)
    return found


def _copies(dataset: Dataset) -> Ints | None:
    codes = find_copies(_evidence(dataset), dataset.rows.cases.truth)
    return None if codes is None else _by_row(dataset, codes)


def _with_copies_together(dataset: Dataset) -> Dataset:
    evidence, truth, but = _evidence(dataset), dataset.rows.cases.truth, ""
    if (codes := find_copies(evidence, truth)) is None:
        if (stacked := find_stacked(evidence, truth)) is None:
            return dataset
        but, codes = f", but for {quoted(list(dataset.learners)[stacked[0]])}", stacked[1]
    rows = replace(dataset.rows, groups=_by_row(dataset, codes), are_copies=not but)
    message = (
        f"{len(codes) - codes.max() - 1:,} of the {counted(len(codes), 'row')} are copies of "
        f"others{but}. Copies stay on one side of each random split, and count once in the "
        "interval."
    )
    return _regrouped(dataset, rows, Notice(message, Cure.NO_GROUPS))


def _subject_notice(name: str, rows: TrainingRows) -> Notice:
    count = len(np.unique(rows.groups))  # type: ignore[arg-type]
    message = (
        f"The rows of one {quoted(name)} are alike, and are taken for one subject. Each of the "
        f"{count:,} stays on one side of each random split, and the column is no evidence: the "
        "model is for new ones. To predict for these same ones, split the rows one by one."
    )
    return Notice(message, Cure.NO_GROUPS, (name,))


def _regrouped(dataset: Dataset, rows: TrainingRows, *told: Notice) -> Dataset:
    learners = {name: learner.on(rows) for name, learner in dataset.learners.items()}
    notices, defaults = (*told, *dataset.notices), (*told, *dataset.defaults)
    return replace(dataset, rows=rows, learners=learners, notices=notices, defaults=defaults)


def _prepared(
    table: Table,
    recipe: Recipe,
    reserved: Mapping[str, str] | None,
    progress: Progress,
) -> Dataset:
    recipe = recipe.with_names(lambda name: table.column(name).name)
    target = table.column(recipe.target)
    jobs = {"groups": recipe.groups, **(reserved or {})}
    taken = {table.column(name).name: job for job, name in jobs.items() if name}
    defaults = []
    found = find_weights(table) if recipe.weights is None else None
    if found and found not in (target.name, *taken, *recipe.kinds):
        recipe = replace(recipe, weights=found)
        defaults.append(weights_notice(table.column(found)))
    taken |= {recipe.weights: "weights"} if recipe.weights else {}
    if job := taken.get(target.name):
        raise Refusal(
            f"{quoted(target.name)} cannot be both the target and the column of {job}. "
            f"Choose another column for the {job}."
        )
    classes, rows, cases = _classes_and_rows(table, recipe)
    skipped = {target.name, *taken, *kin_of(roots_in(table), target.name)}
    chosen = choose_columns(table, suggest_kinds(table, cases), recipe, skipped)
    left_out = (*kin_notices(table, target.name), *chosen.left_out)
    recipe = settled(recipe, classes, rows.class_counts)
    smoothing, keep_case = 1.0 if recipe.tuned else recipe.smoothing, table.reading.keep_case
    words = recipe.words
    learners: dict[str, Learner] = {}
    notices = [] if tick_box_of(target) else target_notices(target)
    if is_forced(recipe):
        notices += measurement_notices(
            target if cases is None else target.take(cases), len(classes)
        )
    notices += slip_notices(Coded(rows.truth, classes), target.name)
    notices += [*defaults, *chosen.defaults, *left_out]
    for name, column in chosen.columns.items():
        progress(0.2 + 0.8 * len(learners) / len(chosen.columns))
        family = FAMILIES[chosen.kinds[name]]
        domain, encoded = family.domain.learn(column, rows, family.title, keep_case, words)
        learners[name] = family.learner(name, family, domain, encoded, rows, smoothing)
        notices += domain.notices(column)
    notices += missing_notices(chosen.columns.values(), rows)
    notices += word_notices(words, learners.values())
    if recipe.tuned and recipe.smoothing != 1:
        notices.append(Notice("Tuned chooses each column's smoothing, so yours was not used."))
    units = {name: each.domain.unit for name, each in learners.items()}
    schema = TrainingSchema.of(
        table, units, chosen.meanings, chosen.ranges, class_type(target, classes)
    )
    return Dataset(
        table,
        recipe,
        classes,
        rows,
        chosen.columns,
        learners,
        fixed_priors(recipe.priors, classes),
        schema,
        (*notices,),
        (*defaults, *chosen.defaults, *left_out),
    )


def _classes_and_rows(
    table: Table, recipe: Recipe
) -> tuple[tuple[str, ...], TrainingRows, Ints | None]:
    """Also, with weights, each row as often as it counts."""
    target, weights, cases = table.column(recipe.target), None, None
    if recipe.weights:
        weights = read_weights(table.column(recipe.weights))
        cases = counted_rows(weights)
    classes = classes_among(target, cases, len(table), is_forced(recipe))
    truth = classes.codes
    groups = read_groups(table.column(recipe.groups)) if recipe.groups else None
    rows = TrainingRows(np.arange(len(table)), truth, len(classes.texts), weights, groups, True)
    is_complete = truth.min() >= 0
    return (
        (*classes.texts,),
        rows if is_complete else rows.within(np.flatnonzero(truth >= 0)),
        cases,
    )
