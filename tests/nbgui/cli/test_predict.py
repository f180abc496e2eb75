import math

import pytest

from tests.nbgui.cli.support import PICNICS


def test_train_predict_and_explain(cli, write, tmp_path):
    model, new = tmp_path / "model.json", write("sky,wind\nclear,gusty\nrain,calm\n")
    flags = ["--prior", "yes=10%", "--prior", "no=0.9", "--positive", "yes", "--threshold", "0.1"]
    trained = cli("train", *PICNICS, *flags, "--output", model, "--json").data
    assert (trained["classes"], trained["rows_trained"]) == (["no", "yes"], 60)
    data = cli("predict", model, new, "--explain", 1, "--json").data
    first, working = data["predictions"][0], data["explanation"]
    assert 0.1 < first["posterior"]["yes"] < 0.5
    assert [each["class"] for each in data["predictions"]] == ["yes", "no"]
    assert [term["name"] for term in working["terms"]] == ["sky", "air", "wind", "day"]
    for name, prior in working["prior"].items():
        joint = math.log(prior) + sum(term["log_likelihood"][name] for term in working["terms"])
        assert working["log_joint"][name] == pytest.approx(joint)
        assert first["posterior"][name] == pytest.approx(
            math.exp(joint - working["log_normalizer"])
        )
    assert "÷ normalizer" in cli("predict", model, new, "--explain", 2).out
    assert cli("predict", model, new, "--explain", 0).status == 2
    assert cli("predict", model, new, "--output", model).status == 2
    assert cli("predict", model, new, "--output", tmp_path / "out.csv").status == 0
    assert (
        (tmp_path / "out.csv")
        .read_text()
        .startswith("sky,wind,predicted,P(no),P(yes)\nclear,gusty,yes,")
    )


def test_the_log_of_zero_is_null(cli, write, tmp_path):
    path, model = write("x,y\nu,a\nu,a\nv,b\nv,b\n"), tmp_path / "model.json"
    cli("train", path, "--target", "y", "--smoothing", 0, "--output", model)
    data = cli("predict", model, path, "--explain", 1, "--json").data
    assert data["explanation"]["log_joint"]["b"] is None
    assert data["accuracy"] == 1


def test_a_far_row_is_marked(cli, write, tmp_path):
    model = tmp_path / "model.json"
    cli("train", write("x,y\n1,a\n2,a\n4,b\n6,b\n"), "--target", "y", "--output", model)
    new = write("x\n2\n250\n", "new.csv")
    assert [row.get("far") for row in cli("predict", model, new, "--json").data["predictions"]] == [
        None,
        ["x"],
    ]
    run = cli("predict", model, new)
    assert run.out.splitlines()[2].endswith(" x") and run.err.startswith("Warning: Some values")
