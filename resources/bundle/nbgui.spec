# PyInstaller's recipe, which build.py runs.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from nbgui.desktop import macos
from nbresources import icon_path

OURS = ("nbgui", "nbcore", "nblearn", "nbresources")


def modules_of(package):
    """All of them, since many are imported by name. They are listed, and not imported."""
    folder = Path(find_spec(package).origin).parent
    files = (path.relative_to(folder.parent).with_suffix("") for path in folder.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in files]


found = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    hiddenimports=[
        *(module for package in OURS for module in modules_of(package)),
        *collect_submodules("chardet"),
        "lucide",
        # pandas imports these by name.
        "python_calamine",
        "xlsxwriter",
    ],
    datas=[
        *(file for package in (*OURS, "chardet", "lucide") for file in collect_data_files(package)),
        # With the libraries go their licences.
        *copy_metadata("nbgui", recursive=True),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    excludes=["tkinter", "setuptools", "readline", "PySide6.QtNetwork"],
)
# That hook has matplotlib list the system's fonts again at each start, in a new temporary folder.
scripts = [script for script in found.scripts if script[0] != "pyi_rth_mplconfig"]
code = PYZ(found.pure)


def program(name, *, console, icon=None):
    options = {"name": name, "console": console, "icon": icon and str(icon_path(icon))}
    return EXE(code, scripts, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    # A program there has either a console, or no standard output.
    programs = [
        program("nbgui", console=True, icon="ico"),
        program("nbgui-window", console=False, icon="ico"),
    ]
else:
    programs = [program("nbgui", console=sys.platform != "darwin")]
folder = COLLECT(*programs, found.binaries, found.datas, name="nbgui", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="nbgui.app",
        icon=str(icon_path("icns")),
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.INFO | {"LSMinimumSystemVersion": "14.0"},
    )
