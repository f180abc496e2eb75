import pandas as pd
import pytest

import nbcore
from nbgui.session.project.file import open_project
from tests.support import FORMATS, sample

STEPS = (
    "--where",
    "year > 2007",
    "--derive",
    "heavy=body_mass_g >= 4500",
    "--where",
    "heavy or year < 2009",
)


def test_steps_apply_in_turn_and_drop_no_row_to_predict(cli, tmp_path):
    path, model, report = sample("penguins"), tmp_path / "model.json", tmp_path / "report.html"
    kept = pd.read_csv(path).query("year > 2007 and (body_mass_g >= 4500 or year < 2009)")
    looked = cli("inspect", path, *STEPS, "--json").data
    assert looked["rows"] == len(kept)
    assert looked["columns"][-1] == {
        "name": "heavy",
        "type": "text",
        "kind": "bernoulli",
        "missing": 0,
    }
    assert cli("train", path, *STEPS, "--target", "heavy", "--output", model, "--json").data[
        "rows_trained"
    ] == len(kept)
    predicted = cli("predict", model, path, "--json").data
    assert (len(predicted["predictions"]), predicted["rows_tested"]) == (344, 342)
    cli("evaluate", path, *STEPS, "--target", "species", "--report", report)
    for words in (
        "Keep the rows where year &gt; 2007: 234 of 344 rows stay",
        "heavy = body_mass_g",
    ):
        assert words in report.read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--derive", "body_mass_g / 2"], "--derive takes NAME=FORMULA"),
        (["--derive", "=1"], "needs a name"),
        (["--derive", "a=year +"], "In the formula of “a”: The formula ends too early"),
        (["--where", "heavy", "--derive", "heavy=1"], "“heavy” (at character 1) is no column"),
        (["--drop-copies-ignoring", "a + 1"], "takes names with commas"),
    ],
)
def test_refusals(cli, flags, words):
    outcome = cli("inspect", sample("penguins"), *flags)
    assert outcome.status == 2 and words in outcome.err


def test_a_stored_project_with_steps(cli):
    frame = pd.read_csv(sample("picnics"))
    frame.loc[0, "air"] = "mild"
    both = (frame.sky == "clear") & (frame.day == "weekend")
    frame = frame.assign(both=both, picnic=frame.picnic.map({"yes": "fine", "no": "poor"}))
    expected = nbcore.evaluate(frame[frame.wind != "gusty"], "picnic").log_loss
    path = FORMATS / "project-v1-steps.nbgui"
    assert open_project(path).session.analysis.result.log_loss == pytest.approx(expected)
    assert cli("run", path, "--json").data["log_loss"] == pytest.approx(expected)
