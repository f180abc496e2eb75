import math
import shlex

import pytest

import nbcore
from nbgui.report import repeat
from nbgui.report.page import report_page
from tests.support import sample

PENGUINS = sample("penguins"), "--target", "species"


def test_train_predict_and_explain(cli, tmp_path):
    model = tmp_path / "model.json"
    assert cli("train", *PENGUINS, "--tuned", "--output", model).status == 0
    found = cli("predict", model, PENGUINS[0], "--explain", 1, "--json").data
    working, weights = (
        found["explanation"],
        [each.adjustment for each in nbcore.load_model(model).terms],
    )
    assert [term["weight"] for term in working["terms"]] == [w.weight for w in weights]
    for name, prior in working["prior"].items():
        terms = sum(term["log_likelihood"][name] for term in working["terms"])
        assert math.log(prior) + terms == pytest.approx(working["log_joint"][name])
    assert working["posterior"] == pytest.approx(found["predictions"][0]["posterior"])
    assert "island = Torgersen, weight " in cli("predict", model, PENGUINS[0], "--explain", 1).out


def test_compare_gives_the_other_mode_on_the_same_split(cli):
    tuned = cli("evaluate", *PENGUINS, "--tuned", "--json").data
    other = cli("evaluate", *PENGUINS, "--compare", "--json").data["other_mode"]
    assert (other["accuracy"], other["log_loss"]) == (tuned["accuracy"], tuned["log_loss"])
    assert other["verdict"].startswith("Neither is clearly better") and other["advice"] is None


def test_the_report_has_the_weights_and_repeats_the_mode(cli):
    result = nbcore.evaluate(sample("iris"), nbcore.Recipe("species", tuned=True))
    page = report_page(result)
    assert all(f">{each.adjustment.weight:.2f}<" in page for each in result.model.terms)
    again = cli(*shlex.split(repeat.command(result))[1:], "--json")
    assert again.data["log_loss"] == result.log_loss
    assert "tuned=True" in repeat.python(result)
