from types import SimpleNamespace

import pytest

from nbcore.reading import code_pages


@pytest.fixture(autouse=True)
def speak(monkeypatch):
    """Sets the variables that name the system's language. At first none does, on any machine."""

    def set_only(**variables):
        monkeypatch.setattr(code_pages, "os", SimpleNamespace(environ=variables))

    monkeypatch.setattr(code_pages, "sys", SimpleNamespace(platform="linux"))
    set_only()
    return set_only
