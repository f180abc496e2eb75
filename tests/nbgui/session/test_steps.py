"""What becomes of the choices when the steps change."""

from dataclasses import replace

from nbcore import Derive, Recipe
from nbcore.model.overview import Overview
from nbcore.preparing.applying import apply_steps
from nbcore.progress import unwatched
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.editing import draft_of, open_draft
from nbgui.session.opening import open_table

TEXT = "age,name,score\n" + "".join(
    f"{20 + at * 7 % 31}.5,n{at // 2} x,{at % 7}\n" for at in range(30)
)
FAMILY, GOOD = Derive("family", 'before(name, " ")'), Derive("good", "score >= 4")


def opened(text, recipe=None):
    loaded = open_table(text, Choices(recipe=recipe), None, unwatched)
    return Analysis(loaded.table, loaded.form)


def after(now, *steps, renamed=None):
    return now.prepared(Overview.of(apply_steps(now.table, steps)), renamed)


def test_the_target_and_the_groups_wait_for_their_steps():
    now = opened(TEXT, Recipe("good", steps=[FAMILY, GOOD], groups="family"))
    without = after(now, *(replace(each, is_on=False) for each in (FAMILY, GOOD)))
    assert (without.form.target, without.form.groups) == ("score", None)
    assert after(without, FAMILY, GOOD).choices == now.choices
    moved = after(now, replace(FAMILY, name="kin"), GOOD, renamed=("family", "kin"))
    assert moved.form.groups == "kin"


def test_bands_stand_in_for_their_number():
    now, bands = opened(TEXT, Recipe("score")), Derive("band", "bands(age, 30)")
    banded = after(now, bands)
    assert (banded.form.kind("age"), after(banded).form.kind("age")) == (
        "ignore",
        now.form.kind("age"),
    )
    unticked = now.with_form(now.form.with_used(["age"], False))
    assert after(after(unticked, bands)).form.kind("age") == "ignore"
    assert after(now, Derive("grade", "bands(score, 4)")).form.target == "grade"


def test_choices_outlive_a_targets_step_that_no_longer_fits():
    recipe = Recipe("good", steps=[GOOD], kinds={"age": "poisson"}, tuned=True, positive="yes")
    form = opened(TEXT.replace("score", "mark"), recipe).form
    assert (form.target, form.tuned, form.kind("age"), form.steps) == (
        None,
        True,
        "poisson",
        (GOOD,),
    )


def test_an_unnamed_identifier_stays_out_once_it_is_edited():
    now = opened("".join(f"{840_000 + 977 * at},{at % 5}.5,{'ab'[at % 2]}\n" for at in range(30)))
    edited = open_draft(draft_of(now.table), now, unwatched)
    assert now.form.kind("Column 1") == edited.form.kind("Column 1") == "ignore"
