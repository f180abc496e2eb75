import pandas as pd
import pytest
from scipy import stats
from sklearn import calibration, metrics

import nbcore
from nbcore import Holdout, KFold
from tests.nbcore.evaluation.support import IRIS, TRUTH
from tests.nbcore.model.support import close

BLURRED = IRIS[["x0", "x1", "y"]].iloc[:135]


def test_measures():
    result = nbcore.evaluate(BLURRED, "y", KFold(5))
    truth, chosen = TRUTH[result.rows], result.posteriors.argmax(axis=1)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, chosen, average=None)
    close(result.confusion, metrics.confusion_matrix(truth, chosen))
    close([result.precision, result.recall, result.f1], [precision, recall, f1])
    close(result.accuracy, metrics.accuracy_score(truth, chosen))
    close(result.balanced_accuracy, metrics.balanced_accuracy_score(truth, chosen))
    close(result.log_loss, metrics.log_loss(truth, result.posteriors))
    close(result.baseline, 50 / 135)
    by_fold = pd.Series(truth == chosen).groupby(result.held_out.splits).mean()
    close([*result.spread.accuracies, result.spread.deviation], [*by_fold, by_fold.std()])


def test_one_split_has_wilsons_interval():
    result = nbcore.evaluate(BLURRED, "y")
    close(result.interval, stats.binomtest(result.matrix.right, 27).proportion_ci(method="wilson"))


@pytest.mark.parametrize("positive", [0, 1, 2])
def test_curves_with_tied_scores(positive):
    result = nbcore.evaluate(BLURRED.round(), "y", Holdout(0.5))
    is_positive, scores = TRUTH[result.rows] == positive, result.posteriors[:, positive]
    false_rate, true_rate, _ = metrics.roc_curve(is_positive, scores, drop_intermediate=False)
    roc, bins = result.roc(positive), result.calibration(positive)
    close([roc.false_rate, roc.true_rate], [false_rate, true_rate])
    close(result.auc(str(positive)), metrics.roc_auc_score(is_positive, scores))
    close(
        [bins.observed, bins.predicted],
        calibration.calibration_curve(is_positive, scores, n_bins=10, strategy="uniform"),
    )


def test_repeats_do_not_shrink_the_interval_past_what_the_rows_allow():
    result = nbcore.evaluate(BLURRED, "y", Holdout(0.2, repeats=200))
    assert (result.rows_tested, len(result.spread.accuracies)) == (27 * 200, 200)
    assert result.interval[1] - result.interval[0] > 0.12
