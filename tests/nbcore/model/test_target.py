import numpy as np
import pandas as pd

import nbcore
from nbcore import Recipe
from nbcore.model.kinds import suggest_kinds
from nbcore.model.target import suggest_target
from nbresources import SAMPLES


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
