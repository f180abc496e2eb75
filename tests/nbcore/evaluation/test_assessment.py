import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, Recipe, SeparateTest
from nbcore.evaluation.metrics import wilson_interval
from nbcore.model.rule import Rule
from nbcore.wording.results import overall_figures
from nbcore.wording.verdict import context
from tests.benchmarks import verdicts
from tests.nbcore.evaluation.support import IRIS
from tests.nbcore.model.support import close, frame_of
from tests.support import said


def bells(rows, gap, width=3):
    random = np.random.default_rng([rows, int(np.sum(gap) < 0)])
    truth = np.arange(rows) % 2
    return frame_of(random.normal(gap * truth[:, None], 1, (rows, width)), truth)


@pytest.mark.parametrize("scheme", verdicts.SCHEMES)
def test_noise_is_seldom_taken_for_skill(scheme):
    """The benchmark's simulation in short, with room for the luck of so few tables.

    Half of the schemes get tables with copies. The benchmark gives each of them both sorts.
    """
    copies = list(verdicts.SCHEMES).index(scheme) % 2 == 0
    shares = verdicts.shares(scheme, 100, copies, 16, widths=(1, 2, 1, 3))
    better, ranked, apart, covered, auc = shares.values()
    assert max(better, ranked, apart) <= 3 / 16 and covered >= 13 / 16 and abs(auc - 0.5) < 0.2


def test_real_skill_is_seen():
    assert verdicts.power(20) >= 0.9


def test_a_large_table_is_not_wasted():
    for gap, least, most in ((1, 1, 1.1), (0, 1.3, 1.6)):
        result = nbcore.evaluate(bells(20_000, gap), "y", KFold())
        plain = np.ptp(wilson_interval(result.accuracy, 20_000))
        assert least < np.ptp(result.interval) / plain < most


def test_a_few_rows_that_are_all_right_get_the_exact_interval():
    close(wilson_interval(1, 4), stats.binomtest(4, 4).proportion_ci())


def test_the_auc_is_the_mean_over_the_splits():
    frame = bells(90, 0.6).assign(fold=np.arange(90) % 5)
    result = nbcore.evaluate(frame, "y", FoldsFrom("fold"))
    tested = pd.DataFrame({"y": frame.y[result.rows].to_numpy(), "p": result.posteriors[:, 1]})
    areas = [metrics.roc_auc_score(x.y, x.p) for _, x in tested.groupby(result.held_out.splits)]
    close([result.auc("0"), result.auc("1"), result.mean_auc], [np.mean(areas)] * 3)
    curve = result.roc(1)
    close(np.trapezoid(curve.true_rate, curve.false_rate), np.mean(areas), 2e-3)


@pytest.mark.parametrize(("copies", "saturated"), [(40, 1), (400, 0)])
def test_the_auc_ranks_by_log_odds_where_posteriors_saturate(copies, saturated):
    truth = np.arange(200) % 2
    matrix = np.random.default_rng(0).normal(1.5 * truth)[:, None] + np.random.default_rng(
        1
    ).normal(0, 0.01, (200, copies))
    frame = frame_of(matrix, truth)
    result = nbcore.evaluate(frame[:100], "y", SeparateTest(frame[100:]))
    peer = GaussianNB(var_smoothing=0).fit(matrix[:100], truth[:100])
    odds = np.diff(peer.predict_joint_log_proba(matrix[100:]))[:, 0]
    assert np.mean(result.posteriors == saturated) > 0.1
    close(result.mean_auc, metrics.roc_auc_score(truth[100:], odds))


def test_leave_one_out_keeps_its_accuracy_but_not_its_tilt():
    frame = pd.DataFrame({"f": [*"aabb"] * 10, "y": [*"pq"] * 20})
    result = nbcore.evaluate(frame, "y", LeaveOneOut())
    assert result.accuracy == 0 and result.interval[0] < 0.5 < result.interval[1]
    assert (result.verdict.accuracy, result.verdict.ranking) == ("unclear", "unclear")
    assert "come from repeated stratified folds" in context(result)


def test_a_model_that_ranks_well_is_never_called_worse_than_guessing():
    truth = (np.arange(4000) % 10 == 0).astype(int)
    frame = frame_of(np.repeat(np.random.default_rng(0).normal(truth)[:, None], 6, axis=1), truth)
    result = nbcore.evaluate(frame, "y", KFold())
    assert (result.verdict.accuracy, result.verdict.ranking) == ("worse", "better")
    assert "right less often than that. But it ranks the rows better" in context(result)
    assert "guessing" not in context(result)


def test_a_test_file_can_show_a_reversed_ranking():
    frame = bells(200, 1)
    result = nbcore.evaluate(frame, "y", SeparateTest(bells(200, -1)))
    assert (result.verdict.accuracy, result.verdict.ranking) == ("worse", "worse")


def test_a_class_that_is_never_predicted_or_never_tested_is_named():
    unpredicted = nbcore.evaluate(bells(100, 0), Recipe("y", priors={"0": 0.999, "1": 0.001}))
    assert "It never predicts “1”: its recall is 0." in context(unpredicted)
    untested = nbcore.evaluate(IRIS[::2], "y", SeparateTest(IRIS[1:100:2]))
    assert "No row of “2” was tested" in context(untested)
    assert (overall_figures(untested)["Balanced accuracy"], untested.balanced_accuracy > 0) == (
        "–",
        1,
    )


def test_a_threshold_says_where_it_may_have_come_from():
    result = nbcore.evaluate(bells(100, 1), Recipe("y", threshold=0.3), KFold())
    assert "If the threshold of 30.0% was chosen on these test rows" in context(result)
    slid = nbcore.evaluate(result.dataset.table, "y", KFold()).decided(Rule("threshold", "1", 0.3))
    assert "The threshold of 30.0% was chosen on the test rows" in context(slid)
    assert slid.interval == result.interval


@pytest.mark.parametrize(
    ("gaps", "is_named"), [([1.5, 0.3, 0.3, 0], True), ([1, 1, 0.8, 0], False)]
)
def test_a_column_that_carries_the_model_is_pointed_out(gaps, is_named):
    result = nbcore.evaluate(bells(600, np.array(gaps), 4), "y", Holdout())
    assert ("“x0” carries most of the model by itself" in said(result)) == is_named


def test_the_bank_file(shared):
    result = nbcore.evaluate(shared / "real" / "bank.csv", "y")
    assert result.verdict.ranking == "better" and "guessing" not in context(result)
    assert "“duration” carries most" in said(result) and "known in time" in said(result)
