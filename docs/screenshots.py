"""Remakes the manual's pictures from the real window."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from nbcore.model.costs import Stakes
from nbgui import tasks, theme
from nbgui.settings import Settings
from nbgui.window.main import MainWindow
from nbresources import SAMPLES

FOLDER = Path(__file__).parent / "images"


def settle():
    """Until no work has been seen for half a second, since one job may start another."""
    last_busy = time.monotonic()
    while time.monotonic() < last_busy + 0.5:
        application.processEvents()
        time.sleep(0.01)
        if any(tasks.lane(name).busy for name in tasks.LANES):
            last_busy = time.monotonic()


def shoot(name):
    settle()
    window.grab().save(str(FOLDER / f"{name}.png"))


application = QApplication(theme.ARGUMENTS)
application.setFont(QFont(["Inter", application.font().family()], 9))
tasks.share_the_interpreter(application)
with TemporaryDirectory() as scratch:
    window = MainWindow(Settings(Path(scratch, "settings.json")), Path(scratch, "recovery"))
    theme.apply("light")
    window.showNormal()
    window.resize(1280, 720)
    window.tabs.open_path(next(each.path for each in SAMPLES if each.title == "Penguins"))
    settle()
    bench = window.tabs.workbench
    bench.pages.data.choose("flipper_length_mm")
    shoot("data")
    bench.train()
    shoot("classify")
    bench.pages.go_to(bench.pages.rows)
    wrong = (
        window.tabs.store.analysis.result.chosen != window.tabs.store.analysis.result.held_out.truth
    )
    bench.pages.rows.explain(int(wrong.argmax()))
    shoot("why")
    window.tabs.open_path(next(each.path for each in SAMPLES if "linic" in each.title))
    settle()
    bench.train()
    settle()
    bench.pages.go_to(bench.pages.decide)
    bench.pages.decide.folds_asked.emit()
    settle()
    bench.pages.decide.controls.change(top=150, stakes=Stakes(10))
    shoot("decide")
    window.tabs.go_to("calculator")
    shoot("calculator")
