"""Does the main job in the window of an installed copy, with every bundled sample."""

import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

import nbresources
from nbgui import tasks
from nbgui.settings import Settings
from nbgui.window.main import MainWindow
from nbgui.window.tabs import NAMES


def settle():
    while any(tasks.lane(name).busy for name in tasks.LANES):
        application.processEvents()
        time.sleep(0.01)


assert Path(nbresources.__file__).is_relative_to(sys.prefix), "this is not an installed copy"
assert all(nbresources.icon_path(form).is_file() for form in ("svg", "ico", "icns"))
assert (nbresources.manual_folder() / "images" / "classify.png").is_file()
application = QApplication([])
tasks.share_the_interpreter(application)
window = MainWindow(Settings(Path("settings.json").absolute()), Path("recovery").absolute())
window.show()
for sample in nbresources.SAMPLES:
    window.tabs.open_path(sample.path)
    settle()
    window.tabs.workbench.panel.train.click()
    settle()
    result = window.tabs.store.analysis.result
    assert result.dataset.table.name == sample.file_name
    assert result.accuracy > result.baseline
for name in NAMES:
    assert getattr(window.tabs, name) is not None
settle()
print(f"The installed copy trained on {len(nbresources.SAMPLES)} samples.")
