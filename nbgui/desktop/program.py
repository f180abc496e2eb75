"""What each system is told about nbgui, and the means of telling it."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from nbcore.files import atomic_writer

PURPOSE = "Naive Bayes and Bayes' rule"
PROJECT = "nbgui project"
MIME_TYPE = "application/x-nbgui-project"
_TOOL_SECONDS = 60


def is_built() -> bool:
    """Whether this is the folder that runs with no Python."""
    return getattr(sys, "frozen", False)


def window_command() -> list[str]:
    """The words that open the window of this very copy, with no console."""
    # Not resolved: a virtual environment's Python is a link to one that lacks nbgui.
    program = Path(sys.executable)
    if sys.platform == "win32":
        program = program.with_name("nbgui-window.exe" if is_built() else "pythonw.exe")
    # -P keeps the folder of the clicked file off the import path.
    return [str(program)] if is_built() else [str(program), "-P", "-m", "nbgui"]


def put(path: Path, content: bytes, mode: int = 0o666) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_writer(path, mode=mode) as stream:
        stream.write(content)


def holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return path.read_bytes() == content
    return False


def run_tool(name: str, *arguments: str | Path) -> bool:
    """Whether the system has this tool, and it did its work."""
    if tool := shutil.which(name):
        with suppress(OSError, subprocess.SubprocessError):
            command = [tool, *map(str, arguments)]
            subprocess.run(command, capture_output=True, check=True, timeout=_TOOL_SECONDS)
            return True
    return False
