"""Saving, opening and recovery of a project with a million rows, beside the reading of its CSV."""

import gc
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

import nbcore
from nbgui import app, tasks
from nbgui.session.project.file import open_project, save_project
from nbgui.settings import Settings
from nbgui.window.main import MainWindow
from tests.benchmarks.timing import in_turns, ratio_row, timed, write_table
from tests.benchmarks.window import longest_stall, watch


def until_kept(window, change):
    """The longest stall, and the seconds from the session's change until that is on disk."""
    store, changes, start = window.tabs.store, [], time.perf_counter()
    store.changed.connect(note := lambda: changes.append(time.perf_counter()))
    stall, took = watch(change, is_busy=lambda: window.recovery.is_behind)
    store.changed.disconnect(note)
    return stall, start + took / 1000 - changes[0]


def run():
    application = QApplication.instance() or QApplication([])
    tasks.share_the_interpreter(application)
    with TemporaryDirectory() as name:
        folder, rows = Path(name), []
        table, path = write_table(folder / "large.csv", 1_000_000), folder / "large.nbgui"
        window = MainWindow(Settings(folder / "settings.json"), folder / "recovery")
        window.show()
        store = window.tabs.store
        longest_stall(lambda: app.warm_up(window))
        kept = [until_kept(window, lambda: window.tabs.open_path(table))]
        for what in ("a holdout", "10 folds, and an earlier run"):
            kept.append(until_kept(window, window.tabs.workbench.train))
            project = window.projects.current()
            reading, saving, opening = in_turns(
                lambda: timed(lambda: nbcore.read_table(table)),
                lambda project=project: timed(lambda: save_project(project, path)),
                lambda: timed(lambda: open_project(path)),
            )
            gc.collect()  # Or the window would stall over what these have left.
            for verb, ours in (("Saving", saving), ("Opening", opening)):
                rows.append(ratio_row(f"{verb}, with {what}", ours, reading, "seconds", 2))
            store.fill_in(testing=store.form.testing.with_ten_folds())
        store.mark_saved(store.revision)  # Or opening would ask.
        stalls = {"opening": longest_stall(lambda: window.tabs.open_path(path))}
        kept.append(until_kept(window, window.tabs.workbench.panel.options.seed.stepUp))
        stalls["saving"] = longest_stall(window.projects.save)
        stalls["keeping for recovery"] = max(stall for stall, _ in kept)
        window.hide()
    rows += [
        (f"Longest stall in {what}", f"{ms:.0f} ms", "≤ 100 ms", ms <= 100)
        for what, ms in stalls.items()
    ]
    lag = max(seconds for _, seconds in kept)
    return [
        *rows,
        ("From a change to its being on disk, at worst", f"{lag:.1f} s", "≤ 5 s", lag <= 5),
    ]
