"""The ways to test that keep groups, follow an order, or test nothing."""

import numpy as np
import pandas as pd
import pytest

from nbgui.report import repeat
from tests.nbgui.driver import cells, headings, standings
from tests.support import sample


def test_ten_folds_are_suggested_for_a_small_test(app):
    app.drop(sample("iris"))
    assert "This test has only 30 rows" in app.text()
    app.click("Use 10 folds")
    app.train()
    assert "of 150 test rows" in app.text() and "has only" not in app.text()


@pytest.mark.parametrize(("rare", "is_doubted"), [(3, True), (30, False)])
def test_and_for_one_that_may_miss_a_class(app, write, rare, is_doubted):
    app.drop(write("x,y\n" + "".join(f"{at / 7},{'ab'[at < rare]}\n" for at in range(900))))
    assert ("The test may have no row of “b”." in app.text()) == is_doubted


def test_copies_are_kept_together_until_one_click(app, write):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 30))).add_prefix("x")
    app.train(write(pd.concat([noise.assign(y=[*"ab"] * 30)] * 5).to_csv(index=False)))
    assert "240 of the 300 rows are copies" in app.text() and "clearly better" not in app.text()
    app.click("Split rows one by one")
    assert app.bench.panel.options.groups.currentText() == "no: split rows one by one"
    app.train()
    assert "are copies" not in app.text() and "--no-groups" in repeat.command(app.analysis.result)


def test_groups_by_any_column(app):
    app.drop(sample("penguins"))
    app.pick(app.bench.panel.options.groups, "by year")
    app.train()
    assert standings(app.bench.panel.columns.list)[-1] == ["year", "gives the groups"]
    assert "groups from “year”" in app.text()


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ("Train on earlier, test on later", "the last 20%"),
        ("Earlier to later, in steps", "2 later"),
    ],
)
def test_earlier_and_later(app, way, words):
    app.drop(sample("penguins"))
    testing = app.bench.panel.testing
    app.pick(testing.way, way)
    app.pick(testing.column, "year")
    testing.folds.setValue(2)
    app.train()
    assert words in app.text() and "--in-order year" in repeat.command(app.analysis.result)


def test_no_test_gives_a_model_to_predict_with(app):
    app.train(sample("iris"))
    app.pick(app.bench.panel.testing.way, "No test: learn from all rows")
    app.click("Train")
    assert "Learned from all 150 labelled rows." in app.text() and "Right on" not in app.text()
    app.tab("Columns")
    app.tab("Regions")
    assert app.drawn_plots() and "Marks: the rows." in app.text()
    assert cells(app.bench.pages.columns.ranking)[0][0].startswith("petal")
    app.tab("Rows")
    assert "Choose a test under “4 Train and test”" in app.text()
    app.click("Work out one row in Predict")
    assert "Predicts “species”" in app.text() and "out of date" not in app.text()
    app.tab("Classify")
    app.pick(app.bench.panel.options.priors, "equal")
    app.click("Train again")
    assert app.analysis.model.recipe.priors == "equal" and "out of date" not in app.text()


def test_a_threshold_from_the_slider_says_so_wherever_its_score_is(app):
    app.train(sample("clinic"))
    app.tab("Decide")
    app.tab("Threshold")
    app.bench.pages.decide.controls.slider.setValue(200)
    app.tab("Result")
    assert "threshold of 20.0% was chosen on the test rows" in app.text()
    app.train()
    assert "threshold of 20.0% was chosen on the test rows" in app.text()
    app.tab("Runs")
    grid = app.bench.pages.runs.grid
    assert [row[headings(grid).index("Accuracy")][-1] for row in cells(grid)] == ["*"]
    assert "* Its threshold was chosen on the test rows" in app.text()
