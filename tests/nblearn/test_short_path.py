"""The short path, and the lesson on likelihoods, against arithmetic that is not the program's."""

import math
import re
from fractions import Fraction as F
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm, poisson
from sklearn.naive_bayes import CategoricalNB

from nbcore.bayes.formula import as_text
from nbcore.formulas.calculation import calculate
from nbcore.messages import Refusal
from nblearn.answers import pose
from nblearn.axes import marks
from nblearn.marking import Mark
from nblearn.markup import as_formula, as_plain
from nblearn.panels import PANELS
from nblearn.parts import Chart, Crowd, Entry, Garden, Grid, Tiles, WorkedTable
from nbresources.lessons import SHORT_PATH, lesson_paths
from tests.nblearn.support import PATHS, extremes, load

KEYS = (*SHORT_PATH, "10-likelihoods")
DAISY = 0.4 * norm.pdf(26, 20, 5) * norm.pdf(11, 10, 2)
POPPY = 0.6 * norm.pdf(26, 29, 4) * norm.pdf(11, 15, 2)
HEN, DUCK = norm.pdf(66, 60, 4), norm.pdf(66, 70, 5)
# Each question's true answer, and the arithmetic on the rounded numbers that a learner can see.
ANSWERS = {
    "A probability is a share": (0.99, "990/1000"),
    "Test the whole town": (99, "0.1*990"),
    "You test positive": (1 / 12, "9/108"),
    "The likelihood: what the test does": (0.1, "99/990"),
    "The joint: both at once": (0.099, "0.99*0.1"),
    "The normalizer: all the positives": (0.108, "0.009+0.099"),
    "The posterior: after the test": (1 / 12, "0.009/0.108"),
    "All of it, by yourself": (9 / 13, "0.18/(0.18+0.08)"),
    "A second test": (0.45, "0.0081/(0.0081+0.0099)"),
    "Two writers' habits": (0.5, "5/10"),
    "A word is evidence": (5 / 6, "0.25/0.3"),
    "Words multiply": (0.1, "0.5*0.2"),
    "So who wrote it?": (4 / 9, "0.04/0.09"),
    "Measurements pile up": (round(norm.cdf(66.5, 60, 4) - norm.cdf(65.5, 60, 4), 2), "3/100"),
    "How far from the mean?": (4, "70-66"),
    "Count the distance in spreads": (0.8, "4/5"),
    "Square it, and halve it": (0.32, "0.8*0.8/2"),
    "From penalty to share of the peak": (DUCK / norm.pdf(70, 70, 5), "exp(-0.32)"),
    "How wide is the bell?": (1 / norm.pdf(70, 70, 5), "2.5066*5"),
    "Divide by the width": (DUCK, "0.7261/12.53"),
    "Hen or duck?": (DUCK / (HEN + DUCK), "0.0290/0.0452"),
    "Priors, by counting": (0.4, "4/10"),
    "Each class's mean": (np.mean([13, 19, 21, 27]), "(13+19+21+27)/4"),
    "Each class's variance": (np.var([13, 19, 21, 27]), "(49+1+1+49)/4"),
    "From variance to spread": (np.std([13, 19, 21, 27]), "sqrt(25)"),
    "The height of the bell": (norm.pdf(26, 20, 5), "0.487/12.5"),
    "The stem, if it is a daisy": (norm.pdf(11, 10, 2), "0.88/5.01"),
    "The stem, if it is a poppy": (norm.pdf(11, 15, 2), "0.135/5.01"),
    "Multiply along each row": (DAISY, "0.4*0.0388*0.1760"),
    "Classify the flower": (DAISY / (DAISY + POPPY), "0.00273/0.00395"),
    "Bernoulli, for yes or no": (0.75, "3/4"),
    "Categorical, for labels": (0.5, "2/4"),
    "A count has a mean": (5, "20/4"),
    "Poisson, for counts": (poisson.pmf(3, 5), "0.00674*125/6"),
    "Smoothing": (1 / 23, "(0+1)/(20+3)"),
    "Smoothing a column of labels": (1 / 7, "(0+1)/(4+3)"),
}


@cache
def lesson(key):
    return load(next(path for path in lesson_paths() if path.stem == key))


def steps(keys=KEYS):
    return [(lesson(key), step) for key in keys for step in lesson(key).steps]


def start(title):
    whole, step = next(each for each in steps() if each[1].title == title)
    example = whole.example_of(step)
    return step, example.panel(example.inputs, PATHS)


def moved(title):
    """The step's text and the panel, at each end of its inputs."""
    whole, step = next(each for each in steps() if each[1].title == title)
    panels = extremes(whole, step)
    assert len(panels) > 2
    return [(as_plain(step.text, each.values), each) for each in panels]


def number(panel, name):
    return float(panel.values.by_name[name].number)


def share(text):
    return F(text[:-1]) / 100 if text.endswith("%") else F(text)


def labels(part):
    match part:
        case Grid():
            return [part.title, *part.headings, *(cell.text for row in part.rows for cell in row)]
        case Chart():
            marks = (*(each.label for each in part.series), *(each.text for each in part.notes))
            return [part.title, part.caption, part.x.label, part.y.label, *marks]
        case Crowd():
            return [part.title, *(group.label for group in part.groups)]
        case Tiles():
            return [part.title, part.caption]
        case Garden():
            return [part.title]
        case Entry():
            return [part.label]
        case WorkedTable():
            marks = ["MAP"] * part.working.has_marks
            return [*marks, *(f"{each.title} {each.symbol}" for each in part.working.columns)]
    return []


def on_screen(step, panel):
    """All that is written before the question is answered."""
    shown = panel.hiding(step.question.hidden if step.question else ())
    prose = [step.title, step.text, *([step.question.ask] if step.question else [])]
    return [
        *(as_plain(each, shown.values) for each in prose),
        *(as_text(as_formula(each, shown.values)) for each in step.formulas),
        *(text for row in shown.rows_of_parts(step.show) for part in row for text in labels(part)),
    ]


def test_every_question_follows_an_example_and_hides_no_part():
    asked = [step for _, step in steps() if step.question and not step.question.choices]
    assert [step.title for step in asked] == list(ANSWERS)
    for step in asked:
        assert step.formulas and step.question.working
        assert not step.question.hidden & {name for row in step.show for name in row}


@pytest.mark.parametrize("title", ANSWERS)
def test_an_answer_is_true_and_passes_when_worked_from_rounded_numbers(title):
    (step, panel), (truth, typed) = start(title), ANSWERS[title]
    posed = pose(step.question, panel.values)
    assert float(posed.answer.number) == pytest.approx(truth)
    worked = float(calculate(typed).number)
    assert posed.check(f"{worked:.9g}").mark is Mark.RIGHT
    assert posed.check(f"{truth:.3g}").mark is Mark.RIGHT
    assert posed.check(f"{1.2 * truth:.3g}").mark is not Mark.RIGHT
    # A round answer, such as 4, may well be some other number on the screen too.
    if len((answer := posed.answer.shown().text).strip("0.")) > 2:
        assert not [text for text in on_screen(step, panel) if answer in text]


@pytest.mark.parametrize(
    ("pattern", "title"),
    [
        (r"[Pp]rior|[Pp]revalence|P\(", "The prior: before any test"),
        (r"[Ll]ikelihood|\|", "The likelihood: what the test does"),
        (r"[Jj]oint", "The joint: both at once"),
        (r"[Nn]ormalizer", "The normalizer: all the positives"),
        (r"[Pp]osterior", "The posterior: after the test"),
        (r"[Hh]ypothes|[Ee]vidence|\b[HE]\b", "The whole rule"),
        (r"[Ss]ensitivity|[Ss]pecificity", "Two numbers describe a test"),
        (r"e₁", "A second test"),
        (r"\b[Cc]lass", "This is Naive Bayes"),
        (r"[Dd]ensity|Gaussian|[Bb]ell", "A curve in place of the pile"),
        (r"\b[Mm]ean\b|[Ss]pread|μ|σ", "A bell's middle and spread"),
        (r"²|penalty", "Square it, and halve it"),
        (r"\bexp\b", "From penalty to share of the peak"),
        (r"[Cc]olumn|[Tt]raining", "A table of examples"),
        (r"[Vv]ariance", "Each class's variance"),
        (r"σ²", "From variance to spread"),
        (r"\bMAP\b|\bML\b|Σ|[Mm]aximum", None),
        (r"λ", "A count has a mean"),
        (r"α|[Ss]moothing", "Smoothing"),
    ],
)
def test_a_term_is_first_seen_in_the_step_that_teaches_it(pattern, title):
    assert next((name for name, screen in screens() if re.search(pattern, screen)), None) == title


@cache
def screens():
    return [(step.title, "\n".join(on_screen(*start(step.title)))) for _, step in steps()]


@pytest.mark.parametrize(
    ("title", "typed", "mark", "words"),
    [
        ("Divide by the width", "0.06", Mark.RIGHT, "0.0579"),
        ("Divide by the width", "0.73/12.5", Mark.RIGHT, "0.0579"),
        ("Divide by the width", "0.057", Mark.CLOSE, "4 decimal places"),
        ("Divide by the width", "0.73*12.5", Mark.SLIP, "multiplies"),
        ("The stem, if it is a poppy", "0.03", Mark.RIGHT, "0.0270"),
        ("The posterior: after the test", "0.009/0.11", Mark.RIGHT, "0.0833"),
        ("The posterior: after the test", "0.009/0.099", Mark.WRONG, "too high"),
        ("The posterior: after the test", "9 sick / 108 positives", Mark.RIGHT, "Right"),
        ("The posterior: after the test", "0.11/0.009", Mark.WRONG, "Check the arithmetic"),
        ("Multiply along each row", "0.4*0.0388*0.18", Mark.RIGHT, "0.00273"),
        ("Multiply along each row", "0.6*0.04*0.18", Mark.WRONG, "too high"),
        ("Classify the flower", "0.0027/0.00395", Mark.RIGHT, "0.6916"),
        ("Classify the flower", "0.003/0.004", Mark.RIGHT, "0.6916"),
        ("Test the whole town", "99 people", Mark.RIGHT, "Right"),
        ("Test the whole town", "9 times 11", Mark.UNREADABLE, "a sign before it"),
        ("How far from the mean?", "4 grams", Mark.RIGHT, "Right"),
        ("All of it, by yourself", "0.18/0.18+0.08", Mark.SLIP, ": 0.18/(0.18+0.08)"),
        ("Each class's mean", "13+19+21+27/4", Mark.SLIP, ": (13+19+21+27)/4"),
        ("The joint: both at once", "0.1", Mark.SLIP, "If you rounded it, give 3 decimal places"),
        ("The stem, if it is a poppy", "2*2/2", Mark.PARTWAY, "in spreads too. Next comes exp"),
        ("The height of the bell", "6", Mark.PARTWAY, "the distance. Divide"),
        ("Each class's variance", "100", Mark.SLIP, "how many are in this class"),
        ("The height of the bell", "exp(-0.6)/(2.5066*5)", Mark.SLIP, "before you halve"),
        ("All of it, by yourself", "0.08", Mark.PARTWAY, "Right so far"),
        ("The stem, if it is a poppy", "2*2", Mark.PARTWAY, "Halve it"),
        ("From penalty to share of the peak", "exp(-0.32).", Mark.RIGHT, "Right"),
    ],
)
def test_a_pupils_roundings_and_units_pass_and_slips_do_not(title, typed, mark, words):
    step, panel = start(title)
    verdict = pose(step.question, panel.values).check(typed)
    assert verdict.mark is mark and words in verdict.message


def test_a_height_that_is_asked_for_cannot_be_read_off_its_axis():
    step, panel = start("The height of the bell")
    asking = panel.hiding(step.question.hidden)
    daisy, poppy = (asking.parts(f"bell.{row}.1")[0] for row in (1, 2))
    assert not marks(daisy.y, 5) and marks(poppy.y, 5) and marks(panel.parts("bell.1.1")[0].y, 5)
    assert "scale of its own" in daisy.caption and not poppy.caption


def test_no_line_of_a_solution_is_called_just_wrong():
    tried = 0
    for _, step in steps(SHORT_PATH):
        if step.question and not step.question.choices:
            values = start(step.title)[1].values
            posed = pose(step.question, values)
            for name in re.findall(r"= \{([\w.-]+)\}$", "\n".join(step.question.working), re.M):
                verdict = posed.check(repr(float(values.by_name[name].number)))
                assert verdict.mark is not Mark.WRONG, (step.title, name)
                tried += 1
    assert tried > 40


def test_what_the_needed_steps_use_is_taught_in_one():
    needed = [step.title for _, step in steps(SHORT_PATH) if not step.optional]
    seen = "\n".join(screen for title, screen in screens() if title in needed)
    assert "e₁ is the first" in seen and not re.search("[Ss]ensitivity|[Ss]pecificity|×10", seen)


@pytest.mark.parametrize(
    "title", ["Order is ignored", "This is Naive Bayes", "The six moves as a formula"]
)
def test_a_power_of_ten_is_explained_where_it_shows(title):
    step, _ = start(title)
    tiny = [
        text
        for text, panel in moved(title)
        if any("×10⁻" in each for each in on_screen(step, panel))
        or (("table.posterior",) in step.show and "×10⁻" in panel.say("joint.2"))
    ]
    assert tiny and all("divided by ten" in text for text in tiny)


def test_a_writers_shares_that_do_not_add_up_are_remarked_on():
    for text, panel in moved("This is Naive Bayes"):
        totals = {sum(map(share, row)) for row in panel.inputs["likelihoods"]}
        assert ("should add up to 1" in text) == (totals != {1})


def test_no_petal_can_be_dragged_below_0():
    _, panel = start("Real irises")
    assert min(float(each) for each in panel.parts("case.2")[0].stops) == 0


def joints_of_test(panel):
    sick, hit, clear = (
        share(panel.inputs[key]) for key in ("prevalence", "sensitivity", "specificity")
    )
    joints = [sick, 1 - sick]
    for result in panel.inputs["results"]:
        pair = (hit, 1 - clear) if result == "positive" else (1 - hit, clear)
        joints = [joint * each for joint, each in zip(joints, pair, strict=True)]
    return joints


def test_false_alarms_are_said_to_outnumber_the_sick_only_where_they_do():
    step, _ = start("Why the answer surprises")
    others = (PANELS["test"]({"prevalence": each}, {}) for each in ("10%", "40%"))
    said = set()
    for text, panel in [*moved(step.title), *((as_plain(step.text, p.values), p) for p in others)]:
        true, false = joints_of_test(panel)
        word = "outnumber" if false > true else "are as many as" if false == true else "are fewer"
        assert f"false alarms {word}" in text
        assert number(panel, "posterior.1") == pytest.approx(true / (true + false))
        said.add(word)
    assert len(said) == 3


def test_only_the_specificity_cuts_false_alarms():
    for _, panel in moved("Two numbers describe a test"):
        alarms = panel.table.joints[1]
        changed = [
            type(panel)({**panel.inputs, key: "95%"}, {}).table.joints[1]
            for key in ("sensitivity", "specificity")
        ]
        assert alarms == joints_of_test(panel)[1]
        assert changed == [alarms, (1 - share(panel.inputs["prevalence"])) / 20]


def test_each_run_of_results_is_written_out_and_multiplied():
    for _, panel in moved("A second test"):
        joints = joints_of_test(panel)
        assert list(panel.table.joints) == joints
        assert calculate(f"0.01 × {panel.say('multiplied.1')}").value == joints[0]


def test_an_email_goes_to_the_larger_joint_in_any_order():
    for text, panel in moved("This is Naive Bayes"):
        given = panel.inputs
        chris, sara = (
            share(prior) * math.prod(share(row[given["outcomes"].index(w)]) for w in given["seen"])
            for prior, row in zip(given["priors"], given["likelihoods"], strict=True)
        )
        assert f"is {'Chris' if chris > sara else 'Sara' if sara > chris else 'a tie'}." in text
        reverse = type(panel)({**given, "seen": given["seen"][::-1]}, {})
        assert reverse.table.posteriors[0] == chris / (chris + sara)


def test_the_tiles_can_be_counted_for_the_likelihoods():
    _, panel = start("Words multiply")
    (words,), *pairs = (panel.parts(name) for name in ("words", "pairs.1", "pairs.2"))
    assert [[tile.text for tile in row].count("love") for row in words.rows] == [1, 5]
    assert [sum(tile.is_lit for row in each.rows for tile in row) for (each,) in pairs] == [8, 10]


def test_a_wider_bell_is_drawn_lower():
    for _, panel in moved("A bell's middle and spread"):
        _, mean, spread = panel.inputs["bells"][0]
        (chart,) = panel.parts("shape.1")
        xs, ys = zip(*chart.series[1].points, strict=True)
        assert ys == pytest.approx(norm.pdf(xs, float(mean), float(spread)))
        assert max(ys) == pytest.approx(norm.pdf(0) / float(spread)) and max(ys) < chart.y.high


def test_the_higher_bell_is_named():
    for text, panel in moved("The six moves as a formula"):
        heights = norm.pdf(float(panel.inputs["value"]), [60, 70], [4, 5])
        assert [number(panel, f"height.{row}") for row in (1, 2)] == pytest.approx(heights)
        assert f"the {('hen', 'duck')[heights.argmax()]} has the higher" in text


@pytest.mark.parametrize(
    "inputs", [{"bells": (("a", "1", "0"), ("b", "2", "1"))}, {"high": "40"}, {"value": "x"}]
)
def test_a_bell_that_cannot_be_drawn_is_refused(inputs):
    with pytest.raises(Refusal, match=r"Type a number|Raise it"):
        PANELS["bell"](inputs, {})


@pytest.mark.parametrize(
    "title", ["Change the flowers", "Real irises", "Gaussian, for measurements"]
)
def test_the_prediction_is_that_of_the_rows_which_classify_is_sent(title):
    for text, panel in moved(title):
        sent, case = panel.rows_to_send, [float(each[2]) for each in panel.inputs["columns"]]
        if sent.rows:
            assert sent.rows == panel.inputs["rows"]
        frame = pd.DataFrame(sent.rows, columns=sent.heading) if sent.rows else sample(sent.name)
        groups = frame[list(sent.kinds)].astype(float).groupby(frame[sent.target])
        logs = norm.logpdf(case, groups.mean(), groups.std(ddof=0)).sum(axis=1)
        logs = np.log(groups.size()) + logs
        assert f"is {logs.idxmax()}." in text
        odds = np.exp(logs - logs.max())[list(panel.table.hypotheses)]
        assert panel.table.posteriors == pytest.approx(list(odds / odds.sum()))
        assert all(each.is_density for each in panel.table.observations)


@cache
def sample(name):
    return pd.read_csv(PATHS[name])


def test_a_zero_is_blamed_only_where_there_is_one():
    for text, panel in moved("The zero count"):
        counts = dict(
            zip(panel.inputs["outcomes"], map(int, panel.inputs["counts"][0]), strict=True)
        )
        has_zero = any(not counts[word] for word in panel.inputs["seen"])
        assert ("wipes out" in text) == has_zero
        assert ("Add lunch to it" in text) == (not has_zero and not counts["lunch"])


def test_smoothing_states_its_message_and_follows_the_counts():
    for text, panel in moved("Smoothing"):
        alpha, spam = F(panel.inputs["alpha"]), list(map(int, panel.inputs["counts"][0]))
        assert "“free prize lunch”" in text
        assert panel.values.by_name["chance.1.3"].number == (spam[2] + alpha) / (
            sum(spam) + 3 * alpha
        )


def test_a_label_column_is_smoothed_as_scikit_learn_does_and_listed():
    for _, panel in moved("Smoothing a column of labels"):
        alpha, (plans, outcomes) = (
            float(panel.inputs["smoothing"]),
            zip(*panel.inputs["rows"], strict=True),
        )
        codes = np.unique(plans, return_inverse=True)[1]
        peer = CategoricalNB(alpha=alpha or 1e-12).fit(codes[:, None], outcomes)
        assert panel.table.posteriors == pytest.approx(peer.predict_proba([[1]])[0], abs=1e-9)
        assert panel.rows_to_send.smoothing == alpha
    _, panel = start("Smoothing a column of labels")
    (grid,) = panel.parts("parameters")
    assert "α = 1" in grid.title
    assert [cell.text for cell in grid.rows[2]] == ["plan: family", "0 of 4 → 1/7", "2 of 5 → 3/8"]


def test_the_bar_that_is_asked_for_is_a_question_mark():
    step, panel = start("Poisson, for counts")
    (chart,) = panel.hiding(step.question.hidden).parts("fit.1")
    left, stayed = (dict(each.points) for each in chart.series)
    assert 3 not in left and [note.text for note in chart.notes] == ["?"]
    assert [left[2], stayed[3]] == pytest.approx(poisson.pmf([2, 3], [5, 2]))


def test_a_count_and_an_answer_are_mixed():
    frame = sample("subscribers-synthetic.csv")
    for _, panel in moved("Mix them freely"):
        calls, autopay = (each[2] for each in panel.inputs["columns"])
        groups = [frame[frame.outcome == name] for name in panel.table.hypotheses]
        joints = [
            len(rows)
            / len(frame)
            * poisson.pmf(int(calls), rows["support calls"].mean())
            * ((rows.autopay == autopay).sum() + 1)
            / (rows.autopay.count() + 2)
            for rows in groups
        ]
        assert panel.table.joints == pytest.approx(joints)
        assert not panel.table.observations[0].is_density
