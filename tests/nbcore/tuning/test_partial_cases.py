import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Recipe, SeparateTest
from nbcore.insight.explanation import explain_prediction
from nbcore.insight.judged import Classified
from nbcore.insight.reasons import strongest_reasons
from nbcore.wording.explanation import formula
from tests.nbcore.tuning.support import MIXED, TUNED, joint_names, leaning, switches
from tests.support import mixed_frame


def echoes(rows, seed):
    """Six answers that each echo one opinion, and a seventh that has nothing to do with it."""
    random, y = np.random.default_rng(seed), np.arange(rows) % 2
    opinion = y ^ (random.random(rows) < 0.15)
    answers = opinion[:, None] ^ (random.random((rows, 6)) < 0.08)
    frame = pd.DataFrame(np.where(answers, "for", "against")).add_prefix("q")
    return frame.assign(noise=random.choice(list("ab"), rows), y=y)


@pytest.fixture(scope="module")
def model():
    return nbcore.train(echoes(1000, 0), TUNED)


def test_one_known_column_gives_its_own_rate_whatever_tells_nothing(model):
    rate = echoes(1000, 0).query("q0 == 'for'").y.mean()
    found = nbcore.predict(model, pd.DataFrame({"q0": "for", "noise": [None, "a"], "q1": "new"}))
    assert found.posteriors[0, 1] == pytest.approx(rate, abs=0.005)
    assert found.posteriors[1, 1] == pytest.approx(rate, abs=0.02)
    cell, usual = explain_prediction(found, 0).evidence[0], model.columns["q0"].adjustment.weight
    assert cell.weight == 1 and usual < 0.5
    assert f"weight is 1.00 here, and not the {usual:.2f} of a full row" in formula(cell).remark


@pytest.mark.parametrize("count", [2, 3, 5])
def test_some_columns_do_as_well_as_a_model_of_just_those(model, count):
    names, test = [*(f"q{at}" for at in range(count)), "y"], echoes(4000, 1)
    own = nbcore.evaluate(echoes(1000, 0)[names], TUNED, SeparateTest(test[names]))
    posteriors = nbcore.predict(model, test[names]).posteriors
    assert -np.log(posteriors[test.index, test.y]).mean() < own.log_loss + 0.02


def test_a_row_is_judged_alike_in_any_company(model):
    new = echoes(30, 2).mask(np.random.default_rng(0).random((30, 8)) < 0.3)
    together = nbcore.predict(model, new).posteriors
    for row in range(0, 30, 5):
        alone = nbcore.predict(model, new.iloc[[row]].dropna(axis=1))
        np.testing.assert_allclose(alone.posteriors[0], together[row], rtol=1e-12)


def test_with_every_sort_of_term_explanations_and_reasons_add_up_and_models_reload(tmp_path):
    def table(seed):
        parts = leaning(400, seed), switches(400, seed + 1), mixed_frame(seed, 400, 2)[["text"]]
        frame = pd.concat([parts[0], parts[1].drop(columns="y"), parts[2]], axis=1)
        return frame.assign(level=frame.level * np.where(frame.y == parts[1].y, 1, -1))

    model = nbcore.train(table(0), Recipe("y", kinds={"text": MIXED.kinds["text"]}, tuned=True))
    assert joint_names(model) == ["measurements together", "side with level"]
    nbcore.save_model(model, tmp_path / "model.json")
    new = table(5)[:24].mask(np.random.default_rng(0).random((24, 8)) < np.arange(24)[:, None] / 24)
    found = nbcore.predict(nbcore.load_model(tmp_path / "model.json"), new)
    np.testing.assert_allclose(found.posteriors, nbcore.predict(model, new).posteriors, rtol=1e-12)
    reasons = strongest_reasons(Classified(found), np.arange(24), None, 3)
    for row in range(24):
        why = explain_prediction(found, row)
        joints = np.log(model.priors) + sum(each.logs for each in why.evidence)
        np.testing.assert_allclose(
            np.exp(joints - np.logaddexp.reduce(joints)), found.posteriors[row]
        )
        shifts = [move.shift for move in why.moves if move.shift > 0.01][:3]
        np.testing.assert_allclose(reasons.shifts[: len(shifts), row], shifts)


def test_the_contract_alone_gives_the_rate_in_the_file(shared):
    path = shared / "real" / "WA_Fn-UseC_-Telco-Customer-Churn.csv"
    model = nbcore.train(path, Recipe("Churn", tuned=True))
    found = nbcore.predict(model, pd.DataFrame({"Contract": "Two year", "gender": [None, "Male"]}))
    assert found.posteriors[:, 1] == pytest.approx([48 / 1695] * 2, abs=0.005)
