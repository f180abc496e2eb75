"""Help's entry that puts nbgui in the system's menu, or takes it out."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from nbgui import tasks
from nbgui.desktop import system_menu
from nbgui.widgets import dialogs


class MenuEntry(QObject):
    """`app` makes it, and not the window, so that a test's clicks never change the system."""

    def __init__(self, window: QWidget, menu: QMenu) -> None:
        super().__init__(window)
        self._window, self._is_added = window, False
        # Among the saves, so that quitting waits for it.
        self._job = tasks.Job(self, "saves")
        self._action = QAction(self)
        self._action.setMenuRole(QAction.MenuRole.NoRole)
        self._action.setVisible(system_menu.is_needed())
        self._action.triggered.connect(self._change)
        menu.insertAction(menu.actions()[-1], self._action)
        menu.aboutToShow.connect(self._name)
        self._name()

    def _name(self) -> None:
        self._is_added = system_menu.is_added()
        deed = "Remove &nbgui from" if self._is_added else "Add &nbgui to"
        self._action.setText(f"{deed} {system_menu.MENU}")

    def _change(self) -> None:
        change = system_menu.remove if self._is_added else system_menu.add
        self._job.start(
            lambda _: change(),
            partial(dialogs.inform, self._window, "nbgui"),
            lambda refusal: dialogs.warn(self._window, "Not changed", refusal.message),
            f"Changing {system_menu.MENU}",
        )
