"""A shortcut in the Start menu, and a file type in the user's own part of the registry."""

import ctypes
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from nbgui.desktop.program import PROJECT, PURPOSE
from nbgui.session.project.filed import ENDING
from nbresources import icon_path

assert sys.platform == "win32"

import winreg  # noqa: E402

from nbgui.desktop.shortcut import save_shortcut  # noqa: E402

MENU = "the Start menu"
_TASKBAR_ID = "nbgui.nbgui"
_TYPE = "nbgui.project"
_USER = winreg.HKEY_CURRENT_USER
_ENDING_KEY = rf"Software\Classes\{ENDING}"
_TYPE_KEY = rf"Software\Classes\{_TYPE}"
_COMMAND_KEY = rf"{_TYPE_KEY}\shell\open\command"
_CSIDL_PROGRAMS, _CSIDL_FLAG_CREATE, _MAX_PATH = 0x2, 0x8000, 260
_SHCNE_ASSOCCHANGED = 0x08000000


def add(command: list[str]) -> str:
    """Says what fell short, which here is nothing: each step works or raises."""
    icon = icon_path("ico")
    save_shortcut(_shortcut(), command, PURPOSE, icon, _TASKBAR_ID)
    values = {
        _TYPE_KEY: PROJECT,
        rf"{_TYPE_KEY}\DefaultIcon": f"{icon},0",
        _COMMAND_KEY: _opening(command),
        _ENDING_KEY: _TYPE,
    }
    for key, value in values.items():
        winreg.SetValue(_USER, key, winreg.REG_SZ, value)
    # "Open with" would otherwise call it Python.
    with winreg.CreateKey(_USER, rf"{_TYPE_KEY}\shell\open") as verb:
        winreg.SetValueEx(verb, "FriendlyAppName", 0, winreg.REG_SZ, "nbgui")
    _refresh()
    return ""


def remove() -> bool:
    was_there = _shortcut().exists() or _value(_TYPE_KEY) is not None
    _shortcut().unlink(missing_ok=True)
    _delete(_TYPE_KEY)
    if _value(_ENDING_KEY) == _TYPE:  # Another program may have taken the ending since.
        _delete(_ENDING_KEY)
    _refresh()
    return was_there


def is_added(command: list[str]) -> bool:
    return _value(_COMMAND_KEY) == _opening(command) and _shortcut().exists()


def join_taskbar() -> None:
    """Without this, the taskbar shows and pins the window as Python."""
    ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(_TASKBAR_ID)


def _shortcut() -> Path:
    folder = ctypes.create_unicode_buffer(_MAX_PATH)
    which = _CSIDL_PROGRAMS | _CSIDL_FLAG_CREATE
    ctypes.oledll.shell32.SHGetFolderPathW(None, which, None, 0, folder)
    return Path(folder.value) / "nbgui.lnk"


def _opening(command: list[str]) -> str:
    """The shell puts the file in place of %1, and takes %% for a percent sign."""
    program = f'"{command[0]}" {subprocess.list2cmdline(command[1:])}'.rstrip()
    return f'{program.replace("%", "%%")} "%1"'


def _value(key: str) -> str | None:
    with suppress(FileNotFoundError):
        return winreg.QueryValue(_USER, key)
    return None


def _delete(key: str) -> None:
    with suppress(FileNotFoundError):
        with winreg.OpenKey(_USER, key) as found:
            names = [winreg.EnumKey(found, at) for at in range(winreg.QueryInfoKey(found)[0])]
        for name in names:
            _delete(rf"{key}\{name}")
        winreg.DeleteKey(_USER, key)


def _refresh() -> None:
    ctypes.windll.shell32.SHChangeNotify(_SHCNE_ASSOCCHANGED, 0, None, None)
