"""How to get from posteriors to action, as a person sets it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from nbcore.messages import Refusal
from nbcore.model.costs import CostTable, Stakes
from nbcore.model.recipe import Recipe

Way = Literal["top", "cost", "table", "threshold", "likeliest"]
_OPTIONS = ("positive", "threshold", "top", "miss_costs", "false_alarm_costs", "mistake_costs")


@dataclass(frozen=True)
class Rule:
    """The values of every way are kept, and a recipe gets those of the way in force.

    In any other way than "cost", the `stakes` only put a price on the outcome.
    """

    way: Way
    positive: str
    threshold: float = Recipe.threshold
    top: int | None = None
    stakes: Stakes | None = None
    table: CostTable = ()
    # What decides the classes beside a top list. Only a command or Python asks for both.
    beside_top: Way = "likeliest"

    def __post_init__(self) -> None:
        if self.beside_top == "top":
            raise Refusal("A top list decides no class.")
        Recipe("", threshold=self.threshold, top=self.top)  # It refuses what is out of range.
        object.__setattr__(self, "table", Recipe("", mistake_costs=self.table).mistake_costs)

    @classmethod
    def of(cls, recipe: Recipe) -> Self | None:
        """None if the recipe says nothing of it."""
        stakes, table = recipe.stakes, recipe.mistake_costs
        if recipe.positive is None and not table:
            return None
        way: Way = "cost" if stakes else "table" if table else "threshold"
        positive = table[0][0] if recipe.positive is None else recipe.positive
        rule = cls(way, positive, recipe.threshold, recipe.top, stakes, table)
        if recipe.top is None:
            return rule
        return replace(
            rule, way="top", beside_top=way if replace(recipe, top=None).has_rule else "likeliest"
        )

    def fits(self, classes: Sequence[str]) -> bool:
        named = {self.positive, *(name for each in self.table for name in each[:2])}
        return named <= set(classes) and (
            len(classes) > 2 or "table" not in (self.way, self.beside_top)
        )

    def into(self, recipe: Recipe) -> Recipe:
        """In place of that recipe's own rule."""
        plain, stakes = without_rule(recipe), self.stakes or Stakes()
        if self.way in ("likeliest", "table"):
            return replace(plain, mistake_costs=self.table if self.way == "table" else ())
        named = replace(plain, positive=self.positive)
        if self.way == "cost":
            return replace(named, miss_costs=stakes.miss, false_alarm_costs=stakes.false_alarm)
        if self.way == "top":
            beside = replace(self, way=self.beside_top).into(recipe)
            return replace(beside, positive=self.positive, top=self.top)
        return replace(named, threshold=self.threshold)


def without_rule(recipe: Recipe) -> Recipe:
    """Recipes that agree in this give the same posteriors."""
    return replace(recipe, **{option: getattr(Recipe, option) for option in _OPTIONS})
