import pandas as pd
import pytest

import nbcore
from nbcore import Recipe
from nbcore.wording.explanation import formula, reasons
from tests.nbcore.insight.support import explained


def test_the_working_of_each_kind():
    frame = pd.DataFrame(
        {"x": [0.1, 0.3, 1, 3], "k": [1, 3, 4, 6], "c": list("uuuv"), "y": list("aabb")}
    )
    model = nbcore.train(frame, Recipe("y", kinds={"k": "poisson"}))
    bell, count, label = map(formula, explained(model, x="0,2", k="2", c="U").evidence)
    assert bell.worked[0] == "exp(−(0.2 − 0.2)² / (2 × 0.01)) / √(2π × 0.01) = 3.989"
    assert "density" in bell.remark
    assert count.worked[0] == "2^2 × exp(−2) / 2! = 0.2707"
    assert label.worked == [
        "(2 + 1) / (2 + 1 × 2) = 3/4 = 0.75",
        "(1 + 1) / (2 + 1 × 2) = 2/4 = 0.5",
    ]
    assert "density" not in formula(explained(model, x="2").evidence[0]).remark
    silences = [term.silence for term in explained(model, c="new").evidence]
    assert silences == ["it is missing", "it is missing", "training never saw this value"]
    said = reasons(explained(model, x="0.2", k="9"))
    assert "for: k = 9" in said
    assert "against: x = 0.2" in said
    assert "“c” says nothing" in said
    with pytest.raises(nbcore.Refusal, match="“x” takes a number"):
        explained(model, x="tall")
