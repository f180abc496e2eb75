import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Recipe
from nbcore.model.kinds import suggest_kinds
from nbcore.model.target import suggest_target
from nbresources import SAMPLES
from tests.support import said


def test_a_measurement_can_be_taken_as_classes_on_request():
    frame = pd.DataFrame({"x": np.arange(48) % 7, "y": np.arange(48) // 4 / 2})
    assert len(nbcore.train(frame, Recipe("y", kinds={"y": "categorical"})).classes) == 12


def test_class_labels_are_text(write):
    table = nbcore.read_table(write("x,y\n" + "1.5,01\n2.5,1\n3.5,10\n4.5,9\n5.5,1.0\n" * 2))
    assert nbcore.train(table, "y").classes == ("01", "1", "1.0", "9", "10")


def test_each_sample_suggests_its_target_and_beats_guessing():
    targets = []
    for each in SAMPLES:
        table = nbcore.read_table(each.path)
        targets.append(suggest_target(table, suggest_kinds(table)))
        result = nbcore.evaluate(table, targets[-1], nbcore.KFold(5))
        assert result.interval[0] > result.baseline
    assert targets == ["species", "species", "class", "picnic", "outcome", "Column 9", "label"]


def suggested(write, text):
    table = nbcore.read_table(write(text))
    return suggest_target(table, suggest_kinds(table))


def test_a_box_for_comments_and_a_last_open_row_do_not_mislead_the_suggestion(write):
    rows = "sun,yes,\nrain,no,\nsun,no,\nfog,yes,fine\nrain,no,\nsun,no,thanks\n" * 3
    assert suggested(write, f"weather,late,comments\n{rows}") == "late"
    rows = "sun,yes\nrain,no\nfog,no\n" * 3
    assert suggested(write, f"weather,late\n{rows}sun,?\n") == "late"
    assert suggested(write, f"weather,late\nsun,?\n{rows}") == "weather"


@pytest.mark.parametrize(
    ("usual", "rare", "is_slip"),
    [
        *(("Yes", each, True) for each in ("Yse", "Y", "Yess")),
        ("mild flu", "mild fly", True),
        *(("type 1", "type 2", False), ("grade A", "grade B", False), ("Yes", "Maybe", False)),
        *(("typical", "atypical", False), ("male", "female", False), ("AAR", "ALR", False)),
    ],
)
def test_a_rare_class_that_looks_mistyped_is_named(usual, rare, is_slip):
    frame = pd.DataFrame({"x": np.arange(21) % 4, "y": [usual, "other"] * 10 + [rare]})
    assert (f"“{rare}” (1 row) for “{usual}”" in said(nbcore.train(frame, "y"))) == is_slip
    assert "slip" not in said(nbcore.train(frame.assign(y=[usual, rare, "other"] * 7), "y"))
