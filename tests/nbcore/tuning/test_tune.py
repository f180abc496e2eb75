from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Holdout, KFold, LeaveOneOut, Recipe, Refusal, SeparateTest
from nbcore.evaluation.evaluate import other_mode
from nbcore.insight.explanation import explain_prediction, explain_tested
from nbcore.model import fitters
from nbcore.wording.explanation import formula
from tests.nbcore.tuning.support import MIXED, TUNED, bells, leaning, shaped_frame
from tests.support import MIXED_KINDS, mixed_frame, said


@pytest.mark.parametrize(("rows", "width"), [(400, 5), (60, 40)])
def test_shuffled_labels_score_no_better_than_chance(rows, width):
    frame = bells(rows, 0, width)
    frame["y"] = np.random.default_rng(1).permutation(frame.y)
    result = nbcore.evaluate(frame, TUNED, KFold(3))
    assert result.interval[0] < 0.5
    assert np.log(2) - 0.03 < result.log_loss < 0.9


@pytest.mark.parametrize("rows", [20, 100])
def test_little_is_lost_where_the_textbook_model_is_the_true_one(rows):
    test, gaps = SeparateTest(bells(1000, 99)), []
    for seed in range(5):
        tuned = nbcore.evaluate(bells(rows, seed), TUNED, test)
        gaps.append(tuned.accuracy - other_mode(tuned).accuracy)
    assert np.mean(gaps) > -0.02


def test_one_wide_class_does_not_blur_the_narrow_ones():
    y = np.arange(200) % 10
    frame = pd.DataFrame({"x": np.random.default_rng(0).normal(y, np.where(y, 0.1, 1000)), "y": y})
    assert nbcore.evaluate(frame, TUNED, KFold(3)).accuracy > 0.98


def test_a_class_that_never_varies_is_as_wide_as_the_rounding():
    random, y = np.random.default_rng(0), np.arange(300) % 10 == 0
    grade = np.where(y, random.integers(1, 4, 300), 0)
    model = nbcore.train(
        pd.DataFrame({"x": grade, "y": y}), replace(TUNED, kinds={"x": "gaussian"})
    )
    bell = model.columns["x"].likelihood
    step = np.diff(bell.scale(np.arange(4.0))).min()
    assert bell.variance.min() == pytest.approx(step**2 / 12)
    assert nbcore.predict(model, pd.DataFrame({"x": [1, 3]})).posteriors.min() > 0


def test_rare_classes_of_a_long_table_are_not_missed():
    y = np.zeros(150_000, int)
    y[:16] = [1, 2] * 8
    frame = pd.DataFrame({"x": np.random.default_rng(0).normal(30 * y), "y": y})
    new = pd.DataFrame({"x": [0, 30, 60]})
    assert nbcore.predict(nbcore.train(frame, TUNED), new).predicted == ["0", "1", "2"]


@pytest.mark.parametrize("testing", [Holdout(0.3, repeats=2), KFold(3)], ids=repr)
def test_nothing_is_learned_from_test_rows(testing):
    frame = mixed_frame(0, rows=60)
    result = nbcore.evaluate(frame, MIXED, testing)
    entries = np.flatnonzero(result.held_out.splits == 1)
    model = nbcore.train(frame.drop(index=result.rows[entries]), MIXED)
    afresh = nbcore.predict(model, frame.iloc[result.rows[entries]]).posteriors
    np.testing.assert_allclose(result.posteriors[entries], afresh, atol=1e-7)
    explained = explain_tested(result, entries[0]).table.posteriors
    np.testing.assert_allclose(np.array(explained, float), afresh[0], atol=1e-7)


@pytest.mark.parametrize("seed", [0, 3])
def test_explanations_add_up_and_models_reload(tmp_path, seed):
    recipe = replace(MIXED, priors=["counted", "equal"][seed % 2])
    model, new = nbcore.train(mixed_frame(seed, rows=[40, 300][seed // 2]), recipe), mixed_frame(9)
    found = nbcore.predict(model, new)
    nbcore.save_model(model, tmp_path / "model.json")
    loaded = nbcore.predict(nbcore.load_model(tmp_path / "model.json"), new)
    np.testing.assert_array_equal(loaded.posteriors, found.posteriors)
    for row in range(0, 40, 4):
        terms = explain_prediction(loaded, row).evidence
        joints = np.log(model.priors) + sum(term.logs for term in terms)
        posteriors = np.exp(joints - np.logaddexp.reduce(joints))
        np.testing.assert_allclose(posteriors, found.posteriors[row], atol=1e-9)
        for term in terms:
            assert term.term.adjustment.weight == model.by_name[term.term.name].adjustment.weight
            assert not term.silence or not term.logs.any()
            if known := [word.logs for word in term.words if word.logs is not None]:
                np.testing.assert_allclose(np.sum(known, axis=0), term.logs)


def test_a_blank_row_gets_the_priors_and_a_wild_one_is_held_in():
    model = nbcore.train(bells(300, 0), replace(TUNED, priors={"0": 0.8, "1": 0.2}))
    new = pd.DataFrame({"x0": [np.nan, 1e6, 1e130], "x1": np.nan, "x2": np.nan})
    found = nbcore.predict(model, new)
    np.testing.assert_allclose(found.posteriors[0], [0.8, 0.2])
    np.testing.assert_array_equal(found.posteriors[1], found.posteriors[2])
    assert "so it counts as" in formula(explain_prediction(found, 1).evidence[0]).remark


def test_the_unit_of_a_column_changes_nothing():
    frame = shaped_frame(200)
    scaled = frame * [1e-9, 1e6, 1e30, 3, 1]
    first, second = (nbcore.evaluate(each, TUNED).posteriors for each in (frame, scaled))
    np.testing.assert_allclose(first, second, atol=1e-6)


@pytest.mark.parametrize("rows", [3, 4])
def test_tiny_tables(rows):
    frame = mixed_frame(rows, rows=rows, classes=2).assign(empty=np.nan, flat=1.0)
    kinds = {**MIXED_KINDS, "empty": "gaussian", "flat": "categorical"}
    result = nbcore.evaluate(frame, replace(MIXED, kinds=kinds), LeaveOneOut())
    np.testing.assert_allclose(result.posteriors.sum(axis=1), np.ones(rows))
    assert result.model.columns["flat"].adjustment.weight == 0


def test_folds_that_share_the_cores_give_the_same_models(monkeypatch):
    frame = leaning(120)
    in_turn = nbcore.evaluate(frame, TUNED, KFold(3))
    monkeypatch.setattr(fitters, "_WORTH_THREADS", 0)
    np.testing.assert_array_equal(
        nbcore.evaluate(frame, TUNED, KFold(3)).posteriors, in_turn.posteriors
    )


def test_the_rows_of_a_subject_do_not_vouch_for_each_other():
    random = np.random.default_rng(0)

    def visits(first):
        own, y = random.normal(size=(40, 1, 8)), np.repeat(random.integers(2, size=40), 6)
        values = (own + random.normal(0, 0.1, (40, 6, 8))).reshape(-1, 8)
        return pd.DataFrame(values).add_prefix("x").assign(who=first + np.arange(240) // 6, y=y)

    result = nbcore.evaluate(visits(0), replace(TUNED, groups="who"), SeparateTest(visits(40)))
    assert result.log_loss < 0.85


def test_what_tuned_cannot_do_is_said():
    with pytest.raises(Refusal, match="tune 1,001 models.*10 folds"):
        nbcore.evaluate(bells(1001, 0), TUNED, LeaveOneOut())
    assert "yours was not used" in said(nbcore.train(bells(20, 0), replace(TUNED, smoothing=0)))


def test_words_benefit(shared):
    path = shared / "real" / "SMSSpamCollection"
    tuned = nbcore.evaluate(path, Recipe("Column 1", tuned=True), Holdout(0.7))
    assert tuned.log_loss < 0.7 * other_mode(tuned).log_loss
