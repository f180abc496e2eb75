"""Splits and measures against scikit-learn's; the one-pass tests against refitting."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import calibration, datasets, metrics, model_selection
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, Recipe, Refusal, SeparateTest
from nbcore.evaluation import wording
from nbcore.evaluation.comparison import Outcome, compare, verdict
from nbcore.evaluation.evaluate import run_test
from nbcore.formatting import from_log
from nbcore.insight.columns import baseline_note
from nbcore.model.priors import as_typed
from nbcore.tables.reader import as_table
from tests.support import MIXED_KINDS, mixed_frame, said, sample

MATRIX, TRUTH = datasets.load_iris(return_X_y=True)
IRIS = pd.DataFrame(MATRIX).add_prefix("x").assign(y=TRUTH)
BLURRED = IRIS[["x0", "x1", "y"]].iloc[:135]


def close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


def test_the_textbook_split_of_iris_gives_35_of_38():
    result = nbcore.evaluate(sample("iris"), "species", Holdout(0.25, seed=6, stratified=False))
    training, test = model_selection.train_test_split(
        np.arange(150), test_size=0.25, random_state=6
    )
    peer = GaussianNB(var_smoothing=0).fit(MATRIX[training], TRUTH[training])
    assert result.rows.tolist() == sorted(test)
    close(result.posteriors, peer.predict_proba(MATRIX[result.rows]))
    assert wording.headline(result) == "Right on 35 of 38 test rows: 92.1%."


@pytest.mark.parametrize(
    ("testing", "peer"),
    [
        (
            KFold(7, seed=3, stratified=False),
            model_selection.KFold(7, shuffle=True, random_state=3),
        ),
        (LeaveOneOut(), model_selection.LeaveOneOut()),
        (KFold(150), model_selection.LeaveOneOut()),
        (FoldsFrom("fold"), model_selection.PredefinedSplit(np.arange(150) % 4)),
    ],
)
def test_cross_validation(testing, peer):
    frame = IRIS.assign(fold=np.arange(150) % 4) if isinstance(testing, FoldsFrom) else IRIS
    result = nbcore.evaluate(frame, "y", testing)
    model = GaussianNB(var_smoothing=0)
    expected = model_selection.cross_val_predict(
        model, MATRIX, TRUTH, cv=peer, method="predict_proba"
    )
    close(result.posteriors, expected[result.rows])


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
    wilson = stats.binomtest(int((truth == chosen).sum()), 135).proportion_ci(method="wilson")
    close(result.interval, [wilson.low, wilson.high])
    by_fold = pd.Series(truth == chosen).groupby(result.tested.splits).mean()
    close([*result.spread.accuracies, result.spread.deviation], [*by_fold, by_fold.std()])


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


@pytest.mark.parametrize("testing", [Holdout(0.3, repeats=2), KFold(4), LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_one_pass_equals_refitting_from_scratch(seed, testing):
    frame = mixed_frame(seed, rows=24)
    recipe = Recipe(
        "y",
        kinds=MIXED_KINDS,
        smoothing=[1, 0, 0.5, 1][seed],
        priors=["counted", "equal"][seed // 2],
    )
    result = nbcore.evaluate(frame, recipe, testing)
    for split in np.unique(result.tested.splits):
        entries = result.tested.splits == split
        held_out = result.rows[entries]
        model = nbcore.train(frame.drop(index=held_out), recipe)
        close(
            result.posteriors[entries], nbcore.predict(model, frame.iloc[held_out]).posteriors, 1e-7
        )


@pytest.mark.parametrize("seed", range(5))
def test_stratified_splits_keep_each_classes_share(seed):
    frame = pd.DataFrame({"x": np.arange(100) % 9 / 2, "y": ["a"] * 70 + ["b"] * 29 + ["c"]})
    assert nbcore.evaluate(frame, "y", Holdout(0.2, seed=seed)).matrix.support.tolist() == [
        14,
        6,
        0,
    ]
    result = nbcore.evaluate(frame, "y", KFold(5, seed=seed))
    counts = pd.crosstab(result.tested.splits, result.tested.truth)
    assert sorted(result.rows) == list(range(100))
    assert (counts.max() - counts.min()).max() <= 1
    assert "“c” has fewer than 5 rows" in said(result)


def test_repeats_do_not_shrink_the_interval_past_what_the_rows_allow():
    result = nbcore.evaluate(BLURRED, "y", Holdout(0.2, repeats=200))
    assert (result.rows_tested, len(result.spread.accuracies)) == (27 * 200, 200)
    assert result.interval[1] - result.interval[0] > 0.12


def test_shuffled_labels_do_not_beat_guessing():
    frame = IRIS.assign(y=np.random.default_rng(0).permutation(TRUTH))
    assert "does not show that the model beats" in wording.context(
        nbcore.evaluate(frame, "y", KFold())
    )


def test_a_separate_test_table():
    training, test = IRIS.iloc[::2], IRIS.iloc[1::2]
    result = nbcore.evaluate(training, "y", SeparateTest(test[["y", "x3", "x2", "x1", "x0"]]))
    peer = GaussianNB(var_smoothing=0).fit(MATRIX[::2], TRUTH[::2])
    close(result.posteriors, peer.predict_proba(MATRIX[1::2]))


def test_a_class_that_only_the_test_table_has_counts_as_wrong():
    result = nbcore.evaluate(IRIS.iloc[:100], "y", SeparateTest(IRIS))
    assert (result.classes, result.matrix.right, result.rows_tested) == (("0", "1", "2"), 100, 150)
    assert "count as wrong" in said(result)


def test_test_labels_that_are_spelled_differently():
    test = IRIS.assign(y=[f"{each}." for each in TRUTH])
    with pytest.raises(Refusal, match="spells its classes differently"):
        nbcore.evaluate(IRIS, "y", SeparateTest(test))
    assert nbcore.evaluate(IRIS, "y", SeparateTest(test, match_labels=True)).accuracy == 0.96


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: KFold(151), r"more folds \(151\) than rows"),
        (lambda: KFold(1), "At least 2 folds"),
        (lambda: Holdout(1.5), "between 0 and 1"),
        (lambda: Holdout(0.999), "leaves none"),
        (lambda: Holdout(seed=-1), "seed"),
        (lambda: Holdout(repeats=0), "Repeats"),
        (lambda: FoldsFrom("y"), "both the target and"),
        (lambda: SeparateTest(IRIS.drop(columns="y")), "no column “y”"),
        (lambda: SeparateTest(IRIS.assign(y="other")), "holds “other”"),
    ],
)
def test_refusals(make, words):
    with pytest.raises(Refusal, match=words):
        nbcore.evaluate(IRIS, "y", make())


def test_progress_only_rises_and_can_cancel():
    seen = []
    run_test(as_table(IRIS), Recipe("y"), KFold(), seen.append)
    assert seen == sorted(seen)
    assert 0 <= seen[0] < 0.3 < 0.9 < seen[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        run_test(as_table(IRIS), Recipe("y"), KFold(), lambda _: 1 / 0)


def outcome(testing, *ignored):
    recipe = Recipe("y", kinds=dict.fromkeys(ignored, "ignore"))
    return Outcome.of(nbcore.evaluate(IRIS, recipe, testing))


def test_comparing_runs_on_the_same_rows_is_mcnemars_test():
    full, poor = outcome(KFold()), outcome(KFold(), "x2", "x3")
    found = compare(poor, full)
    only_full, only_poor = (full.right > poor.right).sum(), (full.right < poor.right).sum()
    close(found.gap, (only_full - only_poor) / 150)
    close(found.noise, (stats.norm.ppf(0.975) * np.sqrt(only_full + only_poor) + 1) / 150)
    assert "B really is right more often" in verdict(poor, full, ("A", "B"))
    assert "could be luck" in verdict(full, outcome(KFold(), "x1"), ("A", "B"))


def test_two_seeds_differ_only_by_luck():
    sentence = verdict(outcome(Holdout(seed=0)), outcome(Holdout(seed=1)), ("A", "B"))
    assert "on different test rows" in sentence
    assert "could be luck" in sentence


def test_runs_on_different_targets_are_not_compared():
    frame = IRIS.assign(y=TRUTH == 0, z=TRUTH == 1)
    first, second = (Outcome.of(nbcore.evaluate(frame, target)) for target in "yz")
    assert "do not compare" in verdict(first, second, ("A", "B"))


@pytest.mark.parametrize(("seed", "testing"), [(0, Holdout(0.1, repeats=2)), (1, KFold(3))])
def test_the_sums_of_a_long_table_equal_the_plain_formula(seed, testing):
    """Long and wide enough for several blocks. The truth is pandas' moments and scipy's density."""
    random, rows = np.random.default_rng(seed), 40_000
    truth = random.integers(3, size=rows)
    frame = pd.DataFrame(random.normal(truth[:, None] / 9, 1, (rows, 22))).add_prefix("x")
    frame["far"] = 1e6 + random.normal(truth, 2)
    frame["apart"] = random.normal(1e4 * (truth == 0) + truth, 1)
    frame["wild"] = np.append(999_999_999, random.normal(truth, 1)[1:])
    frame["flat_but_once"] = np.append(0.7, np.full(rows - 1, 0.1))
    frame = frame.mask(random.random(frame.shape) < 0.05 * seed)
    recipe = Recipe("y", kinds=dict.fromkeys(frame, "gaussian"))
    result = nbcore.evaluate(frame.assign(y=truth), recipe, testing)
    models = result.model, nbcore.train(frame.assign(y=truth), recipe)
    close(*(nbcore.predict(each, frame.head(200)).posteriors for each in models), 1e-8)
    for split in np.unique(result.tested.splits):
        entries = np.flatnonzero(result.tested.splits == split)
        training, kept = (
            frame.drop(index=result.rows[entries]),
            np.delete(truth, result.rows[entries]),
        )
        training = training.loc[:, training.nunique() > 1]
        entries = entries[::37]
        cells, by_class = frame.loc[result.rows[entries], training.columns], training.groupby(kept)
        variances = np.maximum(by_class.var(ddof=0), 1e-9 * training.var(ddof=0).to_numpy())
        joints = np.log(np.bincount(kept)) + np.column_stack(
            [
                np.nansum(stats.norm.logpdf(cells, mean, np.sqrt(variance)), axis=1)
                for mean, variance in zip(
                    by_class.mean().to_numpy(), variances.to_numpy(), strict=True
                )
            ]
        )
        close(result.posteriors[entries], special.softmax(joints, axis=1), 1e-8)


def test_a_later_change_to_the_frame_does_not_reach_the_result():
    frame = IRIS.copy()
    result = nbcore.evaluate(frame, "y")
    frame.loc[0, "x0"] = 99.0
    assert result.dataset.column("x0").numbers().values[0] == MATRIX[0, 0]


def test_a_tie_among_the_test_rows_is_named():
    # Each fold's other rows are half “a” and half “b”, and only the last four cells tell.
    frame = pd.DataFrame({"x": [*"ssssuvuv"], "y": [*"abababab"], "fold": [1, 1, 2, 2, 1, 1, 2, 2]})
    result = nbcore.evaluate(frame, "y", FoldsFrom("fold"))
    assert "classes tie in 4 rows (1, 2, 3 and 4)" in said(result)


def test_a_useless_column_alone_scores_its_baseline():
    frame = pd.DataFrame({"x": np.arange(12_000) % 2, "y": np.arange(12_000) // 2 % 4 == 0})
    result = nbcore.evaluate(frame, "y")
    assert result.strengths["x"].accuracy == result.strengths["x"].baseline
    assert "5,000 rows, picked at random" in baseline_note(result)


@pytest.mark.parametrize("counts", [(139, 261), (1, 1, 1), (1, 999_999), (0, 3, 4), (7,) * 500])
def test_priors_that_are_filled_in_add_up(counts):
    shares = [Fraction(text) for text in as_typed(list(map(Fraction, counts)), 3)]
    assert sum(shares) == 1
    assert shares == pytest.approx([count / sum(counts) for count in counts], rel=0.01, abs=0)


@pytest.mark.parametrize(
    ("value", "text"),
    [(2.219e-17, "2.219×10⁻¹⁷"), (9.99999e-9, "1×10⁻⁸"), (2905719, "2.906×10⁶"), (5174, "5,174")],
)
def test_factors_are_spelled_as_in_the_calculator(value, text):
    assert from_log(np.log(value)) == text
