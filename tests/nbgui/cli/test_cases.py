"""Faults reported in other programs or met in ours, each with its right answer."""

import json

import pytest

from tests.support import SHARED_DATA

CASES = [
    f"{folder}/{path.name}"
    for folder in ("pitfalls", "defaults")
    for path in sorted(SHARED_DATA.glob(f"{folder}/*"))
]


def near(expected):
    return pytest.approx(expected, abs=1e-6)


CHECKS = {
    "classes": lambda data, classes: data["classes"] == classes,
    "rows_tested": lambda data, rows: data["rows_tested"] == rows,
    "min_accuracy": lambda data, least: data["accuracy"] >= least,
    "max_accuracy": lambda data, most: data["accuracy"] <= most,
    "max_log_loss": lambda data, most: data["log_loss"] <= most,
    "min_auc": lambda data, least: all(each["auc"] >= least for each in data["per_class"].values()),
    "not_better": lambda data, _: data["interval"][0] <= data["baseline"],
    "verdict": lambda data, halves: halves.items() <= data["verdict"].items(),
    "predicted": lambda data, classes: [row["class"] for row in data["predictions"]] == classes,
    "posterior": lambda data, rows: (
        [row["posterior"] for row in data["predictions"]] == list(map(near, rows))
    ),
    "keys": lambda data, keys: {key: data[key] for key in keys} == near(keys),
    "kinds": lambda data, kinds: kinds.items() <= {(c["name"], c["kind"]) for c in data["columns"]},
    "no_missing": lambda data, _: not any(column["missing"] for column in data["columns"]),
    "marginals": lambda data, nodes: all(
        data["marginals"][node][state] == near(chance)
        for node, states in nodes.items()
        for state, chance in states.items()
    ),
    "notice_names": lambda data, words: all(word in data["said"] for word in words),
    "says": lambda data, words: all(word in data["said"] for word in words),
}


@pytest.mark.parametrize("name", CASES or ["absent"])
def test_case(shared, cli, tmp_path, monkeypatch, speak, name):
    folder, model = shared / name, tmp_path / "model.json"
    case = json.loads((folder / "case.json").read_bytes())
    monkeypatch.chdir(folder)
    speak(**case.get("environment", {}))
    expect, first = case["expect"], [*folder.glob("train.*"), *case["options"], "--json"]
    if case["command"] in ("train", "predict"):
        runs = [cli("train", *first, "--output", model)]
    else:
        runs = [cli(case["command"], *first)]
    if "refused_naming" in expect:
        assert runs[0].status == 2
        assert all(word in runs[0].err for word in expect["refused_naming"])
        return
    if case["command"] == "predict":
        runs.append(cli("predict", model, folder / "new.csv", "--json"))
    assert [run.err for run in runs if run.status] == []
    said = " ".join(notice["message"] for run in runs for notice in run.data["notices"])
    data = runs[-1].data | {"said": said}
    assert [key for key, wanted in expect.items() if not CHECKS[key](data, wanted)] == [], data
