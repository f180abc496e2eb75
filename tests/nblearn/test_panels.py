import re
from fractions import Fraction
from random import Random

import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore.messages import Refusal
from nblearn.answers import pose
from nblearn.loader import read_lesson
from nblearn.marking import Mark
from nblearn.panels import PANELS
from nblearn.panels.bayes import BayesPanel
from nblearn.parts import Covered, Entry, Grid
from nbresources.lessons import lesson_paths
from tests.nblearn.equations import equations, printed
from tests.nblearn.support import PATHS, extremes, load
from tests.pocket import follows, rounded_sums
from tests.support import ROOT

EXAMPLES = [each for path in lesson_paths() for each in read_lesson(path).examples.values()]
EACH_LESSON = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


def test_a_slider_stands_at_the_number_that_was_read():
    panel = PANELS["smoothing"]({"alpha": "1,000"}, {})
    (entry,) = panel.parts("alpha")
    assert (panel.say("alpha").replace(",", ""), entry.stops[entry.stop]) == ("1000", "5")


@EACH_LESSON
def test_at_its_extremes_each_step_is_shown_adds_up_and_can_be_answered(path):
    lesson, faults = load(path), {}
    for number, step in enumerate(lesson.steps, 1):
        question = step.question
        for panel in extremes(lesson, step):
            masked = panel.hiding(question.hidden if question else ())
            parts = [part for row in masked.rows_of_parts(step.show) for part in row]
            assert not any(isinstance(part, Covered) for part in parts), step.title
            for line in printed(step, panel.values):
                for equation in (text for text, is_true in equations(line) if not is_true):
                    faults.setdefault((number, "false"), (equation, line[:150]))
            if question:
                panel.rows_of_parts(step.show)
                posed = pose(question, panel.values)
                is_number = not isinstance(posed.answer, str)
                given = posed.answer.shown().text if is_number else posed.answer
                is_offered = is_number or (given in posed.choices and not {"–", "?"} & {*given})
                if not is_offered or posed.check(given).mark is not Mark.RIGHT:
                    faults.setdefault((number, "no answer"), (given, panel.inputs))
    assert not faults, "\n".join(map(str, faults.items()))


@pytest.mark.parametrize(
    ("line", "truths"),
    [
        ("P(A) = 0.5 × 0.2 = 0.1, and so 1,000 × 10% = 100.", [True, True]),
        ("0.3333 × 3 = 1, but 0.3333 × 3 ≈ 1", [False, True]),
        ("hen: exp(−0.5) ≈ 0.6065; 9 / (9 + 99) ≈ 0.0843", [True, False]),
        ("SSE = 2² + 1² = 4 + 1 = 6", [True, False]),
        ("y = 1 + 2x; P(H) × 2 = 0.4; e₁ = 3", []),
    ],
)
def test_the_check_of_equations_tells_true_from_false(line, truths):
    assert [is_true for _, is_true in equations(line)] == truths


def manual_names(page, heading):
    """What a section has in code, with H, N and R standing for any number."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    found = re.search(rf"^#+ {heading}.*?(?=^#|\Z)", text, re.S | re.M)
    return {
        re.sub(r"\b([HNR]|\d+)\b", "#", x) for x in re.findall("`(.*?)`", found[0] if found else "")
    }


@pytest.mark.parametrize("name", PANELS)
def test_the_manual_names_each_input_value_and_part(name):
    sort = PANELS[name]
    kin = [f"`{key}`" for key, each in PANELS.items() if issubclass(sort, each)]
    headings = [*kin, *(["Every Bayes panel"] if issubclass(sort, BayesPanel) else [])]
    pages = ("lessons.md", "networks.md")
    named = {x for page in pages for heading in headings for x in manual_names(page, heading)}
    used = [each.inputs for each in EXAMPLES if each.panel is sort]
    panels = [sort(inputs, PATHS) for inputs in ({}, *used)]
    names = {x for panel in panels for x in (*panel.inputs, *panel.values.by_name, *panel.makers())}
    assert sorted({re.sub(r"\b\d+\b", "#", each) for each in names} - named) == []


@EACH_LESSON
def test_whatever_is_typed_gives_a_panel_or_a_refusal(path):
    lesson, random, worked = load(path), Random(0), 0
    texts = ["0", "1", "2", "0.5", "", "x", "-1", "1e-300", "1e300", "999999", "1/0", "100%"]
    for step in lesson.steps:
        example = lesson.example_of(step)
        panel = example.panel(example.inputs, PATHS)
        parts = [part for row in panel.rows_of_parts(step.show) for part in row]
        cells = [c for part in parts if isinstance(part, Grid) for row in part.rows for c in row]
        places = [
            each.place
            for each in (*cells, *(p for p in parts if isinstance(p, Entry)))
            if each.place
        ]
        for _ in range(12 if places else 0):
            try:
                panel = example.panel(
                    panel.changed({random.choice(places): random.choice(texts)}), PATHS
                )
            except Refusal as refusal:
                assert refusal.message.endswith(".")
        worked += len(panel.rows_of_parts(step.show))
    assert worked


def test_the_classifier_panel_matches_scikit_learn():
    frame = pd.read_csv(PATHS["iris.csv"])
    peer = GaussianNB(var_smoothing=0).fit(frame[["petal length (cm)"]].to_numpy(), frame.species)
    table = PANELS["classifier"]({}, PATHS).table
    assert table.posteriors == pytest.approx(peer.predict_proba([[4.8]])[0])


def test_a_seed_scores_as_it_does_in_classify():
    table = nbcore.read_table(PATHS["clinic-synthetic.csv"])
    result = nbcore.evaluate(table, table.names[-1], nbcore.Holdout(seed=7))
    assert (
        PANELS["splits"]({"seed": "7"}, PATHS).values.by_name["accuracy"].number == result.accuracy
    )


@pytest.mark.parametrize(("prior", "label"), [("", "Counted"), ("50%", "Equal"), ("12%", "Other")])
def test_one_of_the_choices_of_priors_is_always_chosen(prior, label):
    choice, _ = PANELS["splits"]({"prior": prior}, PATHS).parts("prior")
    assert choice.chosen >= 0 and choice.options[choice.chosen].label == label


def test_the_product_really_underflows_while_the_logs_still_rank():
    inputs = {"likelihoods": (("0.001",) * 3, ("0.002",) * 3), "length": "200"}
    values = PANELS["logs"](inputs, PATHS).values.by_name
    assert values["product.1"].number == values["product.2"].number == 0
    assert (values["product-winner"], values["map"]) == ("a tie", "Sara")


def test_a_pair_is_taken_one_by_one_and_together():
    inputs = {"counts": (("6", "2", "1", "1"), ("3", "9", "6", "2")), "seen": ("down", "up")}
    panel = PANELS["pair"](inputs, {})
    # 1/3 × 2/10 × 7/10 against 2/3 × 8/20 × 9/20; and 1 of the 7 such cases.
    assert panel.say("naive-posterior.1") == "0.28"
    assert panel.table.posteriors[0] == Fraction(1, 7)


@EACH_LESSON
def test_as_a_lesson_starts_its_sums_check_on_a_pocket_calculator(path):
    lesson = load(path)
    for step in lesson.steps:
        for line in printed(step, extremes(lesson, step)[0].values):
            assert all(follows(*each) for each in rounded_sums(line)), line
