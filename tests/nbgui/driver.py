"""Works the window as a person does: by mouse and keyboard, reading what is on screen."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QTabWidget,
)

from nbgui import tasks
from nbgui.settings import Settings
from nbgui.widgets.plot import Plot
from nbgui.window.main import MainWindow

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, qtbot, settings_path):
        self.qtbot = qtbot
        self.window = MainWindow(Settings(settings_path), settings_path.with_name("recovery"))
        self.window.showNormal()
        self.window.resize(1280, 700)
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def bench(self):
        return self.window.tabs.workbench

    @property
    def analysis(self):
        return self.window.tabs.store.analysis

    def settle(self):
        def idle():
            QApplication.processEvents()
            return not any(tasks.lane(name).busy for name in tasks.LANES)

        self.qtbot.waitUntil(idle)

    def visible(self, kind):
        return [each for each in self.window.findChildren(kind) if each.isVisible()]

    def text(self):
        """Every label that is on screen."""
        return "\n".join(label.text() for label in self.visible(QLabel))

    def expect(self, words):
        self.qtbot.waitUntil(lambda: self._shows(words))

    def _shows(self, words):
        assert words in self.text()

    def click(self, text):
        scope = next(reversed(self.visible(QDialog)), self.window)
        buttons = [
            each
            for each in scope.findChildren(QAbstractButton)
            if each.isVisible() and each.isEnabled() and each.text().replace("&", "") == text
        ]
        assert buttons, f"no button says {text!r}"
        self.qtbot.mouseClick(buttons[0], LEFT, pos=buttons[0].rect().center())
        self.settle()

    def tab(self, title):
        for tabs in self.visible(QTabWidget):
            for index in range(tabs.count()):
                if tabs.tabText(index) == title:
                    self.qtbot.mouseClick(
                        tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(index).center()
                    )
                    self.settle()
                    return
        raise AssertionError(f"no tab says {title!r}")

    def menu(self, text):
        self.window.menus.actions[text].trigger()
        self.settle()

    def keys(self, keys):
        """Such as `Ctrl+Z`, on whatever has the focus."""
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.qtbot.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self.settle()

    def save_as(self, path):
        self.menu("Save as…")
        self.answer_file_dialog(path)

    @property
    def title(self):
        return self.window.windowHandle().title()

    @property
    def status(self):
        return self.window.statusBar().currentMessage()

    def pick(self, box, text):
        """Choose from a combo box's list."""
        assert box.findText(text) >= 0
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def type(self, field, text):
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text)
        self.settle()

    def click_cell(self, view, row, column, *, at_left=False):
        index = view.model().index(row, column)
        view.scrollTo(index)
        place = view.visualRect(index).center()
        if at_left:
            place.setX(view.visualRect(index).left() + 10)
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=place)
        self.settle()

    def click_heading(self, view, column):
        header = view.horizontalHeader()
        place = header.viewport().rect().center()
        place.setX(header.sectionViewportPosition(column) + header.sectionSize(column) // 2)
        self.qtbot.mouseClick(header.viewport(), LEFT, pos=place)
        self.settle()

    def answer_file_dialog(self, path):
        (dialog,) = self.visible(QFileDialog)
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        self.qtbot.keyClick(name, Qt.Key.Key_Return)
        self.settle()

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        place = QPointF(self.window.rect().center())
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(
                place, Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
            )
            QApplication.sendEvent(self.window, event)
        self.settle()

    def train(self, path=None):
        if path:
            self.drop(path)
        self.click("Train and test")

    def drawn_plots(self):
        plots = self.visible(Plot)
        self.qtbot.waitUntil(lambda: all(plot.is_current for plot in plots))
        return plots


def cells(view):
    model = view.model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def headings(view):
    model = view.model()
    return [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
