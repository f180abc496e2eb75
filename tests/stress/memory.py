"""Opens and trains over and over, and prints the memory in use: python -m tests.stress.memory"""

import argparse
import gc
import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from nbcore import Evaluation, Table
from nbgui import tasks
from nbgui.settings import Settings
from nbgui.window.main import MainWindow
from tests.support import mixed_frame

_ROWS = 10_000
# Over the second half of the rounds, once the caches and the steps to undo are full.
_MOST_GROWTH = 0.05


def open_and_train(window, path, *, looks_around):
    """Looking around visits every view of the result, and the tabs that are handed it."""
    window.tabs.open_path(path)
    _settle()
    bench = window.tabs.workbench
    bench.train()
    _settle()
    assert window.tabs.store.analysis.result.dataset.table.reading.path == path
    if not looks_around:
        return
    for page in range(bench.pages.bar.count()):
        bench.pages.bar.setCurrentIndex(page)
        _settle()
    for name in ("predict", "networks"):
        window.tabs.go_to(name)
        _settle()


def alive(kind):
    return [each for each in gc.get_objects() if type(each) is kind]


def _settle():
    quiet_turns = 0
    while quiet_turns < 3:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # A cancelled job holds its data until its thread has got to the end of it.
        is_quiet = all(not lane.busy and lane.wait(0) for lane in map(tasks.lane, tasks.LANES))
        quiet_turns = quiet_turns + 1 if is_quiet else 0
        time.sleep(0.002)


def _resident_megabytes():
    """On Linux."""
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    rounds = parser.parse_args().rounds
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    # The program's own collector, and no other: a forced collection would hide its faults.
    tasks.share_the_interpreter(application)
    sizes = []
    with tempfile.TemporaryDirectory() as name:
        paths = [Path(name) / f"{classes}-classes.csv" for classes in (2, 3)]
        for classes, path in enumerate(paths, 2):
            mixed_frame(classes, _ROWS, classes).to_csv(path, index=False)
        window = MainWindow(Settings(Path(name) / "settings.json"), Path(name) / "recovery")
        window.show()
        print("Round   MB  Tables  Results  Widgets")
        for done in range(1, rounds + 1):
            open_and_train(window, paths[done % 2], looks_around=done % 5 == 0)
            sizes.append(_resident_megabytes())
            if done == 1 or done % 20 == 0:
                counts = len(alive(Table)), len(alive(Evaluation)), len(application.allWidgets())
                print(f"{done:5} {sizes[-1]:4.0f}", *(f"{n:7} " for n in counts), flush=True)
    tenth, half = max(rounds // 10, 1), rounds // 2
    growth = max(sizes[-tenth:]) / max(sizes[half - tenth : half]) - 1
    print(f"Growth over the second half: {growth:+.1%}")
    return growth > _MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
