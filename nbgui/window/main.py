"""The window itself: files dropped on it, and what happens when it closes."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from nbgui import tasks, theme
from nbgui.settings import Settings
from nbgui.widgets import dialogs, status
from nbgui.window.menus import Menus, stored_theme
from nbgui.window.projects import Projects
from nbgui.window.tabs import Tabs

if TYPE_CHECKING:
    from nbgui.widgets.notices import NoticeLine
    from nbgui.window.recovery import Recovery
    from nbgui.window.toast import Toast

_USUAL_SIZE = QSize(1280, 760)


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings, recovery_folder: Path) -> None:
        theme.prepare()
        theme.apply(stored_theme(settings))
        super().__init__()
        self._settings = settings
        self._may_close = self._awaits_saves = False
        self.setAcceptDrops(True)
        self.setProperty(dialogs.SAVE_FOLDER, settings.get("save_folder", ""))
        self.tabs = Tabs(settings)
        self.setCentralWidget(self.tabs)
        self.projects = Projects(self, self.tabs, settings)
        self._recovery_folder = recovery_folder
        self.tabs.store.changed.connect(self._keep_for_recovery)
        self.menus = Menus(self, self.tabs, self.projects, self._recover, settings)
        self.tabs.project_chosen.connect(self.projects.open)
        tasks.lane("saves").fell_short.connect(self._stay)
        tasks.lane("saves").changed.connect(self._close_once_saved)
        self.tabs.classify.open_asked.connect(self.menus.ask_to_open)
        theme.dress(self)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        stored = QByteArray.fromBase64(settings.get("geometry", "").encode(errors="replace"))
        if not self.restoreGeometry(stored):
            self._take_usual_size()
        self.tabs.classify.start.open_button.setFocus()

    @cached_property
    def recovery(self) -> "Recovery":
        from nbgui.window.recovery import Recovery  # Late, so that the window appears sooner.

        return Recovery(self, self.tabs.store, self.projects, self._recovery_folder)

    @cached_property
    def toast(self) -> "Toast":
        from nbgui.window.toast import Toast

        return Toast(self)

    @property
    def notice_line(self) -> "NoticeLine":
        return self.tabs.foot.notices

    def explain_term(self, word: QWidget, key: str) -> None:
        from nbgui.tabs.learn.term_card import TermCard

        # A second click on the word closes its card.
        if not any(x.anchor is word and x.isVisible() for x in self.findChildren(TermCard)):
            TermCard(word, word.rect(), self.tabs.show_term).explain(key)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            # As a copy: were it accepted as a move, the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.tabs.drop(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._awaits_saves = tasks.lane("saves").busy
        if self._awaits_saves:
            status.tell(self, "nbgui will close once the save is done.")
        elif not self._may_close:
            self.projects.when_saved_or_discarded(self._leave)
        event.setAccepted(self._may_close and not self._awaits_saves)
        if not event.isAccepted():
            return
        self.tabs.classify.remember()
        self._settings.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self._settings.set("save_folder", self.property(dialogs.SAVE_FOLDER))
        for name in tasks.LANES:
            tasks.lane(name).cancel_all()
        self.recovery.close()

    def _take_usual_size(self) -> None:
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_USUAL_SIZE))
        # The frame would push a window of the screen's own size off its edge.
        if room.height() < _USUAL_SIZE.height() + 40:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _keep_for_recovery(self) -> None:
        self.recovery.keep_soon()

    def _recover(self) -> None:
        if not self.recovery.offer():
            status.tell(self, "No work is waiting to be recovered.")

    def _follow_system(self) -> None:
        theme.apply(stored_theme(self._settings))

    def _leave(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def _close_once_saved(self) -> None:
        if self._awaits_saves and not tasks.lane("saves").busy:
            self._awaits_saves = False
            QTimer.singleShot(0, self, self.close)

    def _stay(self) -> None:
        self._awaits_saves = False


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
