import pytest

from tests.nbgui.cli.support import IRIS, PICNICS, python
from tests.support import sample


def test_notices_go_to_standard_error_or_into_the_json(cli):
    arguments = ["evaluate", sample("penguins"), "--target", "sex"]
    plain, as_json = cli(*arguments), cli(*arguments, "--json")
    assert "11 rows with no value" in plain.err
    assert "11 rows with no value" not in plain.out
    assert "11 rows with no value" in str(as_json.data["notices"])
    assert as_json.err == ""


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--folds", "x"], "--folds"),
        (["--folds", 3, "--leave-one-out"], "different ways to test"),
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


def test_a_subcommand_imports_no_qt(tmp_path):
    code = "import sys; from nbgui.launch import main; sys.exit(main() or 'PySide6' in sys.modules)"
    done = python(
        "-c",
        code,
        "evaluate",
        *PICNICS,
        "--report",
        tmp_path / "r.html",
        "--report-sections",
        "scores,repeat",
    )
    assert (done.returncode, done.stderr) == (0, "")
