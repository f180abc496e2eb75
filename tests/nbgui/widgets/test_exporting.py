from functools import partial

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidgetItem
from shiboken6 import getAllValidWrappers, isValid

import nbcore
from nbgui.widgets.export_dialog import ExportDialog
from nbgui.widgets.exporting import ask_to_export_tested
from tests.nbgui.blemishes import blemishes, out_of_tab_order
from tests.nbgui.driver import cells, headings
from tests.support import FORMATS, sample


def exported(app, path):
    app.click("Export…")
    app.answer_file_dialog(path)
    return pd.read_csv(path)


def tick(app, text):
    app.qtbot.keyClick(app.buttons(text)[0], Qt.Key.Key_Space)
    app.settle()


def test_a_call_list_needs_only_a_name(app, tmp_path):
    app.train(sample("penguins"))
    result = app.analysis.result
    ask_to_export_tested(app.window, result, positive=1, top=20)
    app.settle()
    (dialog,) = app.visible(ExportDialog)
    assert "20 rows, the likeliest “Chinstrap” first" in app.text()
    shown, names = cells(dialog.grid), headings(dialog.grid)
    found = exported(app, tmp_path / "calls.csv")
    assert list(found) == names and names[-4:] == ["rank", "reason 1", "reason 2", "reason 3"]
    assert list(found["row"] - 1) == list(result.rows[result.gains(1).order[:20]])
    assert list(found["rank"]) == list(range(1, 21))
    assert [row[-3] for row in shown] == list(found["reason 1"][: len(shown)])

    ask_to_export_tested(app.window, result, predicted=2)
    app.settle()
    found = exported(app, tmp_path / "flagged.csv")
    assert list(found["predicted"]) == ["Gentoo"] * result.confusion[:, 2].sum()
    assert found["P(Gentoo)"].is_monotonic_decreasing


def test_titanic_becomes_a_submission_in_eleven_actions(shared, app, tmp_path):
    train, test = shared / "real" / "train.csv", shared / "real" / "test.csv"
    app.drop(train)
    actions = [
        partial(app.click, "Train and test"),
        partial(app.click, "Predict new cases"),
        partial(app.tab, "Classify a file"),
        partial(app.click, "Choose a file…"),
        partial(app.answer_file_dialog, test),
        partial(app.click, "Export…"),
        partial(app.click, "Only PassengerId"),
        lambda: app.type(app.visible(ExportDialog)[0].answer, "Survived"),
        partial(tick, app, "Probabilities"),
        partial(app.click, "Export…"),
        partial(app.answer_file_dialog, tmp_path / "submission"),
    ]
    for action in actions:
        action()
    answers = nbcore.predict(nbcore.train(train, "Survived"), test).predicted
    lines = ["PassengerId,Survived", *(f"{892 + at},{x}" for at, x in enumerate(answers))]
    assert (tmp_path / "submission.csv").read_bytes().decode().splitlines() == lines
    assert len(actions) <= 12 and set(answers) == {"0", "1"}


def test_the_rows_page_exports_what_it_lists_in_its_order(app, tmp_path):
    app.train(sample("clinic"))
    app.tab("Rows")
    page, result = app.bench.pages.rows, app.analysis.result
    app.click_heading(page.grid, headings(page.grid).index("P(1)"))
    app.tab("Wrong")
    app.pick(page.filter.true, "1")
    app.type(page.filter.low, "60")
    missed = (result.held_out.truth == 1) & (result.posteriors[:, 0] >= 0.6)
    assert f"Wrong, truly “1”, 60% to 100% sure: {missed.sum()} test rows." in app.text()
    app.click("Export rows…")
    assert f"only {missed.sum()} of the {len(missed)}" in app.text()
    found = exported(app, tmp_path / "missed.csv")
    assert sorted(found["row"] - 1) == sorted(result.rows[missed])
    assert found["P(1)"].is_monotonic_decreasing and not found["row"].is_monotonic_increasing
    app.type(page.filter.high, "60")
    assert "no row." in app.text() and not app.buttons("Export rows…")
    app.click("Show all")
    assert len(cells(page.grid)) == len(missed)


def test_a_model_for_a_top_list_shows_its_test_and_lists_the_likeliest_first(app, write, tmp_path):
    result = nbcore.evaluate(sample("picnics"), nbcore.Recipe("picnic", positive="yes", top=2))
    nbcore.save_model(result, tmp_path / "model.json")
    app.drop(tmp_path / "model.json")
    app.click("The test's figures")
    assert "Tested on 12 rows. Its top 2 found 1.3, against 1.2 at random." in app.text()
    assert "Top 2" in app.text() and not blemishes(app.window, lambda _: False)
    rows = (
        "id,sky,wind,picnic\na,rain,gusty,no\nb,clear,calm,yes\nc,clear,gusty,\nd,rain,calm,yes\n"
    )
    app.drop(write(rows, "new.csv"))
    grid = app.window.tabs.predict.file.grid
    listed = [row[headings(grid).index("id")] for row in cells(grid)]
    assert listed == ["b", "c", "d", "a"]
    app.tab("Right")
    assert "Right: 2 of 4 rows. The likeliest “yes” come first." in app.text()
    app.tab("All")
    app.click("Export…")
    (dialog,) = app.visible(ExportDialog)
    app.type(dialog.answer, "picnic")
    assert "Two columns would be named “picnic”" in app.text() and not app.buttons("Export…")
    app.click("Only id")
    assert not blemishes(dialog, lambda _: False) + out_of_tab_order(dialog)
    found = exported(app, tmp_path / "top.csv")
    assert found[["id", "picnic", "rank"]].to_numpy().tolist() == [["b", "yes", 1], ["c", "yes", 2]]
    app.click("Export…")
    app.pick(app.visible(ExportDialog)[0].order, "As listed")
    assert "The file will hold 4 rows." in app.text()
    tick(app, "Rank")
    assert "4 rows, the likeliest “yes” first" in app.text()
    app.click("Cancel")

    app.tab("Classify")
    app.train(sample("picnics"))
    app.tab("Predict")
    app.click("Save…")
    app.answer_file_dialog(tmp_path / "own.json")
    card = nbcore.load_model(tmp_path / "own.json").test_result
    assert (card.accuracy, card.top) == (app.analysis.result.accuracy, None)
    app.drop(FORMATS / "model-v2.json")
    assert "carries no test result" in app.text() and not app.buttons("The test's figures")


def test_figures_that_were_replaced_leave_no_layout_item_behind(app):
    """PySide would give such an item in place of the next widget at its address."""

    def items_after(table):
        app.train(sample(table))
        app.tab("Predict")
        app.click("The test's figures")
        app.click("The test's figures")
        app.tab("Classify")
        return sum(
            isinstance(each, QWidgetItem) and isValid(each) for each in getAllValidWrappers()
        )

    counts = [items_after(table) for table in ("iris", "penguins", "iris", "penguins")]
    assert counts[3] <= counts[1]
