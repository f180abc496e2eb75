import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from PySide6.QtWidgets import QMessageBox

from nbcore.progress import unwatched
from nbcore.storage.project.folder import FolderWriter
from nbgui.session.project.file import Project, keep_project, recover_project
from tests.nbgui.session.support import differences, trained, trained_session
from tests.support import ROOT, sample

WORKER = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from nbgui.settings import Settings
from nbgui.window import recovery
from nbgui.window.main import MainWindow

recovery._DELAY_MILLISECONDS = 100
application, config = QApplication([]), Path(sys.argv[2])
window = MainWindow(Settings(config / "settings.json"), config / "recovery")
window.show()
store = window.tabs.store
window.tabs.classify.open(Path(sys.argv[1]), then=lambda: window.tabs.workbench.train())

def work():
    if store.session.trained_model and not window.recovery.is_behind:
        print(store.form.testing.options["seed"], flush=True)
        window.tabs.workbench.panel.options.seed.stepUp()

QTimer(window, interval=20, timeout=work).start()
application.exec()
"""


@pytest.fixture(autouse=True)
def short_delay(monkeypatch):
    monkeypatch.setattr("nbgui.window.recovery._DELAY_MILLISECONDS", 100)


@pytest.fixture
def worker(tmp_path, write):
    """Another window, in a process of its own. It prints each seed that it has kept."""
    path = write(sample("iris").read_text(), "flowers.csv")
    command = [sys.executable, "-c", WORKER, path, tmp_path / "config"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        yield process
        process.kill()


def kept_files(tmp_path):
    return [path for path in (tmp_path / "config" / "recovery").rglob("*") if path.is_file()]


def start(launch):
    app = launch()
    app.window.recovery.offer()
    return app


def await_keeping(app):
    app.qtbot.waitUntil(lambda: not app.window.recovery.is_behind)


def test_killed_work_is_offered_back_and_a_living_windows_is_not(launch, worker, tmp_path):
    seed = [int(worker.stdout.readline()) for _ in range(2)][-1]
    beside = start(launch)
    assert not beside.visible(QMessageBox)
    assert beside.window.close()
    worker.kill()
    worker.wait()
    (tmp_path / "flowers.csv").unlink()

    undecided = start(launch)
    assert not start(launch).visible(QMessageBox)
    undecided.click("Not now")
    app = start(launch)
    assert ": the table “flowers.csv” and 1 run." in app.text()
    app.click("Recover")
    assert ("Right on" in app.text(), app.title) == (True, "Untitled* – nbgui")
    assert app.bench.panel.options.seed.value() >= seed
    await_keeping(app)
    assert len({path.parent for path in kept_files(tmp_path) if path.suffix != ".lock"}) == 1
    app.window.close()
    app.click("Don't save")
    app.qtbot.waitUntil(app.window.isHidden)
    assert not list((tmp_path / "config" / "recovery").iterdir())


@pytest.mark.parametrize("is_damaged", [False, True])
def test_kept_work_can_be_discarded(launch, tmp_path, is_damaged):
    (root := tmp_path / "config" / "recovery").mkdir(parents=True)
    for age, (name, folder) in enumerate(
        {"wine": root / ("b" * 16), "iris": root / ("a" * 16)}.items()
    ):
        keep_project(Project(trained_session(sample(name))), FolderWriter(folder), unwatched)
        os.utime(folder / "project.json", (age, age))
    app = start(launch)
    assert ("iris.csv" in app.text(), "1 other window" in app.text()) == (True, True)
    if is_damaged:
        (folder / "1.kept").unlink()
        app.click("Recover")
        assert "The work that was kept is damaged" in app.text()
    app.click("Discard it")
    assert not app.visible(QMessageBox)
    app.menu("Recover unsaved work…")
    assert "wine.csv" in app.text()
    app.click("Discard it")
    assert not kept_files(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_it_is_private_written_once_and_gone_when_saved(app, tmp_path):
    app.train(sample("iris"))
    await_keeping(app)
    (folder,) = (tmp_path / "config" / "recovery").glob("*/")
    assert not any(
        each.stat().st_mode & 0o077 for each in (folder.parent, folder, *folder.iterdir())
    )
    parts = {each: each.stat().st_mtime_ns for each in folder.glob("*.kept")}
    app.bench.panel.options.seed.stepUp()
    await_keeping(app)
    assert parts == {each: each.stat().st_mtime_ns for each in folder.glob("*.kept")}
    app.save_as(tmp_path / "p")
    await_keeping(app)
    assert not list(folder.iterdir())
    app.bench.panel.options.seed.stepUp()
    await_keeping(app)
    assert recover_project(folder, unwatched).filed == app.window.projects.filed


def test_changes_that_never_pause_are_still_kept(app, tmp_path, qtbot):
    app.drop(sample("iris"))

    def is_kept():
        app.bench.panel.options.seed.stepUp()
        return any(path.name == "project.json" for path in kept_files(tmp_path))

    qtbot.waitUntil(is_kept)


def test_a_place_that_cannot_be_written_is_said_and_tried_again(launch, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "recovery").write_text("in the way")
    app = start(launch)
    app.train(sample("iris"))
    app.qtbot.waitUntil(lambda: "cannot be kept safe from a crash" in app.status)
    (tmp_path / "config" / "recovery").unlink()
    await_keeping(app)
    assert kept_files(tmp_path)


def test_keeping_that_stops_at_any_part_leaves_the_earlier_state_whole(tmp_path):
    class Killed(BaseException):
        pass

    def killed_after(parts):
        def progress(_):
            if not next(left):
                raise Killed

        left = iter(range(parts, -1, -1))
        return progress

    random, writer, kept = Random(0), FolderWriter(tmp_path), trained_session(sample("iris"))
    keep_project(Project(kept), writer, unwatched)
    for seed in range(12):
        now = kept.analysis
        form = replace(now.form, testing=now.form.testing.with_options(seed=seed))
        later = kept.with_parts(analysis=trained(now.with_form(form)))
        with suppress(Killed):
            keep_project(Project(later), writer, killed_after(random.randrange(32)))
            kept = later
        assert not differences(kept, recover_project(tmp_path, unwatched).session)
    assert 1 < len(kept.analysis.runs) < 12
