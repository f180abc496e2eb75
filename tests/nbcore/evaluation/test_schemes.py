import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, Refusal, SeparateTest
from nbcore.wording import results as wording
from tests.nbcore.evaluation.support import IRIS, MATRIX, TRUTH
from tests.nbcore.model.support import close
from tests.support import said, sample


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


@pytest.mark.parametrize("seed", range(5))
def test_stratified_splits_keep_each_classes_share(seed):
    frame = pd.DataFrame({"x": np.arange(100) % 9 / 2, "y": ["a"] * 70 + ["b"] * 29 + ["c"]})
    assert nbcore.evaluate(frame, "y", Holdout(0.2, seed=seed)).matrix.support.tolist() == [
        14,
        6,
        0,
    ]
    result = nbcore.evaluate(frame, "y", KFold(5, seed=seed))
    counts = pd.crosstab(result.held_out.splits, result.held_out.truth)
    assert sorted(result.rows) == list(range(100))
    assert (counts.max() - counts.min()).max() <= 1
    assert "“c” has fewer than 5 rows" in said(result)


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
