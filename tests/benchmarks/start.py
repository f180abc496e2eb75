"""From starting the process to the window's first paint, beside an empty PySide6 window."""

import os
import subprocess
import sys
import time
from functools import partial
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import in_turns, ratio_row

# Both programs end in the first turn of the event loop after their window has been painted.
HOOK = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
QMainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
"""
EMPTY = """
class Window(QMainWindow): pass
application = QApplication([])
window = Window()
window.show()
application.exec()
"""


def until_painted(code, settings):
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME", "PYTHONPYCACHEPREFIX"), settings)
    # An installed program does not compile its source at each start.
    environment = {**os.environ, **folders, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    # Without a pipe to wait on, a timeout makes `run` poll, in steps of 50 ms.
    command = [sys.executable, "-c", HOOK + code]
    subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=60)
    return {"seconds": time.perf_counter() - start}


def run():
    with TemporaryDirectory() as settings:
        programs = ("import nbgui.__main__", EMPTY)
        ours, empty = in_turns(
            *(partial(until_painted, code, settings) for code in programs), rounds=41
        )
    return [
        ratio_row("The window appears, against an empty PySide6 window", ours, empty, "seconds", 2)
    ]
