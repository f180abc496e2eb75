import pandas as pd

import nbcore


def test_predictions_line_up_with_a_filtered_frame(model):
    new = pd.DataFrame({"size": [6.0, 1.5]}, index=[7, 0])
    assert nbcore.predict(model, new).to_frame().predicted.to_dict() == {7: "cat", 0: "bird"}
