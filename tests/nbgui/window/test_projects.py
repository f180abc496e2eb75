import shutil
import threading
import zipfile

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from nbcore.networks.formats.files import read_network
from nbgui.session.project.file import open_project
from nbresources.networks import BURGLARY
from tests.nbgui.window.support import do_a_job, observe, screens
from tests.support import FORMATS, sample, set_home


@pytest.fixture
def own(write):
    return write(sample("iris").read_text(), "flowers.csv")


@pytest.fixture
def saved(app, own, tmp_path):
    app.train(own)
    app.keys("Ctrl+S")
    app.answer_file_dialog(tmp_path / "work")
    return tmp_path / "work.nbgui"


def test_a_project_opens_under_another_home_with_everything(launch, write, tmp_path, monkeypatch):
    set_home(monkeypatch, tmp_path)
    app = launch()
    files = do_a_job(app, write)
    before = screens(app)
    app.tab("Classify")
    app.tab("Curves")
    assert app.title == "Untitled* – nbgui"
    app.save_as(tmp_path / "birds")
    assert app.title == "birds – nbgui"
    assert "The data is inside: a whole copy of “birds.csv”, “test.csv” and “new.csv”" in app.status
    assert app.window.close()
    for path in files:
        path.unlink()

    (home := tmp_path / "colleague").mkdir()
    set_home(monkeypatch, home)
    app = launch("colleague/config")
    with monkeypatch.context() as patch:
        patch.setattr("nbgui.session.analysis.run_test", None)
        app.drop(shutil.move(tmp_path / "birds.nbgui", home))
        assert (app.title, app.bench.pages.curves.isVisible()) == ("birds – nbgui", True)
        assert screens(app) == before
    assert app.title == "birds – nbgui"
    app.tab("Classify")
    app.train()
    after = screens(app)
    assert [after[key] for key in after if key[0] == "Classify"] == [
        before[key] for key in before if key[0] == "Classify"
    ]
    app.tab("Classify")
    app.click_cell(app.bench.pages.runs.grid, 1, 0)
    assert "20% held out" in app.text()
    assert "has changed" not in app.text()
    assert "birds.nbgui" in [
        each.text() for each in launch("colleague/config").window.tabs.classify.start.recent_buttons
    ]


def test_reload_takes_in_a_source_that_has_changed(launch, saved, own):
    own.write_text("".join(own.read_text().splitlines(keepends=True)[:121]))
    app = launch()
    app.click("work.nbgui")
    assert "150 rows" in app.text()
    assert "“flowers.csv” has changed on disk" in app.text()
    app.click("Reload")
    assert "120 rows" in app.text()
    assert "has changed on disk" not in app.text()
    assert app.title == "work* – nbgui"
    app.keys("Ctrl+S")
    assert "The result from before Reload was left out" in app.status
    now = open_project(saved).session.analysis
    assert (len(now.table), now.result, now.model.rows_trained, len(now.runs)) == (
        120,
        None,
        150,
        1,
    )
    with zipfile.ZipFile(saved) as archive:
        assert [archive.read(x) for x in archive.namelist() if "data/" in x] == [own.read_bytes()]


def test_a_source_that_has_moved_can_be_found(app, saved, own):
    app.click_cell(app.bench.panel.columns.list, 0, 0, at_left=True)
    moved = own.rename(own.with_name("moved.csv"))
    app.menu("Reload the table")
    app.click("Find it…")
    app.answer_file_dialog(moved)
    assert "moved.csv" in app.text()
    assert app.analysis.form.kind(app.analysis.table.names[0]) == "ignore"
    app.keys("Ctrl+S")
    assert app.title == "work – nbgui"
    app.tab("Runs")
    app.click_cell(app.bench.pages.runs.grid, 0, 0)
    assert ("Right on" in app.text(), len(app.analysis.runs)) == (True, 2)


def test_a_name_with_a_dot_gets_the_ending(app, saved):
    for _ in range(2):
        app.save_as(saved.with_name("work v1.2"))
    assert "“work v1.2.nbgui” is there already" in app.text()
    assert app.title == "work v1.2 – nbgui"


def test_trying_a_sample_does_not_ask(app):
    app.train(sample("iris"))
    app.pick(app.bench.panel.testing.way, "Leave one out")
    app.train()
    app.tab("Networks")
    observe(app, "Alarm", "yes")
    assert app.window.close()


@pytest.mark.parametrize("work", ["own data", "many runs", "a problem", "a network"])
def test_closing_with_unsaved_work_asks(app, own, work):
    if work == "own data":
        app.train(own)
    elif work == "many runs":
        app.drop(sample("iris"))
        for _ in range(5):
            app.bench.panel.options.seed.stepUp()
            app.train()
    elif work == "a problem":
        app.tab("Calculator")
        app.type(app.window.tabs.calculator.diagnosis_form.prevalence.field, "40%")
    else:
        app.tab("Networks")
        app.click("Add node")
    assert not app.window.close()
    assert "Your work is not saved" in app.text()
    app.click("Cancel")
    assert app.window.isVisible()


def test_a_failed_save_says_so_and_the_window_stays(app, saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    app.bench.panel.options.seed.stepUp()
    monkeypatch.setattr("os.fsync", full_disk)
    app.window.close()
    app.click("Save")
    assert "No space left on device" in app.text()
    assert (app.window.isVisible(), app.title) == (True, "work* – nbgui")


def test_two_windows_do_not_save_over_each_other(launch, app, saved):
    other = launch()
    other.drop(saved)
    other.type(other.bench.panel.options.smoothing, "2")
    other.keys("Ctrl+S")
    app.type(app.bench.panel.options.smoothing, "3")
    app.keys("Ctrl+S")
    assert "“work.nbgui” may have been changed by another window" in app.text()
    assert open_project(saved).session.analysis.form.smoothing == "2"
    app.click("Overwrite")
    app.keys("Ctrl+S")
    assert not app.visible(QMessageBox)
    assert open_project(saved).session.analysis.form.smoothing == "3"


def test_another_table_does_not_replace_a_projects_data_unasked(app, saved):
    app.train(sample("wine"))
    app.keys("Ctrl+S")
    assert "“work.nbgui” holds the table “flowers.csv”" in app.text()
    app.click("Save as a new project…")
    app.answer_file_dialog(saved.with_name("wine"))
    assert (app.title, open_project(saved).session.analysis.table.name) == (
        "wine – nbgui",
        "flowers.csv",
    )


def test_a_new_project_and_a_refused_one(app, saved, write):
    app.bench.panel.options.seed.stepUp()
    app.drop(write(saved.read_bytes()[:900], "cut.nbgui"))
    assert "The project “cut.nbgui” is damaged" in app.text()
    app.click("OK")
    assert (app.title, "Right on" in app.text()) == ("work* – nbgui", True)
    app.menu("New project")
    app.click("Don't save")
    assert (app.title, "Start with a table" in app.text()) == ("nbgui", True)
    app.tab("Predict")
    assert "There is no model yet" in app.text()


def test_what_is_half_typed_in_a_cell_is_saved(app, qtbot, saved):
    app.tab("Calculator")
    app.click("Any problem")
    grid = app.window.tabs.calculator.general_form.grid
    app.click_cell(grid, 1, 0)
    qtbot.keyClick(grid, "Z")
    app.keys("Ctrl+S")
    assert open_project(saved).session.problem.worksheet.hypotheses[0] == "Z"


def test_save_tells_of_a_lesson_and_keeps_an_answer_held_back(app, tmp_path):
    app.drop(FORMATS / "lesson-v1.toml")
    app.tab("Calculator")
    app.click("Step through")
    app.save_as(tmp_path / "week")
    assert "Lessons are not inside: hand out “lesson-v1.toml” beside it." in app.status
    for _ in range(4):
        app.click("Next")
    assert app.window.tabs.calculator.results.is_answered
    app.drop(tmp_path / "week.nbgui")
    assert "The answer is held back" in app.text()
    assert not app.window.tabs.calculator.results.is_answered


def test_version_1_shows_every_tab(app):
    app.drop(FORMATS / "project-v1.nbgui")
    assert app.window.tabs.current == "calculator"
    shown = str(screens(app))
    assert [x for x in ("66.67%", "plain", "test.csv", "yes: 0.9") if x not in shown] == []


def test_a_network_that_changed_on_disk_is_not_overwritten_unasked(app, write):
    app.drop(path := write(BURGLARY.path.read_bytes(), "net.xmlbif"))
    app.click("Add node")
    app.click("Save")
    app.keys("Ctrl+Z")
    app.click("Save")
    assert not app.visible(QMessageBox)
    path.write_text(path.read_text().replace("Alarm", "Siren"))
    app.click("Save")
    assert "may have been changed by another window or program" in app.text()
    assert "Siren" in read_network(path)[0]
    app.click("Overwrite")
    assert "Alarm" in read_network(path)[0]


def test_a_new_project_leaves_the_choices_for_the_next_visit(app, own):
    app.drop(own)
    app.click_cell(app.bench.panel.columns.list, 0, 0, at_left=True)
    app.menu("New project")
    app.drop(own)
    assert "Your last choices for this file are back" in app.text()


def test_a_save_during_a_save_as_goes_to_the_new_file(app, saved, monkeypatch):
    go, before = threading.Event(), saved.read_bytes()
    monkeypatch.setattr(
        "os.fsync", lambda _: threading.current_thread() is threading.main_thread() or go.wait()
    )
    app.menu("Save as…")
    (dialog,) = app.visible(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(new := saved.with_name("new.nbgui")))
    dialog.accept()
    app.bench.panel.options.seed.stepUp()
    app.window.menus.actions["Save"].trigger()
    go.set()
    app.settle()
    assert (saved.read_bytes(), app.title) == (before, "new – nbgui")
    assert open_project(new).session.analysis.form.testing.options["seed"] == 1


def test_data_from_elsewhere_is_found_again_and_a_changed_test_file_is_said(
    launch, own, tmp_path, monkeypatch
):
    (home := tmp_path / "home").mkdir()
    set_home(monkeypatch, home)
    app, test = launch(), shutil.copy(own, own.with_name("test.csv"))
    app.drop(own)
    app.pick(app.bench.panel.testing.way, "On a separate file")
    app.answer_file_dialog(test)
    app.train()
    app.save_as(home / "p")
    test.write_text("".join(own.read_text().splitlines(keepends=True)[::2]))
    app = launch()
    app.drop(home / "p.nbgui")
    app.train()
    assert "“test.csv” has changed on disk" in app.text()
    assert "of 150 test rows" in app.text()
    app.click("Reload")
    app.train()
    assert "of 75 test rows" in app.text()
