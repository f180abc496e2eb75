import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from nbgui import tasks, theme


@pytest.fixture(autouse=True)
def quiet_workers(qapp):
    """As in the program, garbage is collected on the GUI thread only; and no work is left over."""
    gc.disable()
    theme.apply("light")
    yield
    for name in ("work", "views"):
        tasks.lane(name).cancel_all()
        assert tasks.lane(name).wait(20)
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
