"""What the topics share: dice, the form of a problem, and the lines that solve Bayes' rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from nblearn.lesson import Example, Question

_Item = TypeVar("_Item")
_BAYES_SOLUTION = (
    "Multiply each [[prior]] by its [[likelihood]]. Add the [[joint|joints]], and divide by "
    "their sum."
)


class Dice:
    """Only `Random.random` is promised to stay the same from one Python to the next."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[int(self._random.random() * len(items))]

    def whole(self, low: int, high: int, step: int = 1) -> int:
        return self.pick(range(low, high + 1, step))

    def shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self._random.random())


@dataclass(frozen=True)
class Draft:
    story: str
    question: Question
    example: Example
    show: tuple[str, ...]


def for_both(*lines: str) -> tuple[str, ...]:
    """The lines for the first hypothesis, and then for the second, whose number # stands for."""
    return tuple(line.replace("#", row) for row in "12" for line in lines)


def products() -> tuple[str, ...]:
    return for_both("P(E | {name.#}) = {factor.#.1} × {factor.#.2} = {likelihood.#}")


def bayes_question(ask: str, hint: str, *first: str, hide: tuple[str, ...] = ()) -> Question:
    """The `first` lines lead to the likelihoods."""
    working = (
        *first,
        *for_both("P({name.#}, E) = {prior.#} × {likelihood.#} = {joint.#}"),
        "P(E) = {joint.1} + {joint.2} = {normalizer}",
        "P({name.1} | E) = [{joint.1} // {normalizer}] = {posterior.1}",
    )
    solution = f"E stands for all the [[evidence]]. {_BAYES_SOLUTION}"
    return Question(ask, "{posterior.1}", hint, solution, working, hide=("likelihood", *hide))
