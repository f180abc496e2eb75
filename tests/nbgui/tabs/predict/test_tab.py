import pandas as pd
import pytest
from PySide6.QtWidgets import (
    QApplication,
)

import nbcore
from nbcore.wording.results import headline
from tests.nbgui.tabs.support import TIED, predicting
from tests.support import sample


def test_predict_says_when_its_model_is_out_of_date(app):
    tab = predicting(app, sample("iris"))
    app.tab("Classify")
    app.pick(app.bench.panel.testing.way, "Leave one out")
    app.tab("Predict")
    assert "out of date" not in app.text()
    app.tab("Classify")
    app.pick(app.bench.panel.options.priors, "equal")
    app.tab("Predict")
    assert "This model is out of date: the settings in Classify have changed" in app.text()
    app.click("Train and test")
    assert "out of date" not in app.text()
    assert "Made with 4 columns and equal priors." in tab.models.description.text()


def test_predict_keeps_the_last_model_when_another_table_is_opened(app):
    app.train(sample("iris"))
    app.drop(sample("picnics"))
    app.tab("Predict")
    assert "Predicts “species”" in app.text()
    assert "out of date: “picnics-synthetic.csv” has been opened in Classify" in app.text()


def test_each_choice_is_told_once(app, write):
    app.drop(write(TIED))
    app.pick(app.bench.panel.options.priors, "typed by me")
    app.train()
    assert "with typed priors (P(no) = 0.5 and P(yes) = 0.5)" in app.text()
    app.tab("Decide")
    app.tab("Threshold")
    app.bench.pages.decide.controls.slider.setValue(300)
    app.tab("Predict")
    assert app.window.tabs.predict.models.description.text().count("30.0%") == 1


def end_to_end(launch, tmp_path, training, new, target):
    app = launch()
    app.train(training)
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    assert "is predicted “" in app.text()
    app.click("All rows")
    app.choose("Export", "Save model…")
    app.answer_file_dialog(tmp_path / "model")
    app.window.close()
    app.click("Don't save")

    app = launch()
    app.tab("Predict")
    app.click("Open a saved model…")
    app.answer_file_dialog(tmp_path / "model.json")
    app.tab("Classify a file")
    app.click("Choose a file…")
    app.answer_file_dialog(new)
    expected = nbcore.predict(nbcore.train(training, target), new)
    assert f"Classified {len(expected.table)} rows" in app.text()
    app.click_cell(app.window.tabs.predict.file.grid, 1, 0)
    assert f"Row 2 is predicted “{expected.predicted[1]}”" in app.text()
    app.click("All rows")
    app.click("Export…")
    app.click("Export…")
    app.answer_file_dialog(tmp_path / "out")
    app.click("Save…")
    app.answer_file_dialog(tmp_path / "again")
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "model.json").read_bytes()
    exported = pd.read_csv(tmp_path / "out.csv", dtype=str, keep_default_na=False)
    original = pd.read_csv(new, dtype=str, keep_default_na=False)
    pd.testing.assert_frame_equal(exported[original.columns], original)
    assert exported.predicted.tolist() == expected.predicted

    app.tab("Classify")
    app.drop(training)
    app.train()
    app.choose("Export", "Save report…")
    app.click("The first page")
    app.click("Save…")
    app.answer_file_dialog(tmp_path / "report")
    assert headline(app.analysis.result) in (tmp_path / "report.html").read_text("utf-8")
    app.choose("Export", "Copy command")
    assert f"--target {target}" in QApplication.clipboard().text()
    app.choose("Export", "Copy as Python")
    assert f"nbcore.Recipe('{target}'" in QApplication.clipboard().text()


def test_from_end_to_end(launch, tmp_path, write):
    training = write(sample("picnics").read_text(), "days.csv")
    new = write("wind,note,sky\ncalm,NA,clear\ngusty,,rain\n", "new.csv")
    end_to_end(launch, tmp_path, training, new, "picnic")


def test_titanic_from_end_to_end(shared, launch, tmp_path):
    end_to_end(
        launch, tmp_path, shared / "real" / "train.csv", shared / "real" / "test.csv", "Survived"
    )


@pytest.mark.parametrize("content", ["{}", '{"format": "nbgui model", "version": 7}'])
def test_a_bad_model_file_leaves_the_model_in_place(app, write, content):
    app.train(sample("iris"))
    app.drop(write(content, "bad.json"))
    assert "“bad.json”" in app.text()
    assert "Predicts “species”" in app.text()
