import numpy as np
import pytest
from scipy import optimize

import nbcore
from nbcore import SeparateTest
from nbcore.evaluation.evaluate import other_mode
from nbcore.model.dataset import prepare
from nbcore.reading.reader import as_table
from nbcore.tuning.bases import basis_for
from nbcore.tuning.design_matrix import ShapedColumns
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


def test_the_gradient_is_that_of_the_loss():
    dataset = prepare(as_table(mixed_frame(2)), MIXED)
    learners = [dataset.learners[name] for name in ("bell", "label", "text")]
    chosen = ShapedColumns(learners, [basis_for(each, 9) for each in learners])
    problem = Problem(chosen.left_out(dataset.rows, lambda: None))

    def loss(flat):
        return problem.loss(Solution(flat[:3], flat[3:].reshape(-1, 3)), 2.0)

    flat = np.random.default_rng(0).random(3 + 3 * chosen.patterns.shape[1])
    numerical = optimize.approx_fprime(flat, lambda at: loss(at)[0])
    np.testing.assert_allclose(loss(flat)[1], numerical, atol=1e-3)
