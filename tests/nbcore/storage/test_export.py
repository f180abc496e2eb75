import csv

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

import nbcore
from nbcore import Refusal
from nbcore.storage.export import write_predictions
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
    write_predictions(predictions, tmp_path / "out.csv", ())
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8-sig") as stream:
        header, *rows = csv.reader(stream)
    assert header == ["size", "'=note", "predicted", "predicted (2)", "P(bird)", "P(cat)"]
    guarded = ["'" * (cell in ("=1+1", "+cmd|x", "@SUM(A1)", "-2+3")) + cell for cell in CELLS]
    assert [row[:4] for row in rows] == [["2.50", cell, "NA", "bird"] for cell in guarded]
    assert [list(map(float, row[4:])) for row in rows] == predictions.posteriors.tolist()


def test_csv_export_keeps_semicolons_and_decimal_commas(model, write, tmp_path):
    write_predictions(nbcore.predict(model, write("size;legs\n2,9;2\n")), tmp_path / "out.csv", ())
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("2,9;2;bird;0,9")


def test_workbook_export(predictions, tmp_path):
    write_predictions(predictions, tmp_path / "out.xlsx", ())
    with CalamineWorkbook.from_path(tmp_path / "out.xlsx") as book:
        header, *rows = book.get_sheet_by_index(0).to_python()
    assert header[:2] == ["size", "=note"]
    assert [row[:4] for row in rows] == [[2.5, cell, "NA", "bird"] for cell in CELLS]
    np.testing.assert_allclose([row[4:] for row in rows], predictions.posteriors)


@pytest.mark.parametrize("name", ["new.csv", "train.csv"])
def test_an_input_is_never_written_over(predictions, tmp_path, name):
    before = (tmp_path / name).read_bytes()
    with pytest.raises(Refusal, match="never written over"):
        write_predictions(predictions, tmp_path / name, ())
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_failed_save_leaves_the_old_file_and_no_litter(predictions, tmp_path, name):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / name).write_text("old")
    with pytest.raises(Refusal, match="No space left"):
        write_predictions(predictions, tmp_path / name, (), full_disk)
    assert (tmp_path / name).read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(
        ["new.csv", "train.csv", name]
    )


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_keeps_the_order_asked_for(model, write, tmp_path, ending):
    predictions = nbcore.predict(model, write("id,size\nx,1.5\ny,6.5\nz,2\n", "new.csv"))
    path = tmp_path / f"out.{ending}"
    write_predictions(predictions, path, (), order=np.array([1, 2, 0]))
    found = values(nbcore.read_table(path))
    assert (found["id"], found["size"]) == (["y", "z", "x"], [6.5, 2, 1.5])
    assert found["predicted"] == ["cat", "bird", "bird"]
    assert found["P(cat)"] == pytest.approx(predictions.posteriors[[1, 2, 0], 1])
