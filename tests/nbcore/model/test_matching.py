import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import ReadOptions, Recipe, Refusal
from tests.support import said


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
