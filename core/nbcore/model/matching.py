"""Finds a model's columns in another table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from nbcore.arrays import Mask
from nbcore.messages import Cure, Notice, Refusal, counted, listed, names, quoted
from nbcore.model.far import far_cells, far_notices
from nbcore.model.meanings import as_modelled, limit_notices, understood
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.preparing.remaking import Rules, needed, remake
from nbcore.progress import Progress, unwatched
from nbcore.reading.expected import ExpectedTable
from nbcore.tables.column import Column
from nbcore.tables.labels import label_key
from nbcore.tables.meanings.base import Meaning, meaning_notices
from nbcore.tables.meanings.midnight import PastMidnight
from nbcore.tables.meanings.outliers import NoAnswer, codes_beyond
from nbcore.tables.numbers import is_number
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Matched:
    """Those that were found: `columns` by the model's names, and their encoded `data`."""

    columns: Mapping[str, Column]
    data: Mapping[str, Any]
    target: Column | None
    weights: Column | None
    groups: Column | None
    # For each column that has any, the rows whose values lie far outside training.
    far: Mapping[str, Mask]
    # The model's inputs that the table lacks.
    absent: tuple[str, ...]
    notices: tuple[Notice, ...]


def expected_table(model: NaiveBayes) -> ExpectedTable:
    schema, domains = model.trained_on, [term.domain for term in model.terms]
    labels = chain(model.classes, *(each.texts for each in domains if each.is_label))
    return ExpectedTable(
        (*schema.columns, *schema.reading.renames),
        frozenset(map(len, _orders(model))),
        frozenset(label_key(label) for label in labels if not is_number(label)),
        any(each.is_text for each in domains),
        schema.decimal,
        schema.separator,
        schema.code_page,
    )


def match(model: NaiveBayes, table: Table, progress: Progress = unwatched) -> Matched:
    found, notices = _by_name(model, table), []
    is_by_position = not table.reading.has_header or not (model.trained_on.has_header or found)
    if is_by_position:
        found = _by_position(model, table)
        which = table.name if not table.reading.has_header else model.trained_on.name
        notices.append(
            Notice(f"{quoted(which)} has no header, so columns were matched by position.")
        )
    absent = _absent(model, found)
    found, remarks = _remade(model, table, found, progress)
    notices += remarks
    meanings = _meanings(model, table, found)
    notices += [
        Notice(notice.message) for notice in meaning_notices(_found_codes(meanings, found), found)
    ]
    found = understood(found, meanings)
    if is_by_position:
        _check_types(model, table, found)
    columns = _as_trained(model, found)
    if not columns:
        raise Refusal(
            f"{quoted(table.name)} has none of the model's columns ({names(model.inputs)}): "
            f"it has {names(table.names)}. Choose another file, or mend its header.",
            Cure.CHANGE_READING,
        )
    notices += _absence_notices(table, absent)
    for name, column in columns.items():
        term = model.columns[name]
        columns[name], remarks = term.domain.in_own_unit(column, term.spreads)
        notices += remarks + term.domain.notices(columns[name])
    # Only now are the times in the unit of training.
    columns = understood(
        columns, (m for m in model.trained_on.meanings if isinstance(m, PastMidnight))
    )
    numeric = (column for name, column in columns.items() if model.columns[name].domain.is_numeric)
    notices += [Notice(notice.message) for notice in limit_notices(numeric)]
    data = model.encode(columns)
    far = far_cells(model, columns, is_one_case=table.is_typed)
    if not table.is_typed:
        check = "its columns are in the right order" if is_by_position else "their units are right"
        cure = f"Check that they are no slips, and that {check}."
        notices[:0] = far_notices(model, columns, far, cure)
    target, weights, groups = (found.get(name or "") for name in _jobs(model))
    return Matched(columns, data, target, weights, groups, far, absent, tuple(notices))


def _jobs(model: NaiveBayes) -> tuple[str | None, ...]:
    return model.recipe.target, model.recipe.weights or None, model.recipe.groups or None


def _absent(model: NaiveBayes, found: Mapping[str, Column]) -> tuple[str, ...]:
    """A table may have a column ready made, in place of those that it is made from."""
    replaced = model.roots.keys() & model.trained_on.columns
    lacking = (
        root
        for name, sources in model.sources.items()
        for source in sources
        if not any(each in found and each not in replaced for each in (name, source))
        for root in model.roots.get(source, (source,))
    )
    return tuple(name for name in dict.fromkeys(lacking) if name not in found)


def _remade(
    model: NaiveBayes, table: Table, found: Mapping[str, Column], progress: Progress
) -> tuple[dict[str, Column], list[Notice]]:
    sources = (name for each in model.sources.values() for name in each)
    steps = needed(model.recipe.steps, {*sources, *filter(None, _jobs(model))})
    schema, target = model.trained_on, model.recipe.target
    # A blank field of a form is unknown, and a target that is blank throughout is yet to be filled.
    may_be_unfilled = found if table.is_typed else model.roots.get(target, ())
    unfilled = {name for name in may_be_unfilled if name in found and found[name].missing().all()}
    rules = Rules(steps, schema.inputs, model.recipe.marks, schema.reading.keep_case)
    return remake(table, found, unfilled, rules, lambda: progress(0))


def _meanings(model: NaiveBayes, table: Table, found: Mapping[str, Column]) -> list[Meaning]:
    """Those of training, with any codes for “no answer” that only this table has."""
    schema, recipe, as_is = model.trained_on, model.recipe, set(model.recipe.as_is)
    codes = {each.name: each for each in schema.meanings if isinstance(each, NoAnswer)}
    for name, ends in schema.ranges.items():
        is_own = name not in as_is and name not in model.roots
        if name in found and found[name].type == "number" and is_own:
            known = codes[name].values if name in codes else ()
            if new := set(codes_beyond(found[name].numbers(), *ends)) - set(known):
                codes[name] = NoAnswer(name, (*known, *sorted(new)))
    # A blank field of a form is unknown, and a target that is blank throughout is yet to be filled.
    unfilled = {
        name
        for name, column in found.items()
        if (table.is_typed or name == recipe.target) and column.missing().all()
    }
    # A form asks for one-hot columns as one, even if a formula needs some of them too.
    unfilled |= {x.name for x in schema.meanings if table.is_typed and x.name not in x.sources}
    others = (each for each in schema.meanings if not isinstance(each, NoAnswer | PastMidnight))
    return [*codes.values(), *(each for each in others if each.name not in unfilled)]


def _found_codes(meanings: Iterable[Meaning], found: Mapping[str, Column]) -> list[NoAnswer]:
    codes = (each for each in meanings if isinstance(each, NoAnswer) and each.name in found)
    held = ((each.name, found[each.name].numbers().values, each.values) for each in codes)
    present = (NoAnswer(name, tuple(x for x in own if x in values)) for name, values, own in held)
    return [each for each in present if each.values]


def _as_trained(model: NaiveBayes, found: Mapping[str, Column]) -> dict[str, Column]:
    """A column whose range the model does not know takes its cells as they are."""
    numeric = {name for name, term in model.columns.items() if term.domain.is_numeric}
    as_is = numeric - (model.trained_on.ranges.keys() - model.recipe.as_is)
    return {
        name: as_modelled(found[name], name, model.recipe, as_is=name in as_is)
        for name in model.columns
        if name in found
    }


def _absence_notices(table: Table, absent: tuple[str, ...]) -> list[Notice]:
    they, heading = (
        ("it counts", "its heading") if len(absent) == 1 else ("they count", "the headings")
    )
    message = (
        f"{quoted(table.name)} lacks {names(absent, 20)}, which the model needs: {they} as missing "
        f"in every row, so the predictions are weaker. If the data is there, mend {heading}."
    )
    return [Notice(message, columns=absent, is_warning=True)] if absent else []


def _orders(model: NaiveBayes) -> list[list[str]]:
    """The ways to match by position: every column; all but the target; the used ones."""
    every = list(model.trained_on.columns)
    of_target = model.roots.get(model.recipe.target, (model.recipe.target,))
    return [every, [name for name in every if name not in of_target], list(model.inputs)]


def _by_name(model: NaiveBayes, table: Table) -> dict[str, Column]:
    old_names = {new: old for old, new in model.trained_on.reading.renames.items()}
    own = set(model.trained_on.columns)
    found = {}
    read = (each.name for each in model.trained_on.inputs)
    wanted = (*model.inputs, *model.columns, *_jobs(model), *read, *model.roots)
    for name in filter(None, wanted):
        column = table.find(name) or table.find(old_names.get(name, name))
        # Where the model has both “a” and “A”, the one must not stand in for the other.
        if column and (column.name == name or column.name not in own):
            found[name] = column
    return found


def _by_position(model: NaiveBayes, table: Table) -> dict[str, Column]:
    every = model.trained_on.columns
    for order in _orders(model):
        if len(order) == len(table.columns):
            return dict(zip(order, table.columns, strict=True))
    raise Refusal(
        f"The columns of {quoted(table.name)} can only be matched by position, but it has "
        f"{counted(len(table.columns), 'column')} where the training table had {len(every)} "
        f"({len(_orders(model)[1])} without the target). Give it a header that names the model's "
        f"columns: {names(model.inputs)}.",
        Cure.CHANGE_READING,
    )


def _check_types(model: NaiveBayes, table: Table, found: Mapping[str, Column]) -> None:
    """With no names to go by, any file of the right width would be classified with confidence."""
    misfits = [
        f"its column {place} holds {misfit[0]} where {quoted(name)} takes {misfit[1]}"
        for place, (name, column) in enumerate(found.items(), 1)
        if name in model.columns and not column.missing().all()
        if (misfit := model.columns[name].domain.misfit(column))
    ]
    if misfits:
        raise Refusal(
            f"{quoted(table.name)} does not fit this model. Its columns can only be matched by "
            f"position, and {listed(misfits, 2)}. Choose a file with the columns of "
            f"{quoted(model.trained_on.name)}, in the same order.",
            Cure.CHANGE_READING,
        )
