"""A desktop entry, an icon and a file type, as freedesktop.org specifies them."""

import os
import re
from pathlib import Path

from nbcore.messages import Refusal
from nbgui.desktop.program import MIME_TYPE, PROJECT, PURPOSE, holds, put, run_tool
from nbgui.session.project.filed import ENDING
from nbresources import icon_path

MENU = "the applications menu"
_ENTRY = "applications/nbgui.desktop"
_ICON = "icons/hicolor/scalable/apps/nbgui.svg"
_TYPE = "mime/packages/nbgui.xml"
_TYPE_TEXT = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>{PROJECT}</comment>
    <icon name="nbgui"/>
    <glob pattern="*{ENDING}"/>
  </mime-type>
</mime-info>
"""
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def add(command: list[str]) -> str:
    """Says what fell short, if anything did."""
    try:
        entry = _entry(command).encode()
    except UnicodeEncodeError:
        raise Refusal(
            f"A menu cannot name {command[0]!a}, which is not UTF-8. Move nbgui to another folder."
        ) from None
    put(_data() / _ICON, icon_path().read_bytes())
    put(_data() / _TYPE, _TYPE_TEXT.encode())
    put(_data() / _ENTRY, entry)
    if _refresh():
        return ""
    return (
        f"For a double click to open {ENDING} files, install the packages shared-mime-info and "
        "desktop-file-utils, and add nbgui again."
    )


def remove() -> bool:
    found = [path for name in (_ENTRY, _ICON, _TYPE) if (path := _data() / name).exists()]
    for path in found:
        path.unlink()
    if found:
        _refresh()
    return bool(found)


def is_added(command: list[str]) -> bool:
    return holds(_data() / _ENTRY, _entry(command).encode(errors="replace"))


def _data() -> Path:
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local" / "share"


def _refresh() -> bool:
    # A cache of icons is taken to be stale once its folder is the newer.
    if (icons := _data() / "icons" / "hicolor").is_dir():
        os.utime(icons)
    knows_type = run_tool("update-mime-database", _data() / "mime")
    return run_tool("update-desktop-database", _data() / "applications") and knows_type


def _entry(command: list[str]) -> str:
    # The first word may hold no "=", and GLib looks for it before it turns "%%" back into "%".
    shell = ["sh", "-c", 'exec "$@"', "sh"] if re.search("[=%]", command[0]) else []
    keys = {
        "Type": "Application",
        "Name": "nbgui",
        "Comment": PURPOSE,
        "Icon": "nbgui",
        # The menu hides the entry once this is gone.
        "TryExec": command[0],
        "Exec": " ".join([*map(_quoted, shell + command), "%f"]),
        "Terminal": "false",
        "Categories": "Science;Math;",
        "Keywords": "Bayes;classifier;probability;statistics;",
        "MimeType": f"{MIME_TYPE};",
        "StartupWMClass": "nbgui",
    }
    lines = (f"{key}={value.translate(_ESCAPES)}\n" for key, value in keys.items())
    return "".join(["[Desktop Entry]\n", *lines])


def _quoted(word: str) -> str:
    """Only where it is needed, since xdg-open's own reader knows no quotes."""
    if re.fullmatch(r"[\w/.+-]+", word):
        return word
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
