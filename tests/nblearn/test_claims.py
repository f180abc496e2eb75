"""Each claim of the lessons beyond the short path, with their inputs moved to their ends."""

import math
import re
from fractions import Fraction as F
from functools import cache
from itertools import product

import pytest

from nbcore.messages import Refusal
from nbcore.model.costs import Stakes
from nblearn.answers import pose
from nblearn.marking import Mark
from nblearn.markup import as_plain, sole_name, value_names
from nblearn.panels import PANELS
from nblearn.values import Quantity
from nbresources.lessons import SHORT_PATH, lesson_paths
from tests.nblearn.support import PATHS, extremes, load
from tests.nblearn.test_short_path import on_screen
from tests.nblearn.truths import TRUTHS, Near

LESSONS = {
    path.stem: path for path in lesson_paths() if path.stem not in (*SHORT_PATH, "10-likelihoods")
}
# What a random run gives, and the test of a gap, which has tests of its own.
UNCHECKED = {"estimate", "useful", "hits", "noise"}


def compared(one, other, above, below, equal):
    return {above: one > other, below: one < other, equal: one == other}


def has_turned(t):
    return t["posterior.1"] > F(1, 2) >= t["true-posterior"]


def is_tied(t):
    return "a tie" in (t["map-says"], t["winner"])


def is_trap(t):
    return (t["yes.2.1"], t["yes.2.2"]) == (1, 0)


# For each step whose wording turns: its phrases, and whether each should be there.
WORDING = {
    "The likelihood ratio": lambda t: compared(
        t["chance.1"], t["chance.0"], "speaks for", "speaks against", "says nothing"
    ),
    "A negative result": lambda t: compared(
        t["chance.1"], t["chance.0"], "raises the odds", "lowers the odds", "stay as they were"
    ),
    "Two ways to be wrong": lambda t: compared(
        t["cost.wait"], t["cost.treat"], "is more than", "is less than", "is the same as"
    ),
    "Choose the cheaper": lambda t: {
        **compared(t["cost.wait"], t["cost.treat"], "so treat", "so wait", "so either"),
        "although the patient is probably well": t["decision"] == "treat"
        and t["posterior.1"] < 0.5,
    },
    "From a result to a decision": lambda t: compared(
        t["cost.wait"], t["cost.treat"], "so treat", "so wait", "so either"
    ),
    "As the data arrive": lambda t: {"is at 0": not t["joint.5"], "stands at": t["joint.5"] > 0},
    "Your own examples": lambda t: {
        "You have done it": t["left"] == 1,
        "No rule fits": not t["left"],
        "Open in Calculator": t["left"] > 0,
    },
    "Ask the best hypothesis?": lambda t: {
        "there is a tie": t["map"] == "a tie",
        f"That is {t['map']}, and it says {t['map-says']}": t["map"] != "a tie",
    },
    "When the two differ": lambda t: {
        "there is a tie": is_tied(t),
        "they agree": not is_tied(t) and t["map-says"] == t["winner"],
        "they disagree": not is_tied(t) and t["map-says"] != t["winner"],
    },
    "What it saves": lambda t: {
        "can learn from few rows": t["naive"] < t["full"],
        "With one column there is nothing": t["columns"] == 1,
    },
    "Too sure, yet often right": lambda t: {
        "which is the truth": t["posterior.1"] == t["true-posterior"],
        "enough to turn the verdict": has_turned(t),
        "has not turned": t["posterior.1"] != t["true-posterior"] and not has_turned(t),
    },
    "Columns that matter together": lambda t: {
        "it is no evidence": all(t[f"naive-factor.1.{n}"] == t[f"naive-factor.2.{n}"] for n in "12")
    },
    "Too small for the computer": lambda t: {
        "Both products are now 0": t["product.1"] == t["product.2"] == 0,
        "both will be 0": t["product.1"] + t["product.2"] > 0,
    },
    "The larger sum wins": lambda t: {"tell you nothing": t["product.1"] == t["product.2"] == 0},
    "The best guess is the mean": lambda t: {"is there now": t["guess"] == t["mean"]},
    "The same best line": lambda t: {"Hunt for it": t["sse"] - t["best-sse"] >= 1e-6},
    "A range in place of a score": lambda t: {"below all of it": t["baseline"] < t["low"]},
    "News travels": lambda t: {", it has": t["evidence-chance"] < 1},
    "News from further down": lambda t: {
        "Earthquake is blocked": t["independent"] == "yes",
        "Earthquake is open": t["independent"] == "no",
    },
    "A trap for Gibbs": lambda t: {"That is the table": is_trap(t), "have changed": not is_trap(t)},
}


def with_inputs(panel, given, **changes):
    return TRUTHS[panel]({**given, **changes})


def belief(given, node, *seen):
    return with_inputs("network", given, seen=tuple(f"{n} = yes" for n in seen))[f"belief.{node}"]


def swapping_finds_more(t, given):
    counted, swapped = (with_inputs("splits", given, prior=each) for each in ("", "29.9%"))
    rises = all(swapped[name] > counted[name] for name in ("cell.2.2", "cell.1.2"))
    return rises and swapped["precision.2"] < counted["precision.2"] and swapped["cell.1.1"] > 0


def uniform_agrees(t, given):
    even = with_inputs("bags", given, **{"prior-rule": "uniform"})
    return even["map"] == even["ml"]


def contradiction_empties(t, given):
    first = given["examples"][0]
    both = ((*first[:-1], "yes"), (*first[:-1], "no"))
    return not with_inputs("versions", given, examples=both, used="2")["left"]


def sigma_keeps_the_order(t, given):
    return t["best-log-likelihood"] >= t["log-likelihood"] - 1e-6


# What a step's unchanging sentences, and its chosen answer, take for granted.
FACTS = {
    "One sweet": lambda t, _: t["posterior.1"] == 0 and t["posterior.4"] > t["prior.4"],
    "The best fit": lambda t, given: (
        with_inputs("bags", given, seen=("cherry",))["ml"] == "no lime"
    ),
    "MAP and maximum likelihood": lambda t, _: (
        (t["ml"], t["map"], t["prior.3"] / t["prior.5"]) == ("all lime", "½ lime", 4)
    ),
    "Find the MAP hypothesis": lambda t, given: (
        with_inputs("bags", given, seen=("lime",) * 3)["map"] == "all lime" != t["map"]
    ),
    "A uniform prior": uniform_agrees,
    "A contradiction": contradiction_empties,
    "When the two differ": lambda t, _: (
        max(t[f"posterior.{n}"] for n in "123") <= 0.5 or t["map-says"] == t["winner"]
    ),
    "The cost for one person": lambda t, _: t["positives"] == round(t["positives"]),
    "Subtract the largest": lambda t, _: t["map"] == "spam",
    "Back to probabilities": lambda t, _: t["shifted.1"] == 0,
    "Another score for a guess": lambda t, given: (
        with_inputs("mean", given, guess=str(t["mean"]))["sse"] <= t["sse"]
    ),
    "The best guess is the mean": lambda t, given: (
        with_inputs("mean", given, guess=str(t["mean"]))["log-likelihood"] >= t["log-likelihood"]
    ),
    "The same best line": sigma_keeps_the_order,
    "The size of the noise": sigma_keeps_the_order,
    "A score to beat": lambda t, _: t["truly.1"] > t["truly.2"],
    "The luck of the split": lambda t, _: t["range.holdout"] > 4,
    "Repeated holdout against k-fold": lambda t, _: t["range.folded"] < t["range.repeated"],
    "Swapped priors": swapping_finds_more,
    "A chain": lambda t, given: belief(given, 3, "WetRoad", "Rain") == t["yes.3.1"],
    "A common cause": lambda t, given: (
        round(100 * belief(given, 3, "Fever")) == 62
        and belief(given, 3, "Flu", "Fever") == belief(given, 3, "Flu") == t["yes.3.1"]
    ),
    "A common effect": lambda t, given: belief(given, 1, "Earthquake") == t["before.1"],
    "One cause is enough": lambda t, given: (
        round(100 * belief(given, 1, "Alarm")) == 37
        and round(1000 * belief(given, 1, "Alarm", "Earthquake")) == 3
    ),
    "Explaining away": lambda t, given: (
        round(100 * belief(given, 3, "WetGrass")) == 71
        and round(100 * belief(given, 3, "WetGrass", "Sprinkler")) == 32
    ),
    "Any two nodes": lambda t, given: (
        belief(given, 4, "Burglary", "MaryCalls") != belief(given, 4, "Burglary")
    ),
    "Draw one node": lambda t, _: 0.26 < t["yes.1.1"] < 0.81 and t["yes.3.1"] > 0.65,
    "When the evidence is rare": lambda t, _: t["evidence-chance"] < 0.01,
}
# The questions that bring their own numbers.
ANSWERS = {
    "A sign for adding up": 0.1 + 0.25 + 0.05,
    "Odds: one group against the other": (30 / 80) / (50 / 80),
    "From odds back to a probability": 1 / (1 + 1 / 3),
    "The likelihood ratio": 90 / 30,
    "Bayes' rule as one multiplication": (1 / 11 * 0.6) / (10 / 11 * 0.1),
    "A negative result": (2 / 3 * 0.1) / (1 / 3 * 0.5),
    "Where the choice turns": Stakes(miss=2, false_alarm=3).threshold,
    "The next sweet": 0.4 / 4 + 0.6 * 3 / 4,
    "One example": sum(sky == "sunny" for sky, _ in product(("sunny", "any"), ("warm", "any"))),
    "Let them all vote": 1 - 0.45 - 0.2,
    "Every combination": len(list(product("abc", repeat=4))),
    "Counting the zeros": math.log10(0.0001 * 0.001),
    "Too small for the computer": next(n for n in range(999) if not float(F(1, 100**n))),
    "The logarithm": math.log(0.2),
    "Subtract the largest": -1002 + 1000,
    "The likelihood of a guess": 0.2 * 0.1 * 0.05,
    "The best guess is the mean": min(
        range(30), key=lambda guess: sum((each - guess) ** 2 for each in (12, 16, 17, 19))
    ),
    "Another score for a guess": math.dist((2, 7), (4, 4)) ** 2,
    "Noise gives a likelihood": math.log(math.exp(-4) * math.exp(-6 / 2)),
    "A score to beat": 190 / 200,
    "Test every row once": 300 * 9 / 10,
    "Count the stories": 96 / 200,
    "More stories, less error": next(n for n in range(1, 999) if 1 / math.sqrt(n) <= 0.1),
    "Add the weights": 0.2 / 0.8,
    "Draw one node again": 0.1 * 0.8 / (0.1 * 0.8 + 0.5 * 0.2),
}


@cache
def _truth(panel):
    return TRUTHS[next(name for name in TRUTHS if PANELS[name] is type(panel))](panel.inputs)


@cache
def loaded(key):
    return load(LESSONS[key])


def prose(step):
    asked = step.question
    return [step.text, *((asked.ask, asked.hint, asked.solution) if asked else ())]


def agrees(value, truth):
    if isinstance(value, str) or isinstance(truth, str):
        return value == truth
    if isinstance(value.number, F) and isinstance(truth, F | int):
        return value.number == truth
    slack = truth.slack * 1.001 if isinstance(truth, Near) else 1e-9
    return math.isclose(value.number, truth, rel_tol=1e-7, abs_tol=slack)


def check_numbers(step, panel, truth):
    asked = step.question
    sources = [*prose(step), *step.formulas, *((asked.answer, *asked.working) if asked else ())]
    for name in set(value_names(" ".join(sources))) - UNCHECKED:
        value = panel.values.by_name.get(name)
        if isinstance(value, Quantity) or name in truth:
            assert agrees(value, truth[name]), (step.title, name, panel.inputs)


def check_sentences(step, panel, truth):
    said = " ".join(as_plain(each, panel.values) for each in prose(step))
    assert (step.title in WORDING) == ("{if" in " ".join(prose(step))), step.title
    for phrase, is_due in WORDING.get(step.title, lambda _: {})(truth).items():
        assert (phrase in said) == is_due, (step.title, phrase, panel.inputs)
    assert step.title not in FACTS or FACTS[step.title](truth, panel.inputs), step.title


def check_question(step, panel, truth):
    posed, name = pose(step.question, panel.values), sole_name(step.question.answer)
    assert not step.question.hidden & set(panel.makers())
    if posed.choices:
        assert posed.check(truth.get(name, posed.answer)).mark is Mark.RIGHT
        assert posed.answer in [as_plain(each, panel.values) for each in step.question.choices]
    else:
        right = float(truth[name] if name else ANSWERS[step.title])
        assert posed.check(f"{right:.9g}").mark is Mark.RIGHT, (step.title, panel.inputs)
        assert step.question.working


@pytest.mark.parametrize("key", LESSONS)
def test_every_number_sentence_and_answer_holds_at_the_ends_of_the_inputs(key):
    for step in loaded(key).steps:
        for panel in extremes(loaded(key), step):
            check_numbers(step, panel, _truth(panel))
            check_sentences(step, panel, _truth(panel))
            if step.question:
                check_question(step, panel, _truth(panel))


@cache
def openings():
    """Each step of these lessons as it first appears, in the course's order."""
    steps = ((s, loaded(key).example_of(s)) for key in LESSONS for s in loaded(key).steps)
    return [(step, example.panel(example.inputs, PATHS)) for step, example in steps]


def test_no_table_here_names_a_step_that_is_gone():
    assert {*WORDING, *FACTS, *ANSWERS} <= {step.title for step, _ in openings()}


def test_no_answer_is_on_screen_before_it_is_found():
    checked = 0
    for step, panel in openings():
        name = sole_name(step.question.answer) if step.question else None
        if name and isinstance(panel.values.by_name[name], Quantity):
            screen = " ".join(on_screen(step, panel))
            # A round answer, such as 0.6 or 0.25, may well be some other number on screen too.
            if len((answer := panel.say(name)).strip("−0.")) > 1 and answer not in ("0.25", "0.75"):
                assert not re.search(rf"(?<![\d.]){answer}(?!\.?\d)", screen), step.title
                checked += 1
    assert checked > 15


@pytest.mark.parametrize(
    ("pattern", "title"),
    [
        (r"Σ", "A sign for adding up"),
        (r"\b[Oo]dds", "Odds: one group against the other"),
        (r"\bratio\b", "The likelihood ratio"),
        (r"[Tt]hreshold", "Where the choice turns"),
        (r"\bML\b", "The best fit"),
        (r"\bMAP\b", "MAP and maximum likelihood"),
        (r"\b[Ii]ndependen", "Does one symptom tell of another?"),
        (r"\bln\b|\b[Ll]og(s|arithm)?\b", "The logarithm"),
        (r"SSE", "Another score for a guess"),
        (r"\b[Ss]eed", "The luck of the split"),
        (r"\b[Nn]ode", "The first lesson, as a picture"),
        (r"\b[hDCw]\b", None),
    ],
)
def test_a_term_is_first_seen_in_the_step_that_teaches_it(pattern, title):
    assert next((name for name, text in screens() if re.search(pattern, text)), None) == title


@cache
def screens():
    return [(step.title, "\n".join(on_screen(step, panel))) for step, panel in openings()]


def test_the_odds_of_two_positive_tests_in_exact_fractions():
    given = {"results": ("positive", "positive"), "miss-cost": "20", "alarm-cost": "1/2"}
    values = PANELS["odds"](given, PATHS).values.by_name
    exact = {"odds.0": "1/99", "odds.1": "9/99", "odds.last": "81/99", "ratio.2": "9"}
    exact |= {"chance.1": "1/12", "chance.last": "9/20", "threshold": "1/41"}
    exact |= {"cost.treat": "11/40", "cost.wait": "9"}
    assert {name: values[name].number for name in exact} == {n: F(x) for n, x in exact.items()}
    assert (values["odds.last.words"], values["decision"]) == ("9 to 11", "treat")


@pytest.mark.parametrize(("miss", "decision"), [("10", "wait"), ("11", "a tie"), ("12", "treat")])
def test_the_decision_turns_just_at_the_threshold(miss, decision):
    assert PANELS["odds"]({"miss-cost": miss}, PATHS).say("decision") == decision


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"prevalence": "0"}, "prevalence is “0”.*above 0 and below 100%"),
        ({"specificity": "100%"}, "specificity is “100%”"),
        ({"miss-cost": "0"}, "cost of a miss is “0”"),
    ],
)
def test_odds_that_would_be_infinite_are_refused(given, words):
    with pytest.raises(Refusal, match=words):
        PANELS["odds"](given, PATHS)


@pytest.mark.parametrize("key", ["prevalence", "sensitivity", "specificity"])
def test_a_slider_of_the_odds_ends_before_they_are_refused(key):
    (slider,) = PANELS["odds"]({}, PATHS).parts(key)
    ends = [PANELS["odds"]({key: slider.stops[at]}, PATHS).say(key) for at in (0, -1)]
    assert ends == ["0.01", "0.99"]


@pytest.mark.parametrize(
    ("panel", "value", "part"),
    [
        ("odds", "chance.1", "ladder"),
        ("odds", "odds.last", "ladder"),
        ("odds", "cost.wait", "costs"),
        ("joint", "other.product", "independent"),
        ("vote", "vote.2", "votes"),
        ("line", "error.4", "points"),
        ("mean", "log-height.2", "logs"),
        ("copies", "posterior.1", "drift"),
        ("parameters", "naive", "growth"),
        ("splits", "cell.2.1", "confusion"),
        ("splits", "cell.2.1", "crowd.confusion"),
    ],
)
def test_a_part_stays_and_marks_just_the_value_that_is_held_back(panel, value, part):
    whole = PANELS[panel]({}, PATHS)
    (shown,), (held,) = whole.parts(part), whole.hiding([value]).parts(part)
    marks = [re.sub(r"Handle\(.*", "", repr(each)).count("?") for each in (shown, held)]
    assert type(held) is type(shown) and marks == [0, 1]
