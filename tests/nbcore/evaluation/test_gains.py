import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import nbcore
from nbcore import Holdout, KFold, Recipe
from nbcore.evaluation.payoff import Payoff
from nbcore.model.costs import Stakes
from nbcore.model.rule import Rule
from nbcore.wording import decisions as wording


def table(seed, classes=2, rows=150):
    """With ties among the posteriors if the seed is odd, and weights if it divides by 3."""
    random = np.random.default_rng(seed)
    truth = random.choice(classes, rows, p=np.arange(classes, 0, -1) / sum(range(classes + 1)))
    x = random.normal(truth, 1.2)
    frame = pd.DataFrame({"x": np.where(x > 0.5, "hi", "lo") if seed % 2 else x})
    frame["z"] = np.where(random.normal(truth, 2) > 0.5, "up", "down")
    frame["w"] = random.uniform(0.2, 3, rows) if seed % 3 == 0 else 1.0
    return frame.assign(y=np.array(list("abcd"))[truth])


def decided(seed, classes=2, **rule):
    recipe = Recipe("y", weights="w", groups=False, **rule)
    return nbcore.evaluate(table(seed, classes), recipe, KFold(3))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_the_curves_agree_with_scikit_learn(seed, classes):
    result, stakes = decided(seed, classes), Stakes(7, 2)
    given = result.held_out.truth == 1, result.posteriors[:, 1].round(12)
    weights = {"sample_weight": result.held_out.weights}
    payoff = Payoff.of(result, Rule("top", "b", stakes=stakes))
    false_rate, true_rate, _ = metrics.roc_curve(*given, drop_intermediate=False, **weights)
    others, positives = np.bincount(given[0], result.held_out.weights)
    found, rows = true_rate * positives, true_rate * positives + false_rate * others

    def heights(kind):
        curve = payoff.curve(kind)
        return np.interp(rows[1:], curve.rows, curve.up)

    assert heights("gain") == pytest.approx(found[1:])
    assert heights("cost") == pytest.approx((7 * (positives - found) + 2 * (rows - found))[1:])
    precision, recall, thresholds = metrics.precision_recall_curve(*given, **weights)
    assert heights("precision") == pytest.approx(precision[-2::-1])
    assert heights("lift") == pytest.approx(precision[-2::-1] * rows[-1] / positives)
    curve = payoff.curve("precision")
    assert np.interp(rows[1:], curve.rows, curve.across) == pytest.approx(recall[-2::-1])
    assert payoff.gains.posteriors == pytest.approx(thresholds[::-1])


@pytest.mark.parametrize("seed", range(4))
def test_costs_set_the_threshold_and_add_up(seed):
    result = decided(seed, positive="b", miss_costs=3, false_alarm_costs=2)
    called, weights = result.posteriors[:, 1] >= 2 / 5, result.held_out.weights
    _, alarms, misses, _ = metrics.confusion_matrix(
        result.held_out.truth == 1, called, sample_weight=weights
    ).ravel()
    assert [result.cost, Payoff.of(result).cost] == pytest.approx([3 * misses + 2 * alarms] * 2)
    assert decided(seed).cost is None


@pytest.mark.parametrize("seed", range(2))
def test_one_class_against_the_rest(seed):
    result = decided(seed, 4, positive="c", miss_costs=4)
    expected = [2 if p[2] >= 0.2 else max((0, 1, 3), key=p.__getitem__) for p in result.posteriors]
    assert result.chosen.tolist() == expected
    truly, called = result.held_out.truth == 2, result.chosen == 2
    each = 4 * (truly & ~called) + (called & ~truly)
    assert result.cost == pytest.approx(each @ result.held_out.weights)
    at_half = result.decided(Rule("threshold", "b"))
    assert ((at_half.chosen == 1) == (result.posteriors[:, 1] >= 0.5)).all()
    listed = result.decided(Rule("top", "b", top=5))
    assert (listed.chosen == result.posteriors.argmax(axis=1)).all()


def test_a_table_of_costs_gives_the_cheapest_answer(tmp_path):
    result = decided(0, 3, mistake_costs={("C", "a"): 9, ("b", "c"): 0})
    prices = np.array([[0, 1, 1], [1, 0, 0], [9, 1, 0]])
    cheapest = [min(range(3), key=lambda answer: p @ prices[:, answer]) for p in result.posteriors]
    assert result.chosen.tolist() == cheapest != result.posteriors.argmax(axis=1).tolist()
    matrix = metrics.confusion_matrix(
        result.held_out.truth, cheapest, sample_weight=result.held_out.weights
    )
    assert result.cost == pytest.approx((matrix * prices).sum())
    nbcore.save_model(result.model, tmp_path / "m.json")
    assert nbcore.load_model(tmp_path / "m.json").decision == result.model.decision


def test_the_order_of_the_file_cannot_flatter_a_top_list():
    frame = pd.DataFrame({"x": ["hi"] * 40 + ["lo"] * 60, "y": ["b"] * 30 + ["a"] * 70})
    result = nbcore.evaluate(frame, Recipe("y", top=20), nbcore.SeparateTest(frame))
    assert (result.top.rows, result.top.found) == (20, 15)
    assert "about 15 of the 30" in wording.outcome(result)[0]
    assert "among 40 equally likely rows" in wording.equivalent(Payoff.of(result))
    assert result.decided(Rule("top", "b", top=999)).top.rows == 100


def test_rows_whose_posteriors_round_to_1_keep_their_order():
    frame = pd.DataFrame({"x": np.r_[np.linspace(0, 1, 20), np.linspace(9, 10, 20)]})
    frame["y"] = ["a"] * 20 + ["b"] * 20
    new = pd.DataFrame({"x": [11.0, 13, 12, 0], "y": ["a", "b", "a", "a"]})
    result = nbcore.evaluate(frame, Recipe("y", top=1), nbcore.SeparateTest(new))
    assert result.posteriors[:3, 1].tolist() == [1, 1, 1]
    assert (result.gains(1).order.tolist(), result.top.found) == ([1, 2, 0, 3], 1)


@pytest.mark.parametrize(("copies", "is_too_sure"), [(1, False), (12, True)])
def test_repeated_evidence_is_too_sure_for_costs(copies, is_too_sure):
    for seed in range(5):
        random = np.random.default_rng(seed)
        truth = random.random(3000) < 0.3
        x = random.normal(truth, 1)
        frame = pd.DataFrame({f"x{at}": x + random.normal(0, 0.01, 3000) for at in range(copies)})
        result = nbcore.evaluate(frame.assign(y=truth), Recipe("y", miss_costs=10), Holdout(0.5))
        assert ("too sure" in wording.too_sure(Payoff.of(result))) == is_too_sure


def test_a_rocs_points_name_their_thresholds():
    result = nbcore.evaluate(table(2), Recipe("y", kinds={"w": "ignore"}))
    given = result.held_out.truth == 1, result.posteriors[:, 1]
    expected = metrics.roc_curve(*given, drop_intermediate=False)[2]
    assert result.roc(1).thresholds[1:] == pytest.approx(expected[1:])


@pytest.mark.parametrize(
    ("classes", "rule", "words"),
    [
        (2, {"miss_costs": 0}, "cost of a miss is 0"),
        (2, {"false_alarm_costs": float("nan")}, "cost of a false alarm is nan"),
        (2, {"miss_costs": 2, "threshold": 0.2}, "only one of these"),
        (2, {"top": 0}, "whole number of rows from 1"),
        (2, {"top": 2.5}, "not 2.5"),
        (3, {"mistake_costs": [1]}, "a true class, a predicted one"),
        (2, {"mistake_costs": {("a", "b"): 2}}, "has two classes"),
        (3, {"miss_costs": 2}, "Name a positive class"),
        (3, {"top": 2}, "Name a positive class"),
        (3, {"mistake_costs": {("a", "a"): 2}}, "always 0"),
        (3, {"mistake_costs": {("a", "q"): 2}}, "“q” is no class"),
        (3, {"mistake_costs": [("a", "b", 2), ("A", "b", 3)]}, "given twice"),
    ],
)
def test_an_unsound_rule_is_refused(classes, rule, words):
    with pytest.raises(nbcore.Refusal, match=words):
        decided(1, classes, **rule)


@pytest.mark.parametrize("scheme", [nbcore.LeaveOneOut(), Holdout(repeats=12)])
def test_a_list_is_as_good_as_its_rows_however_they_were_tested(scheme):
    frame = pd.DataFrame({"x": ["hi"] * 200 + ["lo"] * 200, "y": list("aabbb" * 40 + "aaaab" * 40)})
    result = nbcore.evaluate(frame, Recipe("y", top=100, groups=False), scheme)
    listed = nbcore.export_frame(result, nbcore.ExportOptions(top=100))
    assert listed.index.is_unique and result.top.all_rows <= 400
    for found in (result.top.found, (listed["y"] == "b").sum()):
        assert 48 < found < 70
    cut = Payoff.of(result, Rule("threshold", "b")).cut
    assert cut.all_rows == result.top.all_rows and cut.precision == pytest.approx(0.6, abs=0.03)


def test_a_table_of_counts_is_listed_once_by_leave_one_out():
    frame = pd.DataFrame({"x": list("hhll"), "y": list("abab"), "n": [20, 30, 40, 10]})
    top = nbcore.evaluate(frame, Recipe("y", top=50, weights="n"), nbcore.LeaveOneOut()).top
    assert (top.all_rows, top.positives, top.found) == pytest.approx((100, 40, 30))


@pytest.mark.parametrize("top", [None, 5])
@pytest.mark.parametrize(
    "rule", [{}, {"threshold": 0.2}, {"miss_costs": 3, "false_alarm_costs": 1}]
)
def test_a_recipes_rule_survives_the_window(rule, top):
    recipe = Recipe("y", positive="b", top=top, **rule)
    assert Rule.of(recipe).into(Recipe("y")) == recipe
