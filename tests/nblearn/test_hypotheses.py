"""The classic worked examples in exact fractions, and independent checks on random input."""

from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nbcore
from nbcore.bayes.table import BayesTable
from nbcore.messages import Refusal
from nblearn.hypotheses.counting import full_parameters, naive_parameters, smoothed
from nblearn.hypotheses.joint import JointTable
from nblearn.hypotheses.least_squares import Line, gaussian_log_likelihood, least_squares
from nblearn.hypotheses.version_space import VersionSpace
from nblearn.hypotheses.vote import leaders, predictive, weighted_vote


@pytest.mark.parametrize(
    ("priors", "seen", "normalizer", "posteriors"),
    [
        ("0.01 0.99", ["0.9 0.1"], "0.108", "1/12 11/12"),
        ("0.01 0.99", ["0.9 0.1"] * 2, "0.018", "9/20 11/20"),
        ("1/2 1/2", ["0.1 0.5", "0.8 0.2"], "0.09", "4/9 5/9"),
        ("0.008 0.992", ["0.98 0.03"], "47/1250", "49/235 186/235"),
        ("1/2 1/2", ["30/40 20/40"], "5/8", "3/5 2/5"),
        ("1/5 " * 5, ["0 1/6 1/8 1/12 1/20"], "17/200", "0 20/51 5/17 10/51 2/17"),
        ("1/3 " * 3, ["1/2 1 0"], "1/2", "1/3 2/3 0"),
    ],
    ids=["cancer", "two tests", "love deal", "lab test", "cookies", "dice", "Monty Hall"],
)
def test_classic_tables(priors, seen, normalizer, posteriors):
    priors = priors.split()
    table = BayesTable("abcde"[: len(priors)], priors, [("e", each.split()) for each in seen])
    assert table.normalizer == F(normalizer)
    assert table.posteriors == tuple(map(F, posteriors.split()))


def test_map_and_ml_differ_on_the_lab_test_and_agree_under_a_uniform_prior():
    seen = [("+", ["0.98", "0.03"])]
    rare, uniform = (BayesTable("cn", p, seen) for p in (["0.008", "0.992"], ["1/2"] * 2))
    assert (rare.map, rare.ml, uniform.map) == (("n",), ("c",), ("c",))


def test_the_vote_overrules_the_map_hypothesis():
    votes = weighted_vote([F(4, 10), F(3, 10), F(3, 10)], "+--")
    assert votes == {"+": F(2, 5), "-": F(3, 5)} and leaders(votes) == ("-",)


@pytest.mark.parametrize(
    ("limes", "posteriors", "following", "best"),
    [
        (0, "1/10 1/5 2/5 1/5 1/10", "1/2", "3"),
        (1, "0 1/10 2/5 3/10 1/5", "13/20", "3"),
        (2, "0 1/26 4/13 9/26 4/13", "19/26", "4"),
        (3, "0 1/76 4/19 27/76 8/19", "121/152", "5"),
    ],
)
def test_candy_bags(limes, posteriors, following, best):
    lime = [F(n, 4) for n in range(5)]
    table = BayesTable("12345", [0.1, 0.2, 0.4, 0.2, 0.1], [("lime", lime)] * limes)
    assert table.posteriors == tuple(map(F, posteriors.split())) and table.map == (best,)
    assert predictive(table.posteriors, lime) == F(following)


def test_play_tennis():
    days = "shhw- shhs- ohhw+ rmhw+ rcnw+ rcns- ocns+ smhw- scnw+ rmnw+ smns+ omhs+ ohnw+ rmhs-"
    frame = pd.DataFrame(
        [[*day[:4], "yes" if day[4] == "+" else "no"] for day in days.split()],
        columns=list("OTHWP"),
    )
    model = nbcore.train(frame, nbcore.Recipe("P", smoothing=0))
    seen = []
    for name, value in zip("OTHW", "schs", strict=True):
        fitted = model.columns[name].likelihood
        at = list(fitted.labels.texts).index(value)
        seen.append((name, [smoothed(row)[at] for row in fitted.counts.astype(int).tolist()]))
    table = BayesTable(model.classes, smoothed(model.class_counts.tolist()), seen)
    assert dict(zip(model.classes, table.joints, strict=True)) == {
        "yes": F(1, 189),
        "no": F(18, 875),
    }
    assert max(table.posteriors) == F(486, 611)


def test_chinese_beijing():
    china, other = smoothed([5, 0, 0, 1, 1, 1], 1), smoothed([1, 1, 1, 0, 0, 0], 1)
    seen = [("word", [china[at], other[at]]) for at in (0, 0, 0, 1, 2)]
    table = BayesTable(["China", "other"], smoothed([3, 1]), seen)
    assert table.joints == (F(81, 268912), F(8, 59049))
    assert table.posteriors[0] == F(4782969, 6934265)


def test_enjoy_sport():
    space = VersionSpace.of(["SCR", "WC", "NH", "SL", "WC", "SC"])
    sizes = [len(space.rules)]
    for day, label in (("SWNSWS", True), ("SWHSWS", True), ("RCHSWC", False), ("SWHSCC", True)):
        space = space.after(day, label)
        sizes.append(len(space.rules))
    assert sizes == [973, 64, 32, 28, 6] and space.posterior == F(1, 6)
    spelled = {"".join(each or "?" for each in rule) for rule in space.rules}
    assert spelled == {"SW?S??", "SW????", "S??S??", "?W?S??", "S?????", "?W????"}
    assert [space.votes(day) for day in ("SWNSCC", "RCNLWS", "SWNLWS", "SCNSWS")] == [6, 0, 3, 2]
    assert space.after("SWNSWS", False).posterior is None


def test_least_squares_is_maximum_likelihood():
    points = [(F(x), F(y)) for x, y in enumerate([1, 3, 4, 8, 9])]
    lines = [Line(F(1), F(2)), Line(F(2), F(3, 2)), Line(F(0), F(5, 2)), least_squares(points)]
    assert lines[3] == Line(F(4, 5), F(21, 10))
    assert [each.squared_error(points) for each in lines] == [2, F(11, 2), F(7, 2), F(19, 10)]
    logs = [
        gaussian_log_likelihood(float(each.squared_error(points)), len(points), 1) for each in lines
    ]
    assert logs == pytest.approx([-5.594693, -7.344693, -6.344693, -5.544693], abs=1e-6)
    table = BayesTable.from_logs("ABC", [F(1, 3)] * 3, [("points", logs[:3])])
    assert table.posteriors == pytest.approx([0.607482, 0.105564, 0.286954], abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_random_lines_and_joint_tables_match_numpy(seed):
    random = np.random.default_rng(seed)
    x, y = random.integers(-50, 50, (2, 8))
    points = [(F(int(a)), F(int(b))) for a, b in zip(x, y, strict=True)]
    line = least_squares(points)
    slope, intercept = np.polyfit(x, y, 1)
    assert (float(line.slope), float(line.intercept)) == pytest.approx((slope, intercept))
    truth = stats.norm.logpdf(y, intercept + slope * x, 3).sum()
    error = float(line.squared_error(points))
    assert gaussian_log_likelihood(error, len(points), 3) == pytest.approx(truth)
    counts = random.integers(1, 30, (3, 4))
    joint = JointTable.from_counts(counts.tolist())
    for a, b in product(range(3), range(4)):
        assert joint.marginal(a) * joint.given(a)[b] == F(int(counts[a, b]), int(counts.sum()))
    expected = stats.contingency.expected_freq(counts) / counts.sum()
    assert np.array(joint.if_independent().cells, float) == pytest.approx(expected)


def test_parameter_counts():
    assert (full_parameters(10, 2, 2), naive_parameters(10, 2, 2)) == (2046, 20)


@pytest.mark.parametrize(
    "faulty",
    [
        lambda: least_squares([(F(1), F(1)), (F(1), F(2))]),
        lambda: VersionSpace.of(["abc"] * 30),
        lambda: VersionSpace.of(["ab"]).after("z", True),
        lambda: JointTable.from_counts([[0, 0], [0, 0]]),
        lambda: JointTable.from_counts([[1], [1, 2]]),
        lambda: smoothed([1, -1]),
        lambda: weighted_vote([F(1)], "ab"),
    ],
)
def test_faulty_input_is_refused(faulty):
    with pytest.raises(Refusal):
        faulty()
