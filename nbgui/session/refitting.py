"""What becomes of the form's choices when the preparing steps change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nbcore.model.kinds import possible_kinds
from nbcore.model.overview import Overview
from nbcore.model.recipe import IGNORE
from nbcore.preparing.prepared import roots_in, steps_of
from nbgui.session.form import Form


def refitted(old: Form, overview: Overview) -> Form:
    """For the same table after other steps. Choices on a column that has gone wait for it."""
    table, names = overview.table, overview.suggestions
    kinds = {
        name: kind
        for name, kind in old.kinds.items()
        if name not in names or kind in (IGNORE, *possible_kinds(table.column(name)))
    }
    form = replace(old, suggestions=names, kinds=kinds, usual_weights=overview.weights)
    form, waiting = replace(form, steps=steps_of(table), roots=roots_in(table)), dict(old.waiting)
    for job, name in _jobs(old).items():
        wanted, stand_in = waiting.get(job, (None, None))
        if name and name not in names:
            stand_in = (*old.roots.get(name, ()), overview.target)[0] if job == "target" else None
            form, waiting[job] = _with_job(form, job, stand_in), (name, stand_in)
        elif wanted in names:
            form = _with_job(form, job, wanted) if name == stand_in else form
            del waiting[job]
    return replace(form, waiting=waiting)


def with_bands(form: Form, old: Mapping[str, str], new: Mapping[str, str]) -> Form:
    """Bands take the place of their number. Each mapping gives the name of a column's bands."""
    added, gone = new.keys() - old.keys(), form.banded - new.keys()
    unticked = {name for name in added if form.kind(name) != IGNORE}
    form = form.with_used(gone, True).with_used(unticked, False)
    form = replace(form, banded=form.banded - gone | unticked)
    return form.with_target(new[form.target]) if form.target in added else form


def with_new_name(form: Form, old: str, new: str) -> Form:
    """Of a column that a step makes."""
    marks = {x: names | {new} if old in names else names for x, names in form.marks.items()}
    kinds = {**form.kinds, **({new: form.kinds[old]} if old in form.kinds else {})}
    # Its classes stay, and so does what was decided for them.
    form = replace(
        form, kinds=kinds, marks=marks, target=new if form.target == old else form.target
    )
    for job in [job for job, name in _jobs(form).items() if name == old]:
        form = _with_job(form, job, new)
    return form


def _jobs(form: Form) -> dict[str, Any]:
    """The column, if any, that has each."""
    own = {job: getattr(form, job) for job in ("target", "weights", "groups")}
    return own | {"test": form.testing.options["column"]}


def _with_job(form: Form, job: str, name: Any) -> Form:
    if job == "test":
        return replace(form, testing=form.testing.with_options(column=name))
    return form.with_target(name) if job == "target" else replace(form, **{job: name})
