"""Builds, in dist/, an nbgui that runs with no Python: python3 resources/bundle/build.py

It is for the system that it is built on. Its own environment holds the locked libraries and
nbgui as a wheel installs it, so that no other package gets in, and no data file is left out.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / ".build" / f"{sys.platform}-{sys.version_info.major}.{sys.version_info.minor}"


def run(*arguments):
    python = WORK / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    # -I keeps the checkout off the import path.
    if subprocess.run([python, "-I", "-m", *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(f"The build stopped, since {arguments[0]} failed. Its reason is above.")


def main():
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything is installed)
        sys.exit("nbgui needs Python 3.11 or later.")
    print("Installing the libraries...", flush=True)
    venv.create(WORK / "venv", symlinks=os.name != "nt", with_pip=True)
    run("pip", "install", "-q", "-c", "requirements.lock", ".[bundle]")
    print("Building, which takes a few minutes...", flush=True)
    places = "--workpath", WORK / "work", "--distpath", ROOT / "dist"
    run("PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", *places, HERE / "nbgui.spec")
    built = ROOT / "dist" / ("nbgui.app" if sys.platform == "darwin" else "nbgui")
    size = sum(path.lstat().st_size for path in built.rglob("*"))
    print(f"Built {built} ({size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
