import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import nbcore
from tests.nbgui.driver import cells, standings
from tests.nbgui.tabs.support import STALE
from tests.support import sample


def test_views_with_nothing_to_show_say_why(app):
    app.click("Picnics (synthetic)")
    app.tab("Rows")
    assert "Click Train and test to see each test row" in app.text()
    app.train()
    app.tab("Columns")
    app.tab("Regions")
    assert app.bench.pages.columns.regions.plot.drawing is None
    app.train(sample("wine"))
    app.tab("Decide")
    assert "needs exactly two classes" in app.text()


def test_the_preview_sorts_and_copies(app, write, qtbot):
    app.drop(write("n,name,kind\n10,=1+1,a\n9,b,b\n,c,a\n11,d,b\n"))
    grid = app.bench.pages.data.grid
    for expected in (["9", "10", "11", ""], ["11", "10", "9", ""], ["10", "9", "", "11"]):
        app.click_heading(grid, 0)
        assert [row[0] for row in cells(grid)] == expected
    app.click_cell(grid, 0, 1)
    qtbot.keyClick(grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert QApplication.clipboard().text() == "'=1+1\n"


def test_the_threshold_moves_the_figures_and_goes_to_the_calculator(app, qtbot):
    app.train(sample("clinic"))
    app.tab("Decide")
    decide = app.bench.pages.decide
    before = cells(decide.confusion.grid)
    for _ in range(6):
        qtbot.keyClick(decide.slider, Qt.Key.Key_PageDown)
    expected = nbcore.evaluate(sample("clinic"), nbcore.Recipe("Column 9", threshold=0.2))
    assert before != cells(decide.confusion.grid) == expected.confusion.astype(str).tolist()
    assert decide.figures["Sensitivity"][0].text() == f"{expected.recall[1]:.1%}"
    assert STALE not in app.text()
    app.train()
    assert app.analysis.result.model.recipe.threshold == 0.2
    app.click("Open in Calculator")
    table = app.window.tabs.calculator.results.stepper.working.table
    assert float(table.posteriors[0]) == pytest.approx(expected.precision[1], abs=1e-4)


def test_history_compares_and_restores(app):
    app.train(sample("iris"))
    panel, history = app.bench.panel, app.bench.pages.runs
    app.pick(panel.testing.way, "Leave one out")
    app.train()
    for row in (2, 3):
        app.click_cell(panel.columns.list, row, 0, at_left=True)
    app.train()
    app.tab("Runs")
    assert [row[1] for row in cells(history.grid)][:2] == ["78.0%", "95.3%"]
    assert "Run 2 really is right more often" in app.text()
    app.train(sample("wine"))
    app.tab("Runs")
    app.click_cell(history.grid, 1, 0)
    assert "Right on 117 of 150" in app.text()
    assert standings(panel.columns.list)[2][1] == "left out by you"
    assert len(history.runs) == 4
