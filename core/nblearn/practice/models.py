"""Problems on models whose numbers are given: words, smoothing, bells and lines."""

from nblearn.lesson import Example, Question
from nblearn.panel import Inputs
from nblearn.panels import PANELS
from nblearn.practice.drafts import Dice, Draft, bayes_question, for_both, products


def authors(dice: Dice) -> Draft:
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
    question = bayes_question(
        "A note says “{seen}”. By Naive Bayes, what is the probability that {name.1} wrote it?",
        "For each writer, multiply the prior by the probabilities of both words.",
        *products(),
    )
    return Draft(story, question, example, ("table.posterior", "bars"))


def smoothing(dice: Dice) -> Draft:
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
            "total = {count.1.1} + {count.1.2} + {count.1.3} = {total.1}",
            "P({outcome.3} | spam) = [{count.1.3} + {alpha} // {total.1} + {alpha} × {distinct}]"
            " = {chance.1.3}",
        ),
    )
    return Draft(story, question, Example(PANELS["smoothing"], inputs), ("counts", "alpha"))


def squares(dice: Dice) -> Draft:
    intercept, slope = dice.whole(0, 4), dice.whole(1, 3)
    points = [(x, intercept + slope * x + dice.pick([-3, -2, -1, 1, 2])) for x in range(1, 5)]
    typed = tuple((str(x), str(y)) for x, y in points)
    question = Question(
        "What is the sum of squared errors of the line y = {intercept} + {slope} × x?",
        "{sse}",
        "For each point, take the line's y from the point's y, and square what is left.",
        "Square each point's error, and add the squares.",
        (
            *(
                f"at x = {x}: error = {y} − ({{intercept}} + {{slope}} × {x}) = {{error.{x}}}"
                for x, y in ((x, y.replace("-", "−")) for x, y in typed)
            ),
            f"SSE = {' + '.join(f'({{error.{x}}})²' for x, _ in typed)}",
            "SSE = {squares} = {sse}",
        ),
    )
    listed = ", ".join(f"({x}, {y})" for x, y in typed).replace("-", "−")
    inputs = {"intercept": str(intercept), "slope": str(slope)}
    example = Example(PANELS["line"], {**inputs, "points": typed})
    return Draft(f"Four points (x, y) were measured: {listed}.", question, example, ("fit",))


def gaussian(dice: Dice) -> Draft:
    """A class's rows come in pairs, at its mean less and plus σ, so that both come out whole."""
    means = (dice.whole(10, 14), dice.whole(15, 19))
    spreads = (dice.whole(2, 4), dice.whole(2, 4))
    columns = (("girth", "gaussian", str(dice.whole(*means))),)
    # Never even, or forgetting the prior would give the right answer.
    pairs = dice.pick([(1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1)])
    rows = tuple(
        (str(mean + side * spread), name)
        for name, mean, spread, size in zip(("lemon", "orange"), means, spreads, pairs, strict=True)
        for side in (-1, 1) * size
    )
    example = Example(
        PANELS["classifier"], {"sample": "", "target": "fruit", "columns": columns, "rows": rows}
    )
    story = (
        "Of the fruit in a crate, {prior.1:%} are lemons and the rest oranges. "
        "A lemon's girth is Gaussian, with mean {mean.1.1} "
        "cm and variance {variance.1.1}; an orange's has mean {mean.2.1} cm and variance "
        "{variance.2.1}."
    )
    question = bayes_question(
        "A fruit's girth is {case.1} cm. What is the probability that it is a lemon?",
        "Each [[likelihood]] is the height of a [[gaussian|bell]]: exp(−z² / 2) / (σ × √(2π)). "
        "σ is the square root of the [[variance]], and z is the distance from the mean, over σ.",
        *for_both(
            "{name.#}: σ = √{variance.#.1} = {spread.#.1}",
            "distance = |{case.1} − {mean.#.1}| = {distance.#.1}",
            "in spreads: z = {distance.#.1} ÷ {spread.#.1} = {z.#.1}",
            "penalty = {z.#.1}² ÷ 2 = {penalty.#.1}",
            "share of the peak = exp(−{penalty.#.1}) = {share.#.1}",
            "width = √(2π) × {spread.#.1} = {width.#.1}",
            "height = {share.#.1} ÷ {width.#.1} = {likelihood.#}",
        ),
        hide=("factor",),
    )
    return Draft(story, question, example, ("table.posterior", "curves.1"))
