"""Starts nbgui."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (an older Python could not even parse the rest)
    sys.exit("nbgui needs Python 3.11 or later.")

from nbgui.launch import main

if __name__ == "__main__":
    sys.exit(main())
