import json
import sys
import time

import pytest

from tests.support import PATIENCE_SECONDS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a stand-in for Python in a folder. What it gives waits for the stand-in's arguments."""
    heard, python = tmp_path / "heard.json", sys.executable

    def arguments():
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (heard.exists() and heard.read_text()) and time.monotonic() < deadline:
            time.sleep(0.01)
        return json.loads(heard.read_text())

    def install(folder):
        path = tmp_path / folder / "python"
        path.parent.mkdir()
        code = "import json, sys; print(json.dumps(sys.argv[1:]))"
        path.write_text(f"#!/bin/sh\nexec '{python}' -S -c '{code}' \"$@\" > '{heard}'\n")
        path.chmod(0o755)
        monkeypatch.setattr(sys, "executable", str(path))
        return arguments

    return install
