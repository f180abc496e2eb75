"""Endless practice problems. The same topic, seed and number always give the same one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from nblearn.lesson import Example, Question, Step
from nblearn.panel import Inputs
from nblearn.panels import PANELS

MIXED = "A mix of topics"
MOST_SEED = 999_999

_Item = TypeVar("_Item")
_BAYES_WORKING = (
    "P({name.1}, E) = {prior.1} × {likelihood.1} = {joint.1}",
    "P({name.2}, E) = {prior.2} × {likelihood.2} = {joint.2}",
    "P({name.1} | E) = [{joint.1} // {joint.1} + {joint.2}] = {posterior.1}",
)
_BAYES_SOLUTION = "Multiply each prior by its likelihood, then divide by the sum of the joints."


class _Dice:
    """Only `Random.random` is promised to stay the same from one Python to the next."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[int(self._random.random() * len(items))]

    def whole(self, low: int, high: int, step: int = 1) -> int:
        return self.pick(range(low, high + 1, step))


@dataclass(frozen=True)
class _Draft:
    story: str
    question: Question
    example: Example
    show: tuple[str, ...]


def problem(topic: str, seed: int, number: int) -> tuple[Step, Example]:
    """`number` counts from 1. The mix takes the topics by turns."""
    name = list(TOPICS)[(number - 1) % len(TOPICS)] if topic == MIXED else topic
    draft = TOPICS[name](_Dice(f"{name} {seed} {number}"))
    show = tuple((part,) for part in draft.show)
    return Step(f"{number}. {name}", draft.story, show=show, question=draft.question), draft.example


def _bayes_question(ask: str, hint: str, *first: str) -> Question:
    working = (*first, *_BAYES_WORKING)
    return Question(
        ask, "{posterior.1}", hint, _BAYES_SOLUTION, working, hide=("likelihood", "bars")
    )


def _test(dice: _Dice, results: tuple[str, ...] = ("positive",)) -> _Draft:
    condition, cases, check = dice.pick(
        [
            ("infected", "patients", "A swab"),
            ("cracked", "welds", "An X-ray"),
            ("forged", "banknotes", "A scanner"),
            ("fraudulent", "payments", "A bank's filter"),
            ("contaminated", "wells", "A test strip"),
        ]
    )
    inputs = {
        "condition": condition,
        "prevalence": f"{dice.pick([1, 2, 3, 4, 5, 8, 10, 15, 20])}%",
        "sensitivity": f"{dice.pick([70, 75, 80, 85, 90, 95, 98])}%",
        "specificity": f"{dice.pick([80, 85, 88, 92, 94, 96, 97])}%",
    }
    story = (
        f"Of all {cases}, {{prevalence:%}} are {condition}. {check} gives a positive result for "
        "{sensitivity:%} of those that are, and a negative result for {specificity:%} of those "
        "that are not."
    )
    checked = ", and the result is" if len(results) == 1 else " twice, independently. The results:"
    question = _bayes_question(
        f"One of the {cases} is checked{checked} {{results}}. "
        f"What is the probability that this one is {condition}?",
        f"One that is not {condition} gives a positive result {{false-alarm-rate:%}} of the time.",
        *(_products() if len(results) > 1 else ()),
    )
    return _Draft(
        story,
        question,
        Example(PANELS["test"], {**inputs, "results": results}),
        ("table.posterior", "bars"),
    )


def _two_tests(dice: _Dice) -> _Draft:
    return _test(dice, ("positive", dice.pick(["positive", "positive", "negative"])))


def _products() -> tuple[str, ...]:
    line = "P(E | {name.#}) = {factor.#.1} × {factor.#.2} = {likelihood.#}"
    return tuple(line.replace("#", row) for row in "12")


def _authors(dice: _Dice) -> _Draft:
    words = dice.pick(
        [("soon", "thanks"), ("maybe", "coffee"), ("great", "plan"), ("sorry", "late")]
    )
    prior = dice.pick([20, 25, 30, 40, 60, 70, 75, 80])
    example = Example(
        PANELS["evidence"],
        {
            "hypotheses": dice.pick([("Ada", "Ben"), ("Mei", "Omar"), ("Ines", "Tariq")]),
            "priors": (f"{prior}%", f"{100 - prior}%"),
            "outcomes": words,
            "likelihoods": tuple(tuple(f"{dice.whole(5, 45, 5)}%" for _ in words) for _ in "12"),
            "seen": words,
        },
    )
    story = (
        "{name.1} writes {prior.1:%} of the notes in an office, and {name.2} the rest. A word of "
        "{name.1}'s is “{outcome.1}” with probability {chance.1.1} and “{outcome.2}” with "
        "probability {chance.1.2}. For {name.2} these are {chance.2.1} and {chance.2.2}."
    )
    question = _bayes_question(
        "A note says “{seen}”. By Naive Bayes, what is the probability that {name.1} wrote it?",
        "For each writer, multiply the prior by the probabilities of both words.",
        *_products(),
    )
    return _Draft(story, question, example, ("table.posterior", "bars"))


def _joint(dice: _Dice) -> _Draft:
    cases, rows, columns = dice.pick(
        [
            ("parcels", ("heavy", "light"), ("late", "on time")),
            ("seedlings", ("watered", "left dry"), ("tall", "short")),
            ("customers", ("new", "regular"), ("pleased", "displeased")),
        ]
    )
    counts = tuple(tuple(str(dice.whole(4, 60)) for _ in columns) for _ in rows)
    told = (
        f"{counts[a][b]} are {row} and {column}"
        for a, row in enumerate(rows)
        for b, column in enumerate(columns)
    )
    picked = {"row": dice.pick(rows), "column": dice.pick(columns)}
    question = Question(
        "One of them is {column}. What is the probability that it is {row}?",
        "{given-column}",
        "Keep only those that are {column}. What share of them are {row}?",
        "Keep only those that are {column}, and take the share of them that are {row}.",
        ("P({row} | {column}) = [{count} // {column-count}] = {given-column}",),
        hide=("joint.bayes",),
    )
    example = Example(
        PANELS["joint"], {"rows": rows, "columns": columns, "counts": counts, **picked}
    )
    return _Draft(f"Of {{total}} {cases}, {'; '.join(told)}.", question, example, ("joint.bayes",))


def _vote(dice: _Dice) -> _Draft:
    weights = [dice.whole(30, 45, 5), dice.whole(10, 25, 5), dice.whole(5, 25, 5)]
    says = dice.pick(["ynnn", "ynyn", "nyyy", "nyyn", "ynny", "nnyy"])
    example = Example(
        PANELS["vote"],
        {
            "hypotheses": ("h1", "h2", "h3", "h4"),
            "weights": tuple(f"{each}%" for each in (*weights, 100 - sum(weights))),
            "says": tuple("yes" if each == "y" else "no" for each in says),
        },
    )
    voters = "; ".join(f"h{n}, with posterior {{posterior.{n}}}, says {{says.{n}}}" for n in "1234")
    backers = " + ".join(f"{{posterior.{n}}}" for n, each in enumerate(says, 1) if each == "y")
    question = Question(
        "By the weighted vote, what is the probability of yes?",
        "{vote.1}",
        "Each hypothesis votes with its posterior as its weight.",
        "Add the posteriors of those that say yes.",
        (f"P(yes) = {backers} = {{vote.1}}" if "+" in backers else "P(yes) = {vote.1}",),
        hide=("votes",),
    )
    return _Draft(f"Four hypotheses judge a new case: {voters}.", question, example, ("votes",))


def _smoothing(dice: _Dice) -> _Draft:
    counts = (str(dice.whole(5, 20)), str(dice.whole(3, 12)), str(dice.whole(0, 2)))
    inputs: Inputs = {"counts": (counts, counts[::-1]), "alpha": dice.pick(["1", "1", "2", "0.5"])}
    story = (
        "A vocabulary has {distinct} words. In the spam used for training, the count of "
        "“{outcome.1}” is {count.1.1}, of “{outcome.2}” {count.1.2}, "
        "and of “{outcome.3}” {count.1.3}."
    )
    question = Question(
        "With smoothing α = {alpha}, what is P({outcome.3} | spam)?",
        "{chance.1.3}",
        "Add α to every count, then take the share.",
        "The count grows by α, and the total by α for each word of the vocabulary.",
        (
            "P({outcome.3} | spam) = [{count.1.3} + {alpha} // {total.1} + {alpha} × {distinct}]"
            " = {chance.1.3}",
        ),
    )
    return _Draft(story, question, Example(PANELS["smoothing"], inputs), ("counts", "alpha"))


def _squares(dice: _Dice) -> _Draft:
    intercept, slope = dice.whole(0, 4), dice.whole(1, 3)
    points = [(x, intercept + slope * x + dice.pick([-3, -2, -1, 1, 2])) for x in range(1, 5)]
    typed = tuple((str(x), str(y)) for x, y in points)
    question = Question(
        "What is the sum of squared errors of the line y = {intercept} + {slope} × x?",
        "{sse}",
        "For each point, take the line's y from the point's y, and square what is left.",
        "Square each point's error, and add the squares.",
        ("SSE = {squares} = {sse}",),
    )
    listed = ", ".join(f"({x}, {y})" for x, y in typed).replace("-", "−")
    inputs = {"intercept": str(intercept), "slope": str(slope)}
    example = Example(PANELS["line"], {**inputs, "points": typed})
    return _Draft(f"Four points (x, y) were measured: {listed}.", question, example, ("fit",))


def _gaussian(dice: _Dice) -> _Draft:
    """Each class has two rows, at its mean less and plus σ, so that both come out whole."""
    means = (dice.whole(10, 14), dice.whole(15, 19))
    spreads = (dice.whole(2, 4), dice.whole(2, 4))
    rows = tuple(
        (str(mean + side * spread), name)
        for name, mean, spread in zip(("lemon", "orange"), means, spreads, strict=True)
        for side in (-1, 1)
    )
    columns = (("girth", "gaussian", str(dice.whole(*means))),)
    example = Example(PANELS["classifier"], {"sample": "", "columns": columns, "rows": rows})
    story = (
        "Lemons and oranges are equally common. A lemon's girth is Gaussian, with mean {mean.1.1} "
        "cm and variance {variance.1.1}; an orange's has mean {mean.2.1} cm and variance "
        "{variance.2.1}."
    )
    height = (
        "p(E | {name.#}) = [exp(−({case.1} − {mean.#.1})² / (2 × {variance.#.1})) // "
        "√(2π × {variance.#.1})] = {likelihood.#}"
    )
    question = _bayes_question(
        "A fruit's girth is {case.1} cm. What is the probability that it is a lemon?",
        "Each likelihood is the height of a bell: exp(−(x − μ)² / 2σ²) / √(2πσ²).",
        *(height.replace("#", row) for row in "12"),
    )
    return _Draft(story, question, example, ("table.posterior", "curves.1"))


TOPICS: dict[str, Callable[[_Dice], _Draft]] = {
    "One test": _test,
    "Who wrote it?": _authors,
    "A joint table": _joint,
    "Two tests": _two_tests,
    "The weighted vote": _vote,
    "Smoothing": _smoothing,
    "Squared errors": _squares,
    "Gaussian Naive Bayes": _gaussian,
}
