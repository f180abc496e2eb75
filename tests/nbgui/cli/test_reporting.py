from dataclasses import replace

import pytest

from nbgui.session.project.file import open_project, save_project
from tests.nbgui.report.support import Page
from tests.support import sample

IRIS = sample("iris"), "--target", "species"


def test_a_reports_words_go_into_the_project_and_come_out_again(cli, tmp_path):
    path, report = tmp_path / "p.nbgui", tmp_path / "r.html"
    words = "--report-title", "Petals <b>", "--report-conclusion", "Measure them."
    flags = "--report", report, "--report-sections", "repeat, Method", "--save-project", path
    assert cli("evaluate", *IRIS, *words, *flags).status == 0

    def again():
        assert cli("run", path, "--report", report, "--report-author", "Ann").status == 0
        return Page(report.read_text("utf-8")).text

    text = again()
    assert all(each in text for each in ("Petals <b>", "Ann ·", "Measure them.", "Read with"))
    assert "The verdict" not in text
    project = open_project(path)
    brief = replace(project.session.brief, subject="another table")
    save_project(replace(project, session=replace(project.session, brief=brief)), path)
    assert "Measure them." not in again()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--report-title", "x"], "--report-title needs a report"),
        (["--report", "r.pdf", "--report-sections", "plots"], "no section “plots”"),
        (["--report", "r.pdf", "--report-sections", ""], "at least one section"),
        (["--report", "r.pdf", "--report-title", "x" * 121], "121 characters"),
    ],
)
def test_a_report_that_cannot_be_made_is_refused_first(cli, flags, cause):
    assert cause in cli("evaluate", "absent.csv", "--target", "y", *flags).err
