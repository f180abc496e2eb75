import numpy as np
import pytest
from PySide6.QtCore import Qt

import nbcore
from nbcore import Recipe
from tests.nbgui.driver import LEFT
from tests.nbgui.tabs.support import STALE
from tests.support import sample

TARGET = "Column 9"


def test_the_threshold_moves_the_figures_and_goes_to_the_calculator(app, qtbot):
    app.train(sample("clinic"))
    app.tab("Decide")
    app.tab("Threshold")
    decide = app.bench.pages.decide
    for _ in range(6):
        qtbot.keyClick(decide.controls.slider, Qt.Key.Key_PageDown)
    expected = nbcore.evaluate(sample("clinic"), Recipe(TARGET, threshold=0.2))
    assert f"at 20.0% or more, and you reach {expected.confusion[1, 1]} of" in app.text()
    assert decide.figures.rates["Sensitivity"].value.text() == f"{expected.recall[1]:.1%}"
    assert STALE not in app.text()
    app.train()
    assert app.analysis.result.model.recipe.threshold == 0.2
    assert len(app.analysis.runs) == 1
    app.click("Open in Calculator")
    table = app.window.tabs.calculator.results.stepper.working.table
    assert float(table.posteriors[0]) == pytest.approx(expected.precision[1], abs=1e-4)


def test_a_top_list_then_costs_then_no_rule(app, qtbot):
    app.train(sample("clinic"))
    plain = app.analysis.result
    app.tab("Decide")
    decide = app.bench.pages.decide
    assert app.analysis.result is plain
    app.type(decide.controls.top, "20")
    found = plain.held_out.truth[np.argsort(-plain.posteriors[:, 1])[:20]].sum()
    assert f"Act on the top 20 rows, and you reach {found} of" in app.text()
    app.type(decide.controls.miss, "2.5")
    assert "less than doing nothing" in app.text()
    assert app.analysis.result.accuracy == plain.accuracy
    qtbot.mouseClick(decide.chart, LEFT, pos=decide.chart.rect().center())
    assert 0.4 < app.analysis.model.recipe.top / plain.rows_tested < 0.6

    app.tab("Least cost")
    assert "p = 1 / (2.5 + 1) = 28.6%" in app.text()
    cost = nbcore.evaluate(sample("clinic"), Recipe(TARGET, miss_costs=2.5)).cost
    assert f"Costs {cost:g}" in decide.chart.accessibleDescription()
    app.tab("Result")
    assert f"Its mistakes cost {cost:g}, against" in app.text()
    assert "optimistic" not in app.text()
    app.tab("Decide")
    app.click("Reset")
    assert app.analysis.model.recipe == plain.model.recipe


def test_more_classes_one_against_the_rest_or_by_a_table(app, qtbot):
    app.train(sample("iris"))
    app.tab("Decide")
    decide, (_, middle, last) = app.bench.pages.decide, app.analysis.model.classes
    app.pick(decide.controls.positive, last)
    assert f"of the 10 “{last}” rows" in app.text()
    app.tab("Least cost")
    app.tab("Every mistake")
    assert "the same as taking the likeliest class" in app.text()
    app.click_cell(decide.table, 2, 1)
    field = app.window.focusWidget()
    app.type(field, "5000")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    app.settle()
    recipe = Recipe(app.analysis.form.target, mistake_costs={(last, middle): 5000})
    assert f"Its mistakes cost {nbcore.evaluate(sample('iris'), recipe).cost:g}" in app.text()
    app.train()
    assert app.analysis.model.recipe == recipe
