import threading
import time
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from nbcore import Refusal
from nbgui import switching, tasks
from nbgui.widgets import status
from tests.nbgui.fixtures import *  # noqa: F403
from tests.support import PATIENCE_SECONDS, sample


def test_long_work_shows_progress_and_can_be_cancelled(app, qtbot, monkeypatch):
    def endless(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        while True:
            arguments[-1](0.4)

    app.train(sample("iris"))
    headline = app.bench.pages.summary.verdict.sentence.text()
    monkeypatch.setattr("nbgui.session.analysis.run_test", endless)
    qtbot.mouseClick(app.bench.panel.train, Qt.MouseButton.LeftButton)
    app.expect("Training and testing…")
    qtbot.waitUntil(lambda: app.window.tabs.foot.activity.bar.value() > 0)
    app.click("Cancel (Esc)")
    assert tasks.lane("work").wait(PATIENCE_SECONDS)
    assert "Training and testing…" not in app.text()
    assert headline in app.text()


def test_only_the_latest_outcome_of_a_job_arrives(app):
    job, arrived = tasks.Job(app.window), []
    job.start(lambda _: "first", arrived.append)
    assert tasks.lane("work").wait(PATIENCE_SECONDS)
    job.start(lambda _: "second", arrived.append)
    app.settle()
    assert arrived == ["second"]


@pytest.fixture
def training(app, monkeypatch):
    """Starts a training run that goes on until it is cancelled."""

    def endless(*arguments):
        while True:
            arguments[-1](0.4)
            time.sleep(0.002)

    app.train(sample("iris"))
    monkeypatch.setattr("nbgui.session.analysis.run_test", endless)
    app.bench.train()
    app.expect("Training and testing…")


def held(window, path):
    """Starts a save that ends only once the event is set."""
    go = threading.Event()

    def write(progress):
        while not go.wait(0.002):
            progress(0.5)
        path.write_text("saved")

    status.save(window, path, write)
    return go


def test_a_save_and_an_open_do_not_wait_behind_training(app, qtbot, training, tmp_path):
    app.window.menus.actions["Save the model…"].trigger()
    (dialog,) = app.visible(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "model.json"))
    dialog.accept()
    qtbot.waitUntil((tmp_path / "model.json").exists)
    assert tasks.lane("work").busy
    app.window.tabs.open_path(sample("wine"))
    app.expect("178 rows")


def test_esc_cancels_only_the_job_that_is_named(app, qtbot, training, tmp_path):
    held(app.window, tmp_path / "a.txt")
    go = held(app.window, tmp_path / "b.txt")
    app.expect("Saving a.txt…")
    assert "Also: saving b.txt and training and testing." in app.text()
    qtbot.keyClick(app.window, Qt.Key.Key_Escape)
    app.expect("Saving b.txt…")
    assert app.status == "Cancelled: saving a.txt."
    go.set()
    app.expect("Training and testing…")
    assert [path.name for path in tmp_path.glob("*.txt")] == ["b.txt"]


def test_quitting_waits_for_a_save(app, qtbot, training, tmp_path):
    go = held(app.window, tmp_path / "a.txt")
    assert not app.window.close()
    assert "will close once the save is done" in app.status
    go.set()
    qtbot.waitUntil(app.window.isHidden)
    assert (tmp_path / "a.txt").read_text() == "saved"


def test_saves_of_one_file_keep_their_order(app, tmp_path):
    path = tmp_path / "a.txt"
    go = held(app.window, path)
    status.save(app.window, path, lambda _: path.write_text("later"))
    assert not tasks.lane("saves").wait(0.05)
    go.set()
    app.settle()
    assert path.read_text() == "later"


def test_undo_stops_training_only_if_its_table_goes(app, training):
    app.bench.panel.options.seed.stepUp()
    undo = app.window.menus.actions["Undo"]
    undo.trigger()
    assert tasks.lane("work").busy
    while undo.isEnabled():
        undo.trigger()
    assert not tasks.lane("work").busy


def test_on_windows_a_thread_never_waits_for_less_than_a_millisecond():
    # Python keeps whole microseconds, and divides them by 1,000 there.
    assert int(switching.switch_interval("win32") * 1e6) // 1000 == 1
    assert switching.switch_interval("linux") < 0.001


def test_on_windows_the_clock_is_fast_only_while_work_runs(app, qtbot, monkeypatch):
    calls = []
    clock = SimpleNamespace(timeBeginPeriod=calls.append, timeEndPeriod=lambda x: calls.append(-x))
    monkeypatch.setattr(switching, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(switching, "ctypes", SimpleNamespace(windll=SimpleNamespace(winmm=clock)))

    def work(_):
        calls.append("work")
        raise Refusal("No.")

    job = tasks.Job(app.window)
    with qtbot.waitSignal(job.ended):
        job.start(work, print, lambda _: None)
    assert calls == [1, "work", -1]
