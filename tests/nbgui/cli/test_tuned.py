import math
import sys

import pytest

import nbcore
from nbgui.cli import progress
from nbgui.cli.main import main
from nbgui.report import repeat
from nbgui.report.page import report_page
from tests.nbcore.tuning.support import switches
from tests.nbgui.report.shells import arguments_in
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
    again = cli(*arguments_in(repeat.command(result)), "--json")
    assert again.data["log_loss"] == result.log_loss
    assert "tuned=True" in repeat.python(result)


def test_a_pair_is_named_in_the_working_and_among_the_reasons(cli, write, tmp_path):
    table, model = write(switches(300).to_csv(index=False)), tmp_path / "model.json"
    cli("train", table, "--target", "y", "--tuned", "--output", model)
    new = write("side,level,noise\nleft,1.5,a\n", "new.csv")
    found = cli("predict", model, new, "--explain", 1, "--reasons", 1, "--json").data
    assert found["explanation"]["terms"][-1]["columns"] == ["side", "level"]
    assert found["predictions"][0]["reasons"][0].startswith("side = left with level = 1.5 (×")
    assert (
        "× side = left with level = 1.5, not naive"
        in cli("predict", model, new, "--explain", 1).out
    )


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_shown_only_on_a_terminal_and_is_wiped(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert main(["evaluate", *map(str, PENGUINS), "--tuned", "--json"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("{") and bool(err) == is_terminal
    if is_terminal:
        *lines, wiped, rest = err.split("\r")[1:]
        assert lines[0].startswith("Training and testing [") and (wiped.strip(), rest) == ("", "")
        shares = [int(each[-4:-1]) for each in lines]
        assert shares == sorted(shares) and len(shares) > 10
