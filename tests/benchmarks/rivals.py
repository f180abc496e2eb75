"""Whether the rivals keep out of the way: the longest stall, and work that is begun meanwhile."""

import statistics
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from nbcore.evaluation.rivals import rivals
from nbgui import app, tasks
from nbgui.settings import Settings
from nbgui.tabs.classify.rivalry import Rivalry
from nbgui.window.main import MainWindow
from tests.benchmarks.timing import ratio_row, timed, write_table
from tests.benchmarks.window import longest_stall, watch

# Seconds after a result: while Tuned is fitted, and while the rivals are.
MOMENTS = (0.5, 1, 2, 3, 5)


def until(is_done):
    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: is_done() and loop.quit())
    timer.start()
    loop.exec()


def training(window):
    store, start = window.tabs.store, time.perf_counter()
    last = store.analysis.result
    window.tabs.workbench.train()
    until(lambda: store.analysis.result is not last)
    return time.perf_counter() - start


def trainings(window):
    """The medians, alone and beside the rivals. They take turns, so both meet the same noise."""
    times = {False: [], True: []}
    for moment, is_eager in product(MOMENTS * 2, times):
        Rivalry.is_eager = is_eager
        training(window)
        longest_stall(lambda: None, moment if is_eager else 0.5)
        times[is_eager].append(training(window))
    return [{"seconds": statistics.median(each)} for each in times.values()]


def stopping(window, moment):
    """As quitting does."""
    training(window)
    longest_stall(lambda: None, moment)
    start, lane = time.perf_counter(), tasks.lane("rivals")
    lane.cancel_all()
    lane.wait(60)
    return 1000 * (time.perf_counter() - start)


def run():
    application = QApplication.instance() or QApplication([])
    tasks.share_the_interpreter(application)
    with TemporaryDirectory() as folder:
        path = write_table(Path(folder, "table.csv"), 3_000, text_columns=14)
        window = MainWindow(Settings(Path(folder, "settings.json")), Path(folder, "recovery"))
        window.show()
        longest_stall(lambda: app.warm_up(window))
        longest_stall(lambda: window.tabs.open_path(path))
        store = window.tabs.store
        store.fill_in(testing=store.form.testing.with_ten_folds())
        training(window)
        longest_stall(lambda: None, 0.2)  # The result's own views.
        stall, took = watch(lambda: None)
        assert not store.analysis.standings.waiting
        peer = timed(lambda: rivals(store.analysis.result))
        alone, meanwhile = trainings(window)
        stop = max(stopping(window, moment) for moment in MOMENTS)
        window.hide()
    size, filling = "10 folds of 3,000 × 20", {"seconds": took / 1000}
    return [
        ratio_row(f"The rivals in the window / in Python, {size}", filling, peer, "seconds", 1.5),
        ("Longest stall meanwhile", f"{stall:.0f} ms", "≤ 100 ms", stall <= 100),
        ratio_row("A training that is begun meanwhile / alone", meanwhile, alone, "seconds", 1.25),
        ("The rivals stop, worst of 5", f"{stop:.0f} ms", "≤ 500 ms", stop <= 500),
    ]
