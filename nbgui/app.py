"""Starts the window, and loads the slow libraries only once it is on screen."""

import gc
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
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


class _Application(QApplication):
    """On macOS, a file that is double-clicked comes as an event, perhaps before the window."""

    def __init__(self, file: str | None) -> None:
        self._waiting = [] if file is None else [Path(file)]
        self._open: Callable[[Path], object] = self._waiting.append
        # macOS also sends the command's own words as such events. Qt drops those that it knows.
        super().__init__([*theme.ARGUMENTS, *sys.orig_argv[1:]])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._open(Path(event.file()))
            return True
        return super().event(event)

    def open_files_with(self, open_file: Callable[[Path], object]) -> None:
        self._open = open_file
        for path in self._waiting:
            open_file(path)


def recovery_folder() -> Path:
    state = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericStateLocation)
    return Path(state) / "nbgui" / "recovery"


def run(file: str | None) -> int:
    application = _Application(file)
    application.setApplicationName("nbgui")
    application.setApplicationVersion(__version__)
    _claim_menu_entry()
    tasks.share_the_interpreter(application)
    icons.hold_back(True)
    window = MainWindow(Settings(usual_path(), application), recovery_folder())
    window.show()
    QTimer.singleShot(20, window, lambda: _once_shown(application, window))
    status = application.exec()
    # Cancelled work needs a moment to get out of its libraries.
    for name in tasks.LANES:
        tasks.lane(name).wait(_SECONDS_TO_STOP)
    return status


def warm_up(window: MainWindow) -> None:
    """Load, while the user looks around, what opening a table will need."""
    tasks.Job(window, "opens").start(_load_slow_parts, lambda _: _make_ready(window))


def _claim_menu_entry() -> None:
    """So that the taskbar takes the window for nbgui, and not for Python."""
    if sys.platform == "win32":
        from nbgui.desktop.windows import join_taskbar

        join_taskbar()
    elif QStandardPaths.locate(
        QStandardPaths.StandardLocation.ApplicationsLocation, "nbgui.desktop"
    ):
        QApplication.setDesktopFileName("nbgui")


def _once_shown(application: _Application, window: MainWindow) -> None:
    import signal

    from nbgui.window.errors import ErrorCatcher
    from nbgui.window.menu_entry import MenuEntry

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = ErrorCatcher(window).hook
    icons.hold_back(False)
    window.update()
    QApplication.setWindowIcon(QIcon(str(icon_path())))
    # First in the lane, so that no table arrives before the code that shows it.
    warm_up(window)
    application.open_files_with(window.tabs.open_path)
    MenuEntry(window, window.menus.help)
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
