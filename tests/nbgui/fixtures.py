"""For the tests that open a window. They, or their folder's conftest file, import these."""

import gc
from functools import partial

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt

from nbgui import tasks, theme
from nbgui.tabs.classify.rivalry import Rivalry
from tests.nbgui.driver import Driver
from tests.support import PATIENCE_SECONDS


@pytest.fixture(autouse=True)
def quiet_workers(qapp, monkeypatch):
    """As in the program, garbage is collected on the GUI thread only; and no work is left over."""
    # The rivals would take seconds after each training. A test of them sets this back.
    monkeypatch.setattr(Rivalry, "is_eager", False)
    gc.disable()
    theme.prepare()
    theme.apply("light")
    yield
    for name in tasks.LANES:
        tasks.lane(name).cancel_all()
        assert tasks.lane(name).wait(PATIENCE_SECONDS)
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)


@pytest.fixture
def qtbot(qtbot):
    """pytest-qt's own waits give up after five seconds, which a busy machine can take.

    A widget that is tested alone gets the style sheet that its window would give it.
    """
    for name in ("waitUntil", "waitSignal", "waitActive", "waitExposed"):
        setattr(qtbot, name, partial(getattr(qtbot, name), timeout=1000 * PATIENCE_SECONDS))
    add = qtbot.addWidget

    def add_dressed(widget):
        theme.dress(widget)
        add(widget)

    qtbot.addWidget = add_dressed
    return qtbot


@pytest.fixture
def launch(qtbot, tmp_path):
    """Starts the program. Each start in one test shares its settings with the earlier ones,
    unless it is given another folder for them."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    drivers = []

    def start(config="config"):
        drivers.append(Driver(qtbot, tmp_path / config / "settings.json"))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.window.hide()
        driver.window.deleteLater()


@pytest.fixture
def app(launch):
    return launch()
