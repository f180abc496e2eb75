"""A small application in the user's Applications folder, which only starts the installed nbgui."""

import os
import platform
import plistlib
import shlex
import shutil
from pathlib import Path

from nbcore.messages import Refusal
from nbgui import __version__
from nbgui.desktop.program import MIME_TYPE, PROJECT, holds, put, run_tool
from nbgui.session.project.filed import ENDING
from nbresources import icon_path

MENU = "your Applications folder"
IDENTIFIER = "org.nbgui.nbgui"
_PROJECT_TYPE = "org.nbgui.project"
_ICON = icon_path("icns")
# By this file the launcher is told from a built nbgui.app, which is never touched.
_SCRIPT = Path("Contents/MacOS/start-nbgui")
_REGISTER = (
    "/System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework"
    "/Support/lsregister"
)
# The keys of Info.plist that the launcher and the built application share.
INFO = {
    "CFBundleName": "nbgui",
    "CFBundleIdentifier": IDENTIFIER,
    "CFBundleIconFile": _ICON.name,
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": PROJECT,
            "CFBundleTypeIconFile": _ICON.name,
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_PROJECT_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _PROJECT_TYPE,
            "UTTypeDescription": PROJECT,
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {
                "public.filename-extension": [ENDING[1:]],
                "public.mime-type": [MIME_TYPE],
            },
        }
    ],
}


def add(command: list[str]) -> str:
    """Says what fell short, if anything did."""
    app = _application()
    if app.exists() and not (app / _SCRIPT).exists():
        raise Refusal(f"{app} is another copy of nbgui. Move it to the Trash first, or use it.")
    # Unless it is told the processor, macOS starts a script under Rosetta.
    own = {"CFBundleExecutable": _SCRIPT.name, "LSArchitecturePriority": [platform.machine()]}
    put(app / _SCRIPT, _script(command), mode=0o777)
    put(app / "Contents" / "Resources" / _ICON.name, _ICON.read_bytes())
    put(app / "Contents" / "Info.plist", plistlib.dumps(INFO | own))
    if run_tool(_REGISTER, "-f", app):
        return ""
    return f"Once you have started it from there, a double click opens {ENDING} files."


def remove() -> bool:
    if was_there := (_application() / _SCRIPT).exists():
        run_tool(_REGISTER, "-u", _application())
        shutil.rmtree(_application())
    return was_there


def is_added(command: list[str]) -> bool:
    return holds(_application() / _SCRIPT, _script(command))


def _application() -> Path:
    return Path.home() / "Applications" / "nbgui.app"


def _script(command: list[str]) -> bytes:
    # exec keeps the process that macOS started, to which it sends the files to open.
    return os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
