"""The window itself: files dropped on it, and what happens when it closes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from nbgui import tasks, theme
from nbgui.settings import Settings
from nbgui.widgets import dialogs
from nbgui.window.activity import Activity
from nbgui.window.menus import Menus, stored_theme
from nbgui.window.tabs import Tabs

_Then = Callable[[], object]
_USUAL_SIZE = QSize(1280, 760)


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        theme.apply(stored_theme(settings))
        super().__init__()
        self._settings = settings
        self._may_close = False
        self.setWindowTitle("nbgui")
        self.setAcceptDrops(True)
        self.setProperty(dialogs.SAVE_FOLDER, settings.get("save_folder", ""))
        self.tabs = Tabs(settings)
        self.setCentralWidget(self.tabs)
        self.menus = Menus(self, self.tabs, settings)
        self.tabs.classify.open_asked.connect(self.menus.ask_to_open)
        self.activity = Activity()
        self.statusBar().addPermanentWidget(self.activity)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setFixedHeight(self.fontMetrics().height() + 10)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        stored = QByteArray.fromBase64(settings.get("geometry", "").encode(errors="replace"))
        if not self.restoreGeometry(stored):
            self._take_usual_size()
        self.tabs.classify.welcome.open_button.setFocus()

    def show_term(self, key: str) -> None:
        self.tabs.go_to("learn")
        self.tabs.learn.show_term(key)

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
        if not self._may_close:
            self._settle_model(
                partial(self._settle_predictions, partial(self._settle_network, self._leave))
            )
        event.setAccepted(self._may_close)
        if not self._may_close:
            return
        if self.tabs.workbench:
            self.tabs.workbench.remember()
        self._settings.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self._settings.set("save_folder", self.property(dialogs.SAVE_FOLDER))
        for name in tasks.LANES:
            tasks.lane(name).cancel_all()

    def _take_usual_size(self) -> None:
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_USUAL_SIZE))
        # The frame would push a window of the screen's own size off its edge.
        if room.height() < _USUAL_SIZE.height() + 40:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _follow_system(self) -> None:
        theme.apply(stored_theme(self._settings))

    def _leave(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def _settle_model(self, then: _Then) -> None:
        workbench, analysis = self.tabs.workbench, self.tabs.store.session.analysis
        if not (workbench and analysis and analysis.is_unsaved):
            then()
            return
        question = "The model that you trained is not saved. Save it before closing?"
        answers: dict[str, _Then] = {
            "Save model…": partial(workbench.keep.save_model, then),
            "Don't save": then,
        }
        dialogs.ask(self, "Close nbgui", question, answers)

    def _settle_predictions(self, then: _Then) -> None:
        if not self.tabs.is_built("predict") or not self.tabs.predict.file.is_unsaved:
            then()
            return
        question = "The predictions for your file are not exported. Export them before closing?"
        answers: dict[str, _Then] = {
            "Export…": partial(self.tabs.predict.file.ask_to_export, then),
            "Don't export": then,
        }
        dialogs.ask(self, "Close nbgui", question, answers)

    def _settle_network(self, then: _Then) -> None:
        if self.tabs.is_built("networks"):
            self.tabs.networks.when_saved_or_discarded(then)
        else:
            then()


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
