import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from nbgui.window.menu_entry import MenuEntry


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the real menu would be changed")
def test_help_adds_nbgui_to_the_menu_and_then_removes_it(app, qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    menu = app.window.menus.help
    MenuEntry(app.window, menu)
    steps = [("Add &nbgui to", "nbgui is in", True), ("Remove &nbgui from", "no longer", False)]
    for deed, answer, is_there in steps:
        menu.popup(app.window.pos())
        (action,) = [each for each in menu.actions() if each.text().startswith(deed)]
        qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        app.expect(answer)
        assert (tmp_path / "applications/nbgui.desktop").exists() == is_there
        app.visible(QMessageBox)[0].close()
