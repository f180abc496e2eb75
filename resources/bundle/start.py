"""Where the built program starts."""

import multiprocessing
import os
import runpy
import sys

# nbgui starts these with `sys.executable -P -m MODULE`, and here that is this program.
CHILDREN = ("nbgui.report.typesetter", "nbcore.evaluation.yardsticks.process")


def keep_libraries_to_ourselves():
    """The system's tools would otherwise load this folder's libraries in place of their own."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = before
    # So a child of ours has to find them afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


# Importing scikit-learn may start a helper of multiprocessing's, which must not open a window.
multiprocessing.freeze_support()
if sys.platform == "linux":
    keep_libraries_to_ourselves()
match sys.argv[1:]:
    case ["-P", "-m", module] if module in CHILDREN:
        runpy.run_module(module, run_name="__main__")
    case _:
        from nbgui.launch import main

        sys.exit(main())
