import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nbcore
from nbcore import SeparateTest
from nbcore.evaluation.evaluate import other_mode
from nbcore.likelihoods.together.measurements import Bells
from tests.nbcore.tuning.support import TUNED, joint_names, leaning

BELL = "measurements together"


@pytest.fixture(scope="module")
def result():
    return nbcore.evaluate(leaning(400), TUNED, SeparateTest(leaning(1000, 1)))


@pytest.mark.parametrize(("rows", "blank"), [(5, 0), (30, 0.4), (900, 0.1)])
def test_the_bell_is_students_t_on_the_cells_that_are_present(rows, blank):
    random = np.random.default_rng(rows)
    roots, means = random.normal(size=(2, 5, 5)), random.normal(size=(2, 5))
    bells = Bells(means, roots @ roots.mT + np.eye(5))
    z = np.where(random.random((rows, 5)) < blank, np.nan, random.normal(size=(rows, 5)))
    for row, found in zip(z[:40], bells.log_densities(z).T, strict=False):
        at = np.flatnonzero(~np.isnan(row))
        expected = [
            stats.multivariate_t(mean[at], shape[np.ix_(at, at)], 8).logpdf(row[at])
            for mean, shape in zip(means, bells.covariances, strict=True)
            if len(at) > 1
        ]
        np.testing.assert_allclose(found, expected or [0, 0], rtol=1e-10)


def test_it_finds_the_correlations_and_logs_what_is_skewed(result):
    bell = result.model.by_name[BELL].likelihood
    assert np.isnan(bell.ruler.shifts).tolist() == [True, True, False]
    name, correlations = next(iter(bell.parameters().items()))
    assert name == "a and b" and correlations == pytest.approx([-0.9, 0.9], abs=0.12)
    assert result.accuracy > 0.85 > 0.7 > other_mode(result).accuracy


def test_a_ring_holds_the_share_of_the_bell_that_it_claims(result):
    rings, bell = result.plot(BELL), result.model.by_name[BELL].likelihood
    shape, centre = bell.bells.covariances[0, :2, :2], bell.bells.means[0, :2]
    offsets = (
        bell.ruler(np.column_stack([*rings.outlines[0], rings.outlines[0, 0]]))[:, :2] - centre
    )
    squares = np.sum(offsets @ np.linalg.inv(shape) * offsets, axis=1)
    np.testing.assert_allclose(stats.f(2, 8).cdf(squares / 2), rings.share)
    assert result.model.by_name[BELL].plot(mark=np.array([1, np.nan, 1])).names == ("a", "skewed")


def test_wild_and_absent_cells_do_no_harm(result):
    new = pd.DataFrame({"a": [1, 1e9, 1e130], "b": 1, "skewed": [-5, None, None]})
    found = nbcore.predict(result.model, new).posteriors
    assert np.isfinite(found).all() and found[1] == pytest.approx(found[2])
    assert nbcore.predict(result.model, new[["a", "b"]]).posteriors[0, 1] > 0.9
    slipped = leaning(400)
    slipped.loc[0, "a"] = -1e9
    recipe = nbcore.Recipe("y", tuned=True, as_is=["a"])
    assert nbcore.evaluate(slipped, recipe, SeparateTest(leaning(1000, 1))).accuracy > 0.84


def test_a_small_class_keeps_its_rows_to_itself():
    """The covariance of two rows would tell both."""
    frame = leaning(300)
    frame.loc[:13, "y"] = [2, 2] + [3] * 12
    frame.loc[4:13, ["a", "b", "skewed"]] = np.nan
    frame["tag"] = np.arange(300) % 3 == 0
    model = nbcore.train(frame, TUNED)
    assert BELL in joint_names(model)
    covariances = model.by_name[BELL].likelihood.bells.covariances
    np.testing.assert_allclose(covariances[2], covariances[3])
