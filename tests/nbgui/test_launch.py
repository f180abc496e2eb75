import sys

import pytest

from tests.nbgui.cli.support import python
from tests.support import ROOT

MAIN = ROOT / "main.py"


def test_before_any_install_it_says_what_to_do():
    done = python("-S", MAIN, PYTHONPATH="")
    assert done.returncode == 2
    assert "pip install" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_what_to_do():
    done = python(MAIN)
    assert done.returncode == 2
    assert "nbgui --help" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt needs no system packages")
def test_without_qts_libraries_it_says_what_to_do():
    code = "import sys; sys.modules['PySide6.QtWidgets'] = None; import nbgui.__main__"
    done = python("-c", code)
    assert done.returncode == 2
    assert "apt-get install libegl1" in done.stderr
