"""The words that start this very nbgui in a terminal, whether or not it is on the PATH."""

import ctypes
import filecmp
import shutil
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from nbgui.desktop.program import is_built
from nbgui.report.windows_shells import is_bare

NAME = "nbgui"


def program() -> list[str]:
    running = Path(sys.executable)
    # The window may have been started by a twin that has no console: nbgui-window, or pythonw.
    name = NAME + ".exe" * (sys.platform == "win32")
    own = (running.parent if is_built() else Path(sysconfig.get_path("scripts"))) / name
    if not own.is_file():
        python = running.with_stem("python") if running.stem == "pythonw" else running
        return [_spelled(python), "-m", NAME]
    return [NAME if _is_on_path(own) else _spelled(own)]


def _is_on_path(own: Path) -> bool:
    """By a link or a copy, as pipx and uv leave one.

    Its own folder does not count, since it may be on the PATH only in an activated environment.
    """
    found = Path(shutil.which(NAME) or "")
    with suppress(OSError):
        is_lasting = found.is_absolute() and not found.parent.samefile(own.parent)
        return is_lasting and filecmp.cmp(found, own, shallow=False)
    return False


def _spelled(path: Path) -> str:
    """PowerShell does not run a program in quotes, so Windows' short names stand in for spaces."""
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(32_768)
        if not is_bare(str(path)):
            ctypes.windll.kernel32.GetShortPathNameW(str(path.parent), short, len(short))
        if is_bare(short.value):
            path = Path(short.value, path.name)
    return str(path)
