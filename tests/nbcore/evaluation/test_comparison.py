import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nbcore
from nbcore import Holdout, KFold, LeaveOneOut, Recipe
from nbcore.evaluation.comparison import Outcome, compare
from nbcore.evaluation.evaluate import other_mode
from nbcore.wording.comparison import modes_verdict, runs_verdict
from tests.nbcore.evaluation.support import IRIS, TRUTH
from tests.nbcore.model.support import close
from tests.nbcore.tuning.support import shaped_frame
from tests.support import sample

RANDOM = np.random.default_rng(0)
RARE = (np.arange(3000) % 20 == 0).astype(int)
# The one column ranks well, but hardly ever lifts the rare class past a half.
SCARCE = pd.DataFrame({"x0": RANDOM.normal(RARE), "x1": RANDOM.normal(size=3000), "y": RARE})


def run(testing, *ignored, frame=IRIS, **choices):
    recipe = Recipe("y", kinds=dict.fromkeys(ignored, "ignore"), **choices)
    return nbcore.evaluate(frame, recipe, testing)


def outcome(*arguments, **choices):
    return Outcome.of(run(*arguments, **choices))


def said(first, second):
    return runs_verdict(first, second, ("A", "B")).text


@pytest.mark.parametrize(("testing", "sharing"), [(Holdout(0.5), 1), (KFold(), 2)], ids=repr)
def test_accuracies_on_the_same_rows_go_by_mcnemars_test(testing, sharing):
    full, poor = run(testing), run(testing, "x2", "x3")
    found = compare(Outcome.of(poor), Outcome.of(full)).accuracy
    only_full, only_poor = (
        (full.is_right > poor.is_right).sum(),
        (full.is_right < poor.is_right).sum(),
    )
    close(found.lead, (only_full - only_poor) / full.rows_tested)
    margin = stats.norm.ppf(0.975) * np.sqrt(sharing * (only_full + only_poor)) + 1
    close(found.noise, margin / full.rows_tested, 1e-7)


def test_runs_in_words():
    full, poor = outcome(KFold()), outcome(KFold(), "x2", "x3")
    sentence = said(poor, full)
    assert sentence.startswith("B does better.") and "B really is right more often" in sentence
    assert "Neither is clearly better" in said(full, outcome(KFold(), "x1"))


def test_a_loss_of_ranking_shows_though_the_accuracy_stays():
    full, poor = (outcome(Holdout(0.4), *ignored, frame=SCARCE) for ignored in ([], ["x0"]))
    found = compare(full, poor)
    assert not found.accuracy.is_real and found.ranking.is_real
    assert "A does better." in said(full, poor)


def test_the_luck_of_an_auc_is_delongs():
    result = run(Holdout(0.4), frame=SCARCE)
    scores, is_rare = result.posteriors[:, 1], RARE[result.rows] == 1
    wins = scores[is_rare][:, None] > scores[~is_rare]
    variance = sum(wins.mean(axis).var() / wins.shape[1 - axis] for axis in (0, 1))
    ranking = Outcome.of(result).ranking
    close([ranking.value, ranking.luck], [wins.mean(), np.sqrt(variance)])


def test_the_advice_follows_the_threshold():
    plain, eager = (outcome(KFold(), frame=SCARCE, threshold=each) for each in (0.5, 0.05))
    found = compare(plain, eager)
    missed, alarms = run(KFold(), frame=SCARCE, threshold=0.05).confusion[[1, 0], [0, 1]]
    close(found.cost.second, (19 * missed + alarms) / 3000, 1e-6)
    assert found.accuracy.lead < 0 < found.cost.lead
    sentence = said(plain, eager)
    assert sentence.startswith("B does better.") and "as bad as 19 false alarms" in sentence


def test_thresholds_at_odds_give_no_winner_in_either_order():
    runs = [outcome(KFold(), frame=SCARCE, threshold=each) for each in (0.05, 0.95)]
    for sentence in (said(*runs[::step]) for step in (1, -1)):
        assert sentence.startswith("Neither") and "their thresholds differ" in sentence


def test_costs_that_were_given_set_the_prices_and_need_no_caveat():
    costs = {"miss_costs": 38, "false_alarm_costs": 2}
    priced = run(KFold(), frame=SCARCE, **costs)
    plain, by_hand = (outcome(KFold(), frame=SCARCE, threshold=each) for each in (0.5, 0.3))
    found = compare(plain, Outcome.of(priced)).cost
    missed, alarms = run(KFold(), frame=SCARCE).confusion[[1, 0], [0, 1]]
    close(
        [found.first, found.second], [(38 * missed + 2 * alarms) / 3000, priced.cost / 3000], 1e-6
    )
    sentence = said(plain, Outcome.of(priced))
    assert "“1” costs 38, and a false alarm 2" in sentence and "flatters" not in sentence
    sentence = said(Outcome.of(priced), by_hand)
    assert (
        sentence.startswith("A does better") and "costs 38" in sentence and "flatters" in sentence
    )
    assert compare(Outcome.of(priced), outcome(KFold(), frame=SCARCE, miss_costs=19)).cost.lead == 0
    assert "costs differ" in said(Outcome.of(priced), outcome(KFold(), frame=SCARCE, miss_costs=2))


@pytest.mark.parametrize(
    ("rule", "prices"),
    [
        ({"mistake_costs": {(1, 2): 7, (2, 1): 0.5}}, [[0, 1, 1], [1, 0, 7], [1, 0.5, 0]]),
        ({"positive": 0, "miss_costs": 5}, [[0, 5, 5], [1, 0, 0], [1, 0, 0]]),
        ({"positive": 2, "threshold": 0.2}, [[0, 0, 1], [0, 0, 1], [4, 4, 0]]),
    ],
)
def test_past_two_classes_each_mistake_has_its_own_price(rule, prices):
    frame, testing = IRIS.assign(w=np.linspace(0.5, 2, 150)), Holdout(0.5, repeats=3)
    results = [run(testing, "x2", "x3", frame=frame, weights="w", **each) for each in ({}, rule)]
    found = compare(*map(Outcome.of, results)).cost
    expected = [(each.confusion * prices).sum() / each.rows_tested for each in results]
    close([found.first, found.second], expected)
    assert ("flatters" in said(*map(Outcome.of, results))) == ("threshold" in rule)


def test_a_model_that_only_guesses_does_not_win_by_its_accuracy():
    others = [name for name in SCARCE if name != "y"]
    frame = SCARCE.assign(noise=np.random.default_rng(5).normal(size=len(SCARCE)))
    guessing = outcome(KFold(), *others, frame=frame)
    sentence = said(guessing, outcome(KFold(), frame=frame, priors="equal"))
    assert sentence.startswith("B does better, though") and "A really is right more" in sentence


def test_a_run_that_parts_copies_is_not_compared_with_one_that_does_not():
    pasted = SCARCE.iloc[np.arange(900) % 300]
    runs = (outcome(KFold(), frame=pasted, groups=each) for each in (False, None))
    assert "Only B kept groups together" in said(*runs)


def test_a_few_rare_rows_that_all_rank_first_are_no_luck():
    frame = IRIS[44:104].assign(y=TRUTH[44:104] == 0)
    assert nbcore.evaluate(frame, "y", KFold()).verdict.ranking == "better"


def test_two_seeds_differ_only_by_luck():
    sentence = said(outcome(Holdout(seed=0)), outcome(Holdout(seed=1)))
    assert "on different test rows" in sentence and "really" not in sentence


def test_leave_one_out_is_compared_on_its_folds():
    sentence = said(outcome(LeaveOneOut()), outcome(LeaveOneOut(), "x1"))
    assert "from larger folds, repeated" in sentence and "on the same test rows" in sentence


def test_runs_on_different_targets_are_not_compared():
    frame = IRIS.assign(y=TRUTH == 0, z=TRUTH == 1)
    first, second = (Outcome.of(nbcore.evaluate(frame, target)) for target in "yz")
    assert "cannot be compared" in said(first, second)


def test_comparing_the_modes():
    textbook = nbcore.evaluate(shaped_frame(600), "y", KFold(3))
    tuned = other_mode(textbook)
    assert tuned.rows.tolist() == textbook.rows.tolist()
    advice = modes_verdict(textbook, tuned)
    assert advice == modes_verdict(tuned, textbook) and advice.is_second_better
    assert "Tuned really gives better probabilities" in advice.text
    iris = nbcore.evaluate(sample("iris"), "species")
    assert modes_verdict(iris, other_mode(iris)).is_second_better is None


def test_real_files(shared):
    bank = shared / "real" / "bank.csv"
    full, poor = (outcome(Holdout(), *ignored, frame=bank) for ignored in ([], ["duration"]))
    assert "A really ranks better" in said(full, poor)
    churn = shared / "real" / "WA_Fn-UseC_-Telco-Customer-Churn.csv"
    textbook = nbcore.evaluate(churn, Recipe("Churn", threshold=0.1))
    tuned = other_mode(textbook)
    costs = [9 * each.confusion[1, 0] + each.confusion[0, 1] for each in (textbook, tuned)]
    assert tuned.accuracy < textbook.accuracy and costs[1] < costs[0]
    assert modes_verdict(textbook, tuned).text.startswith("Tuned does better")


def test_runs_on_other_rows_of_a_table_are_not_alike():
    steps = [], [nbcore.Where('island != "Dream"')], [nbcore.Derive("z", "year + 1")]
    whole, part, wider = (
        Outcome.of(nbcore.evaluate(sample("penguins"), nbcore.Recipe("sex", steps=each)))
        for each in steps
    )
    assert whole.is_like(wider) and not whole.is_like(part)
