"""Explaining a row, and keeping and using a model, by clicks."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication

import nbcore
from tests.gui.driver import cells
from tests.support import sample


def test_why_this_row(app):
    app.drop(sample("penguins"))
    app.pick(app.bench.panel.testing.way, "Cross-validate (k folds)")
    app.train()
    app.tab("Rows")
    rows, view = app.bench.pages.rows, app.bench.why.view
    app.pick(rows.filter, "the wrong ones")
    app.click_cell(rows.grid, 0, 0)
    assert "so this is wrong. The model that predicted it learned from 3" in app.text()
    assert "Strongest evidence for:" in app.text()
    for _ in range(4):
        app.click("Next ›")
    assert view.stepper.step == 4
    app.tab("One column's likelihood")
    app.pick(view.term.chooser, view.term.chooser.itemText(1))
    assert "exp(−(x − μ)² / (2σ²))" in app.text()
    assert app.drawn_plots() == [view.term.plot]
    app.click("▼ Next row")
    expected = app.bench.result.posteriors[rows.grid.entries[1]]
    np.testing.assert_allclose(view.stepper.working.table.posteriors, expected, atol=1e-9)
    app.click("Open in Calculator")
    table = app.window.tabs.calculator.results.stepper.working.table
    np.testing.assert_allclose(np.array(table.posteriors, float), expected, atol=1e-6)
    app.tab("Classify")
    app.click("← To the list")
    assert rows.grid.isVisible()


def test_a_row_of_200_columns_and_20_classes(app, write):
    random, truth = np.random.default_rng(0), np.arange(200) % 20
    frame = pd.DataFrame(random.normal(truth[:, None], 90, (200, 200)).round(1)).add_prefix("x")
    app.train(write(frame.assign(label=[f"class {each}" for each in truth]).to_csv(index=False)))
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    app.click("Show all")
    app.drawn_plots()
    assert "logs" in app.text()
    assert app.window.size().toTuple() == (1280, 700)


def test_a_typed_case_follows_live(app):
    app.tab("Predict")
    assert "There is no model yet" in app.text()
    app.train(sample("penguins"))
    app.click("Predict new cases ›")
    tab = app.window.tabs.predict
    assert tab.chooser.currentText() == "Refitted on all 344 labelled rows of penguins.csv"
    assert [line[3] for line in tab.case.bars.lines] == ["44.2%", "19.8%", "36.0%"]
    app.type(tab.case.rows["flipper_length_mm"].input, "220")
    app.type(tab.case.rows["island"].input, "biscoe")
    assert "Predicted “Gentoo”" in app.text()
    assert "Strongest evidence for: flipper_length_mm = 220" in app.text()
    app.type(tab.case.rows["body_mass_g"].input, "heavy")
    assert "“body_mass_g” takes a number" in app.text()
    app.click("Clear")
    app.pick(
        tab.chooser, "The one that was tested, fitted on the 275 training rows of penguins.csv"
    )
    assert [line[3] for line in tab.case.bars.lines] == ["44.4%", "19.6%", "36.0%"]


def test_each_word_of_a_message_is_coloured(app):
    app.train(sample("messages"))
    app.tab("Predict")
    case = app.window.tabs.predict.case
    app.type(case.rows["message"].input, "click to claim <b>prize</b> lunch zebra")
    html = case.explanation.term.words.text()
    assert "Predicted “spam”" in app.text()
    assert 'underline">lunch</span>' in html
    assert ';">prize</span>' in html
    assert ">zebra</i>" in html
    assert "<b>" not in html
    assert "order of the words changes nothing" in app.text()


def end_to_end(launch, tmp_path, training, new, target):
    app = launch()
    app.train(training)
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    assert "Predicted “" in app.text()
    app.click("← To the list")
    app.click("Save model…")
    app.answer_file_dialog(tmp_path / "model")
    assert app.window.close()

    app = launch()
    app.tab("Predict")
    app.click("Open model…")
    app.answer_file_dialog(tmp_path / "model.json")
    app.tab("Classify a file")
    app.click("Choose a file…")
    app.answer_file_dialog(new)
    expected = nbcore.predict(nbcore.train(training, target), new)
    assert expected.tally() in app.text()
    app.click_cell(app.window.tabs.predict.file.grid, 1, 0)
    assert "Row 2 of" in app.text()
    app.click("← To the list")
    app.click("Export…")
    app.answer_file_dialog(tmp_path / "out")
    exported = pd.read_csv(tmp_path / "out.csv", dtype=str, keep_default_na=False)
    original = pd.read_csv(new, dtype=str, keep_default_na=False)
    pd.testing.assert_frame_equal(exported[original.columns], original)
    assert exported.predicted.tolist() == expected.predicted

    app.tab("Classify")
    app.click(training.name)
    app.train()
    app.click("Save report…")
    app.answer_file_dialog(tmp_path / "report")
    assert app.bench.pages.summary.headline.text() in (tmp_path / "report.html").read_text("utf-8")
    app.click("Copy command")
    assert f"--target {target}" in QApplication.clipboard().text()
    app.click("Copy as Python")
    assert f"nbcore.Recipe('{target}'" in QApplication.clipboard().text()


def test_from_end_to_end(launch, tmp_path, write):
    training = write(sample("picnics").read_text(), "days.csv")
    new = write("wind,note,sky\ncalm,NA,clear\ngusty,,rain\n", "new.csv")
    end_to_end(launch, tmp_path, training, new, "picnic")


def test_titanic_from_end_to_end(shared, launch, tmp_path):
    end_to_end(
        launch, tmp_path, shared / "real" / "train.csv", shared / "real" / "test.csv", "Survived"
    )


def test_a_dropped_file_is_scored_and_marked_when_the_model_changes(app, write):
    app.train(sample("iris"))
    app.tab("Predict")
    app.drop(sample("iris"))
    assert "Right on 144 of 150 rows" in app.text()
    app.drop(sample("picnics"))
    assert "none of the model's columns" in app.text()
    assert len(cells(app.window.tabs.predict.file.grid)) == 150
    app.tab("Classify")
    app.pick(app.bench.panel.priors.way, "equal")
    app.train()
    app.tab("Predict")
    assert "These predictions are out of date" in app.text()


@pytest.mark.parametrize("content", ["{}", '{"format": "nbgui model", "version": 7}'])
def test_a_bad_model_file_leaves_the_model_in_place(app, write, content):
    app.train(sample("iris"))
    app.drop(write(content, "bad.json"))
    assert "“bad.json”" in app.text()
    assert "Predicts “species”" in app.text()
