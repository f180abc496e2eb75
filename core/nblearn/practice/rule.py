"""Problems on Bayes' rule itself: tests, joint tables and the weighted vote."""

from nblearn.lesson import Example, Question
from nblearn.panels import PANELS
from nblearn.practice.drafts import Dice, Draft, bayes_question, products

# How each hypothesis' chance of each result follows from the story.
_CHANCES = {
    ("1", "positive"): "",
    ("1", "negative"): "1 − {sensitivity} = ",
    ("2", "positive"): "1 − {specificity} = ",
    ("2", "negative"): "",
}


def one_test(dice: Dice, results: tuple[str, ...] = ("positive",)) -> Draft:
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
    factor = "factor.#.{}" if results[1:] else "likelihood.#"
    evidence = [f"e{'₁₂'[at]}" for at in range(2)] if results[1:] else ["E"]
    lines = (
        f"P({piece} | {{name.{row}}}) = {_CHANCES[row, result]}{{{factor.format(at)}}}".replace(
            "#", row
        )
        for row in "12"
        for at, (piece, result) in enumerate(zip(evidence, results, strict=True), 1)
    )
    checked = ", and the result is" if len(results) == 1 else " twice, independently. The results:"
    question = bayes_question(
        f"One of the {cases} is checked{checked} {{results}}. "
        f"What is the probability that this one is {condition}?",
        f"One that is not {condition} gives a positive result {{false-alarm-rate:%}} of the time.",
        *lines,
        *(products() if results[1:] else ()),
        hide=("factor",),
    )
    return Draft(
        story,
        question,
        Example(PANELS["test"], {**inputs, "results": results}),
        ("table.posterior", "bars"),
    )


def two_tests(dice: Dice) -> Draft:
    return one_test(dice, ("positive", dice.pick(["positive", "positive", "negative"])))


def joint_table(dice: Dice) -> Draft:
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
    sums = [" + ".join(column) for column in zip(*counts, strict=True)]
    picked = {"row": dice.pick(rows), "column": dice.pick(columns)}
    question = Question(
        "One of them is {column}. What is the probability that it is {row}?",
        "{given-column}",
        "Keep only those that are {column}. What share of them are {row}?",
        "Keep only those that are {column}, and take the share of them that are {row}.",
        (
            f'{{column}}: {{if [column] = "{columns[0]}"}}{sums[0]}{{else}}{sums[1]}{{end}}'
            " = {column-count}",
            "P({row} | {column}) = [{count} // {column-count}] = {given-column}",
        ),
    )
    example = Example(
        PANELS["joint"], {"rows": rows, "columns": columns, "counts": counts, **picked}
    )
    return Draft(f"Of {{total}} {cases}, {'; '.join(told)}.", question, example, ("joint.bayes",))


def vote(dice: Dice) -> Draft:
    weights = [dice.whole(30, 45, 5), dice.whole(10, 25, 5), dice.whole(5, 25, 5)]
    says = dice.pick(["ynnn", "ynyn", "nyyy", "nyyn", "ynny", "nnyy"])
    example = Example(
        PANELS["vote"],
        {
            "hypotheses": ("H₁", "H₂", "H₃", "H₄"),
            "weights": tuple(f"{each}%" for each in (*weights, 100 - sum(weights))),
            "says": tuple("yes" if each == "y" else "no" for each in says),
        },
    )
    voters = "; ".join(
        f"{{name.{n}}}, with posterior {{posterior.{n}}}, says {{says.{n}}}" for n in "1234"
    )
    backers = " + ".join(f"{{posterior.{n}}}" for n, each in enumerate(says, 1) if each == "y")
    question = Question(
        "By the weighted vote, what is the probability of yes?",
        "{vote.1}",
        "Each hypothesis votes with its posterior as its weight.",
        "Add the posteriors of those that say yes.",
        (f"P(yes) = {backers} = {{vote.1}}" if "+" in backers else "P(yes) = {vote.1}",),
        hide=("vote",),
    )
    return Draft(f"Four hypotheses judge a new case: {voters}.", question, example, ("votes",))
