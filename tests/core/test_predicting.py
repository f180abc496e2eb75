"""The model guides the reading of a new file; exports keep the cells as they were."""

import csv

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import nbcore
from nbcore import ReadOptions, Recipe, Refusal
from nbcore.evaluation.separate import score_if_labelled
from nbcore.storage.export import write_predictions
from tests.support import AWKWARD, said, values

TRAINING = """size,legs,coat,kind
1.5,2,Down,bird
2.5,2,down,bird
2,4,NA,bird
5.5,4,fur,cat
6.5,4,fur,cat
"""


@pytest.fixture
def model(write):
    return nbcore.train(write(TRAINING, "train.csv"), "kind")


def posteriors(model, **columns):
    return nbcore.predict(model, pd.DataFrame(columns)).posteriors


@pytest.mark.parametrize(
    "content",
    [
        "coat,extra,legs,size\nfur,x,2,3.5\n",
        "SIZE ;Legs;coat\n3,5;2,0; FUR\n",
        "New cases\nsize\tlegs\tcoat\n3.5\t2\tfur",
        "3.5,2,fur\n",
        "3.5,2,fur,cat\n",
    ],
)
def test_one_row_in_many_forms(model, write, content):
    found = nbcore.predict(model, write(content))
    np.testing.assert_array_equal(
        found.posteriors, posteriors(model, size=[3.5], legs=[2], coat=["fur"])
    )
    assert ("by position" in said(found)) == content[0].isdigit()


def test_a_file_of_one_column(model, write):
    found = nbcore.predict(model, write("size\n3,5\n4,5\n"))
    np.testing.assert_array_equal(found.posteriors, posteriors(model, size=[3.5, 4.5]))
    assert "lacks “legs” and “coat”" in said(found)


def test_a_lone_text_column_is_not_split_at_its_commas_or_spaces(write):
    frame = pd.DataFrame({"note": ["good, kind dog", "bad, rude cat"], "y": ["a", "b"]})
    model = nbcore.train(frame, Recipe("y", kinds={"note": "text"}))
    assert nbcore.predict(model, write("note\nso, good\nso, rude\n")).predicted == ["a", "b"]


def test_cells_are_read_by_the_models_types_words_and_case(write):
    content = "code;gene;x;y\n01;Aa;1,5;p\n01;NA;2,5;p\nA7;aa;1400,5;q\nB2;aa;1100,5;q\n"
    table = nbcore.read_table(
        write(content, "train.csv"), ReadOptions(keep_case=True, missing=("?",))
    )
    model = nbcore.train(table, "y")
    found = nbcore.predict(model, write("code\tgene\tx\n01\tNA\t1.200\n1\tAA\t?\n"))
    first, second = (nbcore.explain(found, row).observations for row in (0, 1))
    assert [each.says_nothing for each in (*first, *second)] == [False] * 3 + [True] * 3
    assert found.predicted[0] == "q"


@pytest.mark.parametrize(
    ("content", "words"),
    [("a,b\nx,1\ny,2\n", "none of the model's columns"), ("1,2\n3,5\n", "by position")],
)
def test_files_that_cannot_be_matched(model, write, content, words):
    with pytest.raises(Refusal, match=words):
        nbcore.predict(model, write(content))


@pytest.mark.parametrize(
    ("training", "new", "expected"),
    [
        ("x,y\n10%,a\n12%,a\n50%,b\n55%,b\n", "x\n11\n52\n", "ab"),
        ("x,y\n10%,a\n12%,a\n50%,b\n55%,b\n", "x\n0.11\n0.52\n", "ab"),
        ("x,y\n10%,a\n12,a\n50,b\n55%,b\n", "x\n52%\n", "b"),
        ("x;y\n1.500;a\n1.700,5;a\n5.500;b\n5.900;b\n", "x\n5.600\n", "b"),
        ("x;y\n1,5;a\n1,7;a\n5,5;b\n5,9;b\n", "5,7\n1,6\n", "ba"),
        ("u,v,y\nsun,hot,a\nsun,hot,a\nrain,mild,b\nrain,mild,b\n", "sun,hot\nrain,mild\n", "ab"),
        (
            "t,y\nwin big money,a\nwin cash now,a\nsee you soon,b\n",
            "win money now\nsee you then\n",
            "ab",
        ),
        (
            "n,job,y\n20,cook,a\n22,cook,a\n50,pilot,b\n53,pilot,b\n",
            "n,job\nold,vet\n22,cook\n52,pilot\n51,cook\n",
            "aabb",
        ),
    ],
)
def test_a_saved_model_guides_the_reading(write, tmp_path, training, new, expected):
    nbcore.save_model(nbcore.train(write(training, "train.csv"), "y"), tmp_path / "model.json")
    found = nbcore.predict(nbcore.load_model(tmp_path / "model.json"), write(new))
    assert found.predicted == list(expected)


def test_another_unit_is_refused(write):
    model = nbcore.train(write("x,y\n1 kg,a\n2 kg,a\n30 kg,b\n40 kg,b\n", "train.csv"), "y")
    with pytest.raises(Refusal, match="given in “lb”, but the model was trained on “kg”"):
        nbcore.predict(model, write("x\n40 lb\n"))


def test_a_test_file_may_have_another_separator(write):
    table = nbcore.read_table(
        write("x:y\n1:a\n2:a\n8:b\n9:b\n", "train.csv"), ReadOptions(separator=":")
    )
    for content in ("x,y\n1.6,a\n", "x:y\n1.6:a\n"):
        assert nbcore.evaluate(table, "y", nbcore.SeparateTest(write(content))).accuracy == 1


def test_predictions_line_up_with_a_filtered_frame(model):
    new = pd.DataFrame({"size": [6.0, 1.5]}, index=[7, 0])
    assert nbcore.predict(model, new).to_frame().predicted.to_dict() == {7: "cat", 0: "bird"}


def test_a_file_with_the_target_is_scored(model, write):
    found = nbcore.predict(model, write("size,kind\n1,BIRD\n6,bird\n7,\n"))
    assert "Right on 1 of 2 rows" in score_if_labelled(found, False).sentence
    for labels in ("", "?"):
        unlabelled = nbcore.predict(model, write(f"size,kind\n1,{labels}\n6,{labels}\n"))
        assert score_if_labelled(unlabelled, False).matrix is None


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


def test_a_score_on_the_training_file_says_so(write, tmp_path):
    path, other = write(TRAINING, "pets.csv"), write(TRAINING + "6,4,fur,cat\n", "more.csv")
    trained = nbcore.train(path, "kind")
    nbcore.save_model(trained, tmp_path / "model.json")
    for each in (trained, nbcore.load_model(tmp_path / "model.json")):
        same, new = (score_if_labelled(nbcore.predict(each, p), False) for p in (path, other))
        assert "this same file" in same.sentence and "interval" not in same.sentence
        assert "this same file" not in new.sentence and "interval" in new.sentence
    assert "this same file" in said(nbcore.evaluate(path, "kind", nbcore.SeparateTest(path)))
