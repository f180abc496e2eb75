import json
import subprocess
import sys

import pytest

from tests.nbgui.fixtures import *  # noqa: F403
from tests.support import PATIENCE_SECONDS, sample


def test_the_window_needs_no_slow_library():
    slow = {"numpy", "pandas", "matplotlib", "pydantic"}
    code = f"import sys, nbgui.app; sys.exit(bool({slow} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


RUN = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QLabel
from nbgui import app

class Watched(app.MainWindow):
    def showEvent(self, event):
        self.timer = QTimer(self, interval=20, timeout=self.look)
        self.timer.start()
        self.way = sys.argv[3]
        self.post_if("early event")

    def post_if(self, way):
        if self.way == way:
            self.way = None
            QApplication.postEvent(QApplication.instance(), QFileOpenEvent(sys.argv[1]))

    def look(self):
        if self.tabs.workbench:
            self.post_if("late event")
        labels = filter(QLabel.isVisible, self.findChildren(QLabel))
        if any("150 rows" in each.text() for each in labels):
            self.timer.stop()
            print("The table is on screen.")
            self.menus.actions["Quit"].trigger()

app.MainWindow = Watched
app.usual_path = lambda: app.Path(sys.argv[2])
app.recovery_folder = lambda: app.Path(sys.argv[2]).with_name('recovery')
sys.exit(app.run(sys.argv[1] if sys.argv[3] == "argument" else None))
"""


@pytest.mark.parametrize("way", ["argument", "early event", "late event"])
def test_the_program_starts_opens_its_file_and_stops(write, tmp_path, way):
    """The events are how macOS hands over a file, at the start or later."""
    path, settings = write(sample("iris").read_bytes()), tmp_path / "settings.json"
    command = [sys.executable, "-c", RUN, path, settings, way]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert (done.returncode, done.stdout) == (0, "The table is on screen.\n")
    assert "Traceback" not in done.stderr
    assert json.loads(settings.read_bytes())["files"][str(path)]["recipe"]["target"] == "species"
