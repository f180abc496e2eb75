import threading

from PySide6.QtCore import Qt

from nbgui import tasks
from tests.nbgui.fixtures import *  # noqa: F403
from tests.support import PATIENCE_SECONDS, sample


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
    qtbot.waitUntil(lambda: app.window.activity.bar.value() > 0)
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
