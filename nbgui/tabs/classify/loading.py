"""The work of opening a table, all of it off the GUI thread."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nbcore.evaluation.testing import FoldsFrom, Holdout, Testing
from nbcore.messages import Refusal
from nbcore.model.kinds import Suggestion, suggest_kinds
from nbcore.model.recipe import Recipe
from nbcore.model.target import suggest_target
from nbcore.progress import Progress, stage
from nbcore.storage import choices
from nbcore.tables.options import ReadOptions
from nbcore.tables.reader import load
from nbcore.tables.table import Table
from nbresources import SAMPLES


@dataclass(frozen=True)
class Choices:
    """All that the user chose for one table. With no `recipe`, the suggestions stand."""

    options: ReadOptions
    recipe: Recipe | None = None
    testing: Testing = Holdout()  # noqa: RUF009 (it is frozen)

    def renamed(self, old: str, new: str) -> "Choices":
        """The same choices, after a column has been given another name."""

        def now(name: str) -> str:
            return new if name == old else name

        recipe = self.recipe and replace(
            self.recipe,
            target=now(self.recipe.target),
            kinds={now(name): kind for name, kind in self.recipe.kinds.items()},
            zeros_missing=tuple(map(now, self.recipe.zeros_missing)),
        )
        testing = FoldsFrom(new) if self.testing == FoldsFrom(old) else self.testing
        return replace(self, recipe=recipe, testing=testing)

    def to_json(self) -> dict[str, Any]:
        return {
            "reading": choices.options_to_json(self.options),
            "recipe": self.recipe and choices.recipe_to_json(self.recipe),
            "testing": choices.testing_to_json(self.testing),
        }

    @classmethod
    def from_json(cls, stored: object) -> "Choices | None":
        """None where nothing sound was stored."""
        try:
            recipe = choices.entry(stored, "recipe", dict, type(None))
            return cls(
                choices.options_from_json(choices.entry(stored, "reading", dict)),
                None if recipe is None else choices.recipe_from_json(recipe),
                choices.testing_from_json(choices.entry(stored, "testing", dict)),
            )
        except (ValueError, OverflowError):
            return None


@dataclass(frozen=True, eq=False)
class Loaded:
    table: Table
    suggestions: dict[str, Suggestion]
    # The choices that still fit the table; the recipe is None if no column suits as a target.
    recipe: Recipe | None
    testing: Testing
    # Whether the choices come from an earlier visit, and differ from the defaults.
    restored: bool = False


def open_table(
    origin: Path | str | Table, given: Choices | None, stored: object, progress: Progress
) -> Loaded:
    """Without `given` choices, those `stored` at the last visit are tried."""
    remembered = None if given else Choices.from_json(stored)
    chosen = given or remembered or Choices(ReadOptions())
    try:
        table = _table(origin, chosen.options, stage(progress, 0, 0.95))
    except Refusal:
        if remembered is None or remembered.options == ReadOptions():
            raise
        return open_table(origin, None, None, progress)  # The file has changed since.
    suggestions = suggest_kinds(table)
    usual = _usual_recipe(table, suggestions)
    recipe = _fitting(chosen.recipe, table) or usual
    testing = chosen.testing
    if isinstance(testing, FoldsFrom) and testing.column not in table.names:
        testing = Holdout()
    plain = replace(recipe, positive=None) if recipe and recipe.threshold == 0.5 else recipe
    differs = (table.reading.options, plain, testing) != (ReadOptions(), usual, Holdout())
    return Loaded(table, suggestions, recipe, testing, restored=remembered is not None and differs)


def _table(origin: Path | str | Table, options: ReadOptions, progress: Progress) -> Table:
    return origin if isinstance(origin, Table) else load(origin, options, progress=progress)


def _usual_recipe(table: Table, suggestions: dict[str, Suggestion]) -> Recipe | None:
    target = suggest_target(table, suggestions)
    counts = [name for each in SAMPLES if each.path == table.reading.path for name in each.poisson]
    return None if target is None else Recipe(target, kinds=dict.fromkeys(counts, "poisson"))


def _fitting(recipe: Recipe | None, table: Table) -> Recipe | None:
    """The recipe, less what it says of columns that the table no longer has."""
    names = set(table.names)
    if recipe is None or recipe.target not in names:
        return None
    return replace(
        recipe,
        kinds={name: kind for name, kind in recipe.kinds.items() if name in names},
        zeros_missing=tuple(name for name in recipe.zeros_missing if name in names),
    )
