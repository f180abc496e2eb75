import math
from fractions import Fraction as F

import pytest

from nbcore.bayes.formula import as_text
from nbcore.messages import Refusal
from nblearn.answers import pose
from nblearn.branches import chosen
from nblearn.markup import as_formula, as_html, as_plain
from nblearn.panels import PANELS
from nblearn.values import Values, amount, count
from tests.nblearn.support import extremes, load
from tests.support import ROOT

FROZEN = ROOT / "tests" / "formats" / "lesson-v2.toml"


def test_the_wording_follows_the_numbers():
    (step,) = load(FROZEN).steps
    rare, common = (PANELS["test"]({"prevalence": each}, {}).values for each in ("1%", "60%"))
    assert as_html(step.text, rare) == "<p>False alarms <b>outnumber</b> true ones. {if} stays.</p>"
    assert "do not outnumber true ones, so believe the test. " in as_plain(step.text, common)
    assert as_text(as_formula(step.formulas[0], rare)) == "0.009 / 0.108 ≈ 0.0833"
    assert [pose(step.question, each).answer for each in (rare, common)] == ["yes", "no"]
    assert as_plain(step.question.solution, common) == "It is common."


@pytest.mark.parametrize("prevalence", ["1%", "60%"])
def test_a_condition_does_not_give_the_answer_away(prevalence):
    (step,) = load(FROZEN).steps
    masked = PANELS["test"]({"prevalence": prevalence}, {}).hiding(step.question.hidden).values
    assert as_plain(step.text, masked) == "False alarms ? true ones?. {if} stays."


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("[sum] = 0.3 and [third] * 3 = 1", "yes"),
        ("[low] < -1000 and [typed] > 4 and [typed] + 1 = 5.8", "yes"),
        ("[none] > 0 and 1 / [none] > 1", "no"),
        ("[none] = 0 or [gone] > 1", "yes"),
        ("1 / [none] > 1", "–"),
        ("not [gone] > 1", "–"),
    ],
)
def test_ties_infinities_and_undefined_values(condition, said):
    numbers = {"sum": amount(0.1 + 0.2), "third": amount(F(1, 3)), "low": amount(-math.inf)}
    values = Values({**numbers, "none": count(0), "typed": "4.8"})
    assert chosen(f"{{if {condition}}}yes{{else}}no{{end}}", values) == said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 2", "version = 1", "Write version = 2"),
        ("outnumber{end}", "outnumber", "never ends"),
        ("{else}do not", "{else}{else}", "has no {if …} of its own"),
        ("{{if}}", "{end}", "has no {if …} of its own"),
        ("It is common.", "{prior.7}", "“solution”: There is no value “prior.7”"),
        ("It is common.", "[[prio]]", "no glossary term “prio”"),
        ("[posterior.1] = 1", "[posterior.1]", "neither true nor false"),
        ("[posterior.1] = 1", "[map] > 1", "is a text"),
        ("[posterior.1] = 1", "[posterio.1] = 1", "Did you mean “posterior.1”"),
        ("[posterior.1] = 1", "[posterior.1] =", "ends too early"),
        ("{else}no{end}", "{else}never{end}", "“never” is not a choice"),
        ("{{if}}", "{if 1 > 0}" * 9, "nested more than 8"),
    ],
)
def test_every_branch_is_checked_on_loading(write, old, new, message):
    with pytest.raises(Refusal, match=f"^“bad.toml”, step 1.*{message}"):
        load(write(FROZEN.read_text("utf-8").replace(old, new, 1), "bad.toml"))


def test_extremes_reach_both_ends_of_a_slider():
    lesson = load(FROZEN)
    reached = {each.say("prevalence") for each in extremes(lesson, lesson.steps[0])}
    assert reached == {"0", "0.01", "1"}
