"""Files that another program holds open, as Excel does on Windows with all that it shows."""

import errno
import sys
from pathlib import Path

_SHARING_VIOLATION = 32
_DELETE_ACCESS, _SHARE_ALL, _OPEN_EXISTING = 0x10000, 7, 3


def is_held(path: Path) -> bool:
    """Whether a program has it open in a way that forbids replacing it. Only Windows has such."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.restype = HANDLE
        # This asks for the leave that a rename needs, and changes nothing.
        how = (_DELETE_ACCESS, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
        handle = kernel.CreateFileW(str(path), *how)
        if handle == HANDLE(-1).value:
            return ctypes.get_last_error() == _SHARING_VIOLATION
        kernel.CloseHandle(HANDLE(handle))
    return False


def is_cause(path: Path | None, error: OSError) -> bool:
    """Whether the error comes of the file's being held.

    Windows says only "Permission denied". Other systems say "busy" of a file on a Windows share.
    """
    if isinstance(error, PermissionError):
        return path is not None and is_held(path)
    return error.errno in (errno.EBUSY, errno.ETXTBSY)
