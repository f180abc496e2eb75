import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt

import nbcore
from nbcore import Recipe
from nbgui.report import save
from tests.nbgui.driver import LEFT
from tests.nbgui.report.support import needs_poppler, pages_of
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


@needs_poppler
def test_churn_to_a_list_of_500_and_one_page_in_12_actions(app, shared, tmp_path, monkeypatch):
    monkeypatch.setattr(save, "has_time_for_rivals", lambda _: False)
    app.drop(shared / "real" / "WA_Fn-UseC_-Telco-Customer-Churn.csv")
    controls = app.bench.pages.decide.controls
    app.tab("Tuned")
    app.click("Train and test")
    app.tab("Decide")
    app.click("Test every row")
    app.type(controls.top, "500")
    app.type(controls.miss, "10")
    app.click("Export past rows…")
    app.click("Export…")
    app.answer_file_dialog(tmp_path / "calls.csv")
    app.click("Report…")
    app.click("Save…")
    app.answer_file_dialog(tmp_path / "calls.pdf")

    calls = pd.read_csv(tmp_path / "calls.csv")
    leavers = (calls["Churn"] == "Yes").sum()
    assert calls["rank"].tolist() == list(range(1, 501))
    assert calls["customerID"].is_unique and 400 <= leavers <= 420
    (page,) = pages_of((tmp_path / "calls.pdf").read_bytes())
    for text in (app.text(), " ".join(page.split())):
        assert f"Act on the top 500 rows, and you reach {leavers} of the 1,869" in text
        assert "at random would reach 133" in text
        assert f"{10 * leavers - (500 - leavers):,} less than doing nothing" in text


def test_a_rule_that_is_too_sure_offers_tuned(app, write):
    random = np.random.default_rng(0)
    truth = random.random(1500) < 0.3
    x = random.normal(truth, 1)
    frame = pd.DataFrame({f"x{at}": x + random.normal(0, 0.05, 1500) for at in range(10)})
    app.train(write(frame.assign(y=truth).to_csv(index=False)))
    app.tab("Decide")
    app.tab("Least cost")
    app.type(app.bench.pages.decide.controls.miss, "10")
    assert "too sure for this rule" in app.text()
    cost = app.analysis.result.cost
    app.click("Use Tuned")
    assert "too sure for this rule" not in app.text()
    assert app.analysis.model.recipe.miss_costs == 10 and app.analysis.result.cost < cost
    app.tab("Top N")
    assert "too sure" not in app.text()
    app.tab("Textbook")
    app.train()
    assert "Go by their order alone" in app.text()


def test_a_cost_is_taken_as_it_is_typed_or_not_at_all(app):
    app.train(sample("picnics"))
    app.tab("Decide")
    app.tab("Least cost")
    field = app.bench.pages.decide.controls.miss
    for typed, cost in {"2,5": 2.5, "1e3": 1000, "-3": 1000, "0": 1000, "7x": 1000}.items():
        app.type(field, typed)
        assert app.analysis.model.recipe.miss_costs == cost
        assert bool(field.accessibleDescription()) == (typed in ("-3", "0", "7x"))
        app.qtbot.keyClick(field, Qt.Key.Key_Return)
        assert field.text() == f"{cost:g}"


def test_the_list_on_show_is_carried_to_new_rows(app):
    app.train(sample("clinic"))
    app.tab("Decide")
    top = app.bench.pages.decide.payoff.rule.top
    app.click("Make the list for new rows")
    tabs = app.window.tabs
    assert (tabs.current, tabs.predict.ways.title) == ("predict", "Classify a file")
    assert tabs.store.session.model_in_use.recipe.top == top
