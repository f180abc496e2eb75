from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QApplication,
)

import nbcore
from nbgui.widgets.export_dialog import ExportDialog
from tests.nbgui.driver import cells, headings
from tests.nbgui.tabs.support import predicting
from tests.support import sample


def test_an_unrelated_file_is_not_matched_by_position(app, write):
    tab = predicting(app, sample("clinic"))
    app.drop(sample("penguins"))
    assert "“penguins.csv” does not fit this model" in app.text()
    assert "holds text where “Column 1” takes numbers" in app.text()
    assert cells(tab.file.grid) == []
    app.drop(write("50,127,97,3700,97,6.5,13,79\n" * 3))
    assert (
        "“Column 4” (training went no" in app.text()
        and "columns are in the right order" in app.text()
    )


def test_one_click_lists_the_likeliest_rows_first(app):
    grid = predicting(app, sample("iris")).file.grid
    app.drop(sample("iris"))
    app.click_heading(grid, headings(grid).index("P(virginica)"))
    assert cells(grid)[0][headings(grid).index("Predicted")] == "virginica"


def test_open_and_paste_classify_where_a_file_is_awaited(app):
    predicting(app, sample("iris"))
    app.tab("Classify a file")
    app.menu("Open…")
    app.answer_file_dialog(sample("iris"))
    assert "Classified 150 rows" in app.text()
    QApplication.clipboard().setText("\n".join(sample("iris").read_text().splitlines()[:3]))
    app.menu("Paste a table")
    assert "Classified 2 rows" in app.text()


def test_a_dropped_file_is_scored_and_marked_when_the_model_changes(app, write):
    grid = predicting(app, sample("iris")).file.grid
    app.drop(sample("iris"))
    assert "Right on 144 of 150 rows: 96.0%." in app.text() and "and got" not in app.text()
    app.drop(sample("picnics"))
    assert "none of the model's columns" in app.text()
    assert len(cells(grid)) == 150
    place = grid.mapTo(app.window, QPoint())
    app.tab("Classify")
    app.pick(app.bench.panel.options.priors, "equal")
    app.train()
    app.tab("Predict")
    assert "These predictions are out of date" in app.notes()[0]
    assert grid.mapTo(app.window, QPoint()) == place
    app.click("Export…")
    dialog = app.window.findChild(ExportDialog)
    assert "out of date" in dialog.doubt.label.text()
    dialog.reject()
    app.click("Classify again")
    assert "out of date" not in app.text()


def test_far_rows_and_a_lacking_column_are_warned_of(app, write):
    view = predicting(app, sample("penguins")).file
    app.drop(write("bill_length_mm,body_mass_g\n40,3500\n41,3.6\n400,3700\n"))
    assert "“bill_length_mm” (training went no higher than 60) in row 3" in view.doubt.label.text()
    assert "lacks “island”" in app.notes()[0]
    assert cells(app.window.tabs.predict.file_box.columns)[0] == ["island", "no"]
    marks = [row[headings(view.grid).index("Far from training")] for row in cells(view.grid)]
    assert marks == ["", "⚠ body_mass_g", "⚠ bill_length_mm"]
    app.click_cell(view.grid, 2, 0)
    assert "This row is far from the training rows in “bill_length_mm”" in app.text()


def test_the_headline_suits_a_few_rows_and_a_file_of_no_use(app, write):
    grid = predicting(app, sample("penguins")).file.grid
    app.drop(write("flipper_length_mm,Tag no\n180,a\n300,b\n"))
    assert "Classified 2 rows.\n1 as “Adelie”, 1 as" in app.text()
    assert headings(grid)[1] == "Tag no"
    app.drop(write("body_mass_g,flipper_length_mm,bill_depth_mm,bill_length_mm\n6300,235,13,59\n"))
    assert cells(grid)[0][headings(grid).index("P(Gentoo)")] == ">99.9%"
    app.drop(write("island,x\nCrete,1\nMalta,2\n"))
    assert "Nothing in this file could be used." in app.text()


def test_a_top_list_is_spoken_of_as_one(app, write, tmp_path):
    recipe = nbcore.Recipe("species", positive="Chinstrap", top=10)
    result = nbcore.evaluate(sample("penguins"), recipe, nbcore.KFold(2))
    nbcore.save_model(result, tmp_path / "model.json")
    app.drop(tmp_path / "model.json")
    view = app.window.tabs.predict.file
    app.drop(write("bill_length_mm\n" + "".join(f"{30 + x / 10}\n" for x in range(100))))
    assert "The top 10 for “Chinstrap”, of 100 rows." in app.text()
    assert "takes 10.0% of the rows, but the tested one took 2.9% (10 of 344)" in app.text()
    assert "would be the top 3." in view.doubt.label.text()
    assert [row[1] for row in cells(view.grid)[8:11]] == ["9", "10", ""]
    app.click_cell(view.grid, 0, 0)
    assert "Row 100 ranks 1, with “Chinstrap” at" in app.text()
    assert view.why.view.waterfall.rows.accessibleName().startswith("What moved the odds of “Chin")
    app.click("Step through")
    assert "ranks 1" not in app.text() and not view.why.view.waterfall.isVisible()
    app.click("Show all")
    app.click("Export…")
    dialog = view.findChild(ExportDialog)
    assert "would be the top 3." in dialog.doubt.label.text() and not dialog.options().predicted
    dialog.top.setValue(3)
    assert not dialog.doubt.isVisible()
    dialog.reject()
