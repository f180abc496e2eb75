"""`evaluate --save-project`, and `run`."""

import json
from pathlib import Path

import pytest

from nbgui.session.project.file import Project, open_project, save_project
from nbgui.session.session import Session
from tests.nbgui.cli.support import IRIS
from tests.nbgui.cli.test_cases import CASES
from tests.nbgui.session.support import seen, trained, trained_session
from tests.support import SHARED_DATA, sample

FLAGS = [
    "--target SEX",
    "--target sex --threshold 0.3 --prior MALE=0.25 --prior female=3/4 --folds 4 --seed 2",
    "--target sex --folds-from Year --kind Island=ignore --rename species kind --compare",
    "--target species --test-file test.csv --tuned --smoothing 2",
    "--target species --in-order year --folds 2 --missing NA --json",
]


def saved(cli, project, *arguments):
    first = cli("evaluate", *arguments, "--save-project", project)
    assert first.status == 0 and "The data is inside" in first.err
    return first


def check_repeats(cli, project, first):
    """The printing, the stored result, and training again from the window's form."""
    assert cli("run", project, *(["--json"] if first.data else [])).out == first.out
    session = open_project(project).session
    assert not session.analysis.is_result_stale
    stored, again = seen(session), seen(Session(trained(session.analysis)))
    assert all(stored[key] == again[key] for key in ("posteriors", "exactly", "figures", "why"))


@pytest.mark.parametrize("flags", FLAGS)
def test_run_prints_what_evaluate_printed_with_the_data_gone(cli, write, monkeypatch, flags):
    lines = sample("penguins").read_text().splitlines(keepends=True)
    paths = write("".join(lines[::4])), write("".join(lines[::7]), "test.csv")
    monkeypatch.chdir(paths[0].parent)
    first = saved(cli, Path("p.nbgui"), "table.csv", *flags.split())
    assert first.out == cli("evaluate", "table.csv", *flags.split()).out
    for path in paths:
        path.unlink()
    check_repeats(cli, Path("p.nbgui"), first)


def evaluated_cases():
    for name in CASES:
        case = json.loads((SHARED_DATA / name / "case.json").read_bytes())
        if case["command"] == "evaluate" and "refused_naming" not in case["expect"]:
            yield pytest.param(name, case["options"], id=name)


@pytest.mark.parametrize(("name", "flags"), [*evaluated_cases()] or [("absent", [])])
def test_every_case_that_is_evaluated(shared, cli, tmp_path, monkeypatch, name, flags):
    monkeypatch.chdir(shared / name)
    arguments = *(shared / name).glob("train.*"), *flags, "--json"
    check_repeats(cli, tmp_path / "p.nbgui", saved(cli, tmp_path / "p.nbgui", *arguments))


def test_a_project_from_the_window_is_run_by_its_result(cli, tmp_path):
    now = trained_session(sample("iris")).analysis
    changed = now.with_form(now.form.with_priors("equal").with_used(now.table.names[:2], False))
    save_project(Project(Session(changed)), tmp_path / "p.nbgui")
    assert cli("run", tmp_path / "p.nbgui").out == cli("evaluate", *IRIS).out


def test_refusals(cli, tmp_path):
    save_project(Project(Session()), tmp_path / "p.nbgui")
    assert "holds no table" in cli("run", tmp_path / "p.nbgui").err
    assert "is a project, not a table" in cli("inspect", tmp_path / "p.nbgui").err
    assert "is not an nbgui project" in cli("run", sample("iris")).err
    assert "End its name in .nbgui" in cli("evaluate", *IRIS, "--save-project", tmp_path / "p").err
