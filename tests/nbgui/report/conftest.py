import pytest

from nbgui.plots import canvas

_DOT = canvas.encoded(lambda *_: None, (1, 1))


@pytest.fixture
def no_plots(monkeypatch):
    """They are slow, and keep their sizes on the page."""
    monkeypatch.setattr(canvas, "encoded", lambda *_, **__: _DOT)
