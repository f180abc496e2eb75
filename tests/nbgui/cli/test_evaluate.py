import pytest

from tests.nbgui.cli.support import IRIS, PICNICS
from tests.support import sample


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


def test_a_table_of_counts(shared, cli):
    path = shared / "defaults" / "table-of-counts-tested" / "train.csv"
    found = cli("evaluate", path, "--target", "Faulty", "--weights", "Freq", "--folds", 5, "--json")
    assert found.data["rows_tested"] == 1531
    assert found.data["accuracy"] >= 0.88


def test_weights_and_groups_are_said_and_repeated(cli, write, tmp_path):
    path = write("x,n,who,y\n" + "".join(f"{n % 7},2.5,p{n // 2},{n % 7 > 2}\n" for n in range(41)))
    flags = "--target", "y", "--weights", "N", "--groups", "who", "--folds", 3
    said = cli("evaluate", path, *flags, "--report", tmp_path / "report.html").out
    assert "of 102.5 test rows" in said
    assert "from 1 column, with weights from “n” and groups from “who”; 3 folds" in said
    assert "--weights n --groups who" in (tmp_path / "report.html").read_text("utf-8")


def test_the_verdict_the_auc_and_testing_in_order(cli):
    start = "evaluate", sample("penguins"), "--target", "species", "--in-order", "year"
    data = cli(*start, "--folds", 2, "--json").data
    assert data["verdict"] == {"accuracy": "better", "ranking": "better"}
    assert data["auc"] == pytest.approx(sum(each["auc"] for each in data["per_class"].values()) / 3)
    assert (data["rows_tested"], cli(*start, "--json").data["rows_tested"]) == (234, 120)
    assert "different ways to test" in cli(*start, "--folds", 2, "--test-size", 0.3).err
    assert "different ways to test" in cli(*start, "--leave-one-out").err
