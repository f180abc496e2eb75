"""Faults reported in other programs, each with its right answer."""

import json

import pytest

from tests.support import SHARED_DATA

CASES = sorted(path.name for path in SHARED_DATA.glob("pitfalls/*")) or ["absent"]


@pytest.mark.parametrize("name", CASES)
def test_pitfall(shared, cli, tmp_path, name):
    folder, model = shared / "pitfalls" / name, tmp_path / "model.json"
    case = json.loads((folder / "case.json").read_bytes())
    expect, first = case["expect"], [folder / "train.csv", *case["options"], "--json"]
    if case["command"] == "evaluate":
        runs = [cli("evaluate", *first)]
    else:
        runs = [cli("train", *first, "--output", model)]
    if "refused_naming" in expect:
        assert runs[0].status == 2
        assert all(word in runs[0].err for word in expect["refused_naming"])
        return
    if case["command"] == "predict":
        runs.append(cli("predict", model, folder / "new.csv", "--json"))
    data = runs[-1].data
    notices = " ".join(notice["message"] for run in runs for notice in run.data["notices"])
    predictions = data.get("predictions", [])
    assert data["classes"] == expect["classes"]
    assert data.get("rows_tested") == expect.get("rows_tested")
    assert data.get("accuracy", 0) >= expect.get("min_accuracy", 0)
    assert [each["class"] for each in predictions] == expect.get("predicted", [])
    assert all(word in notices for word in expect.get("notice_names", []))
    for found, posterior in zip(predictions, expect.get("posterior", []), strict=False):
        assert found["posterior"] == pytest.approx(posterior, abs=1e-6)
