"""Starts the window, and loads the slow libraries only once it is on screen."""

import gc
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from nbcore.progress import Progress
from nbgui import __version__, tasks, theme
from nbgui.colors import LIGHT
from nbgui.settings import Settings, usual_path
from nbgui.widgets import icons
from nbgui.window.main import MainWindow
from nbresources import SAMPLES, icon_path

# None of these defines a Qt class, so another thread may import them.
_SLOW_MODULES = ("nbgui.session.project.file", "nbgui.report.save", "nbgui.plots.regions")
_SECONDS_TO_STOP = 5


def recovery_folder() -> Path:
    state = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericStateLocation)
    return Path(state) / "nbgui" / "recovery"


def run(file: str | None) -> int:
    application = QApplication(theme.ARGUMENTS)
    application.setApplicationName("nbgui")
    application.setApplicationVersion(__version__)
    tasks.share_the_interpreter(application)
    icons.hold_back(True)
    window = MainWindow(Settings(usual_path(), application), recovery_folder())
    window.show()
    QTimer.singleShot(20, window, lambda: _once_shown(window, file))
    status = application.exec()
    # Cancelled work needs a moment to get out of its libraries.
    for name in tasks.LANES:
        tasks.lane(name).wait(_SECONDS_TO_STOP)
    return status


def warm_up(window: MainWindow) -> None:
    """Load, while the user looks around, what opening a table will need."""
    tasks.Job(window, "opens").start(_load_slow_parts, lambda _: _make_ready(window))


def _once_shown(window: MainWindow, file: str | None) -> None:
    import signal

    from nbgui.window.errors import ErrorCatcher

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = ErrorCatcher(window).hook
    icons.hold_back(False)
    window.update()
    QApplication.setWindowIcon(QIcon(str(icon_path())))
    # First in the lane, so that no table arrives before the code that shows it.
    warm_up(window)
    if file is not None:
        window.tabs.open_path(Path(file))
    window.recovery.offer()


def _load_slow_parts(progress: Progress) -> None:
    for name in _SLOW_MODULES:
        progress(0)
        import_module(name)
    # The first table and plot would otherwise wait for chardet's models and matplotlib's fonts.
    import_module("nbcore.reading.reader").read_table(SAMPLES[0].path)
    # Likewise, stored choices would wait for pydantic.
    import_module("nbgui.session.choices").Choices.from_json(None)
    import_module("nbgui.plots.canvas").pixels(lambda fig, _: fig.subplots(), LIGHT, (200, 200), 1)


def _make_ready(window: MainWindow) -> None:
    # Painted once unseen, so that the first table need not wait for fonts and layout.
    workbench = window.tabs.classify.build_workbench()
    workbench.panel.grab()
    workbench.pages.grab()
    # The libraries' objects live for good; without them, a collection is quick.
    gc.freeze()
