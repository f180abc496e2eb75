from tests.nbgui.fixtures import app, launch, qtbot, quiet_workers  # noqa: F401
