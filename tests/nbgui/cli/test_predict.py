import math
from functools import partial

import pytest

import nbcore
from tests.nbgui.cli.support import IRIS, PICNICS
from tests.support import sample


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


@pytest.fixture
def predict(cli, write, tmp_path):
    model = tmp_path / "model.json"
    result = nbcore.evaluate(sample("picnics"), nbcore.Recipe("picnic", positive="yes", top=1))
    nbcore.save_model(result, model)
    new = write("id,sky,wind\n07,rain,gusty\n08,clear,calm\n09,clear,gusty\n", "new.csv")
    return partial(cli, "predict", model, new)


def test_the_flags_shape_json_and_text_alike(predict):
    whole = predict("--json").data
    assert [list(each) for each in whole["predictions"]] == [["class", "posterior"]] * 3
    assert whole["test_result"]["top"]["rows"] == 1 and "Tested: right on" in predict().err
    flags = "--top", 2, "--keep", "id", "--no-probabilities", "--reasons", 1
    first, second = predict(*flags, "--json").data["predictions"]
    (reason,) = first.pop("reasons")
    assert first == {"class": "yes", "row": 2, "rank": 1, "cells": {"id": "08"}}
    assert second["row"] == 3 and reason.startswith("sky = clear (×")
    header, line, _ = predict(*flags, "--rank", "--predicted-as", "go").out.splitlines()
    assert header.split() == ["Row", "id", "go", "Rank", "Reasons"]
    assert line.split(None, 4) == ["2", "08", "yes", "1", reason]
    assert predict("--positive", "no", "--top", 1, "--json").data["predictions"][0]["row"] == 1
    assert predict("--top", 0).status == predict("--keep", "nothing").status == 2


def test_a_guessed_class_is_named(cli, tmp_path):
    cli("train", *IRIS, "--output", model := tmp_path / "model.json")
    run = cli("predict", model, IRIS[0], "--top", 1)
    assert "the rarest: “setosa”" in run.err


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_plain_header_is_replaced_only_where_nothing_is_lost(predict, tmp_path, name):
    path = tmp_path / name
    flags = "--output", path, "--keep", "id", "--predicted-as", "picnic"
    assert [predict(*flags, "--no-probabilities").status for _ in range(2)] == [0, 0]
    before, refused = path.read_bytes(), predict(*flags, "--no-probabilities", "--top", 1)
    assert "--overwrite" in refused.err and path.read_bytes() == before
    for marked in ((), ("--no-probabilities", "--reasons", 1)):
        assert predict(*flags, *marked, "--overwrite").status == 0
        assert predict(*flags, *marked, "--top", 1).status == 0
