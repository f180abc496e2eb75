"""Remakes the manual's pictures from the real window, in the light theme and the dark.

It needs the extra `test`, and takes the font Inter where that is installed.
"""

import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QFont
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

sys.path.insert(0, str(Path(__file__).parents[1]))

from nbgui import tasks, theme
from tests.nbgui.driver import Driver
from tests.nbgui.window.support import observe
from tests.nbgui.window.tutorial import follow

FOLDER = Path(__file__).parent / "images"
# The manual shrinks a picture to its page, so these show only the part right of the set-up.
PAGE_ONLY = ("tutorial-result", "tutorial-why", "tutorial-decide", "why", "decide")
TUTORIAL_SIZE, USUAL_SIZE = (1140, 660), (1280, 720)


def settle():
    """Until no work has been seen for half a second, since one job may start another."""
    last_busy = time.monotonic()
    while time.monotonic() < last_busy + 0.5:
        application.processEvents()
        time.sleep(0.01)
        if any(tasks.lane(name).busy for name in tasks.LANES):
            last_busy = time.monotonic()


def shoot(app, name):
    app.window.setFocus()
    for scheme, ending in (("dark", "-dark.png"), ("light", ".png")):
        theme.apply(scheme)
        settle()
        app.window.toast.hide()
        path = FOLDER / f"{name}{ending}"
        (app.bench.pages if name in PAGE_ONLY else app.window).grab().save(str(path))
        # With a palette it is a third of the size.
        picture = Image.open(path).convert("RGB")
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(path, optimize=True)


def start(folder, size):
    app = Driver(qtbot, folder / "settings.json")
    app.window.resize(*size)
    QCursor.setPos(app.window.geometry().bottomRight())
    return app


def tutorial(app, folder):
    for _, picture in follow(app, folder):
        if picture:
            shoot(app, f"tutorial-{picture}")


def other_pages(app):
    app.click("Penguins")
    pages = app.bench.pages
    pages.data.choose("flipper_length_mm")
    shoot(app, "data")
    app.click("Use 10 folds")
    app.train()
    shoot(app, "classify")
    app.window.resize(*TUTORIAL_SIZE)
    app.tab("Rows")
    app.tab("Wrong")
    app.click_cell(pages.rows.grid, 0, 0)
    shoot(app, "why")
    app.menu("Subscribers (synthetic)")
    app.train()
    app.tab("Decide")
    app.click("Test every row")
    shoot(app, "decide")
    app.window.resize(*USUAL_SIZE)
    app.tab("Calculator")
    shoot(app, "calculator")
    app.tab("Learn")
    app.window.tabs.learn.show_lesson("01-bayes-rule", "The posterior: after the test")
    shoot(app, "learn")
    app.tab("Networks")
    observe(app, "JohnCalls", "yes")
    shoot(app, "networks")


application = QApplication(theme.ARGUMENTS)
application.setFont(QFont(["Inter", application.font().family()], 9))
application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
tasks.share_the_interpreter(application)
qt_api.set_qt_api("pyside6")
qtbot = QtBot(None)
qtbot.waitUntil = partial(qtbot.waitUntil, timeout=120_000)
with TemporaryDirectory() as scratch:
    first = start(Path(scratch, "first"), TUTORIAL_SIZE)
    tutorial(first, Path(scratch))
    first.window.hide()
    other_pages(start(Path(scratch, "second"), USUAL_SIZE))
