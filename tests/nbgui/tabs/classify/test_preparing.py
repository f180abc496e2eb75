"""Steps that are made by clicks, against the same done with pandas."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt

import nbcore
from nbgui.session.project.file import open_project
from nbgui.tabs.classify.preparing.dialog import StepDialog
from tests.nbgui.blemishes import blemishes
from tests.nbgui.driver import LEFT, cells, headings, standings
from tests.nbgui.session.support import differences


def dialog(app):
    (shown,) = app.visible(StepDialog)
    return shown


def begin(app, title, column=None):
    if column:
        grid = app.bench.pages.data.grid
        app.click_heading(grid, headings(grid).index(column))
    app.choose("More", f"{title}…")
    return dialog(app).form


def add(app, preview=None, verb="Add the step"):
    if preview:
        app.expect(preview)
        assert blemishes(dialog(app)) == []
    app.click(verb)
    assert not app.visible(StepDialog)


def from_menu(app, button, entry):
    """Of a menu that is filled as it opens."""
    app.buttons(button)[0].menu().aboutToShow.emit()
    app.choose(button, entry)


def tick(app, table, *levels):
    for level in levels:
        app.click_cell(table, [row[0] for row in cells(table)].index(level), 0, at_left=True)


def rename(app, table, level, name):
    app.click_cell(table, [row[0] for row in cells(table)].index(level), 2)
    app.type(table.indexWidget(table.currentIndex()), name)


def correct(app, row, column, value):
    grid = app.bench.pages.data.grid
    app.click_cell(grid, row, headings(grid).index(column))
    app.qtbot.keyClick(grid, Qt.Key.Key_Return)
    app.settle()
    app.type(dialog(app).form.value.lineEdit(), value)


def column(app, name):
    grid = app.bench.pages.data.grid
    at, model = headings(grid).index(name), grid.model()
    return [model.index(row, at).data() for row in range(model.rowCount())]


def test_titanic(app, shared):
    app.drop(shared / "real" / "train.csv")
    app.click("New column")
    form = dialog(app).form
    app.type(form.name, "Family")
    app.type(form.formula.edit, "SibSp + Parch + 1")
    add(app)
    form = begin(app, "Part of a text or date", "Name")
    for field, text in zip([*form.marks, form.name], [", ", ".", "Title"], strict=True):
        app.type(field, text)
    app.expect("“Title” will hold 17 levels")
    add(app)
    begin(app, "Pool rare levels")
    add(app)
    app.type(begin(app, "Bands", "Age").cuts, "18, 65")
    add(app)
    form = begin(app, "Keep some rows", "Fare")
    app.pick(form.test, "is more than")
    app.type(form.value, "0")
    add(app, "876 of 891 rows stay")
    correct(app, 61, "Embarked", "S")
    add(app)
    app.train()
    app.drop(shared / "real" / "test.csv")
    app.click("Go back, and classify it")
    assert "Classified 418 rows" in app.text()

    def by_pandas(name):
        frame = pd.read_csv(shared / "real" / name)
        title = frame.Name.str.extract(r", (.*?)\.")[0]
        return frame[["Pclass", "Sex", "SibSp", "Parch", "Fare", "Embarked"]].assign(
            Family=frame.SibSp + frame.Parch + 1,
            Title=title.where(title.isin(["Mr", "Mrs", "Miss", "Master"]), "other"),
            Band=pd.cut(frame.Age, [0, 18, 65, 200], right=False, labels=[*"abc"]),
            Survived=frame.get("Survived"),
        )

    training = by_pandas("train.csv")
    training.loc[61, "Embarked"] = "S"
    expected = nbcore.predict(
        nbcore.train(training.query("Fare > 0"), "Survived"), by_pandas("test.csv")
    )
    found = app.window.tabs.predict.file.predictions
    np.testing.assert_allclose(found.posteriors, expected.posteriors, rtol=1e-9)


def test_red_wine_as_good_or_not(app, shared):
    app.drop(path := shared / "real" / "winequality-red.csv")
    from_menu(app, "Classes", "Two classes from a number…")
    form = dialog(app).form
    for field, text in ((form.cut, "7"), (form.high, "good"), (form.low, "not good")):
        app.type(field, text)
    add(app)
    assert app.bench.panel.target.chooser.currentText() == "quality class"
    assert ["quality", "left out: tied to the target"] in standings(app.bench.panel.columns.list)
    app.train()
    frame = pd.read_csv(path, sep=None, engine="python")
    frame["quality"] = np.where(frame.quality >= 7, "good", "not good")
    expected = nbcore.evaluate(frame, "quality")
    assert f"Right on {expected.confusion.trace()} of {expected.rows_tested}" in app.text()
    assert app.analysis.result.log_loss == pytest.approx(expected.log_loss)


PEOPLE = """id,full name,age,port,joined,lived
1,"Ames, Mr. A",30,S,2024-01-31,0
2,"Bell, Mrs. B",0,C,2024-02-01,1
3,"Cole, Mr. C",70,,2024-02-02,0
4,"Dunn, Dr. D",12,Q,2024-02-03,1
4,"Dunn, Dr. D",12,Q,2024-02-03,1
6,"Fox, Mrs. F",41,S,2024-02-05,1
7,"Gray, Mr. G",25,S,2024-02-06,0
8,"Hall, Mr. H",52,C,2024-02-07,0
"""


def test_each_step_is_made_and_can_be_changed(app, write):
    app.window.resize(960, 540)
    app.drop(write(PEOPLE))
    app.pick(app.bench.panel.target.chooser, "lived")
    from_menu(app, "Classes", "Name or merge the classes…")
    rename(app, dialog(app).form.table, "0", "died")
    add(app, "“lived” will hold 2 levels")
    begin(app, "Drop copies")
    add(app, "7 of 8 rows stay")
    app.type(begin(app, "A value that means missing", "age").value.lineEdit(), "0")
    add(app, "1 cell will be missing")
    begin(app, "Missing as a level", "port")
    add(app, "“port” will hold 4 levels")
    tick(app, begin(app, "Merge or rename levels").table, "C", "Q")
    add(app, "“port” will hold 3 levels")
    app.type(begin(app, "Pool rare levels").least, "3")
    add(app, "“port” will hold 3 levels")
    begin(app, "Part of a text or date", "joined")
    add(app, "“joined weekday” will hold 6 levels")
    app.type(begin(app, "Bands", "age").cuts, "18 65")
    add(app, "“age band” will hold 3 levels")
    tick(app, begin(app, "Keep some rows", "age band").ticks, "65 or more")
    add(app, "6 of 7 rows stay")
    app.type(begin(app, "Two classes from a number", "age").cut, "40")
    add(app, "“age class” will hold 2 levels")
    assert column(app, "lived") == ["died", "1", "1", "1", "died", "died"]
    assert column(app, "port") == ["S", "C", "C", "S", "S", "C"]
    assert column(app, "age class") == ["low", "", "low", "high", "low", "high"]
    assert column(app, "joined weekday")[:2] == ["Wednesday", "Thursday"]
    assert blemishes(app.window) == []
    steps = app.analysis.form.steps
    for row in app.bench.steps.rows:  # Each form comes back as it was left.
        app.qtbot.mouseClick(row, LEFT)
        app.settle()
        add(app, verb="Change the step")
    assert app.analysis.form.steps == steps
    app.click("Export the table…")
    app.answer_file_dialog(out := app.analysis.table.reading.path.with_name("out.csv"))
    assert out.read_text().splitlines()[2] == '2,"Bell, Mrs. B",,C,2024-02-01,1,Thursday,,'


def test_one_merge_serves_several_columns(app, write):
    app.drop(
        path := write("tv,net,y\n" + "No,None at all,a\nNone at all,No,b\nNo,Yes,a\nYes,No,b\n" * 2)
    )
    app.click_cell(app.bench.panel.columns.list, 0, 0)
    app.click("Merge")
    tick(app, dialog(app).form.table, "No", "None at all")
    assert "The ticked levels become “No”." in app.text()
    app.click("Also in 1 other column with these levels")
    add(app)
    assert [set(column(app, name)) for name in ("tv", "net")] == [{"No", "Yes"}] * 2
    app.drop(write("x,y\n1,a\n2,b\n", "other.csv"))
    app.drop(path)
    assert app.notes()[0].endswith("back in place, with 2 preparing steps.")


def test_a_formula_through_undo_reload_and_a_project(app, write, tmp_path):
    app.drop(path := write(PEOPLE))
    app.pick(app.bench.panel.target.chooser, "lived")
    form = begin(app, "New column")
    edit = form.formula.edit
    app.type(edit, "agee + length(fu")
    popup = edit.completer.popup()
    assert popup.currentIndex().data() == "[full name]"
    app.qtbot.keyClick(popup, Qt.Key.Key_Return)
    app.qtbot.keyClicks(edit, ")")
    app.click("Add the step")
    assert "“agee” (at character 1) is no column. Did you mean “age”?" in app.text()
    assert [each.cursor.selectedText() for each in edit.extraSelections()] == ["agee"]
    app.type(form.name, "months")
    app.type(edit, "age * 12")
    add(app, "“months” will hold numbers from 0 to 840")
    form = begin(app, "Keep some rows")
    app.tab("Formula")
    app.type(form.formula.edit, "months < 800")
    add(app)
    correct(app, 1, "age", "2")  # It goes before the formula.
    add(app, "age in row 2: “0” becomes “2”")
    assert column(app, "months")[:3] == ["360", "24", "144"]
    app.train()
    app.tab("Data")
    from_menu(app, "Step 2: New column", "Switch off")
    assert "It waits for the step that makes “months”" in app.text()
    assert len(column(app, "age")) == 8 and "This result is out of date." in app.text()
    app.keys("Ctrl+Z")
    assert "out of date" not in app.text()
    app.bench.rereader.rename({"age": "years old", "months": "m"})
    app.settle()
    assert "m = [years old] * 12" in app.text()
    app.save_as(project := tmp_path / "work.nbgui")
    assert differences(open_project(project).session, app.window.tabs.store.session) == []
    head, *lines = PEOPLE.splitlines(keepends=True)
    path.write_text("".join([head, *lines[::-1]]))
    app.click("Reload")
    assert column(app, "m")[-2:] == ["24", "360"]
    path.write_text(PEOPLE.replace(",0,C", ",20,C"))
    app.click("Reload")
    app.train()
    assert "In the correction of “years old”: It is for the one row where" in app.text()
    from_menu(app, "Step 1: Correct a cell", "Remove")
    app.window.tabs.store.fill_in(app.analysis.form.with_used(["years old"], False))
    app.train()
    app.click("Predict new cases")
    rows = app.window.tabs.predict.form.rows
    assert list(rows) == ["full name", "port", "years old"]
    app.type(rows["years old"].input, "3")
    assert app.window.tabs.predict.case.explanation.term.chooser.currentText().startswith("m")
