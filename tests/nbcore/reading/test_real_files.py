"""Public files, as people download them."""

import json
from collections import Counter

import pytest

import nbcore
from nbcore.model.kinds import suggest_kinds
from nbcore.model.target import suggest_target
from tests.support import SHARED_DATA, said

REAL = SHARED_DATA / "real"

EXPECTED = json.loads((REAL / "expected.json").read_bytes()) if REAL.is_dir() else {"absent": {}}

EXPORTS = SHARED_DATA / "exports"

SIZES = json.loads((EXPORTS / "expected.json").read_bytes()) if EXPORTS.is_dir() else {"absent": {}}

SPECTRUM = sorted(path.stem for path in REAL.glob("csv-spectrum/csvs/*.csv")) or ["absent"]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_opens_with_no_options(shared, name):
    expected = EXPECTED[name]
    table = nbcore.read_table(REAL / name, nbcore.ReadOptions(skip_damaged="Algerian" in name))
    assert (len(table), len(table.columns)) == (expected["rows"], expected["columns"])
    assert table.reading.has_header == expected["has_header"]
    numbers = [c for c in table.columns if c.type == "number" and c.name != "Cylinders"]
    assert len(numbers) == expected["numeric_columns"]
    if (target := expected["target"]) is not None:
        column = table.columns[target - 1] if isinstance(target, int) else table.column(target)
        assert Counter(map(column.labels().text, range(len(table)))) == expected["classes"]
        if "AMBIGUOUS target" not in expected["note"]:
            assert suggest_target(table, suggest_kinds(table)) == column.name


@pytest.mark.parametrize("name", SIZES)
def test_each_export_opens_with_no_options(shared, name):
    table = nbcore.read_table(EXPORTS / name)
    assert {"rows": len(table), "columns": len(table.columns)}.items() >= SIZES[name].items()


def test_the_damaged_file_is_refused_by_line(shared):
    with pytest.raises(nbcore.Refusal, match="line 171 has 13 cells"):
        nbcore.read_table(REAL / "Algerian_forest_fires_dataset_UPDATE.csv")


@pytest.mark.parametrize("name", SPECTRUM)
def test_csv_spectrum_cell_for_cell(shared, name):
    table = nbcore.read_table(REAL / "csv-spectrum" / "csvs" / f"{name}.csv")
    expected = json.loads((REAL / "csv-spectrum" / "json" / f"{name}.json").read_bytes())
    assert [dict(zip(table.names, row, strict=True)) for row in table.typed_rows()] == expected


def test_text_messages_need_only_the_target(shared):
    assert (
        nbcore.evaluate(REAL / "SMSSpamCollection", "Column 1", nbcore.KFold(10)).accuracy >= 0.98
    )


def test_the_identifier_is_left_out_of_the_breast_cancer_file(shared):
    result = nbcore.evaluate(REAL / "data.csv", "diagnosis", nbcore.KFold(10))
    assert result.accuracy > 0.93
    assert "“id”" in said(result)


def test_labels_that_end_in_a_dot_are_never_scored_as_wrong(shared):
    table = nbcore.read_table(REAL / "adult.data")
    with pytest.raises(nbcore.Refusal, match="“<=50K.” for “<=50K”"):
        nbcore.evaluate(table, "Column 15", nbcore.SeparateTest(REAL / "adult.test"))
    testing = nbcore.SeparateTest(REAL / "adult.test", match_labels=True)
    result = nbcore.evaluate(table, "Column 15", testing)
    assert (result.rows_tested, round(result.accuracy, 2)) == (16_281, 0.83)
