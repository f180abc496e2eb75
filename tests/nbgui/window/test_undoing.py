from PySide6.QtWidgets import QApplication, QMessageBox

from nbgui.session.project.file import open_project
from tests.nbgui.driver import cells
from tests.nbgui.window.support import do_a_job, screens
from tests.support import sample


def test_every_step_of_a_job_is_undone_and_redone_and_closing_asks_once(app, write, tmp_path):
    do_a_job(app, write)
    done, undo, names = screens(app), app.window.menus.actions["Undo"], []
    while undo.isEnabled():
        name = undo.text().removeprefix("&Undo: ")
        app.keys("Ctrl+Z")
        assert app.status == f"Undone: {name}."
        names.insert(0, (app.window.tabs.current, name))
    assert list(dict.fromkeys(names)) == [
        ("classify", "open “birds.csv”"),
        ("classify", "make “sex” the target"),
        ("classify", "train and test"),
        ("classify", "name run 1"),
        ("classify", "write a note on run 1"),
        ("classify", "untick “island”"),
        ("classify", "change the test"),
        ("classify", "test on “test.csv”"),
        ("classify", "choose how to decide"),
        ("classify", "set the threshold"),
        ("predict", "fill in “body_mass_g”"),
        ("predict", "classify “new.csv”"),
        ("calculator", "change the prevalence"),
        ("networks", "add a node"),
        ("networks", "observe “JohnCalls”"),
    ]
    assert (app.title, "Start with a table" in app.text()) == ("nbgui", True)
    app.tab("Predict")
    assert "There is no model yet" in app.text()
    for _ in names:
        app.keys("Ctrl+Y")
    assert screens(app) == done

    app.keys("Ctrl+Q")
    assert len(app.visible(QMessageBox)) == 1
    app.click("Save…")
    app.answer_file_dialog(tmp_path / "all")
    app.qtbot.waitUntil(app.window.isHidden)
    assert len(open_project(tmp_path / "all.nbgui").session.analysis.runs) == 2


def test_undo_brings_back_the_table_and_the_result_that_were_replaced(app, tmp_path):
    app.train(sample("iris"))
    app.save_as(tmp_path / "p")
    headline = app.bench.pages.summary.verdict.sentence.text()
    app.drop(sample("wine"))
    app.keys("Ctrl+Z")
    app.tab("Result")
    assert headline in app.text()
    assert (app.title, "out of date" in app.text()) == ("p – nbgui", False)


def test_the_key_works_in_a_field_unless_that_holds_a_draft(app, qtbot):
    app.drop(sample("iris"))
    (field := app.bench.panel.options.smoothing).setFocus()
    app.type(field, "0.25")
    app.keys("Ctrl+Z")
    assert (field.text(), app.status) == ("1", "Undone: type the smoothing.")
    app.tab("Networks")
    app.click("Add node")
    (field := app.window.tabs.networks.node_page.name).setFocus()
    field.end(False)
    qtbot.keyClicks(field, "x")
    app.keys("Ctrl+Z")
    assert (field.text(), "Node 1" in app.window.tabs.networks.canvas.scene.boxes) == (
        "Node 1",
        True,
    )


def test_open_in_calculator_can_be_undone(app):
    app.train(sample("clinic"))
    app.tab("Calculator")
    app.type(field := app.window.tabs.calculator.diagnosis_form.prevalence.field, "1 in 7")
    app.tab("Classify")
    app.tab("Decide")
    app.tab("Threshold")
    app.click("Open in Calculator")
    assert field.text() != "1 in 7"
    assert "This has replaced the problem that was here" in app.text()
    app.click("Undo")
    assert field.text() == "1 in 7"


def test_paste_in_a_grid_is_for_its_cell(app):
    app.drop(sample("iris"))
    app.tab("Calculator")
    app.click("Any problem")
    grid = app.window.tabs.calculator.general_form.grid
    app.click_cell(grid, 1, 2)
    for text, cell in (("0.125\n", "0.125"), ("a\tb\n1\tx\n2\ty\n", "a")):
        QApplication.clipboard().setText(text)
        app.keys("Ctrl+V")
        assert (cells(grid)[1][2], app.window.tabs.current) == (cell, "calculator")
    app.tab("Networks")
    app.keys("Ctrl+V")
    assert app.analysis.table.name == "iris.csv"
    app.tab("Classify")
    app.keys("Ctrl+V")
    assert app.analysis.table.name == "Pasted table"


def test_a_note_that_is_typed_over_comes_back_and_a_look_keeps_redo(app):
    app.train(sample("iris"))
    app.tab("Runs")
    app.type(note := app.bench.pages.runs.note, "a long, careful note")
    app.type(note, "x")
    app.menu("Undo")
    assert note.text() == "a long, careful note"
    app.tab("Calculator")
    app.click("Any problem")
    app.menu("Redo")
    assert note.text() == "x"
