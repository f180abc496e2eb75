import numpy as np
import pytest
from scipy import optimize
from sklearn.linear_model import LogisticRegression

import nbcore
from nbcore import SeparateTest
from nbcore.evaluation.evaluate import other_mode
from nbcore.model.dataset import prepare
from nbcore.reading.reader import as_table
from nbcore.tuning import descent
from nbcore.tuning.bases import basis_for
from nbcore.tuning.design_matrix import DesignMatrix
from nbcore.tuning.loss import Loss, centred
from nbcore.tuning.mixing import best_mix
from nbcore.tuning.weights import Problem, Solution
from tests.nbcore.tuning.support import MIXED, TUNED, bells
from tests.support import mixed_frame


def test_copies_of_a_column_stop_counting_again():
    def with_copies(frame):
        return frame.assign(**{f"copy{n}": frame.x0 for n in range(4)})

    training, test = bells(1000, 0), bells(2000, 1)
    plain = nbcore.evaluate(training, TUNED, SeparateTest(test))
    copied = nbcore.evaluate(with_copies(training), TUNED, SeparateTest(with_copies(test)))
    weights = {name: each.adjustment.weight for name, each in copied.model.columns.items()}
    assert weights["x0"] == pytest.approx(weights["copy0"])
    assert weights["x0"] < plain.model.columns["x0"].adjustment.weight / 3
    assert copied.log_loss == pytest.approx(plain.log_loss, abs=0.01)
    assert other_mode(copied).log_loss > plain.log_loss + 0.2


@pytest.fixture
def dataset():
    return prepare(as_table(mixed_frame(2, rows=200)), MIXED)


def test_the_gradient_is_that_of_the_loss(dataset):
    """Of two fits at once, with dense patterns and sparse ones."""
    learners, rows = [dataset.learners[name] for name in ("bell", "label", "text")], dataset.rows
    scores = centred(np.array([each.score_left_out() for each in learners]))
    matrix = DesignMatrix.of(learners, scores, [basis_for(x, 99) for x in learners], rows, str)
    assert len(matrix.blocks) == 2
    random = np.random.default_rng(0)
    problem = Problem(matrix, Loss(rows), random.random((2, 200)), np.ones((2, 3), bool))

    def loss(flat):
        return problem.loss(Solution(flat[:6].reshape(2, 3), flat[6:].reshape(2, 3, -1)), 2.0)

    flat = random.random(6 + 6 * matrix.pattern_count)
    numerical = optimize.approx_fprime(flat, lambda at: loss(at)[0], 1e-6)
    np.testing.assert_allclose(loss(flat)[1], numerical, atol=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_the_descent_keeps_to_its_floors_and_ends_where_scipys_does(seed, monkeypatch):
    monkeypatch.setattr(descent, "_SETTLED", 1e-7)
    random = np.random.default_rng(seed)
    matrix, wanted = random.normal(size=(40, 12)).astype("f4") / 6, random.normal(size=40)

    def objective(at):
        errors = matrix @ at - wanted
        return errors @ errors / 2, (errors @ matrix).astype("f4")

    expected = optimize.lsq_linear(matrix, wanted, (np.repeat([0, -np.inf], 6), np.inf)).x
    assert expected[:6].min() < 1e-6
    found = descent.minimum(objective, np.ones(12, "f4"), 6)
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_the_best_mix_of_two_classes_is_a_logistic_regression():
    rows = prepare(as_table(frame := bells(2000, 0)), TUNED).rows
    values = frame[["x0", "x1"]].to_numpy().T - 0.5
    parts = np.stack([0 * values, values], axis=1).astype("f4")
    found = best_mix(np.array([parts, parts * [[[30]], [[-1]]]], "f4"), Loss(rows), 0, 1)[0]
    both, first = (
        LogisticRegression(fit_intercept=False).fit(each.T, frame.y).coef_[0]
        for each in (values, 30 * values[:1])
    )
    np.testing.assert_allclose(found, [both, [*first, 0]], rtol=0.02)
