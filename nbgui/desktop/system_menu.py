"""Adds nbgui to this system's menu, for one user, and takes it out again."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbcore.messages import Refusal
from nbgui.desktop.program import is_built, window_command
from nbgui.session.project.filed import ENDING

if sys.platform == "win32":
    from nbgui.desktop import windows as system
elif sys.platform == "darwin":
    from nbgui.desktop import macos as system
else:
    from nbgui.desktop import linux as system

MENU = system.MENU


def is_needed() -> bool:
    """The built nbgui.app is its own entry. Until it is moved, macOS may run a passing copy."""
    return not (sys.platform == "darwin" and is_built())


def is_added() -> bool:
    """Whether the entry starts this copy, and not one that has since been moved or replaced."""
    return system.is_added(window_command())


def add() -> str:
    """Says what was done."""
    if not is_needed():
        return "Drag nbgui.app to the Applications folder. It needs nothing more."
    command = window_command()
    if not Path(command[0]).is_file():
        raise Refusal(f"{command[0]} is missing, and the menu needs it. Install nbgui again.")
    with _refusing("added to"):
        shortfall = system.add(command)
    if shortfall:
        return f"nbgui is in {MENU}. {shortfall}"
    return f"nbgui is in {MENU}, and a double click on a {ENDING} file opens it."


def remove() -> str:
    """Says what was done. The entry goes, whichever copy it starts."""
    if not is_needed():
        return "Drag nbgui.app from the Applications folder to the Trash."
    with _refusing("removed from"):
        was_there = system.remove()
    return f"nbgui is no longer in {MENU}." if was_there else f"nbgui was not in {MENU}."


@contextmanager
def _refusing(deed: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"nbgui could not be {deed} {MENU}: {error.strerror or error}. "
            f"Check that you may change {error.filename or 'that menu'}."
        ) from error
