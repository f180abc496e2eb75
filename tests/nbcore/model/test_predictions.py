import numpy as np
import pandas as pd
import pytest

import nbcore


def test_predictions_line_up_with_a_filtered_frame(model):
    new = pd.DataFrame({"size": [6.0, 1.5]}, index=[7, 0])
    assert nbcore.predict(model, new).to_frame().predicted.to_dict() == {7: "cat", 0: "bird"}


@pytest.mark.parametrize(
    "classes",
    [[0, 1], [True, False], [0.5, 2.0], [1.0, 2.0], ["0", "1"], ["a", "b"], pd.Categorical([7, 9])],
    ids=repr,
)
def test_a_frame_of_predictions_has_the_targets_own_type(classes, tmp_path):
    frame = pd.DataFrame({"x": [*"uv"], "y": classes}).iloc[[0, 1] * 3]
    nbcore.save_model(nbcore.train(frame, "y"), tmp_path / "model.json")
    found = nbcore.predict(nbcore.load_model(tmp_path / "model.json"), frame).to_frame()
    assert list(map(repr, found["predicted"])) == list(map(repr, frame["y"]))
    assert (found["predicted"] == frame["y"]).all()


@pytest.mark.parametrize(
    ("cells", "expected"), [("3 10", [3, 10]), ("TRUE FALSE", [True, False]), ("01 1", ["01", "1"])]
)
def test_a_files_classes_have_the_type_that_loses_nothing(write, cells, expected):
    path = write("x,y\n" + "u,{}\nv,{}\n".format(*cells.split()) * 3)
    found = nbcore.predict(nbcore.train(path, "y"), path).to_frame()["predicted"]
    assert list(map(repr, found[:2])) == list(map(repr, expected))


@pytest.mark.parametrize("cell", [["a", "b"], ("a",), {"a": 1}, np.zeros(2)], ids=repr)
def test_a_column_of_lists_is_refused_by_name(cell):
    frame = pd.DataFrame({"tags": [None, cell, cell], "y": [*"aba"]})
    with pytest.raises(nbcore.Refusal, match="column “tags” holds a .* in row 2"):
        nbcore.train(frame, "y")
