"""How long the window stalls, and how soon Cancel acts, with a million rows in hand."""

import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from nbgui import app, tasks
from nbgui.settings import Settings
from nbgui.window.main import MainWindow
from tests.benchmarks.timing import write_table
from tests.support import sample


def longest_stall(action, seconds=None):
    return watch(action, seconds)[0]


def watch(action, seconds=None, is_busy=lambda: False):
    """In ms: the longest gap between the ticks of a timer, and the time until all is done."""
    loop, ticks, quiet = QEventLoop(), [time.perf_counter()], []

    def tick():
        ticks.append(time.perf_counter())
        busy = is_busy() or any(tasks.lane(name).busy for name in tasks.LANES)
        quiet[:] = [] if busy else [*quiet, ticks[-1]]
        if (ticks[-1] - ticks[0] > seconds) if seconds else quiet and quiet[-1] - quiet[0] > 0.4:
            loop.quit()

    timer = QTimer(interval=2)
    timer.timeout.connect(tick)
    timer.start()
    QTimer.singleShot(0, action)
    loop.exec()
    timer.stop()
    stall = max(after - before for before, after in pairwise(ticks))
    return 1000 * stall, 1000 * ((quiet or ticks)[0] - ticks[0])


def cancel_time(window, path, after):
    longest_stall(lambda: window.tabs.open_path(path), after)
    start = time.perf_counter()
    window.tabs.foot.activity.cancel.click()
    tasks.lane("opens").wait(60)
    return 1000 * (time.perf_counter() - start)


def scroll_frame(grid):
    bar, start = grid.verticalScrollBar(), time.perf_counter()
    for step in range(1, 51):
        bar.setValue(bar.maximum() * step // 50)
        grid.viewport().repaint()
    return 1000 * (time.perf_counter() - start) / 50


def run():
    application = QApplication.instance() or QApplication([])
    tasks.share_the_interpreter(application)
    with TemporaryDirectory() as folder:
        path = write_table(Path(folder, "large.csv"), 1_000_000)
        window = MainWindow(Settings(Path(folder, "settings.json")), Path(folder, "recovery"))
        window.show()
        longest_stall(lambda: app.warm_up(window))
        stalls = {"opening": longest_stall(lambda: window.tabs.open_path(path))}
        bench = window.tabs.workbench
        frame = scroll_frame(bench.pages.data.grid)
        stalls["sorting"] = longest_stall(lambda: bench.pages.data.grid.sort_by(0))
        stalls["training"] = longest_stall(bench.train)
        views = [
            watch(lambda at=at: bench.pages.bar.setCurrentIndex(at))
            for at in range(bench.pages.bar.count())
        ]
        views.append(watch(lambda: bench.pages.rows.explain(0)))
        stalls["going through the result's views"] = max(stall for stall, _ in views)
        window.tabs.store.fill_in(tuned=True)
        stalls["training in Tuned mode"] = longest_stall(bench.train)
        longest_stall(lambda: window.tabs.open_path(sample("iris")))
        cancel = max(cancel_time(window, path, after) for after in (0.05, 0.2, 0.4, 0.6, 0.8))
        window.hide()
    rows = [(f"Longest stall while {what}", ms, 100) for what, ms in stalls.items()]
    rows += [
        ("The slowest view of a result opens", max(took for _, took in views), 1000),
        ("Cancel stops the opening, worst of 5", cancel, 500),
        ("One frame of scrolling", frame, 33),
    ]
    return [
        (f"{what}, 1,000,000 × 20", f"{ms:.0f} ms", f"≤ {most} ms", ms <= most)
        for what, ms, most in rows
    ]
