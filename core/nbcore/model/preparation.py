"""A table as a recipe's steps leave it."""

from dataclasses import replace

from nbcore.messages import Notice, names, quoted
from nbcore.model.recipe import Recipe
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.prepared import (
    applied_steps,
    check_steps,
    is_prepared_by,
    kin_of,
    roots_in,
    steps_of,
)
from nbcore.progress import Progress
from nbcore.tables.table import Table


def with_steps(table: Table, recipe: Recipe, progress: Progress) -> tuple[Table, Recipe]:
    """The recipe then has just the steps that were applied. One that is at fault is refused."""
    marks = recipe.with_names(lambda name: x.name if (x := table.find(name)) else name).marks
    is_done = recipe.steps == applied_steps(table) and is_prepared_by(table, steps_of(table), marks)
    table = table if is_done else apply_steps(table, recipe.steps, marks, progress)
    check_steps(table)
    return table, replace(recipe, steps=applied_steps(table))


def kin_notices(table: Table, target: str) -> list[Notice]:
    kin = kin_of(roots_in(table), target)
    they = "it" if len(kin) == 1 else "they"
    message = (
        f"Left out: {names(kin, 8)} (a formula ties {'it' if len(kin) == 1 else 'each'} to the "
        f"target {quoted(target)}, so {they} would give the answer away)."
    )
    return [Notice(message)] if kin else []
