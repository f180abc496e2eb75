import subprocess
import sys

import pytest


def problem(*rows):
    return ["bayes", *(word for row in rows for word in ("--hypothesis", *row.split()))]


TEST = problem("sick 1% 0.9", "well 99/100 0,1")


def test_json(cli):
    data = cli(*TEST, "--json").data
    assert data["prior"] == {"sick": 0.01, "well": 0.99}
    assert data["joint"] == {"sick": 0.009, "well": 0.099}
    assert data["normalizer"] == 0.108
    assert data["posterior"] == {"sick": 1 / 12, "well": 11 / 12}
    assert (data["map"], data["ml"], data["notices"]) == (["well"], ["sick"], [])


def test_the_working_is_printed(cli):
    outcome = cli(*TEST)
    assert (outcome.status, outcome.err) == (0, "")
    assert "0.009 / 0.108 ≈ 0.0833" in outcome.out


def test_named_observations_as_fractions_in_markdown(cli):
    options = "--observation love --observation deal --numbers fractions --format markdown"
    out = cli(*problem("Chris .5 .1 .8", "Sara .5 .5 .2"), *options.split()).out
    assert "| Chris | 1/2 | 1/10 | 4/5 | 2/25 | 1/25 | 4/9 |" in out
    assert "P(Sara | love, deal)" in out


def test_ties_and_rounded_priors(cli):
    data = cli(*problem("a .33 .5", "b .33 .5", "c .33 .1"), "--json").data
    assert data["map"] == data["ml"] == ["a", "b"]
    assert "0.99" in data["notices"][0]["message"]


def test_joints_too_small_for_a_float_still_give_a_posterior(cli):
    data = cli(*problem("a .5 1e-400 1e-400", "b .5 1e-400 3e-400"), "--json").data
    assert data["posterior"] == {"a": 0.25, "b": 0.75}


def test_priors_are_rescaled_on_request(cli):
    arguments = problem("a .2 1", "b .6 1")
    assert "--rescale-priors" in cli(*arguments).err
    assert cli(*arguments, "--rescale-priors", "--json").data["prior"] == {"a": 0.25, "b": 0.75}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (problem(), "--hypothesis"),
        (problem("a 1"), "at least one likelihood"),
        (problem("a .5 .1 .2", "b .5 .1"), "“a” has 2 likelihoods, but “b” has 1"),
        (problem("a .5 1.2", "b .5 .1"), "under “a” is “1.2”"),
        (problem("a -5% .2", "b .5 .1"), "prior of “a” is “-5%”"),
        (problem("a .5 0", "b .5 0"), "rules out"),
        (problem("a .5 1", "a .5 1"), "called “a”"),
        ([*TEST, "--observation", "x", "--observation", "y"], "gives 2 names"),
    ],
)
def test_refusals(cli, arguments, cause):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_it_loads_no_heavy_library():
    script = (
        f"import sys; from nbgui.cli.main import main; main({[*TEST, '--json']!r}); "
        "print({'PySide6', 'pandas', 'numpy', 'matplotlib'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[-1] == "set()"
