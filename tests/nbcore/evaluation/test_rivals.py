"""The rivals, against scikit-learn's own pipelines on the same rows."""

import subprocess
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from nbcore import FoldsFrom, Holdout, InOrder, KFold, LeaveOneOut, Recipe, SeparateTest, evaluate
from nbcore.evaluation.rivals import Standings, completed, filled_in
from nbcore.evaluation.yardsticks import effort, fitting, process
from nbcore.evaluation.yardsticks.task import RIVALS
from nbcore.model.costs import Stakes
from nbcore.model.rule import Rule
from nbcore.progress import unwatched
from nbcore.wording import rivals as wording
from tests.support import MIXED_KINDS, mixed_frame

LOGISTIC, FOREST = RIVALS


def only(result, *names):
    skipped = {"tuned", "textbook", *RIVALS} - {*names, Standings(result).own_name}
    return completed(Standings(result, refusals=dict.fromkeys(skipped, "")), 1)


def posteriors(result, name):
    return only(result, name).assessments[name].tested.posteriors


def crossed(rows=300):
    """The class lies in two columns together, and in neither alone."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 2)), columns=["u", "v"])
    return frame.assign(y=np.where(frame.u * frame.v > 0.1, "yes", "no"))


def test_logistic_regression_learns_all_from_each_split_s_training_rows():
    kinds = {name: MIXED_KINDS[name] for name in ("bell", "far", "count", "flag", "label", "text")}
    frame = mixed_frame(1, 90)[[*kinds, "y"]]
    result = evaluate(frame, Recipe("y", kinds=kinds), KFold(3))
    numbers, labels = ["bell", "far", "count"], ["flag", "label"]
    pipeline = make_pipeline(
        make_column_transformer(
            (make_pipeline(StandardScaler(), SimpleImputer(strategy="constant")), numbers),
            (MissingIndicator(features="all"), numbers),
            (OneHotEncoder(handle_unknown="ignore"), labels),
            (make_pipeline(CountVectorizer(), FunctionTransformer(np.log1p)), "text"),
        ),
        LogisticRegression(max_iter=1000),
    )
    frame = frame.fillna(dict.fromkeys([*labels, "text"], ""))
    found = posteriors(result, LOGISTIC)
    for split in range(3):
        entries = result.held_out.splits == split
        train, test = frame.drop(result.rows[entries]), frame.iloc[result.rows[entries]]
        expected = pipeline.fit(train, train.y).predict_proba(test)
        assert found[entries] == pytest.approx(expected, abs=2e-3)


def test_the_forest_is_scikit_learn_s_and_its_lead_is_real():
    frame = crossed()
    result = evaluate(frame, "y", Holdout(0.4))
    train, test = frame.drop(result.rows), frame.iloc[result.rows]
    forest = make_pipeline(StandardScaler(), RandomForestClassifier(random_state=0))
    votes = 100 * forest.fit(train[["u", "v"]], train.y).predict_proba(test[["u", "v"]])
    expected = (votes + train.y.value_counts(normalize=True).sort_index().to_numpy()) / 101
    standings = replace(only(result, *RIVALS), refusals={})
    row = standings.row(FOREST)
    assert row.accuracy == np.mean((expected[:, 1] > 0.5) == (test.y == "yes"))
    assert row.auc == pytest.approx(roc_auc_score(test.y, expected[:, 1].round(9)))
    assert row.log_loss == pytest.approx(log_loss(test.y, expected))
    assert wording.verdict(standings) == (
        f"The random forest really beats Textbook: {row.accuracy:.1%} right against "
        f"{result.accuracy:.1%}. Logistic regression does not."
    )
    # Another rule needs no fit: a miss now costs nine false alarms.
    priced = standings.following(result.decided(Rule("cost", "yes", stakes=Stakes(9, 1))))
    called, is_yes = expected[:, 1] >= 0.1, test.y == "yes"
    assert priced.row(FOREST).cost == 9 * sum(is_yes & ~called) + sum(called & ~is_yes)
    assert priced.own.cost == priced.result.cost
    listed = standings.following(result.decided(Rule("top", "yes", top=30)))
    assert listed.row(FOREST).top.found == sum(is_yes.iloc[np.argsort(-expected[:, 1])[:30]])
    assert standings.following(evaluate(frame, "y", Holdout(0.4))) is None


@pytest.mark.parametrize("job", [{}, {"weights": "times"}, {"groups": "home"}])
@pytest.mark.parametrize(
    "scheme",
    [Holdout(repeats=2), KFold(3), LeaveOneOut(), FoldsFrom("year"), InOrder("year", folds=2)],
)
def test_a_rival_has_the_rows_of_each_of_the_result_s_own_models(monkeypatch, scheme, job):
    asked = []

    def solve(task, progress):
        asked.append(task)
        return np.full((len(task.test), 2), 0.5)

    monkeypatch.setattr(process, "here", contextmanager(lambda: iter([lambda cells: solve])))
    at = np.arange(24)
    frame = crossed(24).assign(times=1 + at % 3, home=at // 2, year=2000 + at // 8)
    result = evaluate(frame, Recipe("y", **job), scheme)
    only(result, LOGISTIC)
    tested = result.assessment.tested
    assert np.concatenate([task.test for task in asked]).tolist() == tested.rows.tolist()
    for split, task in enumerate(asked):
        own = tested.model_of(split)
        assert np.bincount(task.truth, task.weights, 2).tolist() == own.class_counts.tolist()
        if "weights" not in job:
            assert not {*task.train} & {*task.test}
        if "groups" in job:
            assert not {*(task.train // 2)} & {*(task.test // 2)}


def test_counts_are_cases_and_a_test_file_may_differ():
    frame = crossed(40).assign(times=1 + np.arange(40) % 4)
    test = crossed(60)[40:].drop(columns="v")
    test.loc[40, "y"] = "maybe"
    counted = evaluate(frame, Recipe("y", weights="times"), SeparateTest(test))
    spelled_out = frame.loc[frame.index.repeat(frame.times)].drop(columns="times")
    plain = evaluate(spelled_out, "y", SeparateTest(test))
    for name in RIVALS:
        found = posteriors(counted, name)
        assert found == pytest.approx(posteriors(plain, name), abs=1e-6)
        assert found[:, 2].max() < 1e-15 and found.sum(axis=1) == pytest.approx(1)


def test_the_user_s_priors_hold_for_a_rival_too():
    frame = crossed(100)
    counted, equal = (evaluate(frame, Recipe("y", priors=each)) for each in ("counted", "equal"))
    odds = [
        found[:, 1] / found[:, 0] for found in (posteriors(x, LOGISTIC) for x in (counted, equal))
    ]
    trained = frame.drop(counted.rows).y
    assert odds[1] / odds[0] == pytest.approx(sum(trained == "no") / sum(trained == "yes"))


def test_only_the_commonest_labels_are_kept_and_one_class_needs_no_fit(monkeypatch):
    monkeypatch.setattr(fitting, "MOST_MARKS", 1)
    train = pd.DataFrame({"x": list("aaaabbcc"), "y": list("pppqqqpp")})
    test = pd.DataFrame({"x": list("abcd"), "y": list("pqpq")})
    found = posteriors(evaluate(train, Recipe("y", groups=False), SeparateTest(test)), LOGISTIC)
    assert found[0, 0] != found[1, 0] == found[2, 0] == found[3, 0]
    frame = train.assign(day=[1, 2, 3, 4, 4, 4, 4, 4])
    found = posteriors(evaluate(frame, "y", InOrder("day", 0.6)), FOREST)
    assert found[:, 0].tolist() == [1] * 5


def test_a_process_of_their_own_gives_the_same_and_ends_when_cancelled(monkeypatch):
    children, popen = [], subprocess.Popen

    def spawn(*arguments, **options):
        children.append(popen(*arguments, **options))
        return children[-1]

    def progress(done):
        if found:
            raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", spawn)
    result, found = evaluate(mixed_frame(0), Recipe("y", kinds=MIXED_KINDS)), []
    start = Standings(result, refusals={"tuned": ""})
    with pytest.raises(KeyboardInterrupt):
        for standings in filled_in(start, 1, progress, is_apart=True):
            found.append(standings.assessments[LOGISTIC].tested.posteriors)
    assert children[0].poll() is not None
    assert found == [pytest.approx(posteriors(result, LOGISTIC))]

    # One that dies, as for want of memory, is a remark and no error.
    steps = filled_in(start, 1, lambda _: children[-1].kill(), is_apart=True)
    assert "The random forest stopped" in wording.notes([*steps][-1])[-1]


def test_a_tuned_result_meets_textbook_and_a_refusal_spares_the_rest(monkeypatch):
    frame = crossed(30)
    tuned = only(evaluate(frame, Recipe("y", tuned=True)), "textbook")
    assert tuned.row("textbook").log_loss == pytest.approx(evaluate(frame, "y").log_loss)
    monkeypatch.setattr("nbcore.limits.FOLDS", 20)
    first = next(filled_in(Standings(evaluate(frame, "y", LeaveOneOut())), 1, unwatched))
    assert first.waiting == [*RIVALS] and "would tune 30 models" in wording.notes(first)[0]


def test_a_steady_gap_too_small_to_show_is_none():
    frame = pd.DataFrame({"x": np.arange(60) % 2 * 100 + np.arange(60) / 9, "y": ["a", "b"] * 30})
    result = evaluate(frame, "y", Holdout(0.5))
    for doubt, word in ((1e-4, "Much the same"), (0.1, "Worse probabilities")):
        standings = Standings(result).with_rival(FOREST, result.posteriors.clip(doubt, 1 - doubt))
        assert wording.gap(standings.row(FOREST)) == word


def test_what_takes_seconds(shared):
    churn = shared / "real" / "WA_Fn-UseC_-Telco-Customer-Churn.csv"
    assert effort.is_quick(evaluate(churn, "Churn", KFold()))


def test_many_repeats_do_not_take_seconds():
    assert effort.is_quick(evaluate(crossed(30), "y", Holdout(repeats=2)))
    assert not effort.is_quick(evaluate(crossed(30), "y", Holdout(repeats=200)))
