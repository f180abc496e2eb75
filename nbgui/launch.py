"""The `nbgui` command: a subcommand, or else the window, once it is known that it can open."""

import ctypes
import gc
import importlib.util
import os
import sys
from collections.abc import Sequence

_NEEDED = (
    "nbcore",
    "PySide6",
    "numpy",
    "scipy",
    "pandas",
    "matplotlib",
    "chardet",
    "lazy_loader",
    "lucide",
    "pydantic",
    "python_calamine",
    "fast_sugiyama",
)
_INSTALL = {
    "posix": "python3 -m venv .venv && .venv/bin/pip install -q -c requirements.lock -e . "
    "&& .venv/bin/nbgui",
    "nt": r"py -m venv .venv && .venv\Scripts\pip install -q -c requirements.lock -e . "
    r"&& .venv\Scripts\nbgui",
}
_QT_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if lacking := [name for name in _NEEDED if importlib.util.find_spec(name) is None]:
        return _stop(
            f"nbgui is not installed in this Python (it lacks {', '.join(lacking)}). "
            f"In the project's folder, run:\n\n  {_INSTALL[os.name]}"
        )
    if arguments:
        from nbgui.cli import main as cli

        if len(arguments) > 1 or arguments[0] in cli.SUBCOMMANDS or arguments[0][:1] == "-":
            return cli.main(arguments)
    # Loading Qt makes many objects and no garbage. The window collects its own, on its thread.
    gc.disable()
    if obstacle := _obstacle_to_a_window():
        return _stop(obstacle)
    from nbgui import app

    return app.run(arguments[0] if arguments else None)


def _obstacle_to_a_window() -> str | None:
    """Qt aborts the process where it finds no display or lacks a library, so look first."""
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        return _lacking_library(error)
    if sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return None
    if os.environ.get("WAYLAND_DISPLAY"):
        return None
    from PySide6.QtCore import QLibraryInfo

    plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
    try:
        ctypes.CDLL(f"{plugins}/platforms/libqxcb.so")
        if os.environ.get("DISPLAY") and _display_answers():
            return None
    except OSError as error:
        return _lacking_library(error)
    return (
        "There is no display to open the window on. Run nbgui from a desktop session, or over "
        "ssh -X. The command line needs none: see nbgui --help."
    )


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open, because a bare X server resets when its last client goes.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _lacking_library(error: Exception) -> str:
    if sys.platform != "linux":
        return f"Qt could not be loaded ({error}). Install PySide6-Essentials again."
    return (
        f"The window needs system libraries that are missing ({error}). On Debian or Ubuntu, run:"
        f"\n\n  sudo apt-get install {_QT_PACKAGES}\n\n"
        "The command line needs none of them: see nbgui --help."
    )


def _stop(message: str) -> int:
    if sys.platform == "win32" and sys.stderr is None:  # From the Start menu, with no console.
        ctypes.windll.user32.MessageBoxW(None, message, "nbgui", 0)
    print(message, file=sys.stderr)
    return 2
