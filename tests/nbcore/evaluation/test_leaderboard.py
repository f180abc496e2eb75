"""Runs' scores, their ranking, and the list of what differs between two runs."""

from dataclasses import fields, replace

import numpy as np
import pytest
from sklearn import metrics

from nbcore import Derive, Holdout, ReadOptions, Recipe, Where
from nbcore.evaluation.comparison import Outcome
from nbcore.evaluation.leaderboard import Entrant, Leaderboard
from nbcore.evaluation.run_scores import CURVE_POINTS, RunScores
from nbcore.likelihoods.families import WORDS
from nbcore.wording.differences import SetUp, differences
from nbcore.wording.leaderboard import standing, unranked
from tests.nbcore.evaluation.test_comparison import SCARCE, run
from tests.nbcore.model.support import close
from tests.nbcore.test_options import MODEL, READING, RULES

HALF = Holdout(0.5)


def board_of(*results):
    entrants = [Entrant(Outcome.of(each), RunScores.of(each)) for each in results]
    return Leaderboard(entrants, entrants[0])


def test_every_run_is_measured_for_the_anchors_class_and_priced_if_it_has_its_costs():
    results = [
        run(HALF, frame=SCARCE, **x) for x in ({"miss_costs": 9}, {"positive": 0, "threshold": 0.9})
    ]
    board = board_of(*results)
    for at, result in enumerate(results):
        truth, chosen, scores = result.held_out.truth, result.chosen, result.posteriors[:, 1]
        expected = {
            "accuracy": metrics.accuracy_score(truth, chosen),
            "balanced": metrics.balanced_accuracy_score(truth, chosen),
            "auc": metrics.roc_auc_score(truth, scores),
            "log_loss": metrics.log_loss(truth, scores),
            "precision": metrics.precision_score(truth, chosen),
            "recall": metrics.recall_score(truth, chosen),
            "f1": metrics.f1_score(truth, chosen),
            "cost": np.nan if at else np.mean(9 * (truth > chosen) + (truth < chosen)),
        }
        assert {each: board.value(at, each) for each in board.criteria} == pytest.approx(
            expected, nan_ok=True
        )


def test_less_is_better_for_a_loss_and_an_unlike_test_is_not_ranked():
    frame = SCARCE.assign(home=np.arange(3000) // 2)
    poor, full = (run(HALF, "home", *x, frame=frame) for x in (["x0"], []))
    board = board_of(poor, run(HALF, frame=frame, groups="home"), full)
    assert board.order("log_loss") == board.order("auc") == [2, 0, 1]
    assert (board.best("auc"), board.usual_criterion, board.pricing) == ([2], "auc", None)
    sentence, detail = standing(board, "auc", "ABC")
    assert sentence == f"C has the best AUC: {full.mean_auc:.3f}."
    assert detail == f"A is next, with {poor.mean_auc:.3f}. That gap in AUC is real."
    assert "No run can be ranked" in standing(board_of(poor), "precision", "A")[0]
    filtered = run(HALF, frame=frame, steps=[Where("home > 9")])
    assert unranked(board, [1, 2, 3]) == [
        "Run 2 cannot be ranked with run 1: they differ in keeping groups of rows together."
    ]
    assert "such as a filter" in unranked(board_of(filtered, full), [2, 1])[0]


@pytest.mark.parametrize("positive", [1, 0])
def test_thinned_curves_lie_on_scikit_learns(positive):
    result = run(HALF, frame=SCARCE)
    card, truth = RunScores.of(result), result.held_out.truth == positive
    scores = result.posteriors[:, positive]
    alarms, found, _ = metrics.roc_curve(truth, scores, drop_intermediate=False)
    precision, recall, _ = metrics.precision_recall_curve(truth, scores)
    reached = np.append(0, np.cumsum(truth[np.argsort(-scores)])) / truth.sum()
    wholes = {
        "roc": (alarms, found),
        "precision": (recall, precision),
        "gain": (np.linspace(0, 1, 1501), reached),
    }
    for kind, whole in wholes.items():
        points = card.curve(kind, positive)[:, 1:]
        assert 50 < points.shape[1] <= CURVE_POINTS
        apart = np.abs(points[:, :, None] - np.array(whole)[:, None]).sum(axis=0)
        assert apart.min(axis=1).max() < 1e-9
    close(metrics.auc(*card.curve("roc", positive)), result.mean_auc, 0.005)


def test_past_two_classes_a_run_has_the_curves_of_one():
    card = RunScores.of(run(HALF, positive=1))
    assert card.curve("roc", 0) is None and card.curve("roc", 1) is not None


PLAIN = SetUp("t.csv", ReadOptions(), Recipe("y"), "10 folds", 9, {"a": "gaussian", "b": "text"})


def test_no_option_can_differ_unseen():
    assert differences(PLAIN, PLAIN) == []
    # The kinds are told from the model's columns.
    options = [{key: value} for key, value in MODEL.items() if key != "kinds"] + RULES
    others = [replace(PLAIN, recipe=Recipe("y", **each)) for each in options]
    others += [
        replace(PLAIN, reading=ReadOptions(**{x.name: READING[x.name]}))
        for x in fields(ReadOptions)
    ]
    assert all(differences(PLAIN, each) for each in others)


def test_differences_in_words():
    recipe = Recipe(
        "y", steps=[Derive("c", "a + 1"), Where("a > 0")], mistake_costs={("u", "v"): 5}
    )
    columns = {"a": "poisson", "c": "gaussian"}
    other = SetUp("t.csv", ReadOptions(separator="\t"), recipe, "5 folds", 7, columns)
    assert dict(differences(PLAIN, other)) == {
        "Test": ("10 folds", "5 folds"),
        "Rule": ("the likeliest class", "a table of costs"),
        "Rows": ("9", "7"),
        "Separator": ("automatic", "“\\t”"),
        "Step 1": ("none", "c = a + 1"),
        "Step 2": ("none", "keep the rows where a > 0"),
        "Cost of “u” taken for “v”": ("1", "5"),
        "“a”": ("Gaussian", "Poisson"),
        "“b”": (WORDS.title, "left out"),
        "“c”": ("left out", "Gaussian"),
    }
