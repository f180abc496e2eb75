from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QPlainTextEdit,
)

from tests.nbgui.tabs.support import TIED, predicting
from tests.support import sample


def test_a_typed_case_marks_the_fields_in_doubt(app):
    rows = predicting(app, sample("penguins")).form.rows
    case = app.window.tabs.predict.case

    def marked():
        return [name for name, row in rows.items() if row.sign.isVisible()]

    def places():
        parts = case.bars, case.explanation.term, case.explanation.stepper
        return [each.mapTo(case, QPoint()) for each in parts]

    at_first = places()

    assert "“Adelie” at 44.2%.\nNo column has a value" in app.text()
    assert rows["body_mass_g"].input.placeholderText() == "a number (average 4202)"
    app.type(rows["body_mass_g"].input, "4.2")
    app.type(rows["island"].input, "Crete")
    assert "“4.2” is far from the usual “body_mass_g”" in app.notes()[0]
    assert "Training never saw “Crete” in “island”" in case.doubt.label.text()
    assert places() == at_first
    assert marked() == ["island", "body_mass_g"]
    app.type(rows["bill_depth_mm"].input, "deep")
    assert "“bill_depth_mm” takes a number, not “deep”." in app.text()
    assert marked() == ["bill_depth_mm"]
    assert "%" not in case.bars.accessibleDescription() and not case.explanation.isVisible()
    assert places() == at_first
    app.click("Clear")
    assert marked() == []


def test_a_tie_is_called_a_tie(app, write):
    tab = predicting(app, write(TIED))
    app.type(tab.form.rows["x"].input, "a")
    assert "has no winner: “no” and “yes” tie at 50.0% each." in app.text()
    app.drop(write("x\na\nb\n", "new.csv"))
    assert "The most probable classes tie in 2 rows (1 and 2)" in app.text()


def test_texts_get_room(app):
    tab = predicting(app, sample("messages"))
    assert isinstance(tab.form.rows["message"].input, QPlainTextEdit)
    app.tab("Classify")
    app.tab("Data")
    grid = app.bench.pages.data.grid
    assert grid.horizontalHeader().length() <= grid.viewport().width()


def test_a_typed_case_follows_live(app):
    app.tab("Predict")
    assert "There is no model yet" in app.text()
    assert "no model yet" in app.window.tabs.predict.models.save_button.toolTip()
    app.click("Train one in Classify")
    tab = predicting(app, sample("penguins"))
    assert tab.models.chooser.currentText() == "Refitted on all rows"
    assert "Predicts “species”, from 344 rows of penguins.csv" in app.text()
    app.click("Several cases, to export…")
    assert "type your cases in a spreadsheet" in app.text() and not tab.export.isEnabled()
    app.tab("Type one case")
    assert [line[3] for line in tab.case.bars.lines] == ["44.2%", "19.8%", "36.0%"]
    app.type(tab.form.rows["flipper_length_mm"].input, "220")
    app.type(tab.form.rows["island"].input, "biscoe")
    assert "This case is predicted “Gentoo”" in app.text()
    assert "Most for it: flipper_length_mm = 220" in app.text()
    term = tab.case.explanation.term
    assert term.chooser.currentText() == "island"
    tab.form.rows["flipper_length_mm"].editor.setFocus()
    assert term.chooser.currentText() == "flipper_length_mm"
    assert term.plot.drawing.args[1].mark == 220
    app.type(tab.form.rows["body_mass_g"].input, "heavy")
    assert "“body_mass_g” takes a number" in app.text()
    app.click("Clear")
    app.pick(tab.models.chooser, "The one that was tested")
    assert "from 275 rows" in app.text()
    assert [line[3] for line in tab.case.bars.lines] == ["44.4%", "19.6%", "36.0%"]


def test_each_word_of_a_message_is_coloured(app):
    app.train(sample("messages"))
    app.tab("Predict")
    case = app.window.tabs.predict.case
    app.type(
        app.window.tabs.predict.form.rows["message"].input,
        "click to claim <b>prize</b> lunch zebra",
    )
    html = case.explanation.term.words.text()
    assert "is predicted “spam”" in app.text()
    assert "“prize”" in [line.value for line in case.explanation.waterfall.rows.lines]
    assert 'underline">lunch</span>' in html
    assert ';">prize</span>' in html
    assert ">zebra</i>" in html
    assert "<b>" not in html
    assert "order of the words changes nothing" in app.text()
