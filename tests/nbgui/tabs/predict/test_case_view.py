from PySide6.QtWidgets import (
    QPlainTextEdit,
)

from tests.nbgui.tabs.support import TIED, predicting
from tests.support import sample


def test_a_typed_case_marks_the_fields_in_doubt(app):
    rows = predicting(app, sample("penguins")).case.rows

    def marked():
        return [name for name, row in rows.items() if row.sign.text()]

    assert "With no evidence, these are the priors: “Adelie” at 44.2%" in app.text()
    assert rows["body_mass_g"].input.placeholderText() == "a number (average 4202)"
    app.type(rows["body_mass_g"].input, "4.2")
    app.type(rows["island"].input, "Crete")
    assert "“4.2” is far from the usual “body_mass_g”" in app.text()
    assert "Training never saw “Crete” in “island”" in app.text()
    assert marked() == ["island", "body_mass_g"]
    app.type(rows["bill_depth_mm"].input, "deep")
    assert "“bill_depth_mm” takes a number, not “deep”." in app.text()
    assert marked() == ["bill_depth_mm"]
    app.click("Clear")
    assert marked() == []


def test_a_tie_is_called_a_tie(app, write):
    tab = predicting(app, write(TIED))
    app.type(tab.case.rows["x"].input, "a")
    assert "No winner: “no” and “yes” tie at 50.0% each." in app.text()
    app.drop(write("x\na\nb\n", "new.csv"))
    assert "The most probable classes tie in 2 rows (1 and 2)" in app.text()


def test_texts_get_room(app):
    tab = predicting(app, sample("messages"))
    assert isinstance(tab.case.rows["message"].input, QPlainTextEdit)
    app.tab("Classify")
    app.tab("Data")
    grid = app.bench.pages.data.grid
    assert grid.horizontalHeader().length() == grid.viewport().width()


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
