import json
import os
import warnings
from types import SimpleNamespace

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_STYLE_OVERRIDE", "fusion")
# The tests already run side by side.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Or each of the many child processes would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    if os.environ.get("CI"):
        raise
    warnings.warn(
        f"The window's tests are left out: {error}. The README names Qt's libraries.", stacklevel=1
    )
    collect_ignore = ["nbgui/tabs", "nbgui/widgets", "nbgui/window", "stress"]
    collect_ignore += [f"nbgui/test_{n}.py" for n in ("app", "settings", "store", "tasks", "theme")]
else:
    pytest_plugins = ["pytestqt.plugin"]


def pytest_make_parametrize_id(val, argname):
    """Bytes stay out of test names: packed ones hold the time, and all workers must agree."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def shared():
    """The folder of public test data that lies beside the checkout."""
    from tests.support import SHARED_DATA  # After the threads are set, since it loads numpy.

    if not SHARED_DATA.is_dir():
        pytest.skip("the folder ../shared/data is absent")
    return SHARED_DATA


@pytest.fixture
def write(tmp_path):
    """Saves text or bytes, exactly as given, and gives the file's path."""

    def save(content, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def cli(capsys):
    """Runs a command line. The outcome has status, out, err and, with --json, data."""
    from nbgui.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        data = (
            json.loads(out, parse_constant=pytest.fail) if "--json" in arguments and out else None
        )
        return SimpleNamespace(status=status, out=out, err=err, data=data)

    return run


@pytest.fixture(autouse=True)
def speak(monkeypatch):
    """Sets the variables that name the system's language. At first none does, on any machine."""
    from nbcore.reading import code_pages

    def set_only(**variables):
        monkeypatch.setattr(code_pages, "os", SimpleNamespace(environ=variables))

    monkeypatch.setattr(code_pages, "sys", SimpleNamespace(platform="linux"))
    set_only()
    return set_only
