"""Endless practice problems. The same topic, seed and number always give the same one."""

import secrets
from collections.abc import Callable

from nblearn.lesson import Example, Step
from nblearn.marking import passes_for
from nblearn.markup import sole_name
from nblearn.practice import models, networks, rows, rule
from nblearn.practice.drafts import Dice, Draft
from nblearn.values import Quantity

MIXED = "A mix of topics"
MOST_SEED = 999_999_999
TOPICS: dict[str, Callable[[Dice], Draft]] = {
    "One test": rule.one_test,
    "Who wrote it?": models.authors,
    "A joint table": rule.joint_table,
    "Two tests": rule.two_tests,
    "The weighted vote": rule.vote,
    "Smoothing": models.smoothing,
    "Squared errors": models.squares,
    "Gaussian Naive Bayes": models.gaussian,
    "Counting from rows": rows.counting,
    "A small network": networks.three_nodes,
}


def fresh_seed() -> int:
    """One that a class cannot guess. All have nine digits."""
    return MOST_SEED - secrets.randbelow(9 * 10**8)


def topic_of(topic: str, number: int) -> str:
    """The mix takes the topics by turns."""
    return list(TOPICS)[(number - 1) % len(TOPICS)] if topic == MIXED else topic


def problem(topic: str, seed: int, number: int) -> tuple[Step, Example]:
    """`number` counts from 1."""
    name = topic_of(topic, number)
    dice = Dice(f"{name} {seed} {number}")
    while _rewards_a_slip(draft := TOPICS[name](dice)):
        pass
    show = tuple((part,) for part in draft.show)
    return Step(f"{number}. {name}", draft.story, show=show, question=draft.question), draft.example


def _rewards_a_slip(draft: Draft) -> bool:
    """Whether one of the usual mistakes, such as giving the prior, comes to the right answer."""
    values = draft.example.panel(draft.example.inputs, {}).values
    answer = values.by_name[sole_name(draft.question.answer) or ""]
    assert isinstance(answer, Quantity)
    return any(passes_for(slip.gives, answer) for slip in answer.slips)
