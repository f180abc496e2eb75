"""From posteriors to a predicted class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nbcore.arrays import Counts, Floats, Ints
from nbcore.messages import Refusal, quoted
from nbcore.model.costs import Stakes, mistake
from nbcore.model.priors import class_index
from nbcore.model.recipe import Recipe


@dataclass(frozen=True)
class Decision:
    """The most probable class wins, unless there is a `threshold` or a `table`.

    With a threshold, `positive` wins once it reaches that, and else the likeliest of the rest.
    With a table, the answer with the least expected cost does.
    """

    positive: int
    threshold: float | None = None
    # What the threshold follows from, if it does.
    stakes: Stakes | None = None
    # `table[i][j]` is the cost of taking class `i` for class `j`.
    table: tuple[tuple[float, ...], ...] | None = None

    @classmethod
    def of(cls, recipe: Recipe, classes: Sequence[str]) -> "Decision":
        """For a recipe whose rule has been `settled`."""
        positive = 0 if recipe.positive is None else classes.index(recipe.positive)
        if stakes := recipe.stakes:
            return cls(positive, stakes.threshold, stakes)
        if recipe.mistake_costs:
            table, places = 1 - np.eye(len(classes)), {name: at for at, name in enumerate(classes)}
            for true, predicted, cost in recipe.mistake_costs:
                table[places[true], places[predicted]] = cost
            return cls(positive, table=tuple(map(tuple, table.tolist())))
        # Of more than two classes, reaching 50% is not the same as being the likeliest.
        is_set_apart = len(classes) > 2 and recipe.positive is not None and recipe.top is None
        return cls(positive, recipe.threshold if is_set_apart else recipe.own_threshold)

    @property
    def is_plain(self) -> bool:
        return self.threshold is None and self.table is None

    @property
    def has_costs(self) -> bool:
        return bool(self.stakes or self.table)

    def choose(self, posteriors: Floats) -> Ints:
        """`posteriors` has shape (rows, classes). Of equally good classes, the first wins."""
        if self.table:
            cheapest: Ints = self.expected_costs(posteriors).argmin(axis=1)
            return cheapest
        if self.threshold is None:
            likeliest: Ints = posteriors.argmax(axis=1)
            return likeliest
        rest: Ints | int = 1 - self.positive
        if posteriors.shape[1] > 2:
            others = np.delete(posteriors, self.positive, axis=1).argmax(axis=1)
            rest = others + (others >= self.positive)
        return np.where(posteriors[:, self.positive] >= self.threshold, self.positive, rest)

    def expected_costs(self, posteriors: Floats) -> Floats:
        """Of each answer, for each row: Σ P(class | row) × the cost of that answer for it."""
        size = len(self.table) if self.table else posteriors.shape[1]
        return posteriors[:, :size] @ self.prices(size)

    def prices(self, size: int) -> Floats:
        """As `table`, for so many classes: a test file may have more than the model."""
        if self.stakes:
            prices = np.zeros((size, size))
            prices[self.positive], prices[:, self.positive] = (
                self.stakes.miss,
                self.stakes.false_alarm,
            )
            prices[self.positive, self.positive] = 0
            return prices
        prices = 1 - np.eye(size)
        if self.table:
            prices[: len(self.table), : len(self.table)] = self.table
        return prices


def settled(recipe: Recipe, classes: Sequence[str], counts: Counts) -> Recipe:
    """With its rule checked against the classes, and each class spelled as they are."""
    target, positive = quoted(recipe.target), recipe.positive
    if positive is not None:
        positive = classes[class_index(positive, classes, "The positive class")]
    elif len(classes) == 2:
        # Of equally rare classes the later is taken, which makes it “yes” or “1”.
        positive = classes[0 if counts[0] < counts[1] else 1]
    elif replace(recipe, mistake_costs=()).has_rule:
        raise Refusal(
            "A threshold, the costs of misses and a top list need two classes, but "
            f"{target} has {len(classes)}. Name a positive class, to set it against the rest."
        )
    if recipe.mistake_costs and len(classes) == 2:
        raise Refusal(
            f"{target} has two classes, so give the cost of a miss and of a false alarm, and no "
            "table of costs."
        )
    table = []
    for *pair, cost in recipe.mistake_costs:
        true, predicted = (classes[class_index(str(x), classes, "A cost's name")] for x in pair)
        if true == predicted:
            raise Refusal(f"{mistake(true, predicted)} is always 0: it is right. Leave it out.")
        table.append((true, predicted, cost))
    return replace(recipe, positive=positive, mistake_costs=tuple(table))
