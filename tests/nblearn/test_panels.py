from fractions import Fraction
from random import Random

import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore.messages import Refusal
from nblearn.panels import PANELS
from nblearn.parts import Entry, Grid
from nbresources.lessons import lesson_paths
from tests.nblearn.support import PATHS, load


def test_a_slider_stands_at_the_number_that_was_read():
    panel = PANELS["smoothing"]({"alpha": "1,000"}, {})
    (entry,) = panel.parts("alpha")
    assert (panel.say("alpha").replace(",", ""), entry.stops[entry.stop]) == ("1000", "5")


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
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
