"""Start-up, themes, settings, background work, errors and closing."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from nbcore.lessons.glossary import read_glossary
from nbgui import colors, tasks, theme
from nbgui.settings import Settings
from nbgui.widgets.terms import TermLink
from nbgui.window.errors import ErrorCatcher
from nbgui.window.tabs import NAMES
from nbresources.lessons import glossary_paths
from tests.gui.driver import cells
from tests.support import sample

SETTINGS_1 = Path(__file__).parents[1] / "formats" / "settings-v1.json"
CONTROL = Qt.KeyboardModifier.ControlModifier


def test_the_window_needs_no_slow_library():
    code = "import sys, nbgui.app; sys.exit(bool({'pandas', 'matplotlib'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_tab_fits_a_small_screen_and_has_a_shortcut(app, qtbot):
    app.drop(sample("penguins"))
    qtbot.keyClick(app.window, Qt.Key.Key_Return, CONTROL)
    app.expect("Right on")
    for number, name in enumerate(NAMES, 1):
        qtbot.keyClick(app.window, str(number), CONTROL)
        app.settle()
        assert app.window.tabs.current == name
    least = app.window.minimumSizeHint()
    assert least.width() <= 1280
    assert least.height() <= 680


def test_every_term_has_an_entry_in_the_glossary(app):
    app.train(sample("clinic"))
    app.click("Baseline")
    assert app.window.tabs.current == "learn"
    app.tab("Predict")
    keys = {link.key for link in app.window.findChildren(TermLink) if link.text()}
    assert len(keys) > 15
    assert keys <= set(read_glossary(glossary_paths()))


def test_the_theme_follows_the_system_unless_one_is_chosen(app, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.scheme() is colors.DARK
    app.train(sample("picnics"))
    app.tab("Columns")
    assert app.drawn_plots()[0].image.pixelColor(1, 1).name() == colors.DARK.base
    app.menu("Light theme")
    assert app.drawn_plots()[0].image.pixelColor(1, 1).name() == colors.LIGHT.base


def test_choices_survive_a_restart(launch, write):
    path = write(sample("penguins").read_text(), "birds.csv")
    app = launch()
    app.drop(path)
    app.pick(app.bench.panel.target.chooser, "sex")
    app.click_cell(app.bench.panel.columns.list, 1, 0, at_left=True)
    app.pick(app.bench.panel.testing.way, "Leave one out")
    app.bench.splitter.setSizes([500, 760])
    width = app.bench.splitter.sizes()[0]
    app.menu("Dark theme")
    assert app.window.close()
    theme.apply("light")

    app = launch()
    assert theme.scheme() is colors.DARK
    app.click("birds.csv")
    assert app.bench.splitter.sizes()[0] == width
    assert "Your last choices for this file are back" in app.text()
    app.train()
    assert "“sex” from 6 columns; leave-one-out" in app.text()
    app.tab("Data")
    app.click("Start afresh")
    assert app.bench.panel.target.chooser.currentText() == "species"


def test_settings_of_version_1_open_whole(launch, tmp_path, write):
    path = write(sample("clinic").read_text(), "clinic.csv")
    (tmp_path / "config").mkdir()
    stored = SETTINGS_1.read_text().replace('"clinic.csv"', json.dumps(str(path)))
    (tmp_path / "config" / "settings.json").write_text(stored)
    app = launch()
    app.click("clinic.csv")
    app.train()
    assert theme.scheme() is colors.DARK
    assert "“ill” from 7 columns, with typed priors (P(0) = " in app.text()
    assert "; 5 folds, not stratified, seed 3." in app.text()
    assert "“1” once its probability reaches 30.0%" in app.text()
    assert cells(app.bench.panel.columns.list)[2][1] == "Gaussian, 0 is missing  ▾"
    assert app.bench.result.model.priors.tolist() == [0.6, 0.4]


@pytest.mark.parametrize(
    "content", ["{", "[1]", '{"version": 1, "recent": [3], "geometry": "?", "theme": 5}']
)
def test_damaged_settings_do_no_harm(launch, tmp_path, content):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "settings.json").write_text(content)
    app = launch()
    app.train(sample("iris"))
    assert "Right on" in app.text()


def test_a_newer_programs_settings_are_left_alone(write):
    path = write('{"version": 2, "theme": "dark"}', "settings.json")
    Settings(path).set("theme", "light")
    assert path.read_text() == '{"version": 2, "theme": "dark"}'


def test_closing_with_an_unsaved_model_asks_first(app, tmp_path, qtbot):
    app.train(sample("iris"))
    app.drop(sample("wine"))
    assert not app.window.close()
    app.click("Cancel")
    assert not app.window.close()
    app.click("Save model…")
    app.answer_file_dialog(tmp_path / "kept")
    qtbot.waitUntil(app.window.isHidden)
    assert (tmp_path / "kept.json").exists()


def test_a_failed_save_says_so_and_the_window_stays(app, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    app.train(sample("iris"))
    monkeypatch.setattr("os.fsync", full_disk)
    app.window.close()
    app.click("Save model…")
    app.answer_file_dialog(tmp_path / "kept")
    assert "No space left on device" in app.text()
    assert app.window.isVisible()


def test_long_work_shows_progress_and_can_be_cancelled(app, qtbot, monkeypatch):
    def endless(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        while True:
            arguments[-1](0.4)

    app.train(sample("iris"))
    headline = app.bench.pages.summary.headline.text()
    monkeypatch.setattr("nbgui.tabs.classify.workbench.run_test", endless)
    qtbot.mouseClick(app.bench.panel.train, Qt.MouseButton.LeftButton)
    app.expect("Training and testing…")
    qtbot.waitUntil(lambda: app.window.activity.bar.value() == 400)
    app.click("Cancel (Esc)")
    assert tasks.lane("work").wait(5)
    assert "Training and testing…" not in app.text()
    assert headline in app.text()


def test_only_the_latest_outcome_of_a_job_arrives(app):
    job, arrived = tasks.Job(app.window), []
    job.start(lambda _: "first", arrived.append)
    assert tasks.lane("work").wait(5)
    job.start(lambda _: "second", arrived.append)
    app.settle()
    assert arrived == ["second"]


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_shows_its_details_and_the_app_lives_on(app, monkeypatch):
    app.drop(sample("iris"))
    monkeypatch.setattr(sys, "excepthook", ErrorCatcher(app.window).hook)
    with monkeypatch.context() as patch:
        patch.setattr("nbgui.tabs.classify.workbench.run_test", lambda *_: 1 / 0)
        app.train()
    app.expect("Something went wrong")
    app.click("Copy the details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    app.click("Close")
    app.train()
    assert "Right on" in app.text()
