from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import (
    QApplication,
)

from nbgui.colors import LIGHT
from nbgui.plots import canvas
from tests.nbgui.tabs.support import explain_first_row
from tests.support import sample


@pytest.fixture
def long_names(write):
    """20 classes and 3 columns, whose names differ only at their ends."""
    truth = np.arange(200) % 20
    values = np.random.default_rng(0).normal(truth[:, None], 3, (200, 3)).round(1)
    frame = pd.DataFrame(values).add_prefix("the reading of the sensor at the station number ")
    labels = [f"a very long category of product, number {each:02}" for each in truth]
    return write(frame.assign(label=labels).to_csv(index=False))


def figure_of(plot):
    """The matplotlib figure of a plot on screen, laid out at its size."""
    figures = []

    def draw(figure, scheme):
        plot.drawing(figure, scheme)
        figures.append(figure)

    canvas.pixels(draw, LIGHT, plot.size().toTuple(), 1)
    return figures[0]


def test_why_works_by_keys_and_esc_goes_back(app):
    app.train(sample("penguins"))
    view = explain_first_row(app)
    rows = view.waterfall.rows
    assert QApplication.focusWidget() is rows
    assert len(rows.lines) == 9
    assert ("island", "Torgersen") in [(line.name, line.value) for line in rows.lines]
    assert "first row" in app.bench.pages.rows.why.previous.toolTip()
    for key in ("Down", "Down", "Return"):
        app.keys(key)
    assert rows.currentIndex().data().startswith(f"{view.term.chooser.currentText()} = ")
    assert view.term.plot.visibleRegion().boundingRect() == view.term.plot.rect()
    drawing = ElementTree.fromstring(view.waterfall.menu.encoder("svg")())
    assert {"Prior", "island", "Torgersen", "Adelie"} <= set(drawing.itertext())
    app.keys("Alt+R")
    assert QApplication.focusWidget() is view.term.chooser
    app.keys("Esc")
    assert app.bench.pages.rows.grid.isVisible()


def test_many_long_names_can_be_told_apart(app, long_names):
    app.train(long_names)
    app.tab("Columns")
    app.tab("Likelihoods")
    (plot,) = app.drawn_plots()
    figure = figure_of(plot)
    entries = [text.get_text() for text in figure.legends[0].get_texts()]
    assert len(set(entries)) == len(entries) > 8
    assert figure.axes[0].get_position().width > 0.45
    view = explain_first_row(app)
    assert len({line.name for line in view.waterfall.rows.lines}) == 5
    assert "compare only the two leading classes of 20" in app.text()
    assert len(figure_of(view.term.plot).legends[0].get_texts()) == 2
    assert "The plot has the two leading classes of 20." in app.text()


def test_why_this_row(app):
    app.drop(sample("penguins"))
    app.pick(app.bench.panel.testing.way, "Cross-validate (k folds)")
    app.train()
    app.tab("Rows")
    rows, view = app.bench.pages.rows, app.bench.pages.rows.why.view
    app.tab("Wrong")
    app.click_cell(rows.grid, 0, 0)
    assert ", but is truly “" in app.text() and "Most for it:" in app.text()
    assert "The model that judged this row never saw it: it learned from 3" in app.text()
    app.pick(view.term.chooser, view.term.chooser.itemText(1))
    assert "exp(−(x − μ)² / (2σ²))" in app.text()
    assert app.drawn_plots() == [view.term.plot]
    app.bench.pages.rows.why.next.click()
    assert "is predicted" not in app.text() and not view.isVisible()
    assert view.term.plot.image.isNull()
    app.settle()
    expected = app.analysis.result.posteriors[rows.grid.entries[1]]
    np.testing.assert_allclose(view.stepper.working.table.posteriors, expected, atol=1e-9)
    app.click("Open in Calculator")
    table = app.window.tabs.calculator.results.stepper.working.table
    np.testing.assert_allclose(np.array(table.posteriors, float), expected, atol=1e-6)
    app.tab("Classify")
    app.click("All rows")
    assert rows.grid.isVisible()


def test_a_row_of_200_columns_and_20_classes(app, write):
    random, truth = np.random.default_rng(0), np.arange(200) % 20
    frame = pd.DataFrame(random.normal(truth[:, None], 90, (200, 200)).round(1)).add_prefix("x")
    app.train(write(frame.assign(label=[f"class {each}" for each in truth]).to_csv(index=False)))
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    rows = app.bench.pages.rows.why.view.waterfall.rows
    assert rows.lines[-2].name == "194 other columns"
    app.click_cell(rows, 7, 0)
    assert len(rows.lines) == 202
    app.click("Show fewer bars")
    assert len(rows.lines) == 9
    assert app.bench.pages.rows.why.minimumSizeHint().width() < 615
