"""The conjunctive rules that agree with every example (Mitchell, *Machine Learning*, 1997)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Self

from nbcore.messages import Refusal, quoted

MOST_RULES = 5_000

Rule = tuple[str | None, ...] | None
"""For each attribute the value needed, or None for any. The rule None accepts nothing."""


def accepts(rule: Rule, instance: Sequence[str]) -> bool:
    return rule is not None and all(
        needed is None or needed == value for needed, value in zip(rule, instance, strict=True)
    )


@dataclass(frozen=True)
class VersionSpace:
    """`values` lists what each attribute can be.

    >>> space = VersionSpace.of([["sun", "rain"], ["warm", "cold"]])
    >>> len(space.rules), len(space.after(["sun", "warm"], True).rules)
    (10, 4)
    """

    values: tuple[tuple[str, ...], ...]
    rules: tuple[Rule, ...]

    @classmethod
    def of(cls, values: Sequence[Sequence[str]]) -> Self:
        """Before any example: every distinct rule."""
        size = 1 + math.prod(len(each) + 1 for each in values)
        if size > MOST_RULES:
            raise Refusal(
                f"These attributes make more than {MOST_RULES:,} rules, which is the limit. "
                "Use fewer attributes or values."
            )
        rules = product(*((*each, None) for each in values))
        return cls(tuple(map(tuple, values)), (None, *rules))

    def after(self, instance: Sequence[str], label: bool) -> Self:
        self._check(instance)
        kept = tuple(rule for rule in self.rules if accepts(rule, instance) == label)
        return type(self)(self.values, kept)

    @property
    def posterior(self) -> Fraction | None:
        """Each rule's, under a uniform prior and with no noise. None once no rule is left."""
        return Fraction(1, len(self.rules)) if self.rules else None

    def votes(self, instance: Sequence[str]) -> int:
        """How many of the rules accept it."""
        return len(self.after(instance, True).rules)

    def _check(self, instance: Sequence[str]) -> None:
        if len(instance) != len(self.values):
            raise Refusal(
                f"An example needs {len(self.values)} values. Give one for each attribute."
            )
        for value, possible in zip(instance, self.values, strict=True):
            if value not in possible:
                raise Refusal(f"{quoted(value)} is no value of its attribute. List it, or mend it.")
