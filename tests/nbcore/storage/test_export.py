import csv
import gc
import zipfile
from dataclasses import replace
from datetime import date, datetime, time, timedelta

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import nbcore
from nbcore import ExportOptions, Refusal, limits
from nbcore.exporting.listing import Listing
from nbcore.insight.judged import Classified
from tests.support import AWKWARD, values

CELLS = [
    *AWKWARD,
    "+cmd|x",
    "@SUM(A1)",
    "-2+3",
    "-2.5",
    "007",
    "1.50",
    "<r>x</r>",
    "two\nlines",
    " pad ",
]


@pytest.fixture
def predictions(model, tmp_path):
    path = tmp_path / "new.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(
            [("size", "=note", "predicted"), *(("2.50", cell, "NA") for cell in CELLS)]
        )
    return nbcore.predict(model, path)


def test_csv_export(predictions, tmp_path):
    nbcore.export(predictions, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8-sig") as stream:
        header, *rows = csv.reader(stream)
    assert header == ["size", "'=note", "predicted", "predicted (2)", "P(bird)", "P(cat)"]
    guarded = ["'" * (cell in ("=1+1", "+cmd|x", "@SUM(A1)", "-2+3")) + cell for cell in CELLS]
    assert [row[:4] for row in rows] == [["2.50", cell, "NA", "bird"] for cell in guarded]
    assert [list(map(float, row[4:])) for row in rows] == predictions.posteriors.tolist()


def test_an_exported_csv_reads_back_to_the_same_labels(write, tmp_path):
    path = write("=lab,y\n" + "-a,+ve\n@b,-ve\n=x,+ve\n" * 3)
    nbcore.export(nbcore.predict(nbcore.train(path, "y"), path), tmp_path / "out.csv")
    own, again = (values(nbcore.read_table(each)) for each in (path, tmp_path / "out.csv"))
    assert "'+ve" in (tmp_path / "out.csv").read_text()
    assert (again["=lab"], again["y"], again["predicted"]) == (own["=lab"], own["y"], own["y"])


def test_csv_export_keeps_semicolons_and_decimal_commas(model, write, tmp_path):
    nbcore.export(nbcore.predict(model, write("size;legs\n2,9;2\n")), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("2,9;2;bird;0,9")


def test_workbook_export(predictions, tmp_path):
    nbcore.export(predictions, tmp_path / "out.xlsx")
    with CalamineWorkbook.from_path(tmp_path / "out.xlsx") as book:
        header, *rows = book.get_sheet_by_index(0).to_python()
    assert header[:2] == ["size", "=note"]
    assert [row[:4] for row in rows] == [[2.5, cell, "NA", "bird"] for cell in CELLS]
    np.testing.assert_allclose([row[4:] for row in rows], predictions.posteriors)


@pytest.mark.parametrize("name", ["new.csv", "train.csv"])
def test_an_input_is_never_written_over(predictions, tmp_path, name):
    before = (tmp_path / name).read_bytes()
    with pytest.raises(Refusal, match="never written over"):
        nbcore.export(predictions, tmp_path / name)
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_failed_save_leaves_the_old_file_and_no_litter(predictions, tmp_path, name):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / name).write_text("old")
    with pytest.raises(Refusal, match="No space left"):
        Listing.of(Classified(predictions), ExportOptions()).write(tmp_path / name, (), full_disk)
    assert (tmp_path / name).read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(
        ["new.csv", "train.csv", name]
    )


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_keeps_the_order_asked_for(model, write, tmp_path, ending):
    predictions = nbcore.predict(model, write("id,size\nx,1.5\ny,6.5\nz,2\n", "new.csv"))
    path = tmp_path / f"out.{ending}"
    Listing.of(Classified(predictions), ExportOptions(), np.array([1, 2, 0])).write(path)
    found = values(nbcore.read_table(path))
    assert (found["id"], found["size"]) == (["y", "z", "x"], [6.5, 2, 1.5])
    assert found["predicted"] == ["cat", "bird", "bird"]
    assert found["P(cat)"] == pytest.approx(predictions.posteriors[[1, 2, 0], 1])


def sheet_rows(path):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(0).to_python()


def with_types(cells):
    """Python takes True for 1.0."""
    return [(type(cell), cell) for cell in cells]


@pytest.fixture
def exported(model, write, tmp_path):
    """A column's cells as a workbook holds them. `kind` overrules the column's type."""

    def export(cells, kind=None):
        path = write("x\tsize\n" + "".join(f"{cell}\t2\n" for cell in cells), "new.tsv")
        table = nbcore.read_table(path, nbcore.ReadOptions(header=True, skip_lines=0))
        first, size = table.columns
        table = replace(table, columns=(replace(first, type=kind or first.type), size))
        nbcore.export(nbcore.predict(model, table), tmp_path / "out.xlsx")
        return with_types(row[0] for row in sheet_rows(tmp_path / "out.xlsx")[1:])

    return export


@pytest.mark.parametrize(
    ("cells", "stored"),
    [
        (["0.142857142857143", "1e-07", "6.02E23", ".5"], [0.142857142857143, 1e-7, 6.02e23, 0.5]),
        (["1,5", "1.234,5", "−3", "1,234"], [1.5, 1234.5, -3.0, 1.234]),
        (["1,234", "2.5", "NA", "", "1e999"], [1234.0, 2.5, "NA", "", "1e999"]),
        (["12.5%", "0.07%", "0%"], [0.125, 0.0007, 0.0]),
        (["12%", "15", "20"], [12.0, 15.0, 20.0]),
        (["$1,200.50", "($5.00)", "-$3"], [1200.5, -5.0, -3.0]),
        (["1 200,50 €", "3 €"], [1200.5, 3.0]),
        (["123456789012345", "5"], [123456789012345.0, 5.0]),
        (["20240131", "20240201", "20240202"], [20240131.0, 20240201.0, 20240202.0]),
        (["TRUE", "false", "NA"], [True, False, "NA"]),
        (["2024-01-02", "3 März 2024", "NA"], [date(2024, 1, 2), date(2024, 3, 3), "NA"]),
        (["1/2/2024", "25/2/2024"], [date(2024, 2, 1), date(2024, 2, 25)]),
        (["2024-01-02T09:30:15"], [datetime(2024, 1, 2, 9, 30, 15)]),
    ],
)
def test_a_workbook_keeps_numbers_dates_and_booleans(exported, cells, stored):
    assert exported(cells) == with_types(stored)


@pytest.mark.parametrize(
    "cells",
    [
        ["00501", "10001"],
        ["1234567890123456", "12"],
        ["12345678901234567.5"],
        ["+4917012345", "+4917012346"],
        ["1/2/2024", "3/4/2024", "5/5/2024"],
        ["2024-01-02T09:30:00+02:00"],
        ["1850-01-02"],
        ["true", "maybe"],
        ["yes", "no"],
        ["A1", "2024-01-02", "5", "B2", "C3", "12:00:00"],
    ],
)
def test_codes_and_doubtful_cells_stay_text(exported, cells):
    assert exported(cells) == with_types(cells)


@pytest.mark.parametrize(
    ("cells", "stored"),
    [
        (["01:02:03", "0:00:00", "9:30 PM"], [time(1, 2, 3), time(0), time(21, 30)]),
        (["1:00:00", "36:00:00.5"], [timedelta(hours=1), timedelta(hours=36, seconds=0.5)]),
        (["09:58", "1:44", "1h 30m", "13:00 PM"], ["09:58", "1:44", "1h 30m", "13:00 PM"]),
    ],
)
def test_a_workbook_keeps_times_that_leave_no_doubt(exported, cells, stored):
    assert exported(cells, "time") == with_types(stored)


@pytest.mark.parametrize(
    ("cell", "shape"),
    [
        ("12.5%", "0.0%"),
        ("$1,200.50", '"$"#,##0.00'),
        ("CHF 5", '"CHF "0'),
        ("1.200,5 €", '#,##0.0" €"'),
        ("(2.5)", "0.0;(0.0)"),
    ],
)
def test_a_format_shows_what_was_typed(exported, tmp_path, cell, shape):
    exported([cell])
    with zipfile.ZipFile(tmp_path / "out.xlsx") as archive:
        styles = archive.read("xl/styles.xml").decode().replace("&quot;", '"')
    assert f'formatCode="{shape}"' in styles


def test_a_column_of_dates_is_wide_enough_to_show_them(exported, tmp_path):
    exported(["2024-01-02 09:30"])
    with zipfile.ZipFile(tmp_path / "out.xlsx") as archive:
        assert b'<col min="1" max="1" width="20' in archive.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(
    ("classes", "stored"),
    [([0, 1], [0.0, 1.0]), ([False, True], [False, True]), (["01", "02"], ["01", "02"])],
)
def test_the_predicted_class_is_stored_as_the_true_one(tmp_path, classes, stored):
    frame = pd.DataFrame({"x": [1.0, 1.5, 8.0, 8.5], "y": np.repeat(classes, 2)})
    nbcore.export(nbcore.predict(nbcore.train(frame, "y"), frame), tmp_path / "out.xlsx")
    for row, each in zip(sheet_rows(tmp_path / "out.xlsx")[1::2], stored, strict=True):
        assert with_types(row[1:3]) == with_types([each, each])


@pytest.mark.parametrize("name", ["fullfloat", "hidden", "merged-feature", "types"])
def test_the_shared_workbooks_come_back_as_they_were(shared, tmp_path, name):
    path = shared / "formats" / f"xl-{name}.xlsx"
    table = nbcore.read_table(path)
    columns = (replace(c, type="time") if c.name in ("clock", "lap") else c for c in table.columns)
    predictions = nbcore.predict(nbcore.train(table, "class"), table)
    timed = replace(predictions, table=replace(table, columns=tuple(columns)))
    nbcore.export(timed, tmp_path / "out.xlsx")
    back = nbcore.read_table(tmp_path / "out.xlsx")
    assert [row[: len(table.columns)] for row in back.typed_rows()] == list(table.typed_rows())
    before, after = (zip(*sheet_rows(each), strict=True) for each in (path, tmp_path / "out.xlsx"))
    for old, new in zip(before, after, strict=False):
        if old[0] not in ("big", "zip", "site"):  # Codes are text, and merged cells are filled.
            assert list(map(type, new)) == list(map(type, old))


@pytest.mark.parametrize(("name", "start"), [("ID", '"ID",'), ("IDs", '"IDs",'), ("id", "id,")])
def test_no_csv_export_starts_as_a_sylk_file_does(model, write, tmp_path, name, start):
    predictions = nbcore.predict(model, write(f"{name},size\n1,2.5\n2,3.5\n", "new.csv"))
    nbcore.export(predictions, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").startswith(start)
    assert nbcore.read_table(tmp_path / "out.csv").names[:2] == (name, "size")


def test_the_shared_file_that_starts_with_id(shared, tmp_path):
    path = shared / "formats" / "csv-first-column-ID.csv"
    nbcore.export(nbcore.predict(nbcore.train(path, "class"), path), tmp_path / "out.csv")
    assert not (tmp_path / "out.csv").read_bytes().startswith(b"ID")
    back = values(nbcore.read_table(tmp_path / "out.csv"))
    assert values(nbcore.read_table(path)).items() <= back.items()


@pytest.mark.parametrize("limit", [(limits, "SHEET_BYTES"), (zipfile, "ZIP64_LIMIT")])
def test_too_large_a_workbook_is_refused(predictions, tmp_path, monkeypatch, limit):
    many = nbcore.predict(predictions.model, pd.DataFrame({"size": np.arange(200.0)}))
    monkeypatch.setattr(*limit, 5000)
    (path := tmp_path / "out.xlsx").write_text("old")
    with pytest.raises(Refusal, match="too much for a workbook.*Export as CSV"):
        nbcore.export(many, path)
    gc.collect()  # A file that was left open would warn.
    assert path.read_text() == "old"


def test_a_workbook_far_past_the_limit_is_refused_early_and_one_within_it_never(
    model, tmp_path, monkeypatch
):
    monkeypatch.setattr("nbcore.storage.export._CELLS_AT_ONCE", 1)
    many = nbcore.predict(model, pd.DataFrame({"size": np.arange(1000.0)}))
    listing, path, done = Listing.of(Classified(many), ExportOptions()), tmp_path / "o.xlsx", []
    listing.write(path)
    with zipfile.ZipFile(path) as book:
        size = book.getinfo("xl/worksheets/sheet1.xml").file_size
    monkeypatch.setattr(limits, "SHEET_BYTES", size)
    listing.write(path)
    monkeypatch.setattr(limits, "SHEET_BYTES", size // 2)
    with pytest.raises(Refusal, match="too much for a workbook"):
        listing.write(path, (), done.append)
    assert max(done) < 0.2
