import numpy as np
import pytest
from scipy import special

import nbcore
from nbcore import Holdout, KFold, LeaveOneOut, Recipe
from nbcore.insight.explanation import explain_tested
from nbcore.insight.waterfall import Waterfall
from tests.nbcore.insight.support import explained
from tests.support import MIXED_KINDS, mixed_frame, sample


@pytest.mark.parametrize("testing", [Holdout(0.4), KFold(3), LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_the_terms_add_up_for_every_kind(seed, testing):
    result = nbcore.evaluate(mixed_frame(seed, 24), Recipe("y", kinds=MIXED_KINDS), testing)
    for entry in range(result.rows_tested):
        explanation = explain_tested(result, entry)
        with np.errstate(divide="ignore"):
            joints = np.log(explanation.model.priors) + sum(t.logs for t in explanation.evidence)
        np.testing.assert_allclose(special.softmax(joints), result.posteriors[entry], atol=1e-7)
        np.testing.assert_allclose(
            explanation.table.posteriors, result.posteriors[entry], atol=1e-7
        )
        assert explanation.winner == result.chosen[entry]
        odds = joints[explanation.winner] - joints[explanation.runner_up]
        assert Waterfall(explanation, 4).posterior == pytest.approx(odds, rel=1e-9, abs=1e-7)


def test_word_order_changes_nothing():
    model = nbcore.train(sample("messages"), "label")
    first, second = (
        explained(model, message=m) for m in ("Win lunch, zebra prize", "prize zebra lunch win")
    )
    assert first.table.posteriors == second.table.posteriors
    shifts = {word.word: np.sign(first.shift(word)) for word in first.evidence[0].words}
    assert model.classes[first.winner] == "spam"
    assert shifts == {"win": 1, "lunch": -1, "zebra": 0, "prize": 1}
