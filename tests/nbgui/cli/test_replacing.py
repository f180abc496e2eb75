"""What an output may replace."""

import shutil

import pytest

from nbresources.networks import BURGLARY
from tests.nbgui.cli.support import IRIS
from tests.support import FORMATS, sample

NAMES = [
    "m.json",
    "p.csv",
    "p.xlsx",
    "p.tsv",
    "r.html",
    "r.pdf",
    "w.nbgui",
    "n.bif",
    "n.xmlbif",
    "n.csv",
]


@pytest.fixture
def output(cli, tmp_path, monkeypatch):
    """Runs the command that writes a file of this name."""
    # The plots and the rivals are slow.
    monkeypatch.setattr("nbgui.report.markup.canvas.encoded", lambda *_, **__: b"")
    monkeypatch.setattr("nbgui.report.save.has_time_for_rivals", lambda _: False)
    cli("train", *IRIS, "--output", model := tmp_path / "model.json")
    commands = {
        "m": ["train", *IRIS, "--output"],
        "p": ["predict", model, sample("iris"), "--output"],
        "r": ["evaluate", *IRIS, "--report"],
        "w": ["evaluate", *IRIS, "--save-project"],
        "n": ["network", BURGLARY.path, "--samples", "20", "--output"],
    }
    return lambda name, *more: cli(*commands[name[0]], tmp_path / name, *more)


@pytest.mark.parametrize("name", NAMES)
def test_another_file_needs_overwrite_and_a_script_can_run_twice(output, write, name):
    path = write(sample("iris").read_bytes(), name)
    refused = output(name)
    assert (refused.status, path.read_bytes()) == (2, sample("iris").read_bytes())
    assert f"“{name}” is there already" in refused.err
    assert "--overwrite" in refused.err
    assert output(name, "--overwrite").status == 0
    assert path.read_bytes() != sample("iris").read_bytes()
    assert output(name).status == 0


@pytest.mark.parametrize("name", ["m.json", "p.csv", "w.nbgui", "n.bif"])
def test_an_empty_file_is_replaced_and_a_read_only_one_never(output, write, name):
    path = write("", name)
    assert output(name).status == 0
    path.chmod(0o444)
    assert "is read-only" in output(name, "--overwrite").err


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", b"a,predicted\n1,x\n"),
        ("p.csv", b"a,P(x),P(y)\n1,0.5,0.5\n"),
        ("p.csv", b"a,predicted,P(x),P(y),rank,called\n1,x,0.5,0.5,1,yes\n"),
        ("p.csv", b"\x00\x01\x02"),
        ("m.json", b'{"format": "mine"}'),
        ("n.csv", b"Burglary,Earthquake\nyes,no\n"),
        ("n.bif", (FORMATS / "network-garden.bif").read_bytes()),
        ("n.xmlbif", (FORMATS / "network-garden.xmlbif").read_bytes()),
        ("r.html", b"<p>My own notes on nbgui.</p>"),
    ],
)
def test_a_file_that_only_resembles_an_output_is_kept(output, write, name, content):
    path = write(content, name)
    assert (output(name).status, path.read_bytes()) == (2, content)


def test_predictions_of_another_model_are_an_earlier_output(output, write):
    write("x;predicted;predicted (2);P(ja);P(nein)\n1,5;a;ja;0,5;0,5\n", "p.csv")
    assert output("p.csv").status == 0


def test_an_input_is_never_replaced(cli, tmp_path):
    path = shutil.copy(sample("iris"), tmp_path / "iris.csv")
    found = cli("train", path, "--target", "species", "--output", path, "--overwrite")
    assert "an input of this work" in found.err


def test_a_project_that_was_saved_in_the_window_is_no_earlier_output(output, write):
    path = write(content := (FORMATS / "project-v1.nbgui").read_bytes(), "w.nbgui")
    assert (output("w.nbgui").status, path.read_bytes()) == (2, content)
