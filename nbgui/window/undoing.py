"""Undo and Redo: their names in the Edit menu, and their keys, which a text field would take."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QWidget,
)

from nbgui.session.history import Step
from nbgui.widgets import status
from nbgui.widgets.buttons import allow, icon_button
from nbgui.widgets.layout import across, panel
from nbgui.widgets.text import menu_text, tooltip
from nbgui.widgets.typing_in import text_in
from nbgui.window.tabs import Name, Tabs

_TABS: dict[str, Name] = {
    "analysis": "classify",
    "draft": "classify",
    "brief": "classify",
    "predicting": "predict",
    "problem": "calculator",
    "network": "networks",
}


class Undoing(QObject):
    """A field keeps the keys only while it holds typing that is not in the session yet."""

    def __init__(self, window: QWidget, tabs: Tabs) -> None:
        super().__init__(window)
        self._window, self._tabs, self._store = window, tabs, tabs.store
        self._actions: tuple[QAction, ...] = ()
        self._buttons = (
            icon_button("undo-2", "Undo", self.undo),
            icon_button("redo-2", "Redo", self.redo),
        )
        self.buttons = panel(across(*self._buttons, 8, spacing=0))
        # The text of the field with the focus, and the session's revision, when it got that.
        self._at_focus: tuple[str | None, object] = None, None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def name_in(self, undo: QAction, redo: QAction) -> None:
        self._actions = undo, redo
        self._store.changed.connect(self._show_names)
        self._show_names()

    def undo(self) -> None:
        self._store.settling.emit()
        if step := self._store.history.to_undo:
            self._store.undo()
            self._show(step, "Undone")

    def redo(self) -> None:
        self._store.settling.emit()
        if step := self._store.history.to_redo:
            self._store.redo()
            self._show(step, "Redone")

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        keys = QKeySequence(event.keyCombination())
        text, revision = self._at_focus
        is_draft = text_in(field) != text and self._store.revision is revision
        return not is_draft and any(keys in action.shortcuts() for action in self._actions)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self._window and (text := text_in(new)) is not None:
            self._at_focus = text, self._store.revision
            new.installEventFilter(self)

    def _show(self, step: Step, verb: str) -> None:
        self._tabs.go_to(_TABS[step.part])
        status.tell(self._window, f"{verb}: {step.name}.")

    def _show_names(self) -> None:
        history = self._store.history
        steps = {"&Undo": history.to_undo, "&Redo": history.to_redo}
        for action, button, (verb, step) in zip(
            self._actions, self._buttons, steps.items(), strict=True
        ):
            action.setText(f"{verb}: {menu_text(step.name)}" if step else verb)
            action.setEnabled(step is not None)
            allow(button, step, f"There is nothing to {verb[1:].lower()}.")
            if step:
                button.setToolTip(tooltip(f"{verb[1:]}: {step.name}"))
