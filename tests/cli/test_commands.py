"""The flags and JSON keys that scripts rely on."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import sample

IRIS = [sample("iris"), "--target", "species"]
PICNICS = [sample("picnics"), "--target", "picnic"]
MAIN = Path(__file__).parents[2] / "main.py"


def test_inspect(cli, write):
    path = write("1,5;u;2024-01-05\n?;v;2024-01-06\n2,5;u;2024-01-07\n3;u;2024-01-08\n")
    data = cli("inspect", path, "--json").data
    assert (data["rows"], data["has_header"]) == (4, False)
    assert data["columns"] == [
        {"name": "Column 1", "type": "number", "kind": "gaussian", "missing": 1},
        {"name": "Column 2", "type": "text", "kind": "bernoulli", "missing": 0},
        {"name": "Column 3", "type": "text", "kind": "ignore", "missing": 0},
    ]
    assert "semicolons, decimal commas, no header" in cli("inspect", path).out


def test_reading_flags(cli, write):
    path = write("x\tg\n1.500\tAa\n-\taa\n2\n2.250\tAA\n", encoding="utf-16")
    refused = cli("inspect", path)
    assert (refused.status, refused.out) == (2, "")
    assert "line 4" in refused.err
    assert "--skip-damaged" in refused.err
    flags = "--separator tab --decimal , --encoding utf-16 --header --missing - --keep-case"
    data = cli(
        "inspect", path, *flags.split(), "--skip-damaged", "--rename", "g", "gene", "--json"
    ).data
    assert [(each["name"], each["kind"], each["missing"]) for each in data["columns"]] == [
        ("x", "bernoulli", 1),
        ("gene", "categorical", 0),
    ]


def test_evaluate(cli):
    arguments = ["evaluate", *IRIS, "--test-size", "1/4", "--seed", 6, "--no-stratify"]
    data = cli(*arguments, "--json").data
    assert data["classes"] == ["setosa", "versicolor", "virginica"]
    assert (data["rows_tested"], data["accuracy"], data["baseline"]) == (38, 35 / 38, 14 / 38)
    assert sum(map(sum, data["confusion"])) == 38
    assert cli(*arguments).out.startswith("Right on 35 of 38 test rows")
    assert cli(*arguments) == cli(*arguments)


@pytest.mark.parametrize(
    ("flags", "rows"),
    [
        ([], 12),
        (["--repeats", 3], 36),
        (["--folds", 5], 60),
        (["--leave-one-out"], 60),
        (["--folds-from", "day"], 60),
        (["--test-file", sample("picnics")], 60),
    ],
)
def test_each_way_to_test(cli, flags, rows):
    assert cli("evaluate", *PICNICS, *flags, "--json").data["rows_tested"] == rows


def test_notices_go_to_standard_error_or_into_the_json(cli):
    arguments = ["evaluate", sample("penguins"), "--target", "sex"]
    plain, as_json = cli(*arguments), cli(*arguments, "--json")
    assert "11 rows with no value" in plain.err
    assert "11 rows with no value" not in plain.out
    assert "11 rows with no value" in str(as_json.data["notices"])
    assert as_json.err == ""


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


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--folds", "x"], "--folds"),
        (["--folds", 3, "--leave-one-out"], "not allowed with"),
        (["--folds", 3, "--repeats", 2], "--repeats"),
        (["--kind", "oops"], "COLUMN=KIND"),
        (["--kind", "gone=ignore"], "no column “gone”"),
        (["--prior", "setosa=2"], "setosa"),
        (["--test-size", "150%"], "test share"),
        (["--separator", "ab"], "separator"),
        (["--report", "out.docx"], ".html or .pdf"),
    ],
)
def test_a_refusal_is_status_2_and_one_line(cli, flags, words):
    outcome = cli("evaluate", *IRIS, *flags)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert words in outcome.err


def python(*arguments, **environment):
    shown = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    environment = {**{k: v for k, v in os.environ.items() if k not in shown}, **environment}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_a_subcommand_imports_no_qt(tmp_path):
    code = "import sys; from nbgui.launch import main; sys.exit(main() or 'PySide6' in sys.modules)"
    done = python("-c", code, "evaluate", *PICNICS, "--report", tmp_path / "r.html")
    assert (done.returncode, done.stderr) == (0, "")


def test_before_any_install_it_says_what_to_do():
    done = python("-S", MAIN, PYTHONPATH="")
    assert done.returncode == 2
    assert "pip install" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_what_to_do():
    done = python(MAIN)
    assert done.returncode == 2
    assert "nbgui --help" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt needs no system packages")
def test_without_qts_libraries_it_says_what_to_do():
    code = "import sys; sys.modules['PySide6.QtWidgets'] = None; import nbgui.__main__"
    done = python("-c", code)
    assert done.returncode == 2
    assert "apt-get install libegl1" in done.stderr
