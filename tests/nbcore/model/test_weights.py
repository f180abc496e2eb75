"""Rows that count more or less than once, and rows that belong together."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, metrics, model_selection
from sklearn.naive_bayes import CategoricalNB, GaussianNB

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, Recipe, Refusal
from nbcore.evaluation.comparison import Outcome, compare
from nbcore.evaluation.metrics import wilson_interval
from nbcore.insight.explanation import explain_tested
from nbcore.model.hints import rank_columns
from nbcore.wording import results as wording
from tests.nbcore.model.support import close, frame_of
from tests.support import MIXED_KINDS, mixed_frame, said

MATRIX, TRUTH = datasets.load_iris(return_X_y=True)
MATRIX = MATRIX[:, :2]
IRIS = frame_of(MATRIX, TRUTH)
SHARES = np.random.default_rng(0).uniform(0.01, 3, 150)
WEIGHTED = Recipe("y", weights="w")
# Each combination once. The first column decides the class four times in five.
COUNTS = pd.DataFrame(
    [(a, b, y, (400 if a == y else 100) + 7 * b) for a in (0, 1) for b in range(3) for y in (0, 1)],
    columns=["a", "b", "y", "w"],
)


def repeated(frame):
    return frame.loc[frame.index.repeat(frame.w)].drop(columns="w").reset_index(drop=True)


@pytest.mark.parametrize("scale", [1, 1e-3])
def test_fractional_weights_are_scikit_learns_sample_weights(scale):
    model = nbcore.train(IRIS.assign(w=scale * SHARES), WEIGHTED)
    peer = GaussianNB(var_smoothing=0).fit(MATRIX, TRUTH, scale * SHARES)
    close(nbcore.predict(model, IRIS).posteriors, peer.predict_proba(MATRIX))
    codes = (MATRIX - MATRIX.min(axis=0)).astype(int)
    labels = frame_of(codes, TRUTH).assign(w=scale * SHARES)
    model = nbcore.train(
        labels, replace(WEIGHTED, kinds={"x0": "categorical", "x1": "categorical"})
    )
    peer = CategoricalNB().fit(codes, TRUTH, scale * SHARES)
    close(nbcore.predict(model, labels).posteriors, peer.predict_proba(codes))


def test_the_measures_are_weighted():
    result = nbcore.evaluate(IRIS.assign(w=SHARES), WEIGHTED, KFold(5))
    truth, chances, by = (
        TRUTH[result.rows],
        result.posteriors,
        {"sample_weight": SHARES[result.rows]},
    )
    assert sorted(result.rows) == list(range(150))
    close(result.confusion, metrics.confusion_matrix(truth, chances.argmax(axis=1), **by))
    close(result.log_loss, metrics.log_loss(truth, chances, **by))
    folds = (result.held_out.splits == at for at in range(5))
    weights = by["sample_weight"]
    areas = [
        metrics.roc_auc_score(truth[at] == 1, chances[at, 1], sample_weight=weights[at])
        for at in folds
    ]
    close(result.auc("1"), np.mean(areas))
    close(result.held_out.sample_size, SHARES.sum() ** 2 / (SHARES @ SHARES))
    assert f"of {SHARES.sum():.2f} test rows" in wording.headline(result)


@pytest.mark.parametrize(
    ("seed", "scheme"), [(0, KFold(4)), (1, KFold(4)), (2, LeaveOneOut())], ids=repr
)
def test_a_row_of_fractional_weight_is_held_out_whole(seed, scheme):
    frame, recipe = (
        mixed_frame(seed, 24).assign(w=SHARES[:24]),
        replace(WEIGHTED, kinds=MIXED_KINDS),
    )
    result = nbcore.evaluate(frame, recipe, scheme)
    for split in np.unique(result.held_out.splits):
        rows = result.rows[entries := result.held_out.splits == split]
        afresh = nbcore.predict(nbcore.train(frame.drop(index=rows), recipe), frame.iloc[rows])
        np.testing.assert_allclose(result.posteriors[entries], afresh.posteriors, atol=1e-7)


@pytest.mark.parametrize("scheme", [Holdout(0.3, repeats=3), KFold(4), LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("seed", [0, 1, 3])
def test_whole_weights_are_repeated_rows(seed, scheme):
    frame = mixed_frame(seed, 30).assign(w=np.random.default_rng(seed).integers(4, size=30))
    recipe = Recipe("y", kinds=MIXED_KINDS if seed else {}, tuned=seed == 3 and scheme == KFold(4))
    found = nbcore.evaluate(frame, replace(recipe, weights="w"), scheme)
    expected = nbcore.evaluate(repeated(frame), recipe, scheme)
    assert list(found.model.columns) == list(expected.model.columns)
    assert rank_columns(found.dataset).strengths == rank_columns(expected.dataset).strengths
    assert found.confusion.tolist() == expected.confusion.tolist()
    assert wording.headline(found) == wording.headline(expected)
    np.testing.assert_allclose(found.log_loss, expected.log_loss, atol=1e-6)
    close(found.interval, expected.interval)
    explained = explain_tested(found, 1).table.posteriors
    np.testing.assert_allclose(explained, found.posteriors[1], atol=1e-7)


@pytest.mark.parametrize("scale", [1, 1_000_000_007])
@pytest.mark.parametrize("scheme", [Holdout(), KFold(5), LeaveOneOut()], ids=repr)
def test_a_split_divides_a_count(scheme, scale):
    """Were whole rows held out, each would be tested on a table that lacks just its combination."""
    frame = COUNTS.assign(w=COUNTS.w * scale)
    result = nbcore.evaluate(frame, WEIGHTED, scheme)
    share = 0.2 if scheme == Holdout() else 1
    assert result.accuracy == pytest.approx(0.79, abs=0.05)
    assert result.rows_tested == pytest.approx(share * frame.w.sum(), rel=1e-3)
    assert result.model.rows_trained == frame.w.sum()
    assert len(result.rows) <= 5 * len(frame)


def test_kinds_and_classes_are_judged_on_the_repeated_rows():
    frame = pd.DataFrame({"town": [*"abcdefghij"], "y": [*"pqpqpqpqpz"], "w": [*range(9, -1, -1)]})
    model = nbcore.train(frame, WEIGHTED)
    assert (list(model.columns), model.classes) == (["town"], ("p", "q"))
    close(model.priors, [25 / 45, 20 / 45])


def test_runs_on_counts_are_compared_as_on_the_repeated_rows():
    def noise(frame, weights):
        recipes = (Recipe("y", weights=weights, kinds=each) for each in ({}, {"a": "ignore"}))
        return compare(
            *(Outcome.of(nbcore.evaluate(frame, each)) for each in recipes)
        ).accuracy.noise

    close(noise(COUNTS, "w"), noise(repeated(COUNTS), None), 1e-7)


def test_tuned_mode_heeds_fractional_weights_but_not_their_scale():
    random, y = np.random.default_rng(0), np.arange(400) % 2
    is_true = np.arange(400) < 150
    frame = pd.DataFrame({"x": random.normal(np.where(is_true, 3 * y, 3 - 3 * y)), "y": y})
    weights, recipe = np.where(is_true, 1.5, 0.001), replace(WEIGHTED, tuned=True)
    small, large = (
        nbcore.predict(nbcore.train(frame.assign(w=scale * weights), recipe), frame[is_true])
        for scale in (1 / 1024, 64)
    )
    close(small.posteriors, large.posteriors)
    assert np.mean(small.chosen == y[is_true]) > 0.85


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, 2, -1], "Row 3 has “-1” in “w”, which holds the weights"),
        ([1, None, 2], "Row 2 has no value in “w”"),
        (["1", "2", "many"], "Row 3 has “many”"),
        ([0, 0, 0], "add up to 0"),
        ([1e15, 1, 1], "at most 1e\\+15"),
    ],
)
def test_unsound_weights_are_refused(weights, words):
    with pytest.raises(Refusal, match=words):
        nbcore.train(IRIS.assign(w=weights * 50), WEIGHTED)


@pytest.mark.parametrize("job", ["weights", "groups"])
def test_the_target_has_no_other_job(job):
    with pytest.raises(Refusal, match=f"both the target and the column of {job}"):
        nbcore.train(IRIS, Recipe("y", **{job: "y"}))


GROUPS = np.arange(150) // 5
GROUPED = Recipe("y", groups="g")


@pytest.mark.parametrize("scheme", [Holdout(0.3, repeats=3), KFold(4), LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("weights", [None, "w"])
def test_a_group_stays_on_one_side_and_counts_once(scheme, weights):
    frame = IRIS.assign(g=GROUPS, w=2)
    result = nbcore.evaluate(frame, replace(GROUPED, weights=weights), scheme)
    sizes = pd.crosstab(GROUPS[result.rows], result.held_out.splits)
    assert set(sizes.to_numpy().ravel()) == {0, 5}
    assert list(result.model.columns) == ["x0", "x1"]
    assert result.held_out.sample_size == len(sizes)
    assert np.ptp(result.interval) > np.ptp(wilson_interval(result.accuracy, len(sizes))) - 0.02


def test_leaving_one_group_out_is_scikit_learns():
    result = nbcore.evaluate(IRIS.assign(g=GROUPS), GROUPED, LeaveOneOut())
    splits, peer = model_selection.LeaveOneGroupOut(), GaussianNB(var_smoothing=0)
    expected = model_selection.cross_val_predict(
        peer, MATRIX, TRUTH, groups=GROUPS, cv=splits, method="predict_proba"
    )
    close(result.posteriors, expected[result.rows])


def test_groups_stop_copies_from_passing_for_skill():
    random = np.random.default_rng(0)
    noise = frame_of(random.normal(size=(40, 30)), random.integers(2, size=40)).assign(w=5)
    copies = repeated(noise).assign(g=np.repeat([f"p{at % 40}" for at in range(40)], 5))
    ungrouped = Recipe("y", groups=False)
    assert nbcore.evaluate(copies.drop(columns="g"), ungrouped, KFold()).interval[0] > 0.7
    assert nbcore.evaluate(copies, GROUPED, KFold()).interval[0] < 0.5


def test_the_users_own_folds_stand_and_a_row_with_no_group_is_its_own():
    frame = IRIS.assign(g=np.where(GROUPS < 20, GROUPS, np.nan), fold=np.arange(150) % 3)
    result = nbcore.evaluate(frame, GROUPED, FoldsFrom("fold"))
    assert result.held_out.splits.tolist() == (result.rows % 3).tolist()
    close(result.held_out.sample_size, 150**2 / (20 * 5**2 + 50))
    with pytest.raises(Refusal, match=r"more folds \(80\) than groups with a class \(70\)"):
        nbcore.evaluate(frame, GROUPED, KFold(80))


def test_a_class_that_is_one_group_is_named():
    frame = IRIS.assign(g=np.minimum(GROUPS, 20))
    assert "All the rows of “2” were held out" in said(nbcore.evaluate(frame, GROUPED, KFold(5)))


def test_counts_are_counts_despite_rounding_errors():
    dusty = COUNTS.assign(w=COUNTS.w / 2201 * 2201 * (1 + 1e-15))
    assert (dusty.w % 1).any()
    found, expected = (nbcore.evaluate(each, WEIGHTED, KFold(5)) for each in (dusty, COUNTS))
    assert found.confusion.tolist() == expected.confusion.tolist()


def test_a_notice_says_how_the_weights_were_split():
    assert "taken for that many cases" in said(nbcore.evaluate(COUNTS, WEIGHTED))
    assert "takes each row whole" in said(nbcore.evaluate(IRIS.assign(w=SHARES), WEIGHTED))
    people = IRIS.assign(w=3, g=range(150))
    assert "weights" not in said(nbcore.evaluate(people, replace(WEIGHTED, groups="g")))
    apart = said(nbcore.evaluate(COUNTS, WEIGHTED, nbcore.SeparateTest(COUNTS.drop(columns="w"))))
    assert "no column “w”, so each row counts once" in apart and "split" not in apart


@pytest.mark.parametrize("scale", [1e-6, 1e-200])
def test_the_scale_of_small_weights_changes_no_measure(scale):
    found, expected = (nbcore.evaluate(IRIS.assign(w=s * SHARES), WEIGHTED) for s in (scale, 1))
    close(*([each.accuracy, each.auc("1"), *each.interval] for each in (found, expected)))
    assert f"of {found.rows_tested:.3g} test rows" in wording.headline(found)


def test_a_measurement_with_the_name_of_an_index_stays_evidence():
    x = np.linspace(0.1, 3, 30)
    frame = pd.DataFrame({"x0": x, "id": range(30), "w": x + 0.5, "y": x > 1})
    assert list(nbcore.train(frame, nbcore.Recipe("y", weights="w")).columns) == ["x0"]
