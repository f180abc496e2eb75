"""A table and a recipe, checked against each other and made ready to learn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Kind, Labelled, Learner, Likelihood
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.held_out import HeldOut
from nbcore.likelihoods.moments import new_numbers
from nbcore.messages import Notice, Refusal, counted, listed, names, quoted
from nbcore.model.kinds import suggest_kinds
from nbcore.model.naive_bayes import NaiveBayes, Origin
from nbcore.model.priors import class_index, fixed_priors
from nbcore.model.recipe import Recipe
from nbcore.model.target import classes_of
from nbcore.progress import Progress, unwatched
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    """Positions here count the labelled rows only; `rows` gives each one's row in the table."""

    table: Table
    # With the table's own spelling of each name.
    recipe: Recipe
    kinds: Mapping[str, Kind]
    classes: tuple[str, ...]
    rows: Ints
    labelled: Labelled
    learners: Mapping[str, Learner]
    fixed_priors: Floats | None
    notices: tuple[Notice, ...]

    @property
    def truth(self) -> Ints:
        return self.labelled.truth

    def column(self, name: str) -> Column:
        """A column as the model sees it."""
        return _as_modelled(self.table.column(name), self.recipe)

    def class_counts(self, positions: Ints | slice) -> Ints:
        if isinstance(positions, slice) and positions == slice(None):
            return self._all_counts
        return np.bincount(self.truth[positions], minlength=len(self.classes))

    @cached_property
    def _all_counts(self) -> Ints:
        return np.bincount(self.truth, minlength=len(self.classes))

    def fit(
        self,
        positions: Ints | slice = slice(None),
        progress: Progress = unwatched,
        known: Mapping[str, Likelihood] | None = None,
    ) -> NaiveBayes:
        """`known` holds any textbook likelihoods of these rows that need not be fitted again."""
        likelihoods: dict[str, Likelihood] = {}
        adjustments: dict[str, Adjustment] = {}
        if self.recipe.tuned:
            from nbcore.tuning.tune import tune  # scipy takes half a second to import.

            rows = np.arange(len(self.truth))[positions]
            likelihoods, adjustments = tune(self.learners, self.labelled, rows, progress)
        else:
            for name, learner in self.learners.items():
                progress(len(likelihoods) / len(self.learners))
                likelihoods[name] = (known or {}).get(name) or learner.fit(positions)
        counts, origin = self.class_counts(positions), Origin.of(self.table)
        return NaiveBayes(self.recipe, self.classes, counts, likelihoods, origin, adjustments)

    def fit_without(self, test: Ints) -> NaiveBayes:
        """The textbook model of all the other rows, in one pass."""
        held_out = HeldOut([test], True, self.truth, len(self.classes))
        known = {
            name: next(each.fit_without_each(held_out)) for name, each in self.learners.items()
        }
        return self.fit(held_out.training_rows(0), known=known)


def prepare(
    table: Table, recipe: Recipe, reserved: str | None = None, progress: Progress = unwatched
) -> Dataset:
    """`reserved` names a column that has another job, and is no feature."""
    target = table.column(recipe.target)
    chosen = {table.column(name).name: kind for name, kind in recipe.kinds.items()}
    classes = classes_of(target, forced=chosen.get(target.name) == "categorical")
    kinds, notices = _settle_kinds(table, chosen, {target.name, reserved})
    progress(0.2)
    recipe = replace(
        recipe,
        target=target.name,
        kinds=chosen,
        zeros_missing=tuple(table.column(name).name for name in recipe.zeros_missing),
        positive=_positive_class(recipe, classes),
    )
    rows = np.flatnonzero(classes.codes >= 0)
    labelled = Labelled(
        # A slice is a view, where a list of all the rows would copy every column.
        slice(None) if len(rows) == len(table) else rows,
        classes.codes[rows].astype(np.intp),
        len(classes.texts),
        1.0 if recipe.tuned else recipe.smoothing,
        table.reading.options.keep_case,
    )
    learners: dict[str, Learner] = {}
    columns = [_as_modelled(table.column(name), recipe) for name in kinds]
    for column in columns:
        progress(0.2 + 0.8 * len(learners) / len(kinds))
        learners[column.name] = FAMILIES[kinds[column.name]].family.learner(column, labelled)
        if kinds[column.name] in ("gaussian", "poisson"):
            notices += new_numbers(column)[1]
    notices = [*target_notices(target), *notices, *missing_notices(columns, labelled.rows)]
    if recipe.tuned and recipe.smoothing != 1:
        notices.append(Notice("Tuned chooses each column's smoothing, so yours was not used."))
    return Dataset(
        table,
        recipe,
        kinds,
        tuple(classes.texts),
        rows,
        labelled,
        learners,
        fixed_priors(recipe.priors, classes.texts),
        tuple(notices),
    )


def target_notices(target: Column) -> list[Notice]:
    labels = target.labels()
    notices = target.with_subject(labels.remarks) if target.type == "number" else []
    lacking = labels.codes < 0
    if count := int(lacking.sum()):
        cells = target.cells()
        spellings = {
            cells.texts[code].strip() for code in np.unique(cells.codes[lacking]) if code >= 0
        }
        words = sorted(spellings - {""})
        notices.append(
            Notice(
                f"{counted(count, 'row')} with no value in the target {quoted(target.name)} "
                f"{'was' if count == 1 else 'were'} left out."
                + (f" A missing value is what {names(words)} stands for there." if words else "")
            )
        )
    return notices


def _as_modelled(column: Column, recipe: Recipe) -> Column:
    return column.without_zeros() if column.name in recipe.zeros_missing else column


def missing_notices(columns: Sequence[Column], rows: Ints | slice) -> list[Notice]:
    gaps = [
        f"{count:,} in {quoted(column.name)}"
        for column in columns
        if (count := np.count_nonzero(column.missing()[rows]))
    ]
    message = "Missing cells say nothing, and their rows are judged by the other columns"
    return [Notice(f"{message}: {listed(gaps, 8)}.")] if gaps else []


def _settle_kinds(
    table: Table, chosen: Mapping[str, Kind], skipped: set[str | None]
) -> tuple[dict[str, Kind], list[Notice]]:
    """The kind of each column that is used, and notices on those that are left out by default."""
    kinds: dict[str, Kind] = {}
    left_out: dict[str, list[str]] = {}
    for name, suggestion in suggest_kinds(table).items():
        if name in skipped:
            continue
        kind = chosen.get(name, suggestion.kind)
        if kind != "ignore":
            kinds[name] = kind
        elif name not in chosen:
            left_out.setdefault(suggestion.reason, []).append(name)
    reasons = [
        f"{names(group, 8)} ({'it' if len(group) == 1 else 'each'} {reason})"
        for reason, group in left_out.items()
    ]
    if not kinds:
        why = f" Left out: {listed(reasons)}." if reasons else ""
        if len(table.columns) == 1:
            why = " The table has only one column, so check its separator."
        raise Refusal(
            f"There is no column to learn from.{why} Use at least one besides the target."
        )
    return kinds, [Notice(f"Left out: {reason}.") for reason in reasons]


def _positive_class(recipe: Recipe, classes: Coded) -> str | None:
    if len(classes.texts) > 2:
        if recipe.threshold != 0.5 or recipe.positive is not None:
            raise Refusal(
                f"A positive class and a threshold need two classes, but {quoted(recipe.target)} "
                f"has {len(classes.texts)}. Leave them out."
            )
        return None
    if recipe.positive is not None:
        return classes.texts[class_index(recipe.positive, classes.texts, "The positive class")]
    # Of equally rare classes the later is taken, which makes it “yes” or “1”.
    first, second = classes.counts()
    return classes.texts[0 if first < second else 1]
