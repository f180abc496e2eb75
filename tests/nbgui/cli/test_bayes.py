import subprocess
import sys

import pytest
from scipy import stats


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
        ([*TEST, "--likelihood", "p"], "go with --grid"),
        (["bayes", "--grid", "p", "0", "1", "11"], "needs --likelihood"),
        (["bayes", "--grid", "p", "1", "0", "11", "--likelihood", "p"], "end well above"),
        (["bayes", "--grid", "p", "0", "1", "1e9", "--likelihood", "p"], "from 2 to 100,001"),
        (["bayes", "--grid", "p", "0", "1", "11", "--likelihood", "q"], "Use “p”"),
        (
            ["bayes", "--grid", "p", "0", "2", "11", "--likelihood", "1-p"],
            "at p = 1.2: It is below",
        ),
        (["bayes", "--grid", "p", "0", "1", "11", "--likelihood", "0*p"], "No value of “p”"),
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
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True
    )
    assert run.stdout.splitlines()[-1] == "set()"


def test_a_likelihood_may_be_a_formula_and_only_a_density_may_pass_1(cli):
    data = cli(*problem("fair .5 0.5^10", "bent .5 0.7^7*0.3^3"), "--json").data
    assert data["posterior"]["bent"] == pytest.approx(0.7**7 * 0.3**3 / (0.7**7 * 0.3**3 + 2**-10))
    data = cli(*problem("a .5 normal(6,5.9,0.1)", "b .5 normal(6,5,0.2)"), "--json").data
    assert list(data["likelihood"].values()) == pytest.approx(
        stats.norm.pdf(6, [5.9, 5], [0.1, 0.2])
    )
    huge = cli(*problem("a 1 normal(0,0,1e-99) " + "normal(0,0,1e-99) " * 4), "--json").data
    assert (huge["normalizer"], huge["posterior"]) == (None, {"a": 1})


def test_a_grid(cli):
    grid = ["bayes", "--grid", "p", "0", "1", "1001", "--likelihood", "p^7 * (1 - p)^3"]
    data = cli(*grid, "--grid-prior", "beta(p, 2, 2)", "--json").data
    assert data["mean"] == pytest.approx(9 / 14) and len(data["posterior"]) == 1001
    assert data["interval"] == pytest.approx(stats.beta.interval(0.95, 9, 5), abs=0.001)
    out = cli("bayes", "--grid", "m", "-2", "2", "5", "--likelihood", "normal(1, m, 1)").out
    assert out.startswith("“m” is about 0.8712") and "m = −2" in out
