"""Works the window as a person does: by mouse and keyboard, reading what is on screen."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QTabBar,
)

from nbgui import tasks
from nbgui.settings import Settings
from nbgui.widgets.buttons import NameField
from nbgui.widgets.plot import Plot
from nbgui.widgets.popover import Popover
from nbgui.window.main import MainWindow

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, qtbot, settings_path):
        self.qtbot = qtbot
        self.window = MainWindow(Settings(settings_path), settings_path.with_name("recovery"))
        self.window.showNormal()
        self.window.resize(1280, 720)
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
        for _ in range(5):  # A change of size climbs one scroll area at each turn.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def visible(self, kind):
        return [each for each in self.window.findChildren(kind) if each.isVisible()]

    def text(self):
        """Every label that is on screen but the passing remark, and what the notice line folds."""
        labels = (each for each in self.visible(QLabel) if each is not self.window.toast)
        shown = [label.text() for label in labels] + [x.name for x in self.visible(NameField)]
        return "\n".join([*shown, *(note for note in self.notes() if note not in shown)])

    def expect(self, words):
        self.qtbot.waitUntil(lambda: self._shows(words))

    def _shows(self, words):
        assert words in self.text()

    def notes(self):
        """All that the notice line holds, the gravest first."""
        return [note.message for note in self.window.notice_line.notes]

    def buttons(self, text):
        """Those on screen and on, by their text or, for an icon, their name."""
        scope = next(reversed(self.visible(QDialog)), self.window)
        return [
            each
            for each in scope.findChildren(QAbstractButton)
            if each.isVisible()
            and each.isEnabled()
            and (each.text().replace("&", "") or each.accessibleName()) == text
        ]

    def click(self, text):
        """A cure that is folded away in the notice line is unfolded first."""
        if not self.buttons(text) and (more := self.window.notice_line.more).isVisible():
            self.qtbot.mouseClick(more, LEFT)
        buttons = self.buttons(text)
        assert buttons, f"no button says {text!r}"
        self.qtbot.mouseClick(buttons[0], LEFT, pos=buttons[0].rect().center())
        self.settle()

    def choose(self, button, entry):
        """An entry of the menu under a button."""
        (action,) = (
            each
            for each in self.buttons(button)[0].menu().actions()
            if each.text().replace("&", "") == entry
        )
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def tab(self, title):
        """A place in the rail, a tab or a segment."""
        for bar in self.visible(QTabBar):
            for index in range(bar.count()):
                if bar.isTabVisible(index) and bar.tabText(index).replace("&", "") == title:
                    self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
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
        return self.window.toast.text() if self.window.toast.isVisible() else ""

    def unfold(self, control):
        """Opens the popover that a control lies in, if it is closed."""
        for popover in self.window.findChildren(Popover):
            if popover.isAncestorOf(control) and popover.isHidden() and popover.anchor.isVisible():
                self.qtbot.mouseClick(popover.anchor, LEFT)

    def pick(self, box, text):
        """Choose from a combo box's list."""
        assert box.findText(text) >= 0
        self.unfold(box)
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def type(self, field, text):
        self.unfold(field)
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text)
        self.settle()

    def click_cell(self, view, row, column, *, at_left=False, at_right=False):
        index = view.model().index(row, column)
        view.scrollTo(index)
        place = view.visualRect(index).center()
        if at_left:
            place.setX(view.visualRect(index).left() + 10)
        if at_right:
            place.setX(view.visualRect(index).right() - 10)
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
        how = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        try:
            entering = QDragEnterEvent(place, *how)
        except TypeError:  # Qt 6.9 takes only whole pixels.
            entering = QDragEnterEvent(place.toPoint(), *how)
        for event in (entering, QDropEvent(place, *how)):
            QApplication.sendEvent(self.window, event)
        self.settle()

    def train(self, path=None):
        if path:
            self.drop(path)
        self.click("Train and test")

    def drawn_plots(self):
        plots = self.visible(Plot)
        self.qtbot.waitUntil(lambda: all(plot.is_current for plot in plots if plot.drawing))
        return plots


def cells(view):
    model = view.model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def standings(view):
    """Each column in the set-up's list, and what it is to the model."""
    rows = map(view.model().index, range(view.model().rowCount()))
    return [[row.data(), row.data(Qt.ItemDataRole.AccessibleDescriptionRole)] for row in rows]


def headings(view):
    model = view.model()
    return [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
