"""The tuned mode: what it chooses, that it learns from training rows alone, and that it adds up."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, Recipe, Refusal, SeparateTest
from nbcore.evaluation.modes import modes_verdict, other_mode
from nbcore.insight import columns
from nbcore.insight.explanation import explain_prediction, explain_tested
from nbcore.insight.regions import regions
from nbcore.model.dataset import prepare
from nbcore.tables.reader import as_table
from nbcore.tuning import shapes
from nbcore.tuning.bases import basis_for
from nbcore.tuning.evidence import Columns
from nbcore.tuning.weights import Problem, Solution
from tests.support import MIXED_KINDS, mixed_frame, said, sample

TUNED = Recipe("y", tuned=True)
MIXED = Recipe("y", kinds=MIXED_KINDS, tuned=True)


def shaped_frame(rows, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % 2
    return pd.DataFrame(
        {
            "bell": random.normal(y, 1 + y),
            "skewed": np.exp(random.normal(y, 1.5)),
            "two_peaks": random.normal(
                3 * y * random.choice([-1, 1], rows) + 6 * (np.arange(rows) % 4 // 2), 0.6
            ),
            "spike": np.where(random.random(rows) < 0.2 + 0.5 * y, 0, random.normal(0, 5, rows)),
            "y": y,
        }
    )


def bells(rows, seed, width=3):
    y = np.arange(rows) % 2
    values = np.random.default_rng(seed).normal(y[:, None], 1 + y[:, None] / 2, (rows, width))
    return pd.DataFrame(values).add_prefix("x").assign(y=y)


def test_each_column_gets_the_shape_that_made_it():
    result = nbcore.evaluate(shaped_frame(1500), TUNED)
    assert {name: shape for name, shape, *_ in columns.ranking(result)} == {
        "bell": "Gaussian",
        "skewed": "Log-normal",
        "two_peaks": "Histogram",
        "spike": "Histogram",
    }
    assert result.log_loss < other_mode(result).log_loss / 2


def test_the_shapes_are_true_distributions():
    model = nbcore.train(shaped_frame(600), TUNED)
    bell, skewed, x = model.likelihoods["bell"], model.likelihoods["skewed"], np.array([0.5, 2.0])
    normal = stats.norm.logpdf(x, bell.mean, np.sqrt(bell.variance))
    log_normal = stats.lognorm.logpdf(x, np.sqrt(skewed.variance), scale=np.exp(skewed.mean))
    np.testing.assert_allclose([bell.score(x), skewed.score(x)], [normal, log_normal])
    spike = model.likelihoods["spike"]
    np.testing.assert_allclose(spike.shares.sum(axis=1), 1)
    np.testing.assert_allclose(np.exp(spike.score(np.zeros(1)))[:, 0], [0.2, 0.7], atol=0.07)


def test_copies_of_a_column_stop_counting_again():
    def with_copies(frame):
        return frame.assign(**{f"copy{n}": frame.x0 for n in range(4)})

    training, test = bells(1000, 0), bells(2000, 1)
    plain = nbcore.evaluate(training, TUNED, SeparateTest(test))
    copied = nbcore.evaluate(with_copies(training), TUNED, SeparateTest(with_copies(test)))
    weights = {name: each.weight for name, each in copied.model.adjustments.items()}
    assert weights["x0"] == pytest.approx(weights["copy0"])
    assert weights["x0"] < plain.model.adjustments["x0"].weight / 3
    assert copied.log_loss == pytest.approx(plain.log_loss, abs=0.01)
    assert other_mode(copied).log_loss > plain.log_loss + 0.2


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


def test_rare_classes_of_a_long_table_are_not_missed():
    y = np.zeros(150_000, int)
    y[:16] = [1, 2] * 8
    frame = pd.DataFrame({"x": np.random.default_rng(0).normal(30 * y), "y": y})
    new = pd.DataFrame({"x": [0, 30, 60]})
    assert nbcore.predict(nbcore.train(frame, TUNED), new).predicted == ["0", "1", "2"]


def test_the_largest_numbers_and_numpy_choices_can_be_saved(tmp_path):
    frame = pd.DataFrame({"x": np.linspace(-1e140, 1e140, 8), "y": [0, 0, 0, 0, 1, 1, 1, 1]})
    recipe = replace(TUNED, smoothing=np.int64(2), threshold=np.float32(0.25))
    nbcore.save_model(nbcore.train(frame, recipe), tmp_path / "model.json")
    assert nbcore.load_model(tmp_path / "model.json").recipe.threshold == 0.25


def test_regions_of_a_cross_validation_are_drawn_from_one_fit():
    frame = shaped_frame(200).assign(fold=np.arange(200) // 2 % 3)
    found = regions(nbcore.evaluate(frame, TUNED, FoldsFrom("fold")), "bell", "skewed")
    assert found.accuracy is None
    assert set(found.winner.ravel()) == {0, 1}


@pytest.mark.parametrize("testing", [Holdout(0.3, repeats=2), KFold(3)], ids=repr)
def test_nothing_is_learned_from_test_rows(testing):
    frame = mixed_frame(0, rows=60)
    result = nbcore.evaluate(frame, MIXED, testing)
    entries = np.flatnonzero(result.tested.splits == 1)
    model = nbcore.train(frame.drop(index=result.rows[entries]), MIXED)
    afresh = nbcore.predict(model, frame.iloc[result.rows[entries]]).posteriors
    np.testing.assert_allclose(result.posteriors[entries], afresh, atol=1e-7)
    explained = explain_tested(result, entries[0])[1].table.posteriors
    np.testing.assert_allclose(np.array(explained, float), afresh[0], atol=1e-7)


def test_a_left_out_score_equals_that_of_a_fit_without_the_row():
    dataset = prepare(as_table(mixed_frame(1, rows=20)), MIXED)
    rows = np.arange(20)
    for name in ("bell", "far", "sparse"):
        for candidate, _ in shapes._candidates(dataset.learners[name], rows):
            afresh = [candidate.fit(rows[rows != r]).score(candidate.data[[r]])[:, 0] for r in rows]
            np.testing.assert_allclose(candidate.score_left_out().T, afresh, atol=1e-5)


def test_the_gradient_is_that_of_the_loss():
    dataset = prepare(as_table(mixed_frame(2)), MIXED)
    learners = [dataset.learners[name] for name in ("bell", "label", "text")]
    chosen = Columns(dataset.labelled, learners, [basis_for(each.data, 9) for each in learners])
    problem = Problem(chosen.left_out(np.arange(40), lambda: None))

    def loss(flat):
        return problem.loss(Solution(flat[:3], flat[3:].reshape(-1, 3)), 2.0)

    flat = np.random.default_rng(0).random(3 + 3 * chosen.patterns.shape[1])
    numerical = optimize.approx_fprime(flat, lambda at: loss(at)[0])
    np.testing.assert_allclose(loss(flat)[1], numerical, atol=1e-3)


@pytest.mark.parametrize("seed", [0, 3])
def test_explanations_add_up_and_models_reload(tmp_path, seed):
    recipe = replace(MIXED, priors=["counted", "equal"][seed % 2])
    model, new = nbcore.train(mixed_frame(seed, rows=[40, 300][seed // 2]), recipe), mixed_frame(9)
    found = nbcore.predict(model, new)
    nbcore.save_model(model, tmp_path / "model.json")
    loaded = nbcore.predict(nbcore.load_model(tmp_path / "model.json"), new)
    np.testing.assert_array_equal(loaded.posteriors, found.posteriors)
    for row in range(0, 40, 4):
        terms = explain_prediction(loaded, row).terms
        joints = np.log(model.priors) + sum(term.log_likelihoods for term in terms)
        posteriors = np.exp(joints - np.logaddexp.reduce(joints))
        np.testing.assert_allclose(posteriors, found.posteriors[row], atol=1e-9)
        for term in terms:
            assert term.weight == model.adjustments[term.name].weight
            assert not term.silence or not term.log_likelihoods.any()
            if known := [word.logs for word in term.words if word.logs is not None]:
                np.testing.assert_allclose(np.sum(known, axis=0), term.log_likelihoods)


def test_a_blank_row_gets_the_priors_and_a_wild_one_is_held_in():
    model = nbcore.train(bells(300, 0), replace(TUNED, priors={"0": 0.8, "1": 0.2}))
    new = pd.DataFrame({"x0": [np.nan, 1e6, 1e130], "x1": np.nan, "x2": np.nan})
    found = nbcore.predict(model, new)
    np.testing.assert_allclose(found.posteriors[0], [0.8, 0.2])
    np.testing.assert_array_equal(found.posteriors[1], found.posteriors[2])
    assert "so it counts as" in explain_prediction(found, 1).terms[0].remark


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
    assert result.model.adjustments["flat"].weight == 0


def test_what_tuned_cannot_do_is_said():
    with pytest.raises(Refusal, match="tune 1,001 models.*10 folds"):
        nbcore.evaluate(bells(1001, 0), TUNED, LeaveOneOut())
    assert "yours was not used" in said(nbcore.train(bells(20, 0), replace(TUNED, smoothing=0)))


def test_comparing_the_modes():
    textbook = nbcore.evaluate(shaped_frame(600), "y", KFold(3))
    tuned = other_mode(textbook)
    assert tuned.rows.tolist() == textbook.rows.tolist()
    verdict = modes_verdict(textbook, tuned)
    assert verdict == modes_verdict(tuned, textbook)
    assert "points is real" in verdict
    assert "probabilities are really better" in verdict
    iris = nbcore.evaluate(sample("iris"), "species")
    assert "is real" not in modes_verdict(iris, other_mode(iris))


def test_tuned_is_suggested_only_where_the_assumptions_plainly_fail():
    plain = bells(200, 0)
    assert "Tuned" not in said(nbcore.evaluate(plain, "y"))
    assert "“x1” is far from bell" in said(nbcore.evaluate(plain.assign(x1=np.exp(plain.x1)), "y"))
    for twins in ({"x0": plain.x0, "x1": 3 - plain.x0}, dict.fromkeys(["x0", "x1"], plain.x0 > 0)):
        assert "say much the same" in said(nbcore.evaluate(plain.assign(**twins), "y"))
    assert "Tuned" not in said(nbcore.evaluate(plain.assign(x1=plain.x0), TUNED))


def test_words_benefit(shared):
    path = shared / "real" / "SMSSpamCollection"
    tuned = nbcore.evaluate(path, Recipe("Column 1", tuned=True), Holdout(0.7))
    assert tuned.log_loss < 0.7 * other_mode(tuned).log_loss
