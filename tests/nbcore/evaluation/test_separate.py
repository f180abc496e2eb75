import pytest
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore import (
    ReadOptions,
    Refusal,
    SeparateTest,
)
from nbcore.evaluation.separate import score_if_labelled
from nbcore.wording.predictions import scored
from tests.nbcore.evaluation.support import IRIS, MATRIX, TRUTH
from tests.nbcore.model.support import TRAINING, close
from tests.support import said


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


def test_a_test_file_may_have_another_separator(write):
    table = nbcore.read_table(
        write("x:y\n1:a\n2:a\n8:b\n9:b\n", "train.csv"), ReadOptions(separator=":")
    )
    for content in ("x,y\n1.6,a\n", "x:y\n1.6:a\n"):
        assert nbcore.evaluate(table, "y", nbcore.SeparateTest(write(content))).accuracy == 1


def test_a_file_with_the_target_is_scored(model, write):
    found = nbcore.predict(model, write("size,kind\n1,BIRD\n6,bird\n7,\n"))
    assert "Right on 1 of 2 rows" in scored(score_if_labelled(found, False))
    for labels in ("", "?"):
        unlabelled = nbcore.predict(model, write(f"size,kind\n1,{labels}\n6,{labels}\n"))
        assert score_if_labelled(unlabelled, False).matrix is None


def test_a_score_on_the_training_file_says_so(write, tmp_path):
    path, other = write(TRAINING, "pets.csv"), write(TRAINING + "6,4,fur,cat\n", "more.csv")
    trained = nbcore.train(path, "kind")
    nbcore.save_model(trained, tmp_path / "model.json")
    for each in (trained, nbcore.load_model(tmp_path / "model.json")):
        same, new = (score_if_labelled(nbcore.predict(each, p), False) for p in (path, other))
        assert "this same file" in scored(same) and "interval" not in scored(same)
        assert "this same file" not in scored(new) and "interval" in scored(new)
    assert "this same file" in said(nbcore.evaluate(path, "kind", nbcore.SeparateTest(path)))
