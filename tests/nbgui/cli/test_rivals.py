"""`evaluate --rivals`, and what a rule of decision adds to its output."""

from nbgui.session.project.file import open_project
from tests.support import sample

SEXES = [sample("penguins"), "--target", "sex", "--positive", "male", "--json"]


def test_rivals_are_listed_stored_and_repeated(cli, tmp_path):
    project, report = tmp_path / "work.nbgui", tmp_path / "report.html"
    first = cli("evaluate", *SEXES, "--top", 20, "--rivals", "--compare", "--save-project", project)
    tuned, *rivals = first.data["rivals"]
    assert [each["name"] for each in rivals] == ["logistic regression", "random forest"]
    assert all(each["auc"] > 0.9 and each["top"]["rows"] == 20 for each in rivals)
    assert tuned["accuracy"] == first.data["other_mode"]["accuracy"]
    top = first.data["top"]
    assert list(top) == ["rows", "found"] and set(map(type, top.values())) == {int}
    assert "cost" not in first.data
    stored = open_project(project).session.analysis.standings
    assert stored.row("random forest").auc == rivals[1]["auc"]
    text = cli("run", project, "--report", report).out
    (line,) = (each for each in text.splitlines() if each.startswith("Random forest"))
    assert f"{rivals[1]['log_loss']:.3f}" in line
    assert f"{rivals[1]['log_loss']:.3f}" in report.read_text("utf-8")


def test_the_cost_is_that_of_all_the_mistakes(cli):
    data = cli("evaluate", *SEXES, "--miss-costs", 10, "--false-alarm-costs", 2).data
    (_, false_alarms), (misses, _) = data["confusion"]
    assert data["cost"] == 10 * misses + 2 * false_alarms > 0
    assert not {"top", "rivals"} & data.keys()
