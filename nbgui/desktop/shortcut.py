"""Has Windows' shell write a .lnk file, through COM."""

import ctypes
import subprocess
import sys
from contextlib import ExitStack
from ctypes import byref, c_void_p
from pathlib import Path
from uuid import UUID

assert sys.platform == "win32"

_SHELL_LINK = "00021401-0000-0000-c000-000000000046"
_I_SHELL_LINK_W = "000214f9-0000-0000-c000-000000000046"
_I_PERSIST_FILE = "0000010b-0000-0000-c000-000000000046"
_I_PROPERTY_STORE = "886d8eeb-8cf2-4446-8d02-cdba1dbdcf99"
_APP_USER_MODEL, _ID_PROPERTY = "9f4c2855-9f79-4b39-a8d0-e1d42de1d5f3", 5
_CLSCTX_INPROC_SERVER, _VT_LPWSTR = 1, 31
# Each method's place in its interface's table.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_DESCRIPTION, _SET_WORKING_DIRECTORY, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 9, 11, 17, 20
_SET_VALUE, _COMMIT = 6, 7
_SAVE = 6


class _TextProperty(ctypes.Structure):
    """A PROPVARIANT that holds a text."""

    _fields_ = (
        ("type", ctypes.c_ushort),
        ("reserved", ctypes.c_ushort * 3),
        ("text", ctypes.c_wchar_p),
        ("unused", c_void_p),
    )


def save_shortcut(path: Path, command: list[str], tip: str, icon: Path, taskbar_id: str) -> None:
    """A window with the same `taskbar_id` shares the shortcut's button on the taskbar."""
    with ExitStack() as stack:
        ctypes.oledll.ole32.CoInitialize(None)
        stack.callback(ctypes.windll.ole32.CoUninitialize)
        link, properties, file = c_void_p(), c_void_p(), c_void_p()
        ctypes.oledll.ole32.CoCreateInstance(
            _guid(_SHELL_LINK), None, _CLSCTX_INPROC_SERVER, _guid(_I_SHELL_LINK_W), byref(link)
        )
        stack.callback(_call, link, _RELEASE)
        for face, name in ((properties, _I_PROPERTY_STORE), (file, _I_PERSIST_FILE)):
            _call(link, _QUERY_INTERFACE, _guid(name), byref(face))
            stack.callback(_call, face, _RELEASE)
        _call(link, _SET_PATH, command[0])
        _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
        _call(link, _SET_WORKING_DIRECTORY, str(Path.home()))
        _call(link, _SET_DESCRIPTION, tip)
        _call(link, _SET_ICON, str(icon), 0)
        key = _guid(_APP_USER_MODEL) + _ID_PROPERTY.to_bytes(4, "little")
        _call(properties, _SET_VALUE, key, byref(_TextProperty(_VT_LPWSTR, text=taskbar_id)))
        _call(properties, _COMMIT)
        _call(file, _SAVE, str(path), 1)


def _guid(text: str) -> bytes:
    return UUID(text).bytes_le


def _call(interface: c_void_p, method: int, *arguments: object) -> None:
    """Each argument is passed as a word, and a failure raises OSError."""
    prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[c_void_p] * len(arguments))
    prototype(method, "method")(interface, *arguments)
