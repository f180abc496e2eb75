from tests.gui.conftest import app, launch, quiet_workers  # noqa: F401
