"""All that was chosen for one table, once it is sound: enough to make a result again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import Holdout
from nbcore.messages import Refusal
from nbcore.model.recipe import Recipe
from nbcore.model.rule import without_rule
from nbcore.options import changed
from nbcore.schema import validated
from nbcore.tables.options import ReadOptions
from nbgui.session.scheme_form import offered_schemes


@dataclass(frozen=True)
class _Record:
    reading: ReadOptions
    recipe: Recipe | None
    testing: dict[str, Any]


@dataclass(frozen=True)
class Choices:
    """With no `recipe`, the suggestions stand."""

    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    recipe: Recipe | None = None
    scheme: Scheme = Holdout()  # noqa: RUF009

    def renamed(self, new_names: Mapping[str, str]) -> "Choices":
        """The same choices, after some columns have been given other names."""
        recipe = self.recipe and self.recipe.with_names(lambda name: new_names.get(name, name))
        if recipe:
            steps = [x.with_names(lambda name: new_names.get(name, name)) for x in recipe.steps]
            recipe = replace(recipe, steps=steps)
        options = vars(self.scheme).items()
        held = {
            key: new_names[old] for key, old in options if isinstance(old, str) and old in new_names
        }
        return Choices(self.options, recipe, replace(self.scheme, **held))

    def in_mode_of(self, other: Recipe) -> "Choices":
        assert self.recipe
        recipe = replace(self.recipe, tuned=other.tuned, smoothing=other.smoothing)
        return replace(self, recipe=recipe)

    def without_rule(self) -> "Choices":
        return replace(self, recipe=self.recipe and without_rule(self.recipe))

    def to_json(self) -> dict[str, Any]:
        recipe = self.recipe and asdict(self.recipe)
        return {
            "reading": changed(self.options),
            "recipe": recipe,
            "testing": self.scheme.to_json(),
        }

    @classmethod
    def from_json(cls, stored: object) -> "Choices | None":
        """None where nothing sound was stored."""
        with suppress(Refusal):
            return cls.checked(stored)
        return None

    @classmethod
    def checked(cls, stored: object) -> "Choices":
        record = validated(_Record, stored)
        for kind in offered_schemes():
            if kind.method == record.testing.get("method"):
                return cls(record.reading, record.recipe, kind.from_json(record.testing))
        raise Refusal("it has no known way to test.")
