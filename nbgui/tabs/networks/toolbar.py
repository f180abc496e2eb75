"""The row of buttons above the canvas."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QToolButton, QWidget

from nbcore.networks.layout import arranged
from nbgui.tabs.networks.canvas import ZOOM_STEP, Canvas
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.filing import Filing
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across
from nbgui.widgets.network.controls import offer
from nbgui.widgets.text import Line, tooltip
from nbresources.networks import SAMPLE_NETWORKS


class Toolbar(QWidget):
    new_wanted = Signal()
    sample_chosen = Signal(object)

    def __init__(self, document: Document, filing: Filing, canvas: Canvas) -> None:
        super().__init__()
        self._document, self._canvas = document, canvas
        self.new_button = button("New", self.new_wanted.emit, "Start an empty network")
        self.open_button = button("&Open…", filing.ask_to_open, "BIF, XMLBIF, NET or XDSL")
        self.samples_button = self._samples_button()
        self.save_button = button("&Save", filing.save, "The network alone, in a file of its own")
        self.save_as_button = button("Save as…", filing.save_as)
        self.undo_button = button("Undo", document.store.undo)
        self.redo_button = button("Redo", document.store.redo)
        self.add_button = button("A&dd node", canvas.add_node, "Or double-click the canvas")
        self.arrange_button = button("A&rrange", self._arrange, "Lay out, parents above children")
        self.finder = chooser("Go to a node", "Choose a node, or type its name", 9)
        self.finder.setPlaceholderText("Go to node")
        self.finder.setMinimumWidth(60)
        self.finder.textActivated.connect(self._go_to)
        self.title = Line(strong=True)
        self.title.setContentsMargins(8, 0, 8, 0)
        buttons = (
            *(self.new_button, self.open_button, self.samples_button, self.save_button),
            *(self.save_as_button, self.undo_button, self.redo_button),
            *(self.add_button, self.arrange_button),
        )
        for each in buttons:
            room = 44 if each.menu() else 22
            each.setFixedWidth(
                each.fontMetrics().horizontalAdvance(each.text().replace("&", "")) + room
            )
        row = across(
            *buttons,
            _small("−", "Zoom out (−)", partial(canvas.zoom_by, 1 / ZOOM_STEP)),
            _small("+", "Zoom in (+)", partial(canvas.zoom_by, ZOOM_STEP)),
            _small("Fit", "Show the whole network (0)", canvas.fit),
            (self.title, 1),
            self.finder,
            spacing=4,
        )
        for group_end in (12, 9, 7, 5):
            row.insertSpacing(group_end, 12)
        self.setLayout(row)
        document.changed.connect(self._follow)
        document.store.changed.connect(self._follow_history)
        self._follow_history()

    def _samples_button(self) -> QPushButton:
        samples = QPushButton("Sa&mples")
        menu = QMenu(samples)
        for sample in SAMPLE_NETWORKS:
            menu.addAction(sample.title, partial(self.sample_chosen.emit, sample))
        samples.setMenu(menu)
        return samples

    def _go_to(self, name: str) -> None:
        self._canvas.go_to(name)
        self.finder.setCurrentIndex(-1)

    def _arrange(self) -> None:
        self._document.edit("arrange the nodes", arranged)
        self._canvas.fit()

    def _follow(self) -> None:
        document = self._document
        offer(self.finder, sorted(document.network.names, key=str.casefold))
        self.finder.setCurrentIndex(-1)
        name = document.file.path.name if document.file.path else f"{document.network.name} network"
        self.title.setText(f"{name} (edited)" if document.file.is_unsaved else name)
        for control in (self.save_button, self.save_as_button, self.arrange_button, self.finder):
            control.setEnabled(bool(document.network))

    def _follow_history(self) -> None:
        """These two are for the network's own steps. The Edit menu's are for any."""
        history = self._document.store.history
        for each, step in (
            (self.undo_button, history.to_undo),
            (self.redo_button, history.to_redo),
        ):
            name = step.name if step and step.part == "network" else ""
            each.setEnabled(bool(name))
            each.setToolTip(tooltip(name and f"{each.text()}: {name}"))


def _small(text: str, purpose: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setMinimumWidth(28)
    made.setToolTip(purpose)
    made.setAccessibleName(purpose)
    made.clicked.connect(lambda: clicked())
    return made
