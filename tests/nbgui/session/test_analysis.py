"""The session's transitions, with no window."""

from dataclasses import replace

import pytest

from nbcore import KFold, Recipe, Refusal
from nbcore.evaluation.evaluate import run_test
from nbcore.model.rule import Rule
from nbcore.model.target import class_counts
from nbcore.progress import unwatched
from nbgui.session import deciding
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.opening import open_table
from nbgui.session.run import ScoredRun
from nbgui.session.runs import MOST_RUNS, annotated
from nbgui.session.scheme_form import SchemeForm
from tests.support import sample


def loaded(word, choices=None):
    found = open_table(sample(word), choices, None, unwatched)
    classes = class_counts(found.table.column(found.form.target), False)
    return found.table, found.form.with_classes(classes)


@pytest.fixture
def trained():
    analysis = Analysis(*loaded("picnics"))
    choices = analysis.choices
    return analysis.with_result(run_test(analysis.table, choices.recipe, choices.scheme), choices)


def edited(analysis, **choices):
    return analysis.with_form(replace(analysis.form, **choices))


def test_a_form_gives_back_the_choices_that_filled_it():
    recipe = Recipe(
        "picnic",
        kinds={"sky": "ignore"},
        priors={"no": 0.25, "yes": 0.75},
        smoothing=0.5,
        positive="yes",
        threshold=0.3,
    )
    choices = Choices(recipe=recipe, scheme=KFold(4, seed=2))
    assert Analysis(*loaded("picnics", choices)).choices == choices


def test_what_makes_the_model_and_the_result_stale(trained):
    cases = {
        "": trained,
        "settings in Classify": edited(trained, smoothing="2"),
        "have changed": edited(trained, smoothing="half typed"),
        "read again": trained.opened(*loaded("picnics")),
    }
    for words, analysis in cases.items():
        assert words in analysis.staleness
        assert bool(analysis.staleness) == analysis.is_result_stale == bool(words)
    retested = edited(trained, testing=SchemeForm.of(KFold()))
    assert (retested.staleness, retested.is_result_stale) == ("", True)
    assert not edited(edited(trained, tuned=True), tuned=False).is_result_stale


def test_the_model_outlives_its_table(trained):
    other = trained.opened(*loaded("iris"))
    assert (other.result, other.model) == (None, trained.model)
    assert "“iris.csv” has been opened" in other.staleness


def test_a_threshold_changes_the_result_and_the_form_together(trained):
    decided = deciding.decided(trained, Rule("threshold", "yes", 0.9))
    assert decided.model.recipe.threshold == decided.form.recipe().threshold == 0.9
    assert not decided.is_result_stale
    assert trained.model.recipe.threshold == 0.5
    assert decided.form.with_target("sky").recipe() == Recipe("sky")


def test_the_last_sound_choices_are_kept_while_the_form_is_unsound(trained):
    unsound = edited(edited(edited(trained, smoothing="3"), smoothing=""), smoothing="x")
    assert unsound.choices is None
    assert unsound.earlier_choices.recipe.smoothing == 3
    with pytest.raises(Refusal, match="“x”, is not a number"):
        unsound.form.recipe()


def test_runs_are_numbered_listed_once_and_limited(trained):
    run, analysis = ScoredRun.of(trained.choices, trained.result), trained
    for at in [0, *range(MOST_RUNS + 2)]:
        analysis = analysis.with_run(replace(run, scores=("", str(at))))
    assert [each.number for each in analysis.runs] == list(range(MOST_RUNS + 2, 2, -1))


def test_a_run_with_a_name_or_a_note_is_never_dropped(trained):
    run = ScoredRun.of(trained.choices, trained.result)
    analysis = replace(trained, runs=annotated(trained.with_run(run).runs, 1, note="the first try"))
    for at in range(MOST_RUNS + 2):
        analysis = analysis.with_run(replace(run, scores=("", str(at))))
    assert (len(analysis.runs), analysis.runs[-1].note) == (MOST_RUNS + 1, "the first try")


def test_ticking_the_suggested_columns_brings_their_kinds_back():
    form = loaded("penguins")[1].with_kind(["year"], "poisson").with_kind(["sex"], "categorical")
    assert form.with_used(form.suggestions, False).with_suggested().recipe() == form.recipe()
    assert form.recipe().kinds["year"] == "poisson"
