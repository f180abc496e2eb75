import numpy as np
from scipy import stats

import nbcore
from nbcore import Holdout, KFold, Recipe
from nbcore.evaluation.comparison import Outcome, compare
from nbcore.evaluation.evaluate import other_mode
from nbcore.wording.comparison import modes_verdict, runs_verdict
from tests.nbcore.evaluation.support import IRIS, TRUTH
from tests.nbcore.model.support import close
from tests.nbcore.tuning.support import shaped_frame
from tests.support import sample


def outcome(testing, *ignored):
    recipe = Recipe("y", kinds=dict.fromkeys(ignored, "ignore"))
    return Outcome.of(nbcore.evaluate(IRIS, recipe, testing))


def test_comparing_runs_on_the_same_rows_is_mcnemars_test():
    full, poor = outcome(KFold()), outcome(KFold(), "x2", "x3")
    found = compare(poor, full)
    only_full, only_poor = (full.right > poor.right).sum(), (full.right < poor.right).sum()
    close(found.gap, (only_full - only_poor) / 150)
    close(found.noise, (stats.norm.ppf(0.975) * np.sqrt(only_full + only_poor) + 1) / 150)
    assert "B really is right more often" in runs_verdict(poor, full, ("A", "B"))
    assert "could be luck" in runs_verdict(full, outcome(KFold(), "x1"), ("A", "B"))


def test_two_seeds_differ_only_by_luck():
    sentence = runs_verdict(outcome(Holdout(seed=0)), outcome(Holdout(seed=1)), ("A", "B"))
    assert "on different test rows" in sentence
    assert "could be luck" in sentence


def test_runs_on_different_targets_are_not_compared():
    frame = IRIS.assign(y=TRUTH == 0, z=TRUTH == 1)
    first, second = (Outcome.of(nbcore.evaluate(frame, target)) for target in "yz")
    assert "do not compare" in runs_verdict(first, second, ("A", "B"))


def verdict_on(one, other):
    return modes_verdict(one, other, compare(Outcome.of(one), Outcome.of(other)))


def test_comparing_the_modes():
    textbook = nbcore.evaluate(shaped_frame(600), "y", KFold(3))
    tuned = other_mode(textbook)
    assert tuned.rows.tolist() == textbook.rows.tolist()
    verdict = verdict_on(textbook, tuned)
    assert verdict == verdict_on(tuned, textbook)
    assert "points is real" in verdict
    assert "probabilities are really better" in verdict
    iris = nbcore.evaluate(sample("iris"), "species")
    assert "is real" not in verdict_on(iris, other_mode(iris))
