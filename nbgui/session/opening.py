"""The work of opening a table, all of it off the GUI thread."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nbcore.evaluation.schemes import Holdout
from nbcore.file_copy import File
from nbcore.messages import Refusal
from nbcore.model.overview import Overview
from nbcore.model.recipe import Recipe
from nbcore.model.rule import without_rule
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.steps import Derive
from nbcore.progress import Progress, stage
from nbcore.reading.reader import copy_of, load
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table
from nbgui.session.choices import Choices
from nbgui.session.form import Form
from nbresources import SAMPLES


@dataclass(frozen=True, eq=False)
class Loaded:
    table: Table
    form: Form
    # Whether the choices come from an earlier visit, and differ from the defaults.
    restored: bool = False
    # Where its file was looked for in vain, before the user pointed it out.
    lost: Path | None = None
    # Whether it is the table that was open, as the user has edited it.
    is_edited: bool = False


def open_table(
    origin: File | str | Table, given: Choices | None, stored: object, progress: Progress
) -> Loaded:
    """Without `given` choices, those `stored` at the last visit are tried."""
    remembered = None if given or stored is None else Choices.from_json(stored)
    chosen = given or remembered or Choices()
    origin = copy_of(origin) if isinstance(origin, Path) else origin
    reading = partial(load, options=chosen.options, progress=stage(progress, 0, 0.95))
    try:
        table = origin if isinstance(origin, Table) else reading(origin)
    except Refusal:
        if remembered is None or remembered.options == ReadOptions():
            raise
        return open_table(origin, None, None, progress)  # The file has changed since.
    asked = chosen.recipe or Recipe("")
    table = apply_steps(table, asked.steps, asked.marks, stage(progress, 0.95, 1))
    overview = Overview.of(table)
    usual = _usual_recipe(table, overview.target)
    recipe = _fitting(chosen.recipe, table) or usual
    scheme = chosen.scheme if set(chosen.scheme.reserved.values()) <= {*table.names} else Holdout()
    plain = recipe and (recipe if recipe.has_rule else without_rule(recipe))
    differs = Choices(table.reading.options, plain, scheme) != Choices(recipe=usual)
    differs = differs or bool(asked.steps)
    return Loaded(table, Form.of(overview, recipe, scheme), remembered is not None and differs)


def _usual_recipe(table: Table, target: str | None) -> Recipe | None:
    counts = [name for each in SAMPLES if each.path == table.reading.path for name in each.poisson]
    return None if target is None else Recipe(target, kinds=dict.fromkeys(counts, "poisson"))


def _fitting(recipe: Recipe | None, table: Table) -> Recipe | None:
    """The recipe, less what it says of columns that the table no longer has."""
    names = set(table.names)
    if recipe is None:
        return None
    if recipe.target not in names:
        if not any(isinstance(x, Derive) and x.name == recipe.target for x in recipe.steps):
            return None
        # Its step no longer fits. The other choices stand while that is mended.
        recipe = replace(without_rule(recipe), target="", priors="counted")
    return recipe.with_names(lambda name: name if name in names else None)
